"""From the author to the editor and back.

An editor changes the text with the functions of `drafts`, which keep the author's words beside it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy.orm import Session

from paper_highlights.errors import Conflict, InvalidAction, NotFound
from paper_highlights.store.columns import storable
from paper_highlights.store.database import Database
from paper_highlights.store.tables import ManuscriptRow, UserRow
from paper_highlights.workflow import versions
from paper_highlights.workflow.history import record
from paper_highlights.workflow.policies import Action, manuscript_for, require
from paper_highlights.workflow.terms import Act, Role, State, User


@dataclass(frozen=True, slots=True)
class Approvals:
    """`skipped` gives the reason for each manuscript that was left as it was."""

    approved: tuple[str, ...]
    skipped: Mapping[str, str]


def submit(db: Database, user: User, manuscript_id: str, *, version: int, comment: str = "") -> None:
    """Sends the draft for review. Its author cannot change it again unless it is returned or reopened."""
    with db.write() as session:
        row = _finished(session, user, Action.SUBMIT, manuscript_id, version)
        row.state = State.SUBMITTED
        row.submitted_at = record(session, user, row, Act.SUBMITTED, _tidy(comment)).at


def approve(db: Database, user: User, manuscript_id: str, *, version: int, comment: str = "") -> None:
    """Approves the `version` that the editor saw. An editor may overrule the checks."""
    with db.write() as session:
        _approve(session, user, _finished(session, user, Action.APPROVE, manuscript_id, version), comment)


def approve_clean(db: Database, user: User, selection: Mapping[str, int]) -> Approvals:
    """Approves those that someone has worked on and that pass every check. Takes ids with their versions."""
    approved, skipped = [], {}
    with db.write() as session:
        require(session, user, Action.SEE_QUEUE)
        # In one order, or two editors' selections could each wait for a row that the other holds.
        for manuscript_id, version in sorted(selection.items()):
            try:
                row = _finished(session, user, Action.APPROVE, manuscript_id, version)
                _require_clean(session, row)
            except (NotFound, InvalidAction, Conflict) as reason:
                skipped[manuscript_id] = str(reason)
            else:
                _approve(session, user, row, "")
                approved.append(manuscript_id)
    return Approvals(tuple(approved), skipped)


def send_back(db: Database, user: User, manuscript_id: str, comment: str, *, version: int) -> None:
    """Returns the draft to its author."""
    with db.write() as session:
        row = manuscript_for(session, user, Action.RETURN, manuscript_id, lock=True)
        versions.require_seen(session, user, row, version)
        if not _tidy(comment):
            raise InvalidAction("Add a comment that tells the author what to change, then return the draft.")
        row.state, row.approved_at = State.RETURNED, None
        record(session, user, row, Act.RETURNED, _tidy(comment))


def reopen(db: Database, user: User, manuscript_id: str) -> None:
    """Takes a submission back, or for an editor an approval, so that the draft can be changed."""
    with db.write() as session:
        row = manuscript_for(session, user, Action.REOPEN, manuscript_id, lock=True)
        row.state, row.submitted_at, row.approved_at = State.DRAFT, None, None
        record(session, user, row, Act.REOPENED)


def comment(db: Database, user: User, manuscript_id: str, text: str) -> None:
    with db.write() as session:
        row = manuscript_for(session, user, Action.COMMENT, manuscript_id, lock=True)
        if not _tidy(text):
            raise InvalidAction("The comment is empty. Type something first.")
        record(session, user, row, Act.COMMENTED, _tidy(text))


def assign(db: Database, user: User, manuscript_id: str, editor_id: int | None) -> None:
    """Gives the review to an editor, or with None to nobody."""
    with db.write() as session:
        row = manuscript_for(session, user, Action.ASSIGN, manuscript_id, lock=True)
        editor = None if editor_id is None else session.get(UserRow, editor_id)
        if editor_id is not None and (editor is None or editor.role == Role.AUTHOR):
            raise InvalidAction("A review can only be given to an editor. Choose one, or ask an admin.")
        if row.assignee_id != editor_id:
            row.assignee_id = editor_id
            record(session, user, row, Act.ASSIGNED, editor.name if editor else None)


def _finished(
    session: Session, user: User, action: Action, manuscript_id: str, version: int
) -> ManuscriptRow:
    row = manuscript_for(session, user, action, manuscript_id, lock=True)
    versions.require_seen(session, user, row, version)
    if not row.bullets:
        raise InvalidAction("The draft is empty. Accept or write a highlight first.")
    return row


def _require_clean(session: Session, row: ManuscriptRow) -> None:
    if row.state == State.SUGGESTED:
        raise InvalidAction("Nobody has looked at it yet. Open it to review it.")
    if row.state == State.RETURNED:
        raise InvalidAction("It was returned, and its author has not sent it again. Open it to review it.")
    # The stored count may be older than the checks, or than the journal's profile.
    versions.recheck(session, row, versions.load(session, row))
    if row.failed_checks:
        raise InvalidAction("It does not pass every check. Open it to review it.")


def _approve(session: Session, user: User, row: ManuscriptRow, comment: str) -> None:
    row.state = State.APPROVED
    row.approved_at = record(session, user, row, Act.APPROVED, _tidy(comment)).at


def _tidy(comment: str) -> str | None:
    return storable(comment).strip() or None
