"""Adding, listing and deleting manuscripts, and what their owner decides about them."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import select

from paper_highlights import reading
from paper_highlights.engine import Engine
from paper_highlights.errors import InvalidAction
from paper_highlights.journals import DEFAULT_JOURNAL, Journal, load_journal
from paper_highlights.manuscript import Manuscript, Paper
from paper_highlights.pipeline import Result, suggest
from paper_highlights.store.database import Database, take_turns
from paper_highlights.store.erasure import erasing
from paper_highlights.store.tables import FileRow, ManuscriptRow
from paper_highlights.workflow import offers, readings, sources, versions
from paper_highlights.workflow.history import record
from paper_highlights.workflow.people import find_or_invite
from paper_highlights.workflow.policies import Action, manuscript_for, require
from paper_highlights.workflow.sources import Source
from paper_highlights.workflow.summaries import Summary, summaries
from paper_highlights.workflow.terms import Act, State, User


@dataclass(frozen=True, slots=True)
class Intake:
    """How new manuscripts are to be treated. `consent` lets their text into feedback exports."""

    engine: Engine
    journal: str = DEFAULT_JOURNAL
    k: int = 5
    consent: bool = False


@dataclass(frozen=True, slots=True)
class Added:
    """`duplicate_of` is the name under which the person already has the same content, if they do.

    `notices` say why less ran than was asked for.
    """

    id: str
    duplicate_of: str | None = None
    notices: tuple[str, ...] = ()


def add_file(db: Database, user: User, data: bytes, *, name: str, intake: Intake) -> Added:
    return add(db, user, Source(name, data), lambda: reading.read_bytes(data, name=name), intake)


def add_text(db: Database, user: User, text: str, *, intake: Intake) -> Added:
    return add(db, user, Source.pasted(text), lambda: reading.read_text(text), intake)


def add_paper(db: Database, user: User, paper: Paper, *, intake: Intake) -> Added:
    return add(db, user, Source.of_paper(paper), lambda: paper.manuscript, intake)


def add(db: Database, user: User, source: Source, read: Callable[[], Manuscript], intake: Intake) -> Added:
    """Reads, suggests and stores, unless the person has the same content already."""
    with db.read() as session:
        require(session, user, Action.ADD)
        if known := sources.holder(session, user.id, source.fingerprint):
            return Added(known.id, known.file_name)
    journal = load_journal(intake.journal)
    manuscript = read()
    result = suggest(manuscript, engine=intake.engine, journal=journal, k=intake.k)
    return store(db, user, source, manuscript, result, journal=journal, consent=intake.consent)


def store(
    db: Database,
    user: User,
    source: Source,
    manuscript: Manuscript,
    result: Result,
    *,
    journal: Journal,
    consent: bool = False,
) -> Added:
    """Stores a manuscript whose suggestions have been made already, for `journal`."""
    with db.write() as session:
        require(session, user, Action.ADD)
        take_turns(session, user.id)
        if known := sources.holder(session, user.id, source.fingerprint):
            return Added(known.id, known.file_name)
        row = ManuscriptRow(
            # The letter keeps spreadsheets and pandas from taking an id for a number.
            id=f"m{secrets.token_hex(10)}",
            owner_id=user.id,
            fingerprint=source.fingerprint,
            journal=journal.name,
            state=State.SUGGESTED,
            consent=consent,
            version=0,
            bullets=0,
            failed_checks=0,
        )
        sources.describe(row, manuscript, file_name=source.name)
        session.add(row)
        session.flush()
        read = readings.add(
            session, row, manuscript, result.ranking, file_id=sources.add(session, row, source)
        )
        offers.add_result(session, row, read, result, limit=journal.max_length)
        versions.start(session, row, manuscript)
        record(session, user, row, Act.ADDED, source.name)
        if consent:
            record(session, user, row, Act.CONSENT_GIVEN)
        return Added(row.id, notices=result.notices)


def mine(db: Database, user: User, *, search: str = "", limit: int | None = None) -> list[Summary]:
    """The person's own manuscripts, the one last worked on first."""
    query = select(ManuscriptRow).where(ManuscriptRow.owner_id == user.id)
    for word in search.casefold().split():
        query = query.where(ManuscriptRow.search_text.contains(word, autoescape=True))
    with db.read() as session:
        require(session, user, Action.ADD)
        return summaries(session, query.order_by(ManuscriptRow.updated_at.desc()).limit(limit))


def file_of(db: Database, user: User, manuscript_id: str) -> Source:
    """The current file, as it was uploaded."""
    with db.read() as session:
        row = manuscript_for(session, user, Action.VIEW, manuscript_id)
        files = select(FileRow.name, FileRow.data).where(FileRow.manuscript_id == row.id)
        return Source(*session.execute(files.order_by(FileRow.id.desc()).limit(1)).one())


def set_consent(db: Database, user: User, manuscript_id: str, agreed: bool) -> None:
    """Whether the manuscript's text may leave in feedback exports."""
    with db.write() as session:
        row = manuscript_for(session, user, Action.CONSENT, manuscript_id, lock=True)
        if row.consent != agreed:
            row.consent = agreed
            record(session, user, row, Act.CONSENT_GIVEN if agreed else Act.CONSENT_WITHDRAWN)


def hand_over(db: Database, user: User, manuscript_id: str, *, email: str) -> None:
    """Makes the person with this address the owner. They need not have signed in yet."""
    with db.write() as session:
        row = manuscript_for(session, user, Action.HAND_OVER, manuscript_id, lock=True)
        author = find_or_invite(session, email)
        if author.id == row.owner_id:
            return
        take_turns(session, author.id)
        if known := sources.holder(session, author.id, row.fingerprint):
            raise InvalidAction(
                f"{author.name} already has this manuscript, as {known.file_name}. "
                "Work on theirs, and delete this one."
            )
        row.owner_id = author.id
        record(session, user, row, Act.HANDED_OVER, author.name)


def delete(db: Database, user: User, manuscript_id: str) -> None:
    """Deletes a manuscript with all that came from it, and clears its text from the database's files."""
    with db.read() as session:
        manuscript_for(session, user, Action.DELETE, manuscript_id)
    with erasing(db), db.write() as session:
        session.delete(manuscript_for(session, user, Action.DELETE, manuscript_id, lock=True))
