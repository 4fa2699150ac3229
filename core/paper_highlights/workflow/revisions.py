"""Changes around a draft: a revised file, a corrected reading, a newer model, another journal.

The draft stays, and its bullets keep the suggestions that they came from.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from paper_highlights.engine import Engine
from paper_highlights.errors import Conflict, InvalidAction
from paper_highlights.fitting.base import Fitter
from paper_highlights.journals import Journal, load_journal
from paper_highlights.manuscript import Kind, Manuscript, Section, Sentence
from paper_highlights.pipeline import Result, suggest_from
from paper_highlights.reading import read_bytes, split_sentences
from paper_highlights.store.database import Database, take_turns
from paper_highlights.store.tables import ManuscriptRow
from paper_highlights.workflow import offers, readings, sources, versions
from paper_highlights.workflow.history import record
from paper_highlights.workflow.policies import Action, manuscript_for
from paper_highlights.workflow.sources import Source
from paper_highlights.workflow.suggestions import fit_offers
from paper_highlights.workflow.terms import Act, State, User


@dataclass(frozen=True, slots=True)
class Correction:
    """What was misread in the reading that `Workspace.reading` named. `kinds` is by section index."""

    reading: int
    title: str | None = None
    abstract: str | None = None
    kinds: Mapping[int, Kind] | None = None


def revise(
    db: Database, user: User, manuscript_id: str, data: bytes, *, name: str, engine: Engine, k: int = 5
) -> bool:
    """Puts a revised file in the place of the current one. False if it is that very file."""
    source = Source(name, data)
    with db.read() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id)
        if row.fingerprint == source.fingerprint:
            return False
        journal, decided = readings.journal_of(row), _decided(session, row)
    manuscript = read_bytes(data, name=name)
    result = _suggest_anew(manuscript, engine=engine, journal=journal, decided=decided, k=k)
    with db.write() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id, lock=True)
        take_turns(session, row.owner_id)
        other = sources.holder(session, row.owner_id, source.fingerprint)
        if other and other is not row and other.fingerprint == source.fingerprint:
            raise InvalidAction(
                f"{name} is already here as a manuscript of its own. Work on that one, or delete it first."
            )
        row.fingerprint = source.fingerprint
        sources.describe(row, manuscript, file_name=name)
        _add_reading(
            session, row, manuscript, result, journal=journal, file_id=sources.add(session, row, source)
        )
        if row.state == State.SUGGESTED and manuscript.highlights:
            versions.start(session, row, manuscript)
        record(session, user, row, Act.REVISED, name)
    return True


def correct(
    db: Database, user: User, manuscript_id: str, correction: Correction, *, engine: Engine, k: int = 5
) -> bool:
    """Corrects what was read and suggests anew. False if the correction changes nothing."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id)
        before = _still_current(session, row, correction.reading)
        journal, decided = readings.journal_of(row), _decided(session, row)
    manuscript = _corrected(before.manuscript, correction)
    if manuscript == before.manuscript:
        return False
    if not manuscript.sentences:
        raise InvalidAction("That would leave no text to make highlights from. Keep or paste an abstract.")
    result = _suggest_anew(manuscript, engine=engine, journal=journal, decided=decided, k=k)
    with db.write() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id, lock=True)
        _still_current(session, row, correction.reading)
        sources.describe(row, manuscript, file_name=row.file_name)
        _add_reading(session, row, manuscript, result, journal=journal, file_id=before.file_id)
        record(session, user, row, Act.CORRECTED)
    return True


