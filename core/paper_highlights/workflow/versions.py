"""A draft's versions, to and from their rows. No use case of its own.

Each version is complete: its bullets in order, and all that was turned down. Whatever counts
feedback therefore reads the current version alone, and an undone action is simply not in it.
"""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from paper_highlights.errors import Conflict
from paper_highlights.fitting.checks import DraftCheck, check_draft
from paper_highlights.manuscript import Manuscript
from paper_highlights.store.columns import storable
from paper_highlights.store.tables import DraftRow, EntryRow, EventRow, ManuscriptRow, SuggestionRow, UserRow
from paper_highlights.workflow import readings
from paper_highlights.workflow.terms import Outcome, User


@dataclass(frozen=True, slots=True)
class Entry:
    """A bullet, or with no `text` something that was turned down.

    `suggested` is the offered wording that it began as. `author_text` is the author's own last word,
    which an editor's correction leaves alone, and None where an editor began the bullet.
    """

    outcome: Outcome
    text: str | None = None
    suggestion_id: int | None = None
    suggested: str | None = None
    author_text: str | None = None
    from_file: bool = False
    bullet: str = field(default_factory=lambda: secrets.token_hex(4))


def one_line(text: str) -> str:
    """A bullet as it is stored. A pasted line break becomes a space, and nothing is cut off."""
    return " ".join(line.strip() for line in storable(text).splitlines() if line.strip())


def texts(entries: Sequence[Entry]) -> list[str]:
    return [entry.text for entry in entries if entry.text is not None]


def load(session: Session, row: ManuscriptRow, version: int | None = None) -> list[Entry]:
    version = row.version if version is None else version
    found = session.scalars(
        select(EntryRow)
        .where(EntryRow.manuscript_id == row.id, EntryRow.version == version)
        .order_by(EntryRow.position)
    )
    return [
        Entry(
            Outcome(it.outcome),
            it.text,
            it.suggestion_id,
            it.suggested,
            it.author_text,
            it.from_file,
            it.bullet,
        )
        for it in found
    ]


def start(session: Session, row: ManuscriptRow, manuscript: Manuscript) -> None:
    """Begins the draft with the highlights that the file came with, if any."""
    entries = [
        Entry(Outcome.WRITTEN, text, author_text=text, from_file=True)
        for text in map(one_line, manuscript.highlights)
        if text
    ]
    save(session, row, entries, event_id=None, undo_to=None)


def save(
    session: Session,
    row: ManuscriptRow,
    entries: Sequence[Entry],
    *,
    event_id: int | None,
    undo_to: int | None,
) -> int:
    row.version += 1
    key = {"manuscript_id": row.id, "version": row.version}
    session.add(DraftRow(**key, event_id=event_id, undo_to=undo_to))
    session.flush()
    session.add_all(EntryRow(**key, position=place, **asdict(entry)) for place, entry in enumerate(entries))
    recheck(session, row, entries)
    return row.version


def check(
    session: Session, row: ManuscriptRow, entries: Sequence[Entry], manuscript: Manuscript
) -> DraftCheck:
    """A bullet whose sentence a revision has changed is checked like one that was written by hand."""
    bullets = [entry for entry in entries if entry.text is not None]
    places = {sentence.text: index for index, sentence in reversed(list(enumerate(manuscript.sentences)))}
    taken = SuggestionRow.id.in_({entry.suggestion_id for entry in bullets})
    source_of: dict[int | None, int | None] = {
        suggestion_id: places.get(sentence)
        for suggestion_id, sentence in session.execute(
            select(SuggestionRow.id, SuggestionRow.sentence).where(taken)
        )
    }
    sources = [source_of.get(entry.suggestion_id) for entry in bullets]
    return check_draft(
        texts(bullets), manuscript=manuscript, journal=readings.journal_of(row), sources=sources
    )


def recheck(session: Session, row: ManuscriptRow, entries: Sequence[Entry]) -> None:
    """Keeps the counts that the queue filters by. A draft that is not begun has failed nothing."""
    row.bullets, row.failed_checks = len(texts(entries)), 0
    if row.bullets:
        found = check(session, row, entries, readings.current(session, row).manuscript)
        row.failed_checks = len(found.problems) + sum(len(bullet.problems) for bullet in found.bullets)


def last_step(session: Session, row: ManuscriptRow) -> tuple[DraftRow, EventRow | None]:
    """The current version, and the action that gave it its content."""
    draft = session.get_one(DraftRow, (row.id, row.version))
    return draft, None if draft.event_id is None else session.get_one(EventRow, draft.event_id)


def require_seen(session: Session, user: User, row: ManuscriptRow, version: int) -> None:
    """Refuses an action on a draft that has moved on from the `version` that the person saw."""
    if version == row.version:
        return
    last = session.scalars(
        select(UserRow)
        .join(EventRow)
        .where(EventRow.manuscript_id == row.id, EventRow.bullet.is_not(None))
        .order_by(EventRow.id.desc())
        .limit(1)
    ).first()
    where = "in another tab or window" if last is None or last.id == user.id else f"by {last.name}"
    raise Conflict(
        f"This draft was changed {where} since you last saw it, so your change was not saved. "
        "Look at it as it is now, then try again."
    )
