"""The review desk: source, suggestion and the author's text side by side, and a verdict by one key."""

from functools import partial

import streamlit as st

from pages.editor.filters import to_review
from pages.widgets import bullets, history
from pages.widgets.desk import Desk, Office, current_office
from pages.widgets.journal import rule_of
from pages.widgets.listing import state_badge
from pages.widgets.markup import badge, facts, heading, nothing_yet, notice, show, tag
from pages.widgets.places import HOME, QUEUE, REVIEW, linked_manuscript, open_page
from pages.widgets.wording import differences, place
from paper_highlights.workflow import people, queue, reviews
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.terms import Outcome, State
from paper_highlights.workflow.workspace import Bullet

_COLUMNS = (5, 4, 6)
_FOCUS_REASON = """<script>
setTimeout(() => document.querySelector("[role=dialog] textarea")?.focus(), 100)
</script>"""


def page(office: Office) -> None:
    if manuscript_id := linked_manuscript():
        _desk(office.desk(manuscript_id))
    elif first := queue.following(office.db, office.user, to_review()):
        open_page(REVIEW, first)
    else:
        heading("Review")
        nothing_yet(
            "Nothing waits for review", "Drafts that authors send appear here, if they pass your filters."
        )
        st.page_link(QUEUE, label="Open the queue", icon=":material/list:")


def _desk(desk: Desk) -> None:
    view, about = desk.view, desk.view.summary
    with st.container(horizontal=True, vertical_alignment="top", gap="medium", wrap=False):
        rule = f"{view.journal.title}: {rule_of(view.journal)}"
        heading(
            about.label,
            state_badge(about.state),
            facts(None if about.owner.is_local else about.owner.name, rule),
        )
        with st.container(horizontal=True, width="content"):
            _assignee(desk)
            st.button("Open the workbench", on_click=desk.visit.goes(HOME, view.id))
    with st.container(key="news", gap="xsmall"):
        if about.state is State.SUGGESTED:
            notice("Nobody has worked on this manuscript yet. Open the workbench to draft for its author.")
        for problem in view.check.problems if view.bullets else ():
            notice(problem.message, tone="error" if problem.blocking else "warning")
        if view.comments:
            notice(history.told(view.comments[-1]), tone="plain")
    _table(desk)

    left, right = st.columns(2, gap="large")
    with left:
        show(tag("h3", "Comments"))
        history.comments(desk)
    with right:
        show(tag("h3", "History"))
        history.timeline(desk)
    with st.bottom, st.container(key="verdict", horizontal=True, vertical_alignment="center"):
        _verdict(desk)


def _table(desk: Desk) -> None:
    with st.container(key="list", gap=None):
        with st.container(key="row-heads"):
            titles = ("In the paper", "Suggested", "Highlight")
            for column, title in zip(st.columns(_COLUMNS, gap="medium"), titles, strict=True):
                column.html(tag("div", title, kind="eyebrow"))
        for number, bullet in enumerate(desk.view.bullets, start=1):
            with st.container(key=f"row-{bullet.id}"):
                source, suggested, text = st.columns(_COLUMNS, gap="medium")
                with source:
                    _source(desk, bullet)
                with suggested:
                    _suggested(bullet)
                with text:
                    bullets.bullet_editor(desk, bullet, number=number)
        if desk.view.struck or desk.may(Action.EDIT):
            with st.container(key="row-own"):
                struck, _, own = st.columns(_COLUMNS, gap="medium")
                with struck:
                    bullets.struck_bullets(desk)
                if desk.may(Action.EDIT):
                    with own:
                        bullets.own_bullet(desk)


def _source(desk: Desk, bullet: Bullet) -> None:
    manuscript = desk.view.manuscript
    for index in bullet.check.support[:1]:
        sentence = manuscript.sentences[index]
        where = place(manuscript.section_of(index).label, sentence.page)
        is_source = bullet.source is not None and bullet.source.sentence == sentence.text
        show(tag("p", sentence.text, kind="prose"), facts(None if is_source else "Nearest sentence", where))
    if not bullet.check.support:
        show(badge("No sentence supports this", "warning"))


def _suggested(bullet: Bullet) -> None:
    if bullet.suggested is None:
        show(badge("Came with the file" if bullet.from_file else "Written from scratch"))
    elif bullet.outcome is Outcome.ACCEPTED:
        show(tag("p", bullet.suggested, kind="difference"), badge("Taken unchanged"))
    else:
        show(differences(bullet.suggested, bullet.text), badge("Edited", "info"))


def _assignee(desk: Desk) -> None:
    names = {it.id: it.name for it in people.editors(desk.db, desk.user)}
    current = desk.view.summary.assignee
    names |= {current.id: current.name} if current else {}
    key = desk.key(f"assignee-{current.id if current else None}")
    st.selectbox(
        "Assignee",
        [None, *names],
        index=list(names).index(current.id) + 1 if current else 0,
        format_func=lambda it: "Unassigned" if it is None else names[it],
        placeholder="Unassigned",
        key=key,
        on_change=desk.visit.will(
            lambda: reviews.assign(desk.db, desk.user, desk.view.id, st.session_state[key])
        ),
        label_visibility="collapsed",
        width=190,
    )


def _verdict(desk: Desk) -> None:
    view, visit = desk.view, desk.visit
    filters = to_review()

    def move_on(done: str = "") -> None:
        following = queue.following(desk.db, desk.user, filters, after=view.id)
        visit.go(*(REVIEW, following) if following else (QUEUE,))
        if done or not following:
            visit.tell(done if following else f"{done} No other manuscript waits for review.".strip())

    def approve() -> None:
        desk.change(reviews.approve)
        move_on("Approved.")

    def ask_why() -> None:
        key = desk.key("reason")

        def send_back() -> None:
            desk.change(reviews.send_back, st.session_state[key])
            move_on("Returned to its author.")

        with st.form("return", border=False):
            st.text_area("What should the author change?", key=key, height=120)
            st.form_submit_button(
                "Return and go on", type="primary", on_click=visit.will(send_back, typed=key)
            )
        st.html(_FOCUS_REASON, unsafe_allow_javascript=True)

    # Streamlit keeps R for itself, so returning is B, for back to the author.
    reason = visit.opens("Return to the author", ask_why)
    edit = bullets.focuses(desk, view.bullets[0].id if view.bullets else "")
    keys = (
        ("Approve", "A", visit.will(approve), desk.may(Action.APPROVE) and view.bullets),
        ("Return", "B", reason, desk.may(Action.RETURN)),
        ("Edit", "E", edit, desk.may(Action.EDIT) and view.bullets),
        ("Next", "N", visit.will(move_on), True),
        ("Queue", "Q", visit.goes(QUEUE), True),
    )
    for label, shortcut, callback, possible in keys:
        st.button(
            label,
            key=desk.key(label),
            type="primary" if label == "Approve" else "secondary",
            shortcut=shortcut,
            # Behind a dialog a key must do nothing.
            disabled=not possible or visit.dialog is not None,
            on_click=callback,
        )
    if view.bullets and view.check.blocking:
        show(badge("Breaks the journal's rule", "error"), width="content")
    st.space("stretch")
    if desk.may(Action.REOPEN) and not desk.may(Action.EDIT):
        st.button("Reopen", on_click=visit.will(partial(reviews.reopen, desk.db, desk.user, view.id)))
    bullets.undo_button(desk)


page(current_office())
