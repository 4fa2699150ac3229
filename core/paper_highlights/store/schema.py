"""Which revision of the schema a database has, and how it gets to another."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from paper_highlights.errors import StoreUnavailable

MIGRATIONS = Path(__file__).parent / "migrations"
VERSION_TABLE = "alembic_version"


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
    if revision not in revisions():
        raise StoreUnavailable(
            f"{subject} was written by a newer version of paper-highlights. It was left as it is. "
            "Upgrade paper-highlights to open it."
        )
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Runs inside the caller's transaction, so a migration that fails or is killed changes nothing."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
