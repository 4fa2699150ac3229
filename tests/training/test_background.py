import time

import psutil
import pytest

from paper_highlights.errors import TrainingFailed
from paper_highlights.models.registry import Registry
from paper_highlights.training.background import Retraining
from tests import corpora


@pytest.fixture
def retraining(monkeypatch):
    monkeypatch.setenv("HIGHLIGHTS_DEVICE", "none")
    retraining = Retraining()
    yield retraining
    retraining.cancel()


def start(retraining, papers):
    records = [corpora.feedback(number) for number in range(papers)]
    return retraining.start("gbdt", write_feedback=lambda path: corpora.write(path, records))


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def outcome(retraining):
    wait_for(lambda: not retraining.status().busy)
    assert not retraining.feedback.exists()
    assert Registry().active("gbdt").name == "shipped-gbdt"
    return retraining.status()


def test_a_run_registers_and_compares_but_does_not_activate(retraining):
    started = start(retraining, 120)
    with pytest.raises(TrainingFailed, match="still being trained"):
        start(Retraining(), 120)
    status = outcome(retraining)
    assert (status.state, status.verdict.better) == ("finished", True)
    assert Registry().get(started.name).card.parent == "shipped-gbdt"


def test_too_little_feedback_is_explained(retraining):
    start(retraining, 2)
    assert "at least 10 papers with highlights, and the feedback has 2" in outcome(retraining).error


def test_a_run_can_be_cancelled(retraining):
    started = start(retraining, 2000)
    retraining.cancel()
    assert outcome(retraining).state == "cancelled"
    assert Registry().find(started.name) is None


def test_a_killed_run_is_noticed_and_leaves_nothing(retraining):
    before = set(psutil.Process().children())
    started = start(retraining, 2000)
    (worker,) = set(psutil.Process().children()) - before
    wait_for(lambda: retraining.status().stage == "Labelling sentences" or retraining.status().done > 1)
    worker.kill()
    assert "was killed" in outcome(retraining).error
    assert Registry().find(started.name) is None
