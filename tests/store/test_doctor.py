from dataclasses import replace

from paper_highlights.errors import ModelUnavailable
from paper_highlights.models import hub
from paper_highlights.models.registry import shipped_model
from paper_highlights.workflow import people
from tests.commands import highlights
from tests.workflow.office import Desk


def test_doctor_reports_on_a_database_in_use(db):
    Desk.upload(db, people.local_user(db))
    report = highlights("doctor", "--compact").out
    for fact in (
        "HIGHLIGHTS_DEVICE: auto",
        "torch ",
        "shipped-gbdt is active",
        "Manuscripts: 1",
        "up to date",
    ):
        assert fact in report


def test_doctor_creates_no_database(home):
    assert "is set up at first use" in highlights("doctor").out
    assert not home.exists()


def test_doctor_names_every_problem_and_exits_1(home, monkeypatch):
    home.mkdir()
    (home / "highlights.db").write_text("ruined" * 100)
    monkeypatch.setenv("HIGHLIGHTS_DEVICE", "abacus")
    done = highlights("doctor")
    assert done.status == 1
    assert "PROBLEM: The device 'abacus'" in done.out
    assert f"PROBLEM: The database {home}/highlights.db is damaged" in done.out


def test_fetch_asks_for_the_base_of_a_model_that_is_not_active_too(home, monkeypatch):
    (folder := home / "models" / "spare").mkdir(parents=True)
    replace(shipped_model("gbdt").card, name="spare", kind="thext", base=hub.Base("made-up/base")).save(
        folder
    )

    def offline(base):
        raise ModelUnavailable(f"{base.name} could not be downloaded.")

    monkeypatch.setattr(hub, "fetch", offline)
    assert "made-up/base is not here yet" in highlights("doctor").out
    done = highlights("doctor", "--fetch")
    assert (done.status, "made-up/base could not be downloaded" in done.out) == (1, True)
