"""The draft: its highlights, how it stands with the journal and the editor, and what to do with it."""

from functools import partial

import streamlit as st

from pages.author.downloads import breaches, downloads
from pages.widgets import bullets
from pages.widgets.desk import Desk
from pages.widgets.history import told
from pages.widgets.journal import rule_of
from pages.widgets.markup import Html, badge, nothing_yet, notice, show, tag
from pages.widgets.wording import remarks
from paper_highlights.workflow import manuscripts, reviews
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.terms import Act, State


def draft(desk: Desk) -> None:
    view = desk.view
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        rule = tag("div", f"{view.journal.title}: {rule_of(view.journal)}", kind="muted")
        show(tag("div", tag("h2", "Your highlights"), _standing(desk), kind="card-head"), rule)
        bullets.undo_button(desk)
    with st.container(key="news", gap="xsmall"):
        _news(desk)
    with st.container(gap="xsmall"):
        if not view.bullets:
            nothing_yet("Nothing here yet", "Take a suggestion, or write your own. It is saved as you go.")
        for number, bullet in enumerate(view.bullets, start=1):
            bullets.bullet_editor(desk, bullet, number=number)
        bullets.struck_bullets(desk)
    if desk.may(Action.EDIT):
        bullets.own_bullet(desk)
    with st.container(key="draft-actions", gap="xsmall"):
        _actions(desk)


def _standing(desk: Desk) -> Html | None:
    view = desk.view
    count, journal = len(view.bullets), view.journal
    if not count:
        return None
    if count < journal.min_count:
        return badge(f"{journal.min_count - count} more to go")
    if count > journal.max_count:
        return badge(f"{count - journal.max_count} too many", "error")
    return badge("Over the limit", "error") if view.check.blocking else badge("✓ Fits the journal", "good")


def _news(desk: Desk) -> None:
    view, state = desk.view, desk.view.summary.state
    verdict = {State.RETURNED: Act.RETURNED, State.APPROVED: Act.APPROVED}.get(state)
    # An earlier round's comment is not this verdict's.
    since = view.summary.approved_at or view.summary.submitted_at or view.summary.created_at
    comment = next((told(it) for it in reversed(view.comments) if it.act is verdict and it.at >= since), None)
    if state is State.SUBMITTED:
        notice("This draft is with the editors.")
    elif state is State.RETURNED:
        notice(comment or "The editor returned this draft.", tone="warning")
    elif state is State.APPROVED:
        notice(comment or "The editor approved these highlights.", tone="good")
    elif any(bullet.from_file for bullet in view.bullets):
        notice("The highlights that were in your file are loaded here, and checked.")
    if view.comments and view.comments[-1].act is Act.COMMENTED:
        notice(told(view.comments[-1]), tone="plain")
    # The badge beside the heading says how the count stands.
    if problems := [it for it in view.check.problems if it.kind != "count"]:
        show(remarks(problems))


def _actions(desk: Desk) -> None:
    view, visit = desk.view, desk.visit
    with st.container(horizontal=True):
        st.button(
            "Download",
            type="primary",
            icon=":material/download:",
            disabled=not view.bullets,
            on_click=visit.opens("Download your highlights", partial(downloads, desk)),
        )
        if desk.may(Action.SUBMIT):
            send = visit.opens("Send for review", partial(_send, desk))
            st.button("Send for review", disabled=not view.bullets, on_click=send)
        if desk.may(Action.REOPEN):
            st.button("Reopen", on_click=visit.will(partial(reviews.reopen, desk.db, desk.user, view.id)))
    if desk.may(Action.CONSENT) and not desk.user.is_local:
        agreed = view.summary.consent
        st.checkbox(
            "This office may use my manuscript to improve its suggestions",
            value=agreed,
            key=desk.key(f"consent-{agreed}"),
            help="Its text and your choices, without your name, may then be exported to train the tool. "
            "You can withdraw this at any time.",
            on_change=visit.will(partial(manuscripts.set_consent, desk.db, desk.user, view.id, not agreed)),
        )


def _send(desk: Desk) -> None:
    key = desk.key("note")

    def send() -> None:
        desk.change(reviews.submit, comment=st.session_state[key])
        desk.visit.close()

    breaches(desk.current())
    with st.form("send", border=False):
        st.text_area("A note for the editor, if you like", key=key, height=90)
        st.form_submit_button("Send", type="primary", on_click=desk.visit.will(send, typed=key))
