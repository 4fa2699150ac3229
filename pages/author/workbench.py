"""One manuscript: what it offers on the left, the draft on the right."""

import streamlit as st

from pages.author import finding, reading
from pages.author.draft import draft
from pages.author.options import options
from pages.author.rewriting import rewrites
from pages.author.suggestions import suggestions
from pages.shell.services import quick_fitter
from pages.widgets import history
from pages.widgets.desk import Desk
from pages.widgets.journal import journal_picker
from pages.widgets.listing import state_badge
from pages.widgets.markup import facts, heading, notice, tag
from pages.widgets.places import HOME
from paper_highlights.workflow import revisions
from paper_highlights.workflow.policies import Action

TABS = {
    "Suggestions": suggestions,
    "Search": finding.search,
    "Map": finding.score_map,
    "What was read": reading.what_was_read,
    "Comments": history.comments,
    "History": history.timeline,
}


def workbench(desk: Desk) -> None:
    _head(desk)
    left, right = st.columns([11, 10], gap="medium")
    with left:
        tabs = st.tabs(list(TABS), key=desk.key("tabs"), on_change="rerun")
        for tab, draw in zip(tabs, TABS.values(), strict=True):
            if tab.open:
                with tab:
                    draw(desk)
    with right, st.container(key="beside"):
        with st.container(key="draft"):
            draft(desk)
        # Here its coming and going moves nothing that a person is about to click.
        rewrites(desk)


def _head(desk: Desk) -> None:
    view, about = desk.view, desk.view.summary

    def choose(name: str) -> None:
        revisions.set_journal(desk.db, desk.user, view.id, name, fitter=quick_fitter())

    with st.container(key="head"):
        with st.container(horizontal=True, vertical_alignment="top", wrap=False):
            back = desk.visit.goes(HOME)
            st.button(
                "All manuscripts",
                key="icon-back",
                icon=":material/arrow_back:",
                type="tertiary",
                on_click=back,
            )
            owner = None if about.owner.id == desk.user.id else about.owner.name
            heading(about.label, state_badge(about.state), facts(owner, about.file_name))
            with st.container(horizontal=True, vertical_alignment="center", width="content"):
                journal_picker(desk.visit, view.journal, choose=choose, disabled=not desk.may(Action.EDIT))
                options(desk)
        if warnings := view.manuscript.warnings:
            advice = tag("div", "Check the tab “What was read”, where you can correct it.", kind="muted")
            notice(*(tag("div", it) for it in warnings), advice, tone="warning")
