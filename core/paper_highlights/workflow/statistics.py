"""The figures behind the editors' charts. They count current drafts, so nothing that was undone."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta
from difflib import SequenceMatcher

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import Session

from paper_highlights.manuscript import Kind
from paper_highlights.store.database import Database
from paper_highlights.store.tables import EntryRow, EventRow, ManuscriptRow, SuggestionRow
from paper_highlights.workflow.offers import PROOF_OF_SHOWING
from paper_highlights.workflow.policies import Action, require
from paper_highlights.workflow.terms import Outcome, State, User


@dataclass(frozen=True, slots=True)
class Statistics:
    """What became of the suggestions that were shown, in manuscripts that someone has worked on.

    `edited_shares` has, for each edited suggestion, the share of its words that changed, from 0 to 1.
    `hours_to_approval` runs from the upload, and `hours_in_review` from the last submission.
    """

    by_state: dict[State, int]
    by_rank: dict[int, Counter[Outcome]]
    by_section: dict[Kind, Counter[Outcome]]
    by_model: dict[str, Counter[Outcome]]
    written: int
    edited_shares: tuple[float, ...]
    hours_to_approval: tuple[float, ...]
    hours_in_review: tuple[float, ...]


def of_work(db: Database, user: User, *, journal: str | None = None) -> Statistics:
    chosen = [] if journal is None else [ManuscriptRow.journal == journal]
    worked_on = [*chosen, ManuscriptRow.state != State.SUGGESTED]
    by_rank: dict[int, Counter[Outcome]] = defaultdict(Counter)
    by_section: dict[Kind, Counter[Outcome]] = defaultdict(Counter)
    by_model: dict[str, Counter[Outcome]] = defaultdict(Counter)
    with db.read() as session:
        require(session, user, Action.SEE_QUEUE)
        for rank, kind, model, outcome, count in _outcomes(session, worked_on):
            by_section[kind][outcome] += count
            by_model[model][outcome] += count
            if rank is not None:
                by_rank[rank][outcome] += count
        own_words = session.execute(
            select(EntryRow.suggested, EntryRow.text)
            .join(ManuscriptRow, EntryRow.is_current())
            .where(*worked_on, EntryRow.outcome.in_([Outcome.EDITED, Outcome.WRITTEN]))
        ).all()
        states = session.execute(
            select(ManuscriptRow.state, func.count()).where(*chosen).group_by(ManuscriptRow.state)
        ).all()
        times = session.execute(
            select(ManuscriptRow.created_at, ManuscriptRow.submitted_at, ManuscriptRow.approved_at).where(
                *chosen, ManuscriptRow.state == State.APPROVED
            )
        ).all()
    hour = timedelta(hours=1)
    return Statistics(
        by_state=dict.fromkeys(State, 0) | {State(state): count for state, count in states},
        by_rank=dict(sorted(by_rank.items())),
        by_section={kind: by_section[kind] for kind in Kind if kind in by_section},
        by_model=dict(sorted(by_model.items())),
        written=sum(suggested is None for suggested, _ in own_words),
        edited_shares=tuple(edited_share(before, after) for before, after in own_words if before and after),
        hours_to_approval=tuple((end - start) / hour for start, _, end in times if end),
        hours_in_review=tuple((end - start) / hour for _, start, end in times if start and end),
    )


def edited_share(before: str, after: str) -> float:
    return 1 - SequenceMatcher(None, before.split(), after.split(), autojunk=False).ratio()


def _outcomes(
    session: Session, conditions: list[ColumnElement[bool]]
) -> list[tuple[int | None, Kind, str, Outcome, int]]:
    groups = (SuggestionRow.rank, SuggestionRow.kind, SuggestionRow.model, EntryRow.outcome)
    found = session.execute(
        select(*groups, func.count())
        .select_from(SuggestionRow)
        .join(ManuscriptRow)
        .outerjoin(EntryRow, EntryRow.is_current() & (EntryRow.suggestion_id == SuggestionRow.id))
        .where(
            *conditions,
            exists().where(EventRow.suggestion_id == SuggestionRow.id, EventRow.action.in_(PROOF_OF_SHOWING)),
        )
        .group_by(*groups)
    )
    return [
        (rank, Kind(kind), model, Outcome(outcome or Outcome.IGNORED), count)
        for rank, kind, model, outcome, count in found
    ]
