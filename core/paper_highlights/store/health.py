"""What a database is like, found without creating or migrating it."""

from dataclasses import dataclass

from sqlalchemy import text

from paper_highlights.settings import Settings
from paper_highlights.store import schema
from paper_highlights.store.database import Database
from paper_highlights.store.engines import database_url
from paper_highlights.store.opening import require_writable


@dataclass(frozen=True, slots=True)
class Health:
    """`revision` is None for a database that has not been used yet."""

    name: str
    server: str = ""
    revision: str | None = None
    manuscripts: int = 0
    size: int = 0

    @property
    def up_to_date(self) -> bool:
        return self.revision == schema.revisions()[-1]


def examine(settings: Settings) -> Health:
    """Raises `StoreUnavailable` for whatever would keep the app from using the database."""
    with Database(database_url(settings)) as db:
        require_writable(db)
        if db.path and not db.path.exists():
            return Health(db.name)
        schema.require_sound(db)
        with db.read() as session:
            revision = schema.revision_of(session.connection(), subject=db.subject)
            if revision is None:
                return Health(db.name)
            version = ".".join(map(str, db.engine.dialect.server_version_info or ()))
            stored = text("SELECT pg_database_size(current_database())")
            return Health(
                name=db.name,
                server=f"{'SQLite' if db.path else 'PostgreSQL'} {version}",
                revision=revision,
                manuscripts=session.scalar(text("SELECT count(*) FROM manuscripts")),
                size=db.path.stat().st_size if db.path else session.scalar(stored),
            )
