"""Throw-away databases. The PostgreSQL server is the tests' own, on loopback, started when first needed."""

import atexit
import itertools
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest
from sqlalchemy import select

from paper_highlights.settings import Settings
from paper_highlights.store import open_database
from paper_highlights.store.tables import Row

KINDS = ("sqlite", "postgresql")
_numbers = itertools.count()


class Server:
    def __init__(self):
        programs = _programs()
        self.folder = Path(tempfile.mkdtemp(prefix="highlights-postgres-"))
        self.account = {}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.pg_ctl = programs / "pg_ctl"
        self._run(
            programs / "initdb", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )
        atexit.register(self._remove)
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -F"
        self._run(self.pg_ctl, "start", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self._run(self.pg_ctl, "stop", "-m", "fast")

    def url(self, name):
        return f"postgresql://tester@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def create(self, template="template0", options=""):
        name = f"test{next(_numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} {options}")
        return name

    def _run(self, program, *arguments):
        command = [program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder, **self.account)

    def _remove(self):
        try:
            self._run(self.pg_ctl, "stop", "-m", "immediate")
        finally:
            shutil.rmtree(self.folder)


def _programs():
    on_path = shutil.which("initdb")
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), *([Path(on_path)] if on_path else [])]
    try:
        import psycopg  # noqa: F401
    except ImportError:
        found = []
    if not found:
        missing = "Needs PostgreSQL: apt-get install postgresql, and pip install -e '.[postgres]'"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    return found[-1].resolve().parent


@cache
def server():
    return Server()


@cache
def _migrated_template():
    name = server().create()
    open_database(Settings(database_url=server().url(name))).close()
    return name


@cache
def _migrated_file():
    with tempfile.TemporaryDirectory() as folder:
        open_database(Settings(home=folder, database_url=None)).close()
        return Path(folder, "highlights.db").read_bytes()


def empty(kind, home):
    """The settings of a database that has no tables yet."""
    return Settings(home=home, database_url=server().url(server().create()) if kind == "postgresql" else None)


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def settings(kind, home, monkeypatch):
    """Names a fresh database, to the commands too."""
    if kind == "sqlite":
        home.mkdir()
        (home / "highlights.db").write_bytes(_migrated_file())
        yield Settings(home=home)
        return
    name = server().create(_migrated_template())
    monkeypatch.setenv("HIGHLIGHTS_DATABASE_URL", server().url(name))
    yield Settings(home=home)
    server().execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def db(settings):
    with open_database(settings) as opened:
        yield opened


@pytest.fixture
def sqlite(home):
    with open_database(Settings(home=home)) as opened:
        yield opened


def rows(db):
    """Every row of every table."""
    with db.read() as session:
        return {
            table.name: [tuple(row) for row in session.execute(select(table).order_by(*table.primary_key))]
            for table in Row.metadata.sorted_tables
        }
