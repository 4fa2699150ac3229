"""How each kind of database is connected to."""

import json
import sqlite3
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from paper_highlights.errors import InvalidSetting
from paper_highlights.settings import Settings

FILE_NAME = "highlights.db"
BUSY_SECONDS = 30
CONNECT_SECONDS = 5

_COMMON: dict[str, Any] = {
    # Errors are logged with their statement, whose parameters are manuscript text.
    "hide_parameters": True,
    "json_serializer": partial(json.dumps, ensure_ascii=False, separators=(",", ":"), allow_nan=False),
    "pool_size": 5,
    "max_overflow": 25,
}
_PRAGMAS = (
    "foreign_keys = ON",
    # NORMAL survives a killed process, but may lose the last commits in a power cut.
    "synchronous = FULL",
    "secure_delete = ON",
)


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return file_url(settings.home / FILE_NAME)
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return file_url(Path(url.database))
    raise InvalidSetting(
        "HIGHLIGHTS_DATABASE_URL must look like postgresql://user:password@host/name "
        "or sqlite:////path/to/highlights.db."
    )


def connect(url: URL) -> Engine:
    return _sqlite(url) if url.get_backend_name() == "sqlite" else _postgresql(url)


def _sqlite(url: URL) -> Engine:
    engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, **_COMMON)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        # Left to itself the driver begins no transaction for reads or for changes to the schema.
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and asks for the write lock later fails instead of waiting.
        for statement in connection.get_execution_options().get("begin", ["BEGIN IMMEDIATE"]):
            connection.exec_driver_sql(statement)

    return engine


def _postgresql(url: URL) -> Engine:
    defaults = {"connect_timeout": CONNECT_SECONDS, "client_encoding": "utf8"}
    arguments = {name: value for name, value in defaults.items() if name not in url.query}
    try:
        return create_engine(url, pool_pre_ping=True, connect_args=arguments, **_COMMON)
    except ImportError:
        raise InvalidSetting(
            "HIGHLIGHTS_DATABASE_URL names a PostgreSQL server, but its driver is not installed. "
            "Run: pip install 'psycopg[binary]'"
        ) from None
