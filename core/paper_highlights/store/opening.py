"""Opening a database: it is created, or backed up and migrated, as needed."""

from paper_highlights.settings import Settings, load_settings
from paper_highlights.store import schema
from paper_highlights.store.database import Database, take_turns
from paper_highlights.store.engines import database_url
from paper_highlights.store.failures import writing_to


def open_database(settings: Settings | None = None) -> Database:
    settings = settings or load_settings()
    db = Database(database_url(settings))
    if db.path:
        with writing_to(db.subject):
            db.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with db.outside_transaction() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with db.write() as session:
        take_turns(session)
        if schema.revision_of(session.connection(), subject=db.subject) != schema.revisions()[-1]:
            schema.upgrade(session.connection())
    return db
