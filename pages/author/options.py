"""What can be done to a manuscript as a whole."""

from functools import partial

import streamlit as st

from pages.author.start import READING
from pages.shell.services import quick_engine
from pages.shell.visit import Callback
from pages.widgets.desk import Desk
from pages.widgets.markup import show, tag
from pages.widgets.places import HOME, REVIEW
from paper_highlights.workflow import manuscripts, revisions
from paper_highlights.workflow.policies import Action


def options(desk: Desk) -> None:
    visit = desk.visit
    dialogs = (
        ("Upload a revised file", _revise, desk.may(Action.EDIT)),
        ("Hand over to its author", _hand_over, desk.may(Action.HAND_OVER) and not desk.user.is_local),
        ("Delete this manuscript", _delete, desk.may(Action.DELETE)),
    )
    choices = {title: visit.opens(title, partial(draw, desk)) for title, draw, may in dialogs if may}
    if desk.may(Action.EDIT):
        choices = {"Suggest again": suggests_again(desk), **choices}
    if desk.may(Action.ASSIGN):
        choices = {"Review as an editor": visit.goes(REVIEW, desk.view.id), **choices}
    key = desk.key("options")
    st.menu_button("Manuscript", list(choices), key=key, on_click=lambda: choices[st.session_state[key]]())


def suggests_again(desk: Desk) -> Callback:
    """For when another model has become active, or the usual one has been downloaded."""

    def again() -> None:
        new = revisions.rank_again(desk.db, desk.user, desk.view.id, engine=quick_engine())
        desk.visit.tell(
            "Here are new suggestions. Your draft is as it was."
            if new
            else "These are still the best to be had."
        )

    return desk.visit.will(again, waiting=READING)


def _revise(desk: Desk) -> None:
    key = desk.key("revised")

    def revise() -> None:
        if (file := st.session_state.get(key)) is None:
            return
        desk.renew("revised")
        data, engine = file.getvalue(), quick_engine()
        changed = revisions.revise(desk.db, desk.user, desk.view.id, data, name=file.name, engine=engine)
        desk.visit.close()
        desk.visit.tell(
            "Your draft is now checked against the new file." if changed else "That is the same file."
        )

    st.file_uploader(
        "Your draft stays. It is checked against the new file, which also gives new suggestions.",
        key=key,
        on_change=desk.visit.will(revise, waiting=READING),
    )


def _hand_over(desk: Desk) -> None:
    def hand_over() -> None:
        manuscripts.hand_over(desk.db, desk.user, desk.view.id, email=st.session_state["new-owner"])
        desk.visit.close()
        desk.visit.tell("Handed over. Send the author this page's link.")

    with st.form("hand-over", border=False):
        st.text_input("The e-mail address that the author signs in with", key="new-owner")
        st.form_submit_button("Hand over", type="primary", on_click=desk.visit.will(hand_over))


def _delete(desk: Desk) -> None:
    def delete() -> None:
        manuscripts.delete(desk.db, desk.user, desk.view.id)
        desk.visit.go(HOME)
        desk.visit.tell("The manuscript is deleted.")

    warning = "Its files, suggestions, draft, comments and history go with it. This cannot be undone."
    show(tag("p", desk.view.summary.label, kind="wording"), tag("p", warning))
    with st.container(horizontal=True):
        st.button("Delete for good", key="danger", on_click=desk.visit.will(delete, waiting="Deleting"))
        st.button("Keep it", on_click=desk.visit.will(desk.visit.close))
