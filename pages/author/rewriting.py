"""The rewriter's wordings, which come a few seconds after the suggestions."""

from concurrent.futures import Future

import streamlit as st

from pages.shell.services import start_rewriting
from pages.widgets.desk import Desk
from pages.widgets.markup import Html, notice, tag
from pages.widgets.progress import watch
from paper_highlights.settings import load_settings
from paper_highlights.workflow.policies import Action


def rewrites(desk: Desk) -> None:
    """Starts them if any are awaited, and draws the page again when they have come."""
    view = desk.view
    awaited = frozenset(it.id for it in view.suggestions if it.awaits_wordings)
    if not awaited or load_settings().fit == "rules" or not desk.may(Action.EDIT):
        return
    jobs: dict[object, Future[tuple[str, ...]]] = st.session_state.setdefault("rewrites", {})
    wanted = (view.id, view.journal.max_length, awaited)
    if wanted not in jobs:
        jobs[wanted] = start_rewriting(desk.db, desk.user, view.id)
    job = jobs[wanted]
    if job.done() and job.result():
        notice(explained("Sentences were only trimmed, because they could not be reworded.", job.result()))
    elif job.done():
        # It ended between the reading of the draft and now.
        del jobs[wanted]
        st.rerun()
    watch(lambda: not job.done(), doing="Looking for more ways to say it")


def explained(plainly: str, reasons: tuple[str, ...]) -> Html:
    """A fallback in an author's words. The reasons, which name the models, unfold under it."""
    summary = tag("summary", plainly, " ", tag("span", "Why?", kind="link"))
    return tag("details", summary, *(tag("div", it, kind="muted") for it in reasons))
