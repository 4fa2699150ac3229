import json

import pytest

from paper_highlights.workflow import importing, manuscripts, people, queue
from paper_highlights.workflow.manuscripts import Intake
from tests.commands import highlights
from tests.workflow.office import RUNOFF, engine, paper

QUICK = ("--ranker", "gbdt", "--fit", "rules")


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "inbox"
    (root / "later").mkdir(parents=True)
    (root / "a.txt").write_bytes(paper())
    (root / "b.pdf").write_bytes(b"")
    (root / "later" / "c.txt").write_bytes(paper())
    (root / "later" / "d.txt").write_bytes(paper("Moss on tin roofs"))
    for litter in (".DS_Store", "~$a.docx"):
        (root / litter).write_bytes(b"\0")
    return root


def test_a_folder_is_imported_with_its_errors_and_duplicates_named(db, folder):
    done = highlights("import", folder, folder / "gone.txt", "--json", *QUICK)
    assert done.status == 1
    assert [(it["id"].removeprefix(f"{folder}/"), it["status"], it["duplicate_of"]) for it in done.lines] == [
        ("a.txt", "imported", None),
        ("b.pdf", "error", None),
        ("later/c.txt", "duplicate", "a.txt"),
        ("later/d.txt", "imported", None),
        ("gone.txt", "error", None),
    ]
    assert done.lines[1]["error"].startswith(f"{folder}/b.pdf is empty")
    assert queue.page(db, people.local_user(db)).total == 2


def test_an_empty_folder_is_an_error(tmp_path):
    (tmp_path / "none").mkdir()
    done = highlights("import", tmp_path / "none", *QUICK)
    assert (done.status, "has no files" in done.err) == (1, True)


def test_each_file_is_stored_before_it_is_reported_so_a_stopped_import_can_be_run_again(db, editor):
    files = [(f"{it}.txt", paper(f"Moss on {it} roofs")) for it in ("red", "old", "tin")]
    stopped = importing.import_files(db, editor, files, intake=Intake(engine()))
    assert [next(stopped).manuscript_id] == [it.id for it in manuscripts.mine(db, editor)]
    again = importing.import_files(db, editor, files, intake=Intake(engine()))
    assert [it.status for it in again] == ["duplicate", "imported", "imported"]


def test_a_corpus_file_stands_for_its_papers_and_a_bad_line_spares_the_rest(db, editor):
    lines = [json.dumps({"id": name, "abstract": f"{RUNOFF}."}) for name in ("one", "same")]
    data = "\n".join([lines[0], "{broken", lines[1]]).encode()
    reports = importing.import_files(db, editor, [("all.jsonl", data)], intake=Intake(engine()))
    assert [(it.name, it.status, it.duplicate_of) for it in reports] == [
        ("one", "imported", None),
        ("all.jsonl", "error", None),
        ("same", "duplicate", "one"),
    ]


def test_an_editor_can_own_an_import_and_record_consent_for_all_of_it(db, editor, folder):
    done = highlights("import", folder / "later", "--owner", editor.email, "--consent", *QUICK)
    assert done.status == 0
    assert [it.consent for it in manuscripts.mine(db, editor)] == [True, True]
    assert highlights("import", folder, "--owner", "nobody@example.org", *QUICK).status == 1
