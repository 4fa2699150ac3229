"""A database and its two kinds of transaction."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, func, select
from sqlalchemy.orm import Session

from paper_highlights.store.engines import connect
from paper_highlights.store.failures import explained

# Any number will do that other programs on the same PostgreSQL database are unlikely to pick.
_LOCK_SPACE = 0x48494748
SMALL_BYTES = 100_000_000


class Database:
    """Safe to share between threads. `open_database` gives one whose schema is up to date."""

    def __init__(self, url: URL) -> None:
        self.path = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        # Without the password, which may also stand in the query.
        self.name = str(self.path or url.set(drivername="postgresql", query={}))
        self.subject = f"The database {self.name}"
        self.engine = connect(url)
        # SQLite's waiting writers poll, so some starve. Those of one process take turns here instead.
        self._turn: AbstractContextManager[Any] = threading.Lock() if self.path else nullcontext()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One consistent view, which neither waits for writers nor holds them up."""
        options = {"begin": ["BEGIN"]} if self.path else {"isolation_level": "REPEATABLE READ"}
        with self._connection(options) as connection, Session(connection) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """All or nothing, and on disk when the block ends."""
        with self._turn, self._connection({}) as connection, Session(connection) as session, session.begin():
            yield session

    @contextmanager
    def alter(self) -> Iterator[Session]:
        """A writing transaction in which the schema may change."""
        # SQLite alters a table by dropping it for a copy, which would delete all rows that refer to it.
        options = {"begin": ["PRAGMA foreign_keys = OFF", "BEGIN IMMEDIATE"]}
        with self._connection(options) as connection:
            connection.detach()
            with Session(connection) as session, session.begin():
                take_turns(session)
                yield session

    def outside_transaction(self) -> AbstractContextManager[Connection]:
        """For the statements that no transaction may hold, such as VACUUM."""
        return self._connection({"begin": []} if self.path else {"isolation_level": "AUTOCOMMIT"})

    @contextmanager
    def _connection(self, options: dict[str, Any]) -> Iterator[Connection]:
        with explained(self.subject), self.engine.connect() as connection:
            yield connection.execution_options(**options)

    @property
    def is_small(self) -> bool:
        """Whether this is a file that can be checked or rewritten whole while someone waits."""
        return self.path is not None and self.path.stat().st_size < SMALL_BYTES

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def take_turns(session: Session, key: int = 0) -> None:
    """Waits for other writing transactions that named `key`, where there is no row yet to lock.

    On SQLite all writers take turns anyway.
    """
    if session.get_bind().dialect.name == "postgresql":
        session.execute(select(func.pg_advisory_xact_lock(_LOCK_SPACE, key)))
