"""Getting more from the stored scores. Nothing here ranks again, or changes the draft."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from paper_highlights.errors import NotFound
from paper_highlights.fitting.base import Fit, Fitter
from paper_highlights.manuscript import Kind, Manuscript
from paper_highlights.pipeline import suggest_from
from paper_highlights.store.database import Database
from paper_highlights.store.tables import SuggestionRow
from paper_highlights.workflow import offers, readings, versions
from paper_highlights.workflow.history import record
from paper_highlights.workflow.offers import Offer
from paper_highlights.workflow.policies import Action, manuscript_for
from paper_highlights.workflow.terms import Act, Origin, Outcome, User


@dataclass(frozen=True, slots=True)
class Found:
    index: int
    sentence: str
    section: str
    page: int | None


def mark_shown(db: Database, user: User, manuscript_id: str, suggestion_ids: Collection[int]) -> None:
    """Records that these were on someone's screen. Only reads when that is known already."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.VIEW, manuscript_id)
        if not set(suggestion_ids) - offers.shown(session, row):
            return
    with db.write() as session:
        row = manuscript_for(session, user, Action.VIEW, manuscript_id, lock=True)
        own = session.scalars(select(SuggestionRow.id).where(SuggestionRow.manuscript_id == row.id))
        for suggestion_id in sorted(set(own).intersection(suggestion_ids) - offers.shown(session, row)):
            record(session, user, row, Act.SHOWN, suggestion_id=suggestion_id)


def more(
    db: Database,
    user: User,
    manuscript_id: str,
    *,
    fitter: Fitter | None,
    k: int = 5,
    kinds: Collection[Kind] | None = None,
) -> int:
    """Adds the next `k` suggestions, from sections of these `kinds` if given. Says how many it added."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id)
        journal, read = readings.journal_of(row), readings.current(session, row)
        known = offers.load(session, row, versions.load(session, row), limit=journal.max_length)
    used = {it.sentence for it in known if it.reading == read.id or it.outcome not in (None, Outcome.IGNORED)}
    among = offers.fresh_choice(read.manuscript, used=used, kinds=kinds)
    if not among:
        return 0
    result = suggest_from(read.manuscript, read.ranking, fitter=fitter, journal=journal, k=k, among=among)
    with db.write() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id, lock=True)
        return offers.add_result(session, row, read, result, limit=journal.max_length)


def add_wordings(db: Database, user: User, manuscript_id: str, *, fitter: Fitter) -> int:
    """Gives a slower fitter's wordings to the suggestions that await them, and says to how many."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.VIEW, manuscript_id)
        limit, read = readings.journal_of(row).max_length, readings.current(session, row)
        known = offers.load(session, row, [], limit=limit)
    waiting = [it for it in known if it.reading == read.id and it.awaits_wordings]
    if not waiting:
        return 0
    fits = fit_offers(waiting, read.manuscript, fitter=fitter, limit=limit)
    if fitter.notices:
        # It fell back to the rules, whose wordings are there already. A later visit tries again.
        return 0
    with db.write() as session:
        row = manuscript_for(session, user, Action.VIEW, manuscript_id, lock=True)
        still = [
            it.id for it in offers.load(session, row, [], limit=limit) if it.awaits_wordings and it.id in fits
        ]
        for suggestion_id in still:
            offers.add_fit(session, suggestion_id, fits[suggestion_id], limit=limit, late=True)
        return len(still)


def search(db: Database, user: User, manuscript_id: str, query: str) -> list[Found]:
    """The sentences that hold every word of `query`, the best scored first."""
    with db.read() as session:
        read = readings.current(session, manuscript_for(session, user, Action.VIEW, manuscript_id))
    words = query.casefold().split()
    found = [
        Found(index, sentence.text, read.manuscript.section_of(index).label, sentence.page)
        for index, sentence in enumerate(read.manuscript.sentences)
        if words and all(word in sentence.text.casefold() for word in words)
    ]
    return sorted(found, key=lambda it: -read.ranking.scores[it.index])


def pick(db: Database, user: User, manuscript_id: str, sentence: str, *, fitter: Fitter | None) -> int:
    """Makes any sentence of the paper a suggestion, if it is not one yet, and gives that one's id."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id)
        limit, read = readings.journal_of(row).max_length, readings.current(session, row)
    index = next((at for at, it in enumerate(read.manuscript.sentences) if it.text == sentence), None)
    if index is None:
        raise NotFound("That sentence is no longer in the manuscript. Search again.")
    fit = fitter.fit([sentence], limit=limit, manuscript=read.manuscript)[0] if fitter else Fit(sentence)
    with db.write() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id, lock=True)
        same = (SuggestionRow.reading_id == read.id) & (SuggestionRow.sentence == sentence)
        if known := session.scalar(select(SuggestionRow.id).where(same)):
            return known
        added = offers.add(session, row, read, index, origin=Origin.PICKED, rank=None)
        offers.add_fit(session, added, fit, limit=limit)
        return added


def fit_offers(
    wanted: Sequence[Offer], manuscript: Manuscript, *, fitter: Fitter | None, limit: int
) -> dict[int, Fit]:
    if fitter is None:
        return {}
    fits = fitter.fit([it.sentence for it in wanted], limit=limit, manuscript=manuscript)
    return {it.id: fit for it, fit in zip(wanted, fits, strict=True)}
