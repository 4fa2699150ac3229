"""A draft's highlights, as the author and the editor both change them."""

import secrets
from functools import partial

import streamlit as st

from pages.shell.visit import Callback
from pages.widgets.desk import Desk
from pages.widgets.line_box import line_box, offer_choice
from pages.widgets.markup import show, tag
from pages.widgets.source import shows_source
from pages.widgets.wording import differences, length_badge, remarks
from paper_highlights.fitting.checks import BulletCheck, Problem, check_draft
from paper_highlights.workflow import drafts
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.workspace import Bullet


def bullet_editor(desk: Desk, bullet: Bullet, *, number: int) -> None:
    limit, key = desk.view.journal.max_length, desk.key(f"bullet-{bullet.id}")
    with st.container(key=f"bullet-{bullet.id}", gap=None):
        if desk.may(Action.EDIT):
            save = partial(desk.change, drafts.edit, bullet.id)
            label, focus = f"Highlight {number}", _focus(desk, bullet)
            box = line_box(key, label=label, limit=limit, stored=bullet.text, save=save, focus=focus)
        else:
            box = None
            show(tag("p", bullet.text, kind="wording"), length_badge(bullet.text, limit), kind="fixed")
        _tools(desk, bullet, place=number - 1)
        if box:
            offer_choice(desk.visit, box, key=key)
        if problems := _advice(bullet.check):
            show(remarks(problems))
        if bullet.changed_by_editor:
            before = differences(bullet.author_text, bullet.text) if bullet.author_text else None
            show(tag("div", f"{'Changed' if before else 'Added'} by the editor", kind="eyebrow"), before)


def struck_bullets(desk: Desk) -> None:
    if desk.view.struck:
        lines = (tag("p", tag("del", text), kind="difference") for text in desk.view.struck)
        show(tag("div", "Removed by the editor", kind="eyebrow"), *lines)


def own_bullet(desk: Desk) -> None:
    view = desk.view
    with st.container(key="bullet-new", gap=None):
        save = partial(desk.change, drafts.write)
        box = line_box(desk.key("own"), label="Write your own", limit=view.journal.max_length, save=save)
        if box.unsaved and box.unsaved.strip():
            with st.container(key="tools-new", horizontal=True, horizontal_alignment="right"):
                st.button("Add to the draft", size="small", on_click=desk.visit.will(box.keep))
            check = check_draft(
                [*view.highlights, box.unsaved], manuscript=view.manuscript, journal=view.journal
            )
            show(remarks(_advice(check.bullets[-1])))


def undo_button(desk: Desk) -> None:
    st.button(
        "Undo",
        key=desk.key("undo"),
        icon=":material/undo:",
        type="tertiary",
        disabled=desk.view.undoable is None,
        on_click=desk.changes(drafts.undo),
    )


def focuses(desk: Desk, target: str | int) -> Callback:
    """The callback that puts the caret in a bullet, named by its id or by its suggestion's."""
    return desk.visit.will(
        lambda: st.session_state.update({desk.key("focus"): (target, secrets.token_hex())})
    )


def _focus(desk: Desk, bullet: Bullet) -> str | None:
    target, token = st.session_state.get(desk.key("focus"), (None, None))
    return str(token) if target in (bullet.id, bullet.source.id if bullet.source else "") else None


def _advice(check: BulletCheck) -> list[Problem]:
    """The count beside the text says already how far over the limit it is."""
    return [problem for problem in check.problems if problem.kind != "length"]


def _tools(desk: Desk, bullet: Bullet, *, place: int) -> None:
    support = bullet.check.support
    tools = [("Show in the paper", "find_in_page", shows_source(desk, support), bool(support))]
    if desk.may(Action.EDIT):
        last = len(desk.view.bullets) - 1
        tools += [
            ("Move up", "arrow_upward", desk.changes(drafts.move, bullet.id, to=place - 1), place > 0),
            ("Move down", "arrow_downward", desk.changes(drafts.move, bullet.id, to=place + 1), place < last),
            ("Remove", "close", desk.changes(drafts.remove, bullet.id), True),
        ]
    with st.container(key=f"tools-{bullet.id}", horizontal=True, horizontal_alignment="right", gap=None):
        for label, icon, callback, possible in tools:
            st.button(
                label,
                key=f"icon-{icon}-{bullet.id}",
                icon=f":material/{icon}:",
                type="tertiary",
                size="small",
                disabled=not possible,
                on_click=callback,
            )
