"""Opening a database: it is checked, and then created, or backed up and migrated, as needed."""

import os
from pathlib import Path

from filelock import FileLock

from paper_highlights.settings import Settings, load_settings
from paper_highlights.store import erasure, schema
from paper_highlights.store.backup import safety_backup
from paper_highlights.store.database import Database
from paper_highlights.store.engines import database_url
from paper_highlights.store.failures import READ_ONLY, failure, writing_to


def open_database(settings: Settings | None = None) -> Database:
    """The database that the settings name, ready for use. Any number of processes may call this at once."""
    settings = settings or load_settings()
    db = Database(database_url(settings))
    try:
        require_writable(db)
        if db.path:
            _prepare_file(db, db.path)
        if _revision(db) != schema.revisions()[-1]:
            _migrate(db, settings.home)
        erasure.resume(db)
    except BaseException:
        db.close()
        raise
    return db


def require_writable(db: Database) -> None:
    if db.path is None:
        with db.outside_transaction() as connection:
            writable = connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "off"
    else:
        # SQLite would open the file anyway, and make log files that stay read-only after it is mended.
        present = [path for path in (db.path, *db.path.parents) if os.access(path, os.F_OK)]
        writable = all(os.access(path, os.W_OK) for path in present[: 2 if db.path in present else 1])
    if not writable:
        raise failure(db.subject, READ_ONLY)


def _prepare_file(db: Database, path: Path) -> None:
    with writing_to(db.subject):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite does not wait for its turn to change the journal mode: it fails.
        with FileLock(path.with_name(f"{path.name}.lock")):
            if not path.exists():
                path.touch(mode=0o600)
            # Before the first write, so that a file which is refused is left byte for byte as it was.
            _revision(db)
            with db.outside_transaction() as connection:
                if connection.exec_driver_sql("PRAGMA journal_mode").scalar() != "wal":
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if db.is_small:
            schema.require_sound(db)


def _revision(db: Database) -> str | None:
    with db.read() as session:
        return schema.revision_of(session.connection(), subject=db.subject)


def _migrate(db: Database, home: Path) -> None:
    with db.alter() as session:
        # Another process may have done it while this one waited for its turn.
        revision = schema.revision_of(session.connection(), subject=db.subject)
        latest = schema.revisions()[-1]
        if revision == latest:
            return
        if revision is not None:
            safety_backup(db, home, reason=f"before-schema-{latest}")
        schema.upgrade(session.connection())
