import csv
import json
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from paper_highlights.reading import read_papers
from paper_highlights.workflow import drafts, feedback, manuscripts, people, reviews, revisions, suggestions
from paper_highlights.workflow.feedback import Counts, Filters
from tests.commands import highlights
from tests.workflow.office import COOLER, DROUGHT, RUNOFF, Desk, busy_office, engine, paper, person


@pytest.fixture
def local(db):
    return Desk.upload(db, people.local_user(db))


@pytest.fixture
def export(db, tmp_path):
    def run(**filters):
        feedback.export(db, people.local_user(db), tmp_path / "out.jsonl", filters=Filters(**filters))
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]

    return run


def test_rejected_ignored_and_never_shown_stay_distinct_and_undone_does_not_count(local, export):
    local.call(suggestions.more, fitter=None, k=1)
    local.accept(DROUGHT)
    local.accept(COOLER, "Roofs stayed cooler")
    local.reject(RUNOFF)
    local.do(drafts.write, "Moss is light")
    local.reject("twelve roofs")
    local.do(drafts.undo)
    (record,) = export()
    assert record["highlights"] == [DROUGHT, "Roofs stayed cooler", "Moss is light"]
    assert [(it["action"], it["rank"], it["suggested"], it["final"]) for it in record["pairs"]] == [
        ("accepted", 1, DROUGHT, DROUGHT),
        ("edited", 2, COOLER, "Roofs stayed cooler"),
        ("written", None, None, "Moss is light"),
        ("rejected", 3, RUNOFF, None),
        ("ignored", 4, "We covered twelve roofs with moss for two summers", None),
    ]
    first = record["pairs"][0]
    assert (first["sentence"], first["section"], first["model"]) == (
        f"{DROUGHT}.",
        "Abstract",
        "abstract-end",
    )
    assert len(record["never_shown"]) == 2


def test_a_manuscript_is_exported_only_once_someone_has_acted(local, export):
    local.call(suggestions.mark_shown, [it.id for it in local.view.suggestions])
    assert export() == []
    local.reject(RUNOFF)
    assert [it["highlights"] for it in export()] == [[]]
    local.do(drafts.undo)
    assert export() == []


def test_a_correction_stands_beside_the_authors_text_and_nobody_is_named(db, export):
    busy_office(db)
    (record,) = export()
    corrected = [it for it in record["pairs"] if it["final"] and it["final"] != it["author_text"]]
    assert [(it["author_text"], it["final"]) for it in corrected] == [
        (COOLER, "Mossy roofs stayed 6 degrees cooler at noon")
    ]
    for private in ("Author", "Editor", "example.org", "moss-2.txt", "Thank you"):
        assert private not in json.dumps(record)


def test_a_sentence_shown_before_and_after_a_revision_is_one_pair(local, export):
    local.call(suggestions.mark_shown, [it.id for it in local.view.suggestions])
    local.call(revisions.revise, paper("Moss on old flat roofs"), name="b.txt", engine=engine())
    local.call(suggestions.mark_shown, [it.id for it in local.view.suggestions])
    local.accept(RUNOFF)
    assert [it["action"] for it in export()[0]["pairs"]] == ["accepted"] + ["ignored"] * 4


def test_the_corpus_reader_gives_back_what_the_author_saw(local, export, tmp_path):
    local.drafted().reject("Flat roofs")
    export()
    (read,) = read_papers(tmp_path / "out.jsonl")
    seen = local.view.manuscript
    assert read.manuscript == replace(
        seen, highlights=(RUNOFF, COOLER, DROUGHT), warnings=read.manuscript.warnings
    )
    assert [it.action for it in read.pairs] == ["accepted"] * 3 + ["rejected"]


