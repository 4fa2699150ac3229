import os
import pwd
import resource
import shutil
import signal
import socket
import sqlite3
import tempfile
import traceback
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from paper_highlights.errors import InvalidSetting, StoreUnavailable
from paper_highlights.settings import Settings
from paper_highlights.store import open_database
from paper_highlights.store.backup import back_up
from paper_highlights.store.tables import EventRow
from paper_highlights.workflow import drafts, people
from tests.commands import highlights
from tests.store.children import in_children
from tests.store.databases import empty, rows, server
from tests.workflow.office import RUNOFF, Desk, busy_office


def _overwritten(data):
    return data[:20_000] + b"\xff" * 30_000 + data[50_000:]


@pytest.mark.parametrize("harm", [lambda _: b"Dear editor," * 99, lambda data: data[:30_000], _overwritten])
def test_a_damaged_database_is_named_and_left_as_it_is(sqlite, tmp_path, harm):
    busy_office(sqlite)
    sqlite.close()
    sqlite.path.write_bytes(damaged := harm(sqlite.path.read_bytes()))
    done = highlights("export", tmp_path / "out.jsonl")
    assert (done.status, sqlite.path.read_bytes()) == (1, damaged)
    assert done.err.startswith(f"Error: The database {sqlite.path} is damaged")


def test_another_programs_database_is_left_as_it_is(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "highlights.db")) as other:
        other.execute("CREATE TABLE notes (text)")
    before = (home / "highlights.db").read_bytes()
    with pytest.raises(StoreUnavailable, match="another program's tables"):
        open_database()
    assert (home / "highlights.db").read_bytes() == before


@pytest.mark.parametrize("name", ["highlights.db", "."])
def test_a_read_only_file_or_folder_is_said_to_be_so(sqlite, name):
    sqlite.close()

    def open_as_an_ordinary_user():
        if os.geteuid() == 0:
            os.setuid(pwd.getpwnam("nobody").pw_uid)
        open_database(settings)

    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=folder)
        Path(shutil.copy(sqlite.path, folder)).chmod(0o666)
        Path(folder).chmod(0o777)
        Path(folder, name).chmod(0o555)
        (message,) = in_children(open_as_an_ordinary_user)
        assert [file.name for file in Path(folder).iterdir()] == ["highlights.db"]
    assert message.startswith(f"The database {folder}/highlights.db is read-only")


def test_a_full_database_refuses_the_action_and_takes_it_once_there_is_room(sqlite):
    desk = Desk.upload(sqlite, people.local_user(sqlite))
    before = rows(sqlite)

    def no_more_pages(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")

    sqlite.close()
    event.listen(sqlite.engine, "connect", no_more_pages)
    with pytest.raises(StoreUnavailable, match="the disk is full"):
        desk.do(drafts.write, "Moss " * 5000)
    assert rows(sqlite) == before
    event.remove(sqlite.engine, "connect", no_more_pages)
    sqlite.close()
    desk.do(drafts.write, "Moss " * 5000)
    assert len(desk.view.bullets) == 1


def test_a_backup_that_runs_out_of_room_leaves_the_last_one(sqlite, home, tmp_path):
    busy_office(sqlite)
    file = tmp_path / "saved" / "all.zip"
    back_up(sqlite, home, file)
    before = file.read_bytes()
    sqlite.close()

    def back_up_with_little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))
        back_up(sqlite, home, file)

    (message,) = in_children(back_up_with_little_room)
    assert "space" in message
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)


def test_an_unreachable_server_is_named_without_its_password(tmp_path, monkeypatch):
    server()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}/desk"
        monkeypatch.setenv("HIGHLIGHTS_DATABASE_URL", f"postgres://ed:hunter2@{address}?password=hunter2")
        done = highlights("export", tmp_path / "out.jsonl")
    assert (done.status, "hunter2" in done.err) == (1, False)
    assert f"{address} cannot be reached" in done.err


def test_work_goes_on_when_a_server_that_went_away_is_back(home):
    with open_database(empty("postgresql", home)) as db:
        desk = Desk.upload(db, people.local_user(db))
        server().stop()
        try:
            with pytest.raises(StoreUnavailable, match="cannot be reached"):
                desk.accept(RUNOFF)
        finally:
            server().start()
        desk.accept(RUNOFF)
        assert desk.view.highlights == [RUNOFF]


def test_a_read_only_or_missing_postgresql_database(home):
    name = server().create()
    server().execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    for database, cause in ((name, "is read-only"), ("nowhere", "does not exist")):
        with pytest.raises(StoreUnavailable, match=cause):
            open_database(Settings(home=home, database_url=server().url(database)))


@pytest.mark.parametrize(
    "url", ["highlights.db", "mysql://localhost/desk", "sqlite://", "postgresql://a:b/c"]
)
def test_a_url_that_names_no_usable_database(url):
    with pytest.raises(InvalidSetting, match="HIGHLIGHTS_DATABASE_URL must look like"):
        open_database(Settings(database_url=url))


def test_the_traceback_of_a_bug_holds_no_manuscript_text(db):
    with pytest.raises(RuntimeError) as bug, db.write() as session:
        session.add(EventRow(manuscript_id="m0", user_id=None, action="edited", text=RUNOFF))
    assert RUNOFF not in "".join(traceback.format_exception(bug.value))


def test_a_postgresql_database_that_is_not_in_utf8_says_so_when_it_matters(home):
    settings = Settings(home=home, database_url=server().url(server().create(options="ENCODING LATIN1")))
    with open_database(settings) as db, pytest.raises(StoreUnavailable, match="UTF-8"):
        Desk.upload(db, people.local_user(db)).do(drafts.write, "β-Moss")


def test_a_file_that_vanishes_under_the_running_app_gets_a_plain_message(sqlite):
    sqlite.close()
    sqlite.path.unlink()
    with pytest.raises(StoreUnavailable, match="highlights restore"):
        people.local_user(sqlite)
