"""Saves a filled database of the newest schema. Run it once for each new migration, and keep the old files:

python -m tests.store.schemas.dump
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from paper_highlights.settings import Settings
from paper_highlights.store import open_database, schema
from tests.workflow.office import busy_office

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, open_database(Settings(home=home, database_url=None)) as db:
        busy_office(db)
        with closing(sqlite3.connect(db.path)) as connection:
            dump = "\n".join(connection.iterdump())
    Path(__file__).with_name(f"{schema.revisions()[-1]}.sql").write_text(f"{dump}\n", encoding="utf-8")
