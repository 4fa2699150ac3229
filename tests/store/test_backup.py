import json
import shutil
import threading
import zipfile
from dataclasses import replace

import pytest

from paper_highlights.errors import InvalidAction, StoreUnavailable
from paper_highlights.journals import add_journal
from paper_highlights.models.registry import Registry, shipped_model
from paper_highlights.store import open_database
from paper_highlights.store.backup import back_up
from paper_highlights.store.restore import restore
from paper_highlights.workflow import drafts, feedback, history, people
from tests.commands import highlights
from tests.store.databases import KINDS, empty, rows
from tests.workflow.office import RUNOFF, Desk, busy_office


def own_model(home, name):
    shipped = shipped_model("gbdt")
    replace(shipped.card, name=name).save(shutil.copytree(shipped.folder, home / "models" / name))
    return Registry(home).use(name)


def exported(db, path):
    feedback.export(db, people.local_user(db), path)
    return path.read_text()


@pytest.mark.parametrize("target", KINDS)
def test_either_database_restores_to_either_with_the_same_rows_and_export(db, home, target, tmp_path):
    busy_office(db)
    back_up(db, home, tmp_path / "all.zip")
    elsewhere = empty(target, tmp_path / "elsewhere")
    restore(elsewhere, tmp_path / "all.zip")
    with open_database(elsewhere) as copy:
        assert rows(copy) == rows(db)
        assert RUNOFF in exported(copy, tmp_path / "a.jsonl") == exported(db, tmp_path / "b.jsonl")
        assert Desk.upload(copy, people.local_user(copy)).drafted().view.highlights[0] == RUNOFF


def test_the_commands_carry_the_models_which_is_active_and_own_journals(home, tmp_path, monkeypatch):
    own_model(home, "spring")
    add_journal("Terse", min_count=1, max_count=3, max_length=40)
    assert highlights("backup", tmp_path / "all.zip").status == 0
    monkeypatch.setenv("HIGHLIGHTS_HOME", str(tmp_path / "new"))
    assert highlights("restore", tmp_path / "all.zip").status == 0
    assert Registry().active("gbdt").folder == tmp_path / "new" / "models" / "spring"
    assert (tmp_path / "new" / "journals.toml").read_text() == (home / "journals.toml").read_text()


def test_an_office_moves_to_postgresql_in_its_own_data_folder_without_force(sqlite, home, tmp_path):
    busy_office(sqlite)
    own_model(home, "spring")
    back_up(sqlite, home, tmp_path / "all.zip")
    assert restore(empty("postgresql", home), tmp_path / "all.zip").manifest.manuscripts == 2
    assert Registry(home).active("gbdt").name == "spring"


def test_restore_overwrites_only_when_told_to_and_keeps_what_it_replaces(db, settings, home, tmp_path):
    desk = Desk.upload(db, people.local_user(db))
    back_up(db, home, tmp_path / "all.zip")
    desk.accept(RUNOFF)
    own_model(home, "later")
    refused = highlights("restore", tmp_path / "all.zip")
    assert (refused.status, "--force" in refused.err, desk.view.highlights) == (1, True, [RUNOFF])
    done = restore(settings, tmp_path / "all.zip", force=True)
    assert (desk.view.highlights, Registry(home).active("gbdt").shipped) == ([], True)
    restore(settings, done.replaced, force=True)
    assert (desk.view.highlights, Registry(home).active("gbdt").name) == ([RUNOFF], "later")


def test_a_choice_of_model_is_data_too(sqlite, home, tmp_path):
    back_up(sqlite, home, tmp_path / "all.zip")
    own_model(home, "later")
    with pytest.raises(InvalidAction, match="chooses models"):
        restore(empty("sqlite", home), tmp_path / "all.zip")


def test_a_backup_made_during_writes_is_one_moment(db, home, tmp_path):
    desk, stop = Desk.upload(db, people.local_user(db)), threading.Event()

    def write():
        while not stop.is_set():
            desk.do(drafts.write, "More")

    desk.do(drafts.write, "First")
    writer = threading.Thread(target=write)
    writer.start()
    try:
        back_up(db, home, tmp_path / "all.zip")
    finally:
        stop.set()
        writer.join()
    elsewhere = empty("sqlite", tmp_path / "elsewhere")
    restore(elsewhere, tmp_path / "all.zip")
    with open_database(elsewhere) as copy:
        restored = Desk(copy, desk.user, desk.id)
        assert restored.view.highlights == [event.text for event in restored.call(history.of)[1:]] != []


def test_a_damaged_database_is_put_aside_by_a_forced_restore(sqlite, home, tmp_path):
    busy_office(sqlite)
    before = rows(sqlite)
    back_up(sqlite, home, tmp_path / "all.zip")
    sqlite.close()
    sqlite.path.write_bytes(b"ruined" * 1000)
    assert highlights("restore", tmp_path / "all.zip").status == 1
    assert (
        restore(empty("sqlite", home), tmp_path / "all.zip", force=True).replaced.read_bytes()
        == b"ruined" * 1000
    )
    assert rows(sqlite) == before


def _cut_short(data):
    return data[: len(data) // 2]


def _flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes(byte ^ 0xFF for byte in data[middle : middle + 8]) + data[middle + 8 :]


@pytest.mark.parametrize("harm", [_cut_short, _flipped, lambda _: b"", lambda _: b"%PDF-1.7"])
def test_a_damaged_backup_changes_nothing(sqlite, home, tmp_path, harm):
    Desk.upload(sqlite, people.local_user(sqlite))
    before, file = rows(sqlite), tmp_path / "all.zip"
    back_up(sqlite, home, file)
    file.write_bytes(harm(file.read_bytes()))
    done = highlights("restore", file, "--force")
    assert (done.status, f"{file} is damaged" in done.err, rows(sqlite)) == (1, True, before)


def test_a_backup_of_a_newer_version_or_without_a_database_is_refused(home, tmp_path):
    for version, cause in ((2, "newer version"), (1, "is damaged")):
        with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
            manifest = {"format": version, "created": "", "manuscripts": 0, "models": 0}
            archive.writestr("manifest.json", json.dumps(manifest))
        with pytest.raises(StoreUnavailable, match=cause):
            restore(empty("sqlite", home), tmp_path / "all.zip")


def test_backup_replaces_an_earlier_one_but_nothing_that_would_be_missed(sqlite, tmp_path, monkeypatch):
    Desk.upload(sqlite, people.local_user(sqlite))
    (tmp_path / "paper.pdf").write_text("kept")
    targets = (tmp_path / "all.zip", tmp_path / "all.zip", tmp_path / "paper.pdf", sqlite.path, tmp_path)
    assert [highlights("backup", it).status for it in targets] == [0, 0, 1, 1, 1]
    monkeypatch.setenv("HIGHLIGHTS_HOME", str(tmp_path / "new"))
    assert "Use `highlights restore`" in highlights("backup", tmp_path / "all.zip").err
