import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from paper_highlights.store import database, erasure, open_database
from paper_highlights.workflow import drafts, manuscripts, people, reviews
from tests.store.children import in_children
from tests.store.databases import empty, server
from tests.workflow.office import Desk, paper

SECRET = "Quillwort"


def holding_the_secret(folder):
    """Read by another process: closing a file would drop this one's locks on it."""

    def search():
        files = [file for file in folder.rglob("*") if file.is_file()]
        return sorted(file.name for file in files if SECRET.lower().encode() in file.read_bytes().lower())

    return in_children(search)[0]


def secret_manuscript(db):
    user = people.local_user(db)
    Desk.upload(db, user).drafted()
    desk = Desk.upload(db, user, data=paper().replace(b"Moss", SECRET.encode()), name=f"{SECRET}.txt")
    desk.accept("runoff")
    desk.do(drafts.write, f"{SECRET} is light")
    desk.call(reviews.comment, f"Is {SECRET} a moss?")
    return desk


@pytest.mark.parametrize("small_bytes", [database.SMALL_BYTES, 0])
def test_deleted_text_is_in_none_of_the_files_while_the_database_stays_open(
    sqlite, home, monkeypatch, small_bytes
):
    monkeypatch.setattr(database, "SMALL_BYTES", small_bytes)
    desk = secret_manuscript(sqlite)
    assert holding_the_secret(home)
    desk.call(manuscripts.delete)
    assert holding_the_secret(home) == []


def test_erasing_goes_on_at_the_next_start_if_a_reader_held_it_up(sqlite, home, monkeypatch):
    monkeypatch.setattr(erasure, "WAIT_SECONDS", 0)
    monkeypatch.setattr(erasure, "RETRY_SECONDS", 3600)
    desk = secret_manuscript(sqlite)
    with closing(sqlite3.connect(sqlite.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM files")
        desk.call(manuscripts.delete)
    assert holding_the_secret(home)
    open_database().close()
    assert holding_the_secret(home) == []


def test_compacting_clears_postgresqls_table_files(home):
    with open_database(empty("postgresql", home)) as db:
        secret_manuscript(db).call(manuscripts.delete)
        with db.read() as session:
            number = session.scalar(text("SELECT oid FROM pg_database WHERE datname = current_database()"))
        folder = server().folder / "data" / "base" / str(number)
        server().execute("CHECKPOINT")
        assert holding_the_secret(folder)
        erasure.compact(db)
        server().execute("CHECKPOINT")
        assert holding_the_secret(folder) == []


def test_only_its_owner_can_read_the_database(sqlite, home):
    people.local_user(sqlite)
    assert {file.stat().st_mode & 0o077 for file in (home, sqlite.path, home / "highlights.db-wal")} == {0}
