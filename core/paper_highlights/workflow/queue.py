"""The editors' list of everyone's manuscripts."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, or_, select, tuple_
from sqlalchemy.orm import Session

from paper_highlights.store.database import Database
from paper_highlights.store.tables import EntryRow, ManuscriptRow, UserRow
from paper_highlights.workflow.policies import Action, require
from paper_highlights.workflow.summaries import Summary, summaries
from paper_highlights.workflow.terms import State, User

PAGE_SIZE = 25
# Working on a manuscript does not move it, so "next" means the same before and after a review.
_ORDER = (ManuscriptRow.created_at, ManuscriptRow.id)


@dataclass(frozen=True, slots=True)
class Filters:
    """Each word of `search` must be in the title, the file's name, or the owner's name or address."""

    search: str = ""
    states: Collection[State] = ()
    journal: str | None = None
    failed_checks: bool | None = None
    assignee_id: int | None = None
    unassigned: bool = False


EVERYTHING = Filters()


@dataclass(frozen=True, slots=True)
class Page:
    """`by_state` counts what passes every filter but the one for states."""

    items: tuple[Summary, ...]
    number: int
    pages: int
    total: int
    by_state: dict[State, int]


@dataclass(frozen=True, slots=True)
class Approved:
    summary: Summary
    highlights: tuple[str, ...]


def page(
    db: Database, user: User, filters: Filters = EVERYTHING, *, number: int = 1, size: int = PAGE_SIZE
) -> Page:
    """Oldest first. Pages count from 1, and a number past the end gives the last."""
    with db.read() as session:
        require(session, user, Action.SEE_QUEUE)
        conditions = _conditions(session, filters)
        counts = select(ManuscriptRow.state, func.count()).where(*conditions).group_by(ManuscriptRow.state)
        by_state = dict.fromkeys(State, 0) | {State(state): count for state, count in session.execute(counts)}
        total = sum(by_state[state] for state in set(filters.states or State))
        pages = max(1, math.ceil(total / size))
        number = max(1, min(number, pages))
        query = select(ManuscriptRow).where(*conditions, _in_states(filters)).order_by(*_ORDER)
        items = summaries(session, query.offset((number - 1) * size).limit(size))
        return Page(tuple(items), number, pages, total, by_state)


def following(db: Database, user: User, filters: Filters, *, after: str | None = None) -> str | None:
    """The id of the next manuscript that passes the filters, going round to the first. None if no other."""
    with db.read() as session:
        require(session, user, Action.SEE_QUEUE)
        query = select(ManuscriptRow.id).where(*_conditions(session, filters), _in_states(filters))
        query = query.order_by(*_ORDER).limit(1)
        if after is None or (last := session.get(ManuscriptRow, after)) is None:
            return session.scalar(query)
        later = session.scalar(query.where(tuple_(*_ORDER) > (last.created_at, last.id)))
        return later or session.scalar(query.where(ManuscriptRow.id != after))


def approved(db: Database, user: User, filters: Filters = EVERYTHING) -> list[Approved]:
    """Every approved draft that passes the filters, whichever states they name."""
    with db.read() as session:
        require(session, user, Action.SEE_QUEUE)
        conditions = [*_conditions(session, filters), ManuscriptRow.state == State.APPROVED]
        highlights = defaultdict(list)
        for manuscript_id, text in session.execute(
            select(EntryRow.manuscript_id, EntryRow.text)
            .join(ManuscriptRow, EntryRow.is_current())
            .where(*conditions)
            .order_by(EntryRow.position)
        ):
            if text is not None:
                highlights[manuscript_id].append(text)
        found = summaries(session, select(ManuscriptRow).where(*conditions).order_by(*_ORDER))
        return [Approved(it, tuple(highlights[it.id])) for it in found]


def _in_states(filters: Filters) -> ColumnElement[bool]:
    return ManuscriptRow.state.in_(filters.states or tuple(State))


def _conditions(session: Session, filters: Filters) -> list[ColumnElement[bool]]:
    conditions = _search(session, filters.search)
    if filters.journal is not None:
        conditions.append(ManuscriptRow.journal == filters.journal)
    if filters.failed_checks is not None:
        failed = ManuscriptRow.failed_checks > 0
        conditions.append(failed if filters.failed_checks else ~failed)
    if filters.assignee_id is not None or filters.unassigned:
        conditions.append(ManuscriptRow.assignee_id == filters.assignee_id)
    return conditions


def _search(session: Session, search: str) -> list[ColumnElement[bool]]:
    words = search.casefold().split()
    # Names are matched here because SQLite folds the case of ASCII letters only.
    people = session.execute(select(UserRow.id, UserRow.name, UserRow.email)).all() if words else []
    return [
        or_(
            ManuscriptRow.search_text.contains(word, autoescape=True),
            ManuscriptRow.id == word,
            ManuscriptRow.owner_id.in_(
                [id_ for id_, name, email in people if word in f"{name} {email or ''}".casefold()]
            ),
        )
        for word in words
    ]
