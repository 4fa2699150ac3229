"""Work that goes on in the background, shown while it lasts."""

from collections.abc import Callable

import streamlit as st

from pages.widgets.markup import show, tag
from paper_highlights.models import hub

_MEGABYTE = 1_000_000
POLL_SECONDS = 1


def watch(busy: Callable[[], bool], *, doing: str | None = None) -> None:
    """Shows `doing`, or a model's download, and draws the whole page again once `busy` is over.

    Call it only while there is something to wait for.
    """

    @st.fragment(run_every=POLL_SECONDS)
    def progress() -> None:
        if not busy():
            st.rerun()
        under_way = [it for it in hub.downloads() if it.total >= _MEGABYTE]
        for it in under_way:
            size = f"{it.received // _MEGABYTE} of {it.total // _MEGABYTE} MB"
            text = f"Downloading a language model, once only: {size}. A simpler method answers meanwhile."
            st.progress(min(1.0, it.received / it.total), text=text)
        if doing and not under_way:
            show(tag("span", kind="pulse"), doing, kind="muted")

    progress()
