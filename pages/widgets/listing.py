"""A manuscript in a list or at the head of a page."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import streamlit as st

from pages.shell.visit import Callback
from pages.widgets.markup import Html, Tone, badge, facts, show, tag
from paper_highlights.workflow.summaries import Summary
from paper_highlights.workflow.terms import State

_TONES: dict[State, Tone] = {
    State.SUGGESTED: "plain",
    State.DRAFT: "plain",
    State.SUBMITTED: "info",
    State.RETURNED: "warning",
    State.APPROVED: "good",
}


def state_badge(state: State) -> Html:
    return badge(state.capitalize(), _TONES[state])


def when(moment: datetime) -> str:
    """In the visitor's own time."""
    behind = timedelta(minutes=st.context.timezone_offset or 0)
    local, today = moment.astimezone(UTC) - behind, (datetime.now(UTC) - behind).date()
    return f"today {local:%H:%M}" if local.date() == today else f"{local.day} {local:%b %Y, %H:%M}"


@contextmanager
def row(item: Summary, *details: str | None, marks: Html | None = None, on_open: Callback) -> Iterator[None]:
    """One line of a list. What is drawn inside the block stands at its start."""
    with st.container(key=f"row-{item.id}", horizontal=True, vertical_alignment="center", wrap=False):
        yield
        about = tag("div", tag("div", item.label, kind="row-title"), facts(*details), kind="row-text")
        show(about, marks, state_badge(item.state), kind="row")
        st.button("Open", key=f"open-{item.id}", size="small", on_click=on_open)
