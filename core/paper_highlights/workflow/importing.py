"""Many manuscripts at once. Each is stored in its own transaction and reported when that is done,
so an import that is killed can be run again: what it stored is then a duplicate.
"""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import IO

from paper_highlights.errors import ModelUnavailable, UnreadableManuscript
from paper_highlights.journals import load_journal
from paper_highlights.reading import formats, limits, read_bytes
from paper_highlights.reading.corpus import read_corpus
from paper_highlights.store.database import Database
from paper_highlights.workflow import policies
from paper_highlights.workflow.manuscripts import Added, Intake, add, add_paper
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.sources import Source
from paper_highlights.workflow.terms import User

# What systems and Word leave in folders.
_LITTER_STARTS = (".", "~$", "__MACOSX")
_LITTER_NAMES = ("thumbs.db", "desktop.ini")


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
    notices: tuple[str, ...] = ()


def import_files(
    db: Database, user: User, files: Iterable[tuple[str, bytes]], *, intake: Intake
) -> Iterator[Imported]:
    """Takes names with their contents. A corpus file gives one report for each of its papers."""
    run = _Import(db, user, intake)
    return (
        report for name, data in files for report in run.file(io.BytesIO(data), name=name, stored_as=name)
    )


def import_paths(db: Database, user: User, paths: Iterable[str], *, intake: Intake) -> Iterator[Imported]:
    """The same for files on this machine. `files_under` turns folders into such paths."""
    run = _Import(db, user, intake)
    return (report for path in paths for report in run.path(path))


def files_under(path: str) -> list[str]:
    """A folder's files at any depth, in order, without hidden ones. Anything else stands for itself."""
    found: list[str] = []
    closed: list[OSError] = []
    for folder, inner, names in os.walk(path, onerror=closed.append):
        inner[:] = sorted(name for name in inner if not _is_litter(name))
        found += [os.path.join(folder, name) for name in sorted(names) if not _is_litter(name)]  # noqa: PTH118
    # A folder that cannot be listed is passed on too, so that importing it reports why.
    return found + [str(error.filename) for error in closed] or [path]


def _is_litter(name: str) -> bool:
    return name.startswith(_LITTER_STARTS) or name.lower() in _LITTER_NAMES


@dataclass(frozen=True, slots=True)
class _Import:
    db: Database
    user: User
    intake: Intake

    def __post_init__(self) -> None:
        policies.check(self.db, self.user, Action.IMPORT)
        load_journal(self.intake.journal)

    def path(self, name: str) -> Iterator[Imported]:
        try:
            with Path(name).open("rb") as opened:
                file = opened if opened.seekable() else io.BytesIO(opened.read(limits.MAX_FILE_BYTES + 1))
                yield from self.file(file, name=name, stored_as=Path(name).name)
        except FileNotFoundError:
            yield Imported(name, Status.ERROR, error=f"{name} does not exist. Check the path.")
        except IsADirectoryError:
            yield Imported(name, Status.ERROR, error=f"{name} has no files that can be read. Check the path.")
        except OSError as error:
            cause = f"{name} cannot be opened ({error.strerror}). Check the path and its permissions."
            yield Imported(name, Status.ERROR, error=cause)

    def file(self, file: IO[bytes], *, name: str, stored_as: str) -> Iterator[Imported]:
        is_corpus = formats.is_corpus(file.read(formats.SNIFFED_BYTES), name=name)
        file.seek(0)
        if is_corpus:
            yield from self._corpus(file, name)
            return
        # One byte too many is enough for the reader to refuse the file.
        data = file.read(limits.MAX_FILE_BYTES + 1)
        yield _attempt(
            name,
            partial(
                add,
                self.db,
                self.user,
                Source(stored_as, data),
                partial(read_bytes, data, name=name),
                self.intake,
            ),
        )

    def _corpus(self, file: IO[bytes], name: str) -> Iterator[Imported]:
        errors: list[UnreadableManuscript] = []

        def bad_lines() -> Iterator[Imported]:
            while errors:
                yield Imported(name, Status.ERROR, error=str(errors.pop(0)))

        try:
            for paper in read_corpus(file, name=name, on_error=errors.append):
                yield from bad_lines()
                yield _attempt(paper.id, partial(add_paper, self.db, self.user, paper, intake=self.intake))
        except UnreadableManuscript as error:
            errors.append(error)
        yield from bad_lines()


def _attempt(name: str, store: Callable[[], Added]) -> Imported:
    try:
        added = store()
    except ModelUnavailable as error:
        return Imported(name, Status.ERROR, error=f"{name} could not be ranked. {error}")
    except UnreadableManuscript as error:
        return Imported(name, Status.ERROR, error=str(error))
    status = Status.IMPORTED if added.duplicate_of is None else Status.DUPLICATE
    return Imported(name, status, added.id, added.duplicate_of, notices=added.notices)
