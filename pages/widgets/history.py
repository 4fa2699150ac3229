"""A manuscript's comments, and the history of who did what to it."""

import streamlit as st

from pages.widgets.desk import Desk
from pages.widgets.listing import when
from pages.widgets.markup import Html, show, tag
from pages.widgets.wording import differences
from paper_highlights.workflow import history, reviews
from paper_highlights.workflow.history import Event
from paper_highlights.workflow.terms import Act

_DEEDS = {
    Act.ADDED: "added the manuscript",
    Act.REVISED: "uploaded a revised file",
    Act.CORRECTED: "corrected what was read",
    Act.RANKED_AGAIN: "asked for new suggestions",
    Act.JOURNAL_CHOSEN: "chose the journal",
    Act.ACCEPTED: "accepted a suggestion",
    Act.EDITED: "edited a highlight",
    Act.REJECTED: "rejected a suggestion",
    Act.RESTORED: "took a rejection back",
    Act.WRITTEN: "wrote a highlight",
    Act.MOVED: "moved a highlight",
    Act.REMOVED: "removed a highlight",
    Act.UNDONE: "undid a change",
    Act.SUBMITTED: "sent the draft for review",
    Act.RETURNED: "returned the draft",
    Act.APPROVED: "approved the draft",
    Act.REOPENED: "reopened the draft",
    Act.ASSIGNED: "changed who reviews it",
    Act.HANDED_OVER: "handed the manuscript over",
    Act.CONSENT_GIVEN: "allowed its use for training",
    Act.CONSENT_WITHDRAWN: "withdrew its use for training",
}


def told(event: Event) -> Html:
    deed = _DEEDS.get(event.act, event.act.replace("_", " "))
    head = tag("div", tag("strong", event.who), f" {deed} ", tag("span", when(event.at), kind="muted"))
    if event.before and event.text:
        return tag("div", head, differences(event.before, event.text), kind="event")
    return tag("div", head, tag("p", event.text, kind="said") if event.text else None, kind="event")


def timeline(desk: Desk) -> None:
    show(*map(told, reversed(history.of(desk.db, desk.user, desk.view.id))), kind="timeline")


def comments(desk: Desk) -> None:
    if desk.view.comments:
        show(*map(told, desk.view.comments), kind="timeline")
    key = desk.key("comment")

    def add() -> None:
        reviews.comment(desk.db, desk.user, desk.view.id, st.session_state[key])
        desk.renew("comment")

    with st.form(desk.key("comments"), border=False):
        st.text_area(
            "Comment", key=key, placeholder="Write a comment", label_visibility="collapsed", height=70
        )
        st.form_submit_button("Add comment", on_click=desk.visit.will(add, typed=key))
