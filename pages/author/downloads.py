"""The draft in the forms that journals ask for."""

from functools import partial

import streamlit as st

from pages.widgets.desk import Desk
from pages.widgets.markup import notice, show, tag
from paper_highlights.exporting import DECLARATION, FORMATS, Format
from paper_highlights.workflow.workspace import Workspace


def downloads(desk: Desk) -> None:
    view = desk.current()
    breaches(view)
    with st.container(horizontal=True):
        for name, it in FORMATS.items():
            st.download_button(
                it.title,
                # Made at the click, so that the core checks once more who is asking.
                partial(_file, desk, it),
                file_name=it.file_name,
                mime=it.media_type,
                type="primary" if name == "word" else "secondary",
                icon=":material/download:",
                on_click="ignore",
                width="stretch",
            )
    show(tag("div", "Or copy them", kind="eyebrow"))
    st.code("\n".join(view.highlights), language=None, wrap_lines=True)
    show(tag("div", "If your journal asks you to declare such tools", kind="eyebrow"))
    st.code(DECLARATION, language=None, wrap_lines=True)


def breaches(view: Workspace) -> None:
    found = [it.message for it in view.check.problems if it.blocking]
    for number, bullet in enumerate(view.bullets, start=1):
        found += [f"Highlight {number}: {it.message}" for it in bullet.check.problems if it.blocking]
    if found:
        lead = tag("strong", f"This draft breaks the rule of {view.journal.title}.")
        notice(lead, *(tag("div", it) for it in found), tone="warning")


def _file(desk: Desk, form: Format) -> bytes:
    return form.write(desk.current().highlights)
