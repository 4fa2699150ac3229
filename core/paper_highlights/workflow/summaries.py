"""A manuscript as a line in a list. No use case of its own."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from paper_highlights.store.tables import ManuscriptRow, UserRow
from paper_highlights.workflow.people import user_from
from paper_highlights.workflow.terms import State, User


@dataclass(frozen=True, slots=True)
class Summary:
    """`version` is the draft's: an action names the one that the person saw."""

    id: str
    title: str
    file_name: str
    journal: str
    state: State
    owner: User
    assignee: User | None
    consent: bool
    version: int
    bullets: int
    failed_checks: int
    created_at: datetime
    updated_at: datetime
    submitted_at: datetime | None
    approved_at: datetime | None

    @property
    def label(self) -> str:
        return self.title or self.file_name


def summaries(session: Session, query: Select[ManuscriptRow]) -> list[Summary]:
    rows = session.scalars(query).all()
    # Held here, each person is fetched once and not once a manuscript.
    _people = session.scalars(
        select(UserRow).where(UserRow.id.in_({it for row in rows for it in (row.owner_id, row.assignee_id)}))
    ).all()
    return [summary(session, row) for row in rows]


def summary(session: Session, row: ManuscriptRow) -> Summary:
    return Summary(
        id=row.id,
        title=row.title,
        file_name=row.file_name,
        journal=row.journal,
        state=State(row.state),
        owner=user_from(session.get_one(UserRow, row.owner_id)),
        assignee=None if row.assignee_id is None else user_from(session.get_one(UserRow, row.assignee_id)),
        consent=row.consent,
        version=row.version,
        bullets=row.bullets,
        failed_checks=row.failed_checks,
        created_at=row.created_at,
        updated_at=row.updated_at,
        submitted_at=row.submitted_at,
        approved_at=row.approved_at,
    )
