"""The pages that others lead to. A page that shows one manuscript has its id in the link."""

import streamlit as st

HOME = "pages/author/home.py"
BACK = "pages/author/back.py"
QUEUE = "pages/editor/queue.py"
REVIEW = "pages/editor/review.py"


def open_page(page: str, manuscript_id: str | None) -> None:
    st.switch_page(page, query_params={"manuscript": manuscript_id} if manuscript_id else {})


def linked_manuscript() -> str | None:
    return st.query_params.get("manuscript") or None
