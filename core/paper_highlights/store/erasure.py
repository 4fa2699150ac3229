"""Making sure that deleted text is gone from the database's files, and not only from its tables.

SQLite is told to overwrite what it deletes. That leaves two places: the write-ahead log, and the
unused parts of pages from which it once moved a row. Emptying the log and rewriting the file clear them.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from paper_highlights.errors import StoreUnavailable
from paper_highlights.store.database import Database
from paper_highlights.store.engines import BUSY_SECONDS
from paper_highlights.store.tables import Row

# Writers wait while the log waits for its readers.
WAIT_SECONDS = 2
RETRY_SECONDS = 10


@contextmanager
def erasing(db: Database) -> Iterator[None]:
    """Wraps a deletion. If the process dies before the files are clear, the next one to open them goes on."""
    _note(db)
    yield
    _erase(db)


def resume(db: Database) -> None:
    if db.path and _reminder(db.path).exists():
        _erase(db)


def compact(db: Database) -> None:
    """Rewrites the database's files without anything that was deleted. Everyone else waits meanwhile."""
    with db.outside_transaction() as connection:
        connection.exec_driver_sql("VACUUM" if db.path else f"VACUUM FULL {', '.join(Row.metadata.tables)}")
    if db.path:
        _empty_log(db)


def _erase(db: Database) -> None:
    if db.path is None:
        return
    # The deletion is committed, so a full disk or a busy file must not be reported as its failure.
    with suppress(StoreUnavailable, OSError):
        if db.is_small:
            with db.outside_transaction() as connection:
                connection.exec_driver_sql("VACUUM")
    _finish(db)


def _finish(db: Database) -> None:
    with suppress(StoreUnavailable, OSError):
        if db.path is None or not db.path.exists():
            return
        if _empty_log(db):
            _reminder(db.path).unlink(missing_ok=True)
            return
        # A backup or another program is still reading the old pages.
        _note(db)
        retry = threading.Timer(RETRY_SECONDS, _finish, [db])
        retry.daemon = True
        retry.start()


def _empty_log(db: Database) -> bool:
    with db.outside_transaction() as connection:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {int(WAIT_SECONDS * 1000)}")
        try:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")


def _note(db: Database) -> None:
    if db.path:
        with suppress(OSError):
            _reminder(db.path).touch()


def _reminder(path: Path) -> Path:
    return path.with_name(f"{path.name}-erasing")
