"""What the databases raise, put into words for the person who has to mend it.

A driver's own message is never passed on, because it may quote a manuscript or a password.
"""

import errno
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolExhausted

from paper_highlights.errors import StoreUnavailable

FULL = "could not be written because the disk is full. Free some space and try again"
READ_ONLY = "is read-only. Give this user permission to write to it and try again"
DAMAGED = (
    "is damaged, or is not a database. It was left as it is. "
    "Put a backup in its place with `highlights restore FILE --force`"
)
BUSY = "is kept busy by another program. Try again in a moment"
DISK = "could not be read or written. Check that its disk works and has free space, and try again"
UNOPENED = "cannot be opened. Check that its folder exists and that this user may read and write both"
UNREACHABLE = "cannot be reached. Check that the server runs and that HIGHLIGHTS_DATABASE_URL is right"
REFUSED = "refused the user name or password. Check HIGHLIGHTS_DATABASE_URL"
NARROW = "has an encoding that cannot hold this text. Back it up, and restore it into a UTF-8 database"
MISSING = "does not exist on that server, or its user does not. Create it, or check HIGHLIGHTS_DATABASE_URL"

_SQLITE = {
    "FULL": FULL,
    "READONLY": READ_ONLY,
    "PERM": READ_ONLY,
    "CORRUPT": DAMAGED,
    "NOTADB": DAMAGED,
    "BUSY": BUSY,
    "LOCKED": BUSY,
    "PROTOCOL": BUSY,
    "IOERR": DISK,
    "CANTOPEN": UNOPENED,
}
# By SQLSTATE, or by its first two characters for a whole class.
_POSTGRESQL = {
    "53100": FULL,
    "25006": READ_ONLY,
    "42501": READ_ONLY,
    "XX001": DAMAGED,
    "XX002": DAMAGED,
    "42P01": DAMAGED,
    "22P05": NARROW,
    "55P03": BUSY,
    "40": BUSY,
    "53": BUSY,
    "58": DISK,
    "08": UNREACHABLE,
    "57": UNREACHABLE,
}
_SYSTEM = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EFBIG: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
    errno.EPERM: READ_ONLY,
}


class StoreDamaged(StoreUnavailable):
    """The one failure that a restore may answer by putting the file aside."""


def failure(subject: str, cause: str) -> StoreUnavailable:
    return (StoreDamaged if cause is DAMAGED else StoreUnavailable)(f"{subject} {cause}.")


@contextmanager
def explained(subject: str) -> Iterator[None]:
    """Turns a database's failures into refusals that begin with `subject`. Bugs pass through."""
    try:
        yield
    except PoolExhausted:
        raise failure(subject, BUSY) from None
    except json.JSONDecodeError:
        raise failure(subject, DAMAGED) from None
    except DBAPIError as error:
        if cause := _cause(error):
            raise failure(subject, cause) from None
        # PostgreSQL's detail line quotes the row at fault, and a traceback ends up in the log.
        raise RuntimeError(f"{type(error.orig).__name__} in: {error.statement}") from None


@contextmanager
def writing_to(subject: str) -> Iterator[None]:
    """The same for the failures of plain files and folders."""
    try:
        yield
    except OSError as error:
        other = f"cannot be written: {error.strerror or error}. Choose another place"
        raise failure(subject, _SYSTEM.get(error.errno or 0, other)) from None


def _cause(error: DBAPIError) -> str | None:
    if name := getattr(error.orig, "sqlite_errorname", None):
        return DAMAGED if "no such table" in str(error.orig) else _SQLITE.get(name.split("_")[1])
    if state := getattr(error.orig, "sqlstate", None):
        return _POSTGRESQL.get(state) or _POSTGRESQL.get(state[:2])
    if not isinstance(error, OperationalError):
        return None
    if isinstance(error.orig, sqlite3.Error):
        # The driver's own complaint, which is that stored text is not UTF-8.
        return DAMAGED
    # A connection that was never made has no SQLSTATE, only words.
    if "password" in str(error.orig):
        return REFUSED
    return MISSING if "does not exist" in str(error.orig) else UNREACHABLE