def rank_again(db: Database, user: User, manuscript_id: str, *, engine: Engine, k: int = 5) -> bool:
    """Suggests anew with the model that is active now. False if that is the one that was used."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id)
        before = readings.current(session, row)
        journal, decided = readings.journal_of(row), _decided(session, row)
    result = _suggest_anew(before.manuscript, engine=engine, journal=journal, decided=decided, k=k)
    if (result.ranking.ranker, result.ranking.model) == (before.ranking.ranker, before.ranking.model):
        return False
    with db.write() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id, lock=True)
        _still_current(session, row, before.id)
        _add_reading(session, row, before.manuscript, result, journal=journal, file_id=before.file_id)
        record(session, user, row, Act.RANKED_AGAIN)
    return True


def set_journal(db: Database, user: User, manuscript_id: str, name: str, *, fitter: Fitter | None) -> None:
    """Holds the draft to another journal's rule, and gives the suggestions wordings for its limit."""
    journal = load_journal(name)
    with db.read() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id)
        if row.journal == journal.name:
            return
        read = readings.current(session, row)
        same_limit = readings.journal_of(row).max_length == journal.max_length
        stale = [
            it for it in offers.load(session, row, [], limit=journal.max_length) if it.reading == read.id
        ]
    fits = {} if same_limit else fit_offers(stale, read.manuscript, fitter=fitter, limit=journal.max_length)
    with db.write() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id, lock=True)
        row.journal = journal.name
        for suggestion_id, fit in fits.items():
            offers.add_fit(session, suggestion_id, fit, limit=journal.max_length)
        versions.recheck(session, row, versions.load(session, row))
        record(session, user, row, Act.JOURNAL_CHOSEN, journal.title)


def _still_current(session: Session, row: ManuscriptRow, reading_id: int) -> readings.Reading:
    read = readings.current(session, row)
    if read.id != reading_id:
        raise Conflict(
            "This manuscript was revised or corrected elsewhere since you last saw it, so your "
            "change was not saved. Look at it as it is now, then try again."
        )
    return read


def _decided(session: Session, row: ManuscriptRow) -> set[str]:
    """The sentences that were taken or rejected, which it would be tiresome to be offered again."""
    entries = versions.load(session, row)
    ids = {entry.suggestion_id for entry in entries}
    return {it.sentence for it in offers.load(session, row, entries, limit=0) if it.id in ids}


def _suggest_anew(
    manuscript: Manuscript, *, engine: Engine, journal: Journal, decided: set[str], k: int
) -> Result:
    ranking = engine.ranker.score(manuscript)
    among = offers.fresh_choice(manuscript, used=decided) if decided else None
    return suggest_from(manuscript, ranking, fitter=engine.fitter, journal=journal, k=k, among=among)


def _add_reading(
    session: Session,
    row: ManuscriptRow,
    manuscript: Manuscript,
    result: Result,
    *,
    journal: Journal,
    file_id: int,
) -> None:
    read = readings.add(session, row, manuscript, result.ranking, file_id=file_id)
    offers.add_result(session, row, read, result, limit=journal.max_length)
    versions.recheck(session, row, versions.load(session, row))


def _corrected(manuscript: Manuscript, correction: Correction) -> Manuscript:
    kinds = correction.kinds or {}
    sections = [replace(it, kind=kinds.get(index, it.kind)) for index, it in enumerate(manuscript.sections)]
    sections.sort(key=lambda section: section.kind is not Kind.ABSTRACT)
    if correction.abstract is not None and correction.abstract.split() != manuscript.abstract.split():
        sections = _with_abstract(sections, correction.abstract)
    title = manuscript.title if correction.title is None else versions.one_line(correction.title)
    return replace(manuscript, title=title, sections=tuple(sections))


def _with_abstract(sections: list[Section], abstract: str) -> list[Section]:
    # An abstract that the reader missed is in the body, with its page. It moves up, and keeps that page.
    known = {sentence.text: sentence for section in reversed(sections) for sentence in section.sentences}
    sentences = tuple(known.get(text, Sentence(text)) for text in split_sentences(abstract))
    moved = {id(sentence) for sentence in sentences}
    body = [
        replace(section, sentences=tuple(it for it in section.sentences if id(it) not in moved))
        for section in sections
        if section.kind is not Kind.ABSTRACT
    ]
    return [Section("Abstract", Kind.ABSTRACT, sentences), *body] if sentences else body
