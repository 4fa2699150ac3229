"""The queue's filters. The review desk moves to the next manuscript that passes them."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from pages.widgets.desk import Office
from pages.widgets.journal import journal_filter
from paper_highlights.workflow import people
from paper_highlights.workflow.queue import Filters
from paper_highlights.workflow.terms import State

_NOBODY = 0
_CHECKS: dict[int, str] = {True: "Fails a check", False: "Passes every check"}
_TO_REVIEW = (State.SUBMITTED,)


def filter_bar(office: Office) -> Filters:
    editors = {_NOBODY: "Unassigned"} | {it.id: it.name for it in people.editors(office.db, office.user)}
    with st.container(horizontal=True, vertical_alignment="center"):
        search = st.text_input(
            "Search",
            key="queue-search",
            type="search",
            placeholder="Search by title, file or owner",
            live=True,
            label_visibility="collapsed",
            persist_state="session",
        )
        journal = journal_filter(key="queue-journal")
        failed = _one_of("Checks", _CHECKS, unset="Any checks")
        editor = _one_of("Assignee", editors, unset="Any assignee")
    filters = Filters(
        search=search,
        states=tuple(st.session_state.get("queue-states", ())),
        journal=journal,
        failed_checks=None if failed is None else bool(failed),
        assignee_id=editor or None,
        unassigned=editor == _NOBODY,
    )
    st.session_state["filters"] = filters
    return filters


def state_choice(counts: dict[State, int]) -> None:
    """Drawn after the queue is read, for its counts. `filter_bar` reads the choice beforehand."""
    with st.container(horizontal=True, gap="xsmall", width="content"):
        chosen = set(st.session_state.get("queue-states", ()))
        for state in State:
            st.button(
                f"{state.capitalize()} · {counts[state]:,}",
                key=f"state-{state}",
                type="primary" if state in chosen else "secondary",
                size="small",
                on_click=st.session_state.update,
                args=({"queue-states": sorted(chosen ^ {state})},),
            )


def to_review() -> Filters:
    """The queue's filters, narrowed to what was sent for review unless they name states of their own."""
    filters: Filters = st.session_state.get("filters", Filters())
    return replace(filters, states=filters.states or _TO_REVIEW)


def _one_of(label: str, choices: Mapping[int, str], *, unset: str) -> int | None:
    return st.selectbox(
        label,
        list(choices),
        index=None,
        format_func=choices.__getitem__,
        placeholder=unset,
        key=f"queue-{label}",
        label_visibility="collapsed",
        persist_state="session",
        width=190,
    )
