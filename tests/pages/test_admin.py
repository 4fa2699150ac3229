import shutil
from dataclasses import replace

import pytest

from paper_highlights.models.registry import Registry, shipped_model
from paper_highlights.training.background import Retraining, Status
from paper_highlights.training.verdict import Verdict
from tests.pages.browser.steps import eventually
from tests.pages.visiting import Visitor
from tests.workflow.office import Desk, person

MODELS, FEEDBACK = "pages/admin/models.py", "pages/admin/feedback.py"


@pytest.fixture
def retraining(home):
    it = Retraining()
    it.feedback.parent.mkdir(parents=True)
    return it


def finished(retraining, *, better):
    """A run that ended with a copy of the shipped model."""
    shipped, folder = shipped_model("gbdt"), retraining.home / "new"
    shutil.copytree(shipped.folder, folder)
    replace(shipped.card, name="ours", created="2025-01-02T03:04:05+00:00").save(folder)
    Registry().register(folder)
    verdict = Verdict(
        better, "The paired test says so.", "shipped-gbdt", 40, new_score=0.31, active_score=0.29
    )
    retraining.write(Status("gbdt", "ours", state="finished", verdict=verdict))


def test_a_better_model_is_promoted_and_rolled_back(retraining):
    finished(retraining, better=True)
    visitor = Visitor(MODELS)
    assert "40 held-out manuscripts ours shipped-gbdt The model alone 0.310 0.290" in visitor.text
    visitor.click("Promote")
    assert Registry().active("gbdt").name == "ours"
    visitor.click("Roll back")
    assert Registry().active("gbdt").name == "shipped-gbdt"


def test_a_model_that_is_no_better_is_not_offered_for_promotion(retraining):
    finished(retraining, better=False)
    visitor = Visitor(MODELS)
    assert "Not shown to be better" in visitor.text
    assert not visitor.buttons("Promote")


def test_a_running_training_shows_its_stage_and_can_be_cancelled(retraining):
    retraining.write(Status("gbdt", "ours", stage="Growing trees", done=1, total=4))
    visitor = Visitor(MODELS)
    assert "Training ours Growing trees" in visitor.text
    assert all(it.disabled for it in visitor.buttons("Retrain"))
    visitor.click("Cancel")
    assert retraining.cancel_flag.exists()


def test_retraining_on_too_little_feedback_says_so(db, user):
    Desk.upload(db, user).drafted()
    visitor = Visitor(MODELS)
    assert "Feedback so far: 1 manuscript" in visitor.text
    visitor.click("Retrain")
    eventually(lambda: Retraining().status().state, "failed")
    assert f"could not be trained. {Retraining().status().error}" in visitor.run().text


def test_the_export_counts_what_is_filtered_out_and_what_lacks_consent(db, user):
    author = person(db, "Author")
    Desk.upload(db, author, "Agreed", consent=True).drafted()
    Desk.upload(db, author, "Not agreed").drafted()
    visitor = Visitor(FEEDBACK)
    assert "1 manuscript to export" in visitor.text
    assert "consent: 1 manuscript" in visitor.text
    assert "0 manuscripts to export" in visitor.set("toggle", "Approved only", True).text
