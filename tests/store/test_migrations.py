import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text, update

from paper_highlights.errors import StoreUnavailable
from paper_highlights.store import Database, open_database, schema
from paper_highlights.store.copying import copy_rows
from paper_highlights.store.engines import database_url, file_url
from paper_highlights.store.restore import restore
from paper_highlights.store.tables import EventRow, Row, SuggestionRow
from paper_highlights.workflow import history, manuscripts, people, queue
from tests.store.children import in_children
from tests.store.databases import empty, rows
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, busy_office, paper, person

# Dropping a constraint makes SQLite rebuild the table that all the others refer to.
LATER = """
import sqlalchemy as sa
from alembic import op

revision = "9000"
down_revision = "{head}"


def upgrade():
    with op.batch_alter_table("manuscripts") as batch:
        batch.add_column(sa.Column("doi", sa.Text()))
        batch.drop_constraint("uq_manuscripts_owner_id_fingerprint")
    {then}
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Installs a later release, which has one more migration."""

    def install(then="pass"):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9000_doi.py").write_text(LATER.format(head=schema.revisions()[-1], then=then))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


def columns(db):
    with db.read() as session:
        return [column["name"] for column in inspect(session.connection()).get_columns("manuscripts")]


def test_the_migrations_make_the_tables_that_the_code_expects(db):
    with db.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Row.metadata) == []


@pytest.mark.parametrize("revision", schema.revisions())
def test_a_filled_database_of_every_schema_opens_with_everything_in_it(kind, revision, home, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((Path(__file__).parent / "schemas" / f"{revision}.sql").read_text(encoding="utf-8"))
    settings = empty(kind, home)
    home.mkdir()
    with (
        Database(file_url(tmp_path / "old.db")) as old,
        Database(database_url(settings)) as new,
        old.read() as source,
        new.write() as target,
    ):
        schema.upgrade(target.connection(), revision)
        copy_rows(source.connection(), target.connection())
    with open_database(settings) as db:
        reviewed, untouched = queue.page(db, people.local_user(db)).items
        desk = Desk(db, person(db, "Author"), reviewed.id)
        assert [it.author_text for it in desk.view.bullets] == [
            RUNOFF,
            COOLER,
            DROUGHT,
            "Moss weighs ≤ 5 kg/m² when wet 🌱",
        ]
        assert desk.view.bullets[1].text == "Mossy roofs stayed 6 degrees cooler at noon"
        assert desk.view.bullets[0].source.wording == RUNOFF
        assert len(desk.view.manuscript.sentences) == len(desk.view.ranking.scores) == 12
        assert desk.call(manuscripts.file_of).data == paper("Moss on old flat roofs")
        assert (len(desk.call(history.of)), desk.view.comments[0].text) == (12, "Thank you.")
        assert (reviewed.state, reviewed.consent, reviewed.assignee.name) == ("approved", True, "Editor")
        assert (untouched.state, untouched.owner.role) == ("suggested", "editor")


def test_a_migration_keeps_every_row_and_comes_after_a_backup_that_restores(db, settings, release, tmp_path):
    busy_office(db)
    before = rows(db)
    db.close()
    release()
    assert in_children(lambda: open_database(settings).close(), 3) == [None] * 3
    assert (rows(db), columns(db)[-1]) == (before, "doi")
    (saved,) = (settings.home / "backups").iterdir()
    elsewhere = empty("sqlite", tmp_path / "elsewhere")
    restore(elsewhere, saved)
    with open_database(elsewhere) as restored:
        assert (rows(restored), columns(restored)[-1]) == (before, "doi")


def test_a_migration_that_is_killed_changes_nothing(db, settings, release):
    busy_office(db)
    before = rows(db)
    db.close()
    release(then="import os; os.kill(os.getpid(), 9)")
    assert in_children(lambda: open_database(settings)) == []
    assert (rows(db), "doi" in columns(db)) == (before, False)


def test_several_processes_can_create_one_database_at_once(kind, home):
    settings = empty(kind, home)
    assert in_children(lambda: people.local_user(open_database(settings)).id, 5) == [1] * 5


def test_a_database_of_a_newer_version_is_refused_untouched(db, settings):
    with db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9000'"))
    db.close()
    before = db.path and db.path.read_bytes()
    with pytest.raises(StoreUnavailable, match="newer version of paper-highlights"):
        open_database(settings)
    assert (db.path and db.path.read_bytes()) == before


@pytest.mark.parametrize("change", [update(EventRow).values(text=""), update(SuggestionRow).values(rank=1)])
def test_the_database_itself_refuses_to_rewrite_history(db, change):
    Desk.upload(db, people.local_user(db))
    before = rows(db)
    with pytest.raises(RuntimeError), db.write() as session:
        session.execute(change)
    assert rows(db) == before
