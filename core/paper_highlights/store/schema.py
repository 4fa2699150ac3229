"""Which revision of the schema a database has, and how it gets to another."""

import threading
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from paper_highlights.errors import StoreUnavailable
from paper_highlights.store.database import Database
from paper_highlights.store.failures import DAMAGED, failure
from paper_highlights.store.tables import Row

MIGRATIONS = Path(__file__).parent / "migrations"
VERSION_TABLE = "alembic_version"
# Alembic keeps the migration that is running in a global.
_alembic = threading.Lock()


def revisions() -> list[str]:
    """Oldest first, from the files' names: an up-to-date database then opens without importing Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection, *, subject: str) -> str | None:
    """None for an empty database. Refuses one that this release cannot work with."""
    tables = inspect(connection).get_table_names()
    if VERSION_TABLE not in tables:
        if tables:
            raise StoreUnavailable(
                f"{subject} holds another program's tables. It was left as it is. Use an empty database."
            )
        return None
    revision: str | None = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision is None:
        raise failure(subject, DAMAGED)
    if revision not in revisions():
        raise StoreUnavailable(
            f"{subject} was written by a newer version of paper-highlights. It was left as it is. "
            "Upgrade paper-highlights to open it."
        )
    if revision == revisions()[-1] and not Row.metadata.tables.keys() <= set(tables):
        raise failure(subject, DAMAGED)
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Runs inside the caller's transaction, so a migration that fails or is killed changes nothing."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _alembic:
        command.upgrade(config, revision)
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise RuntimeError(f"The migration to {revision} left rows that refer to nothing.")


def require_sound(db: Database) -> None:
    """Reads a whole SQLite file for damage. PostgreSQL has no such check that any user may run."""
    if db.path:
        with db.read() as session:
            if session.scalar(text("PRAGMA quick_check(1)")) != "ok":
                raise failure(db.subject, DAMAGED)