def test_on_a_server_the_command_exports_only_with_consent(db, local, desk, tmp_path):
    local.accept(RUNOFF)
    desk.accept(RUNOFF)

    def exported():
        done = highlights("export", tmp_path / "out.jsonl")
        ids = [json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
        return ids, done.err.splitlines()[-1].rpartition(" ")[2]

    assert exported() == ([], "2.")
    desk.call(manuscripts.set_consent, True)
    assert exported() == ([desk.id], "1.")
    desk.call(manuscripts.set_consent, False)
    assert exported() == ([], "2.")


def test_filters(db, local, export):
    local.submitted().do(reviews.approve)
    other = Desk.upload(db, local.user, "Moss on tin roofs", journal="agu").drafted()
    today, day = local.view.summary.approved_at.date(), timedelta(days=1)

    def ids(**filters):
        return [it["id"] for it in export(**filters)]

    assert (ids(approved_only=True), ids(journal="agu")) == ([local.id], [other.id])
    assert local.id in ids(since=today, until=today)
    assert ids(since=today + 2 * day) == ids(until=today - day) == []


def test_feedback_since_a_moment_counts_work_and_not_housekeeping(db, desk):
    admin = people.local_user(db)
    desk.drafted()
    moment = datetime.now(UTC)
    desk.call(manuscripts.set_consent, True)
    Desk.upload(db, person(db, "Other")).accept(RUNOFF)
    assert feedback.since(db, admin, moment) == Counts(manuscripts=0, actions=0, withheld=1)
    assert feedback.since(db, admin, None) == feedback.preview(db, admin) == Counts(1, 3, withheld=1)


def test_the_bundle_has_every_format_and_a_card_and_formulas_stay_text(db, local, tmp_path):
    local.accept(RUNOFF)
    local.do(drafts.write, '=HYPERLINK("x");@y')
    feedback.export(db, local.user, tmp_path / "all.zip", filters=Filters(journal="elsevier"))
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert archive.namelist() == ["README.md", "feedback.jsonl", "pairs.csv", "pairs.parquet"]
        card, table = archive.read("README.md").decode(), archive.read("pairs.csv").decode("utf-8-sig")
    assert [row["final"] for row in csv.DictReader(table.splitlines())] == [RUNOFF, '\'=HYPERLINK("x");@y']
    for fact in ("Manuscripts: 1", "journal `elsevier`", "`abstract-end` 1", "| written | 1 |"):
        assert fact in card


def test_the_files_load_as_they_are_though_the_first_manuscripts_have_only_nulls(sqlite, tmp_path):
    import datasets
    import pandas as pd

    user = people.local_user(sqlite)
    for number in range(8):
        bare = Desk.upload(sqlite, user, data=f"Moss grew on {number} roofs.".encode())
        bare.reject("Moss")
    record = {
        "abstract": f"{RUNOFF}.",
        "keywords": ["moss"],
        "sections": [{"heading": "End", "text": "It is light."}],
    }
    Desk.upload(sqlite, user, data=json.dumps(record).encode(), name="a.jsonl").accept(RUNOFF)
    # Small chunks stand for a large file: each is typed by itself, as the first ten megabytes would be.
    for ending, builder, read, chunks in (
        ("jsonl", "json", lambda path: pd.read_json(path, lines=True), {"chunksize": 2000}),
        ("csv", "csv", pd.read_csv, {"chunksize": 3}),
        ("parquet", "parquet", pd.read_parquet, {}),
    ):
        path = tmp_path / f"out.{ending}"
        feedback.export(sqlite, user, path)
        loaded = getattr(datasets.Dataset, f"from_{builder}")(str(path), cache_dir=str(tmp_path), **chunks)
        assert len(loaded) == len(read(path)) == 9
        assert loaded.column_names[0] == read(path).columns[0] == "id"
        assert RUNOFF in str(loaded["highlights" if ending == "jsonl" else "final"][:])


@pytest.mark.parametrize("name", ["paper.pdf", "folder.jsonl", "paper.pdf/out.jsonl"])
def test_a_bad_place_to_export_to_is_refused_and_unharmed(tmp_path, name):
    (tmp_path / "paper.pdf").write_text("kept")
    (tmp_path / "folder.jsonl").mkdir()
    done = highlights("export", tmp_path / name)
    assert (done.status, name in done.err, (tmp_path / "paper.pdf").read_text()) == (1, True, "kept")
