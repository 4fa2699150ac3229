"""What a page works with: the visitor, the database and, on most pages, one manuscript."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from pages.shell.services import database
from pages.shell.visit import Callback, Visit, current_visit
from paper_highlights.store import Database
from paper_highlights.workflow import workspace
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.terms import User
from paper_highlights.workflow.workspace import Workspace


@dataclass(frozen=True)
class Office:
    db: Database
    user: User
    visit: Visit

    def desk(self, manuscript_id: str) -> "Desk":
        view = workspace.view(self.db, self.user, manuscript_id)
        self.visit.seen[view.id] = view.version
        return Desk(self.db, self.user, self.visit, view)


@dataclass(frozen=True)
class Desk(Office):
    view: Workspace

    def current(self) -> Workspace:
        """For a dialog, which was asked for before the last keys were saved."""
        return workspace.view(self.db, self.user, self.view.id)

    def may(self, action: Action) -> bool:
        return action in self.view.allowed

    def change(self, use_case: Callable[..., int | None], *arguments: object, **options: object) -> None:
        """Calls a use case that takes the `version` that this tab has seen, and notes the one it returns."""
        seen, it = self.visit.seen, self.view.id
        seen[it] = use_case(self.db, self.user, it, *arguments, version=seen[it], **options) or seen[it]

    def changes(self, use_case: Callable[..., int | None], *arguments: object, **options: object) -> Callback:
        return self.visit.will(lambda: self.change(use_case, *arguments, **options))

    def key(self, name: str) -> str:
        """A widget's key, so that nothing typed or clicked for one manuscript reaches the next."""
        return self.visit.key(f"{name}-{self.view.id}")

    def renew(self, name: str) -> None:
        self.visit.renew(f"{name}-{self.view.id}")


def current_office() -> Office:
    """For a page, which app.py runs only once it knows the visitor."""
    return Office(database(), st.session_state["user"], current_visit())
