"""Making sure that deleted text is gone from the database's files, and not only from its tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from paper_highlights.store.database import Database


@contextmanager
def erasing(db: Database) -> Iterator[None]:
    yield
    if db.path:
        with db.outside_transaction() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
