"""The rewriter's wordings, which come a few seconds after the suggestions."""

from concurrent.futures import Future
from dataclasses import dataclass

import streamlit as st

from pages.shell.services import start_rewriting
from pages.widgets.desk import Desk
from pages.widgets.markup import Html, notice, tag
from pages.widgets.progress import watch
from paper_highlights.settings import load_settings
from paper_highlights.workflow.policies import Action


@dataclass
class Job:
    """`wanted` is the limit and the suggestions that it was started for."""

    wanted: tuple[int, frozenset[int]]
    outcome: Future[tuple[str, ...]]
    noticed: bool = False

    def busy(self) -> bool:
        self.noticed = self.outcome.done()
        return not self.noticed


def rewrites(desk: Desk) -> None:
    """Starts them if any are awaited, and draws the page again when they have come."""
    view, key = desk.view, desk.key("rewriting")
    if load_settings().fit == "rules" or not desk.may(Action.EDIT):
        return
    awaited = frozenset(it.id for it in view.suggestions if it.awaits_wordings)
    wanted = (view.journal.max_length, awaited)
    job: Job | None = st.session_state.get(key)
    if awaited and (job is None or job.wanted != wanted):
        job = st.session_state[key] = Job(wanted, start_rewriting(desk.db, desk.user, view.id))
    # A job that has ended is watched once more: the draft may have been read just before it did.
    if job and not job.noticed:
        watch(job.busy, doing="Looking for more ways to say it")
    elif job and (reasons := job.outcome.result()):
        notice(explained("Sentences were only trimmed, because they could not be reworded.", reasons))


def explained(plainly: str, reasons: tuple[str, ...]) -> Html:
    """A fallback in an author's words. The reasons, which name the models, unfold under it."""
    summary = tag("summary", plainly, " ", tag("span", "Why?", kind="link"))
    return tag("details", summary, *(tag("div", it, kind="muted") for it in reasons))
