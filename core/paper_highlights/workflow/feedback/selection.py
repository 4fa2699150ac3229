"""Which manuscripts an export takes."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from sqlalchemy import ColumnElement, ScalarSelect, func, select
from sqlalchemy.orm import Session

from paper_highlights.store.database import Database
from paper_highlights.store.tables import EntryRow, EventRow, ManuscriptRow
from paper_highlights.workflow.policies import Action, exportable, require
from paper_highlights.workflow.terms import Act, State, User


@dataclass(frozen=True, slots=True)
class Filters:
    """`since` and `until` are days in UTC, both included, on which a draft was last worked on."""

    approved_only: bool = False
    journal: str | None = None
    since: date | None = None
    until: date | None = None


UNFILTERED = Filters()


@dataclass(frozen=True, slots=True)
class Counts:
    """`actions` counts the bullets and rejections of those that can be exported.

    `withheld` counts the manuscripts that are left out because their owner has not agreed.
    """

    manuscripts: int
    actions: int
    withheld: int


def preview(db: Database, user: User, filters: Filters = UNFILTERED) -> Counts:
    """What an export would hold."""
    with db.read() as session:
        require(session, user, Action.EXPORT)
        return count(session, conditions(filters))


def since(db: Database, user: User, moment: datetime | None) -> Counts:
    """The feedback that is newer than `moment`, such as the last training. All of it for None."""
    with db.read() as session:
        require(session, user, Action.MANAGE_MODELS)
        return count(session, [*conditions(UNFILTERED), *([last_worked_on() > moment] if moment else [])])


def conditions(filters: Filters) -> list[ColumnElement[bool]]:
    """All but consent."""
    found = [ManuscriptRow.state != State.SUGGESTED]
    if filters.approved_only:
        found.append(ManuscriptRow.state == State.APPROVED)
    if filters.journal is not None:
        found.append(ManuscriptRow.journal == filters.journal)
    if filters.since is not None:
        found.append(last_worked_on() >= datetime.combine(filters.since, time.min, UTC))
    if filters.until is not None:
        found.append(last_worked_on() <= datetime.combine(filters.until, time.max, UTC))
    return found


def last_worked_on() -> ScalarSelect[datetime]:
    """When the draft was last changed or judged. Looking at it, assigning it or consenting is not work."""
    work = EventRow.bullet.is_not(None) | EventRow.action.in_([Act.SUBMITTED, Act.RETURNED, Act.APPROVED])
    own = EventRow.manuscript_id == ManuscriptRow.id
    return select(func.max(EventRow.at)).where(own, work).correlate(ManuscriptRow).scalar_subquery()


def count(session: Session, chosen: list[ColumnElement[bool]]) -> Counts:
    every = select(func.count()).select_from(ManuscriptRow).where(*chosen)
    agreed = every.where(exportable())
    total, manuscripts, actions = (
        session.execute(query).scalar_one()
        for query in (every, agreed, agreed.join(EntryRow, EntryRow.is_current()))
    )
    return Counts(manuscripts, actions, withheld=total - manuscripts)
