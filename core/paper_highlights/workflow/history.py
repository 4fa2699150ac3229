"""Who did what to a manuscript, and when."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from paper_highlights.store.columns import now
from paper_highlights.store.database import Database
from paper_highlights.store.tables import EventRow, ManuscriptRow, UserRow
from paper_highlights.workflow.policies import Action, manuscript_for
from paper_highlights.workflow.terms import Act, User


@dataclass(frozen=True, slots=True)
class Event:
    """`text` is what the act was about: a bullet, a comment, a file's name, a journal or a person.

    `before` is a bullet's text before an edit.
    """

    at: datetime
    who: str
    act: Act
    text: str | None = None
    before: str | None = None


def of(db: Database, user: User, manuscript_id: str, *, with_shown: bool = False) -> list[Event]:
    """Oldest first. A bullet is saved at every pause in typing, so a run of edits to one is one event."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.VIEW, manuscript_id)
        return events(session, row, *([] if with_shown else [EventRow.action != Act.SHOWN]))


def events(session: Session, row: ManuscriptRow, *conditions: ColumnElement[bool]) -> list[Event]:
    found = session.execute(
        select(EventRow, UserRow.name)
        .join(UserRow)
        .where(EventRow.manuscript_id == row.id, *conditions)
        .order_by(EventRow.id)
    )
    told: list[Event] = []
    previous = None
    for event, who in found:
        if previous and continues(previous, event):
            told[-1] = replace(told[-1], at=event.at, text=event.text)
        else:
            told.append(Event(event.at, who, Act(event.action), event.text, event.before))
        previous = event
    return told


def continues(earlier: EventRow, later: EventRow) -> bool:
    """Whether both are edits of one bullet by one person."""
    same = (earlier.user_id, earlier.bullet) == (later.user_id, later.bullet)
    return same and earlier.action == later.action == Act.EDITED


def record(
    session: Session,
    user: User,
    row: ManuscriptRow,
    act: Act,
    text: str | None = None,
    *,
    before: str | None = None,
    bullet: str | None = None,
    suggestion_id: int | None = None,
) -> EventRow:
    event = EventRow(
        manuscript_id=row.id,
        user_id=user.id,
        action=act,
        at=now(),
        text=text,
        before=before,
        bullet=bullet,
        suggestion_id=suggestion_id,
    )
    session.add(event)
    if act is not Act.SHOWN:
        row.updated_at = event.at
    session.flush()
    return event
