"""Many manuscripts at once. Each is stored in its own transaction and reported when that is done,
so an import that is killed can be run again: what it stored is then a duplicate.
"""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.journals import load_journal
from paper_highlights.reading import formats
from paper_highlights.reading.corpus import read_corpus
from paper_highlights.store.database import Database
from paper_highlights.workflow.manuscripts import Added, Intake, add_file, add_paper
from paper_highlights.workflow.policies import Action, require
from paper_highlights.workflow.terms import User


class Status(StrEnum):
    IMPORTED = "imported"
    DUPLICATE = "duplicate"
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Imported:
    """`name` is the file's name or path as given, or a corpus paper's id."""

    name: str
    status: Status
    manuscript_id: str | None = None
    duplicate_of: str | None = None
    error: str | None = None


def import_files(
    db: Database, user: User, files: Iterable[tuple[str, bytes]], *, intake: Intake
) -> Iterator[Imported]:
    """Takes names with their contents. A corpus file gives one report for each of its papers."""
    with db.read() as session:
        require(session, user, Action.IMPORT)
    load_journal(intake.journal)
    return (report for name, data in files for report in _import_file(db, user, name, data, intake))


def _import_file(db: Database, user: User, name: str, data: bytes, intake: Intake) -> Iterator[Imported]:
    if not formats.is_corpus(data, name=name):
        yield _attempt(name, partial(add_file, db, user, data, name=name, intake=intake))
        return
    errors: list[UnreadableManuscript] = []
    try:
        for paper in read_corpus(io.BytesIO(data), name=name, on_error=errors.append):
            yield _attempt(paper.id, partial(add_paper, db, user, paper, intake=intake))
    except UnreadableManuscript as error:
        errors.append(error)
    yield from (Imported(name, Status.ERROR, error=str(error)) for error in errors)


def _attempt(name: str, add: Callable[[], Added]) -> Imported:
    try:
        added = add()
    except UnreadableManuscript as error:
        return Imported(name, Status.ERROR, error=str(error))
    status = Status.IMPORTED if added.duplicate_of is None else Status.DUPLICATE
    return Imported(name, status, added.id, added.duplicate_of)
