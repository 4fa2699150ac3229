"""Choosing a journal, seeing its rule and where that came from, and adding one's own."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.shell.visit import Visit
from pages.widgets.markup import notice, show, tag
from paper_highlights.journals import COUNTS, LENGTHS, Journal, add_journal, all_journals

_FIELDS = ("title", "min_count", "max_count", "max_length", "source")


def rule_of(journal: Journal) -> str:
    return f"{journal.min_count} to {journal.max_count} highlights of up to {journal.max_length} characters"


def journal_picker(
    visit: Visit, current: Journal, *, choose: Callable[[str], None], disabled: bool = False
) -> None:
    journals = {it.name: it for it in all_journals()}
    # The key follows the stored choice, so that a change from another tab shows here too.
    key = visit.key("journal") + f"-{list(journals).index(current.name)}"

    def chosen() -> None:
        name = st.session_state[key]
        visit.renew("journal")
        choose(name)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.selectbox(
            "Journal",
            list(journals),
            index=list(journals).index(current.name),
            format_func=lambda name: journals[name].title,
            key=key,
            on_change=visit.will(chosen, waiting="Fitting to the journal's limit"),
            label_visibility="collapsed",
            disabled=disabled,
            width=170,
        )
        draw = partial(_rules, visit, None if disabled else choose)
        st.button("Rules", type="tertiary", icon=":material/info:", on_click=visit.opens("Journals", draw))


def journal_filter(*, key: str) -> str | None:
    titles = {it.name: it.title for it in all_journals()}
    return st.selectbox(
        "Journal",
        list(titles),
        index=None,
        format_func=titles.__getitem__,
        placeholder="Any journal",
        key=key,
        label_visibility="collapsed",
        persist_state="session",
        width=170,
    )


def _rules(visit: Visit, choose: Callable[[str], None] | None) -> None:
    for it in all_journals():
        source = tag("div", f"Source: {it.source or 'not given'}", kind="muted")
        show(tag("strong", it.title), f": {rule_of(it)}, spaces included", source)
    notice("These figures are second-hand, and guides change. Check your journal's guide for authors.")
    if choose is None:
        return

    def add() -> None:
        choose(add_journal(**{name: st.session_state[f"journal-{name}"] for name in _FIELDS}).name)
        visit.close()

    with st.expander("Add your own journal"), st.form("own-journal", border=False):
        st.text_input("Name", key="journal-title")
        with st.container(horizontal=True):
            st.number_input("Fewest highlights", COUNTS[0], COUNTS[-1], 3, key="journal-min_count")
            st.number_input("Most highlights", COUNTS[0], COUNTS[-1], 5, key="journal-max_count")
            st.number_input("Most characters", LENGTHS[0], LENGTHS[-1], 85, key="journal-max_length")
        st.text_input("Where the rule comes from", key="journal-source")
        st.form_submit_button("Add and use it", type="primary", on_click=visit.will(add))
