from dataclasses import replace

import pytest
import torch

from paper_highlights.errors import TrainingFailed
from paper_highlights.fitting.rewriter import Rewriter
from paper_highlights.manuscript import Pair, Paper
from paper_highlights.models.card import Card
from paper_highlights.models.registry import Model
from paper_highlights.training import rewriter as training
from paper_highlights.training.job import Job
from paper_highlights.training.rewriter import RewriterOptions, train_rewriter
from paper_highlights.training.rewriter_pairs import Shortening, shortenings
from tests.corpora import manuscript
from tests.fitting import tiny_rewriter

PAPERS = tiny_rewriter.edited_papers(30)


@pytest.fixture
def options(tmp_path):
    return RewriterOptions(base=str(tiny_rewriter.base(tmp_path / "base")), epochs=1, learning_rate=0.02)


def job(folder, **changes):
    folder.mkdir()
    return replace(Job(PAPERS, PAPERS[:5], folder, folder.parent / "checkpoints"), **changes)


def test_only_faithful_whole_highlights_are_learned_from():
    sentences = [
        "Our results show that straw mulch delays the ripening of apples in most years of the trial.",
        "We found that late frost may damage the buds of young vines planted on the valley floor.",
        "In this paper we present a cheap optical sensor for measuring the sugar content of grapes.",
    ]
    highlights = [
        "Late frost damages the buds of young vines",
        "Cheap optical sensor for the sugar content of grapes",
        "We present a cheap optical sensor for the sugar content of grapes.",
    ]
    paper = Paper("a", manuscript(abstract=sentences, highlights=highlights))
    assert shortenings([paper]) == [Shortening(sentences[2], highlights[2][:-1])]


def test_an_edit_counts_three_times_unless_it_misleads():
    sentence = "We found that late frost may damage the buds of young vines."
    pairs = (
        Pair(sentence, "edited", final="Frost may harm young vines"),
        Pair(sentence, "edited", final="Frost damages young vines"),
        Pair(sentence, "rejected"),
        Pair(None, "written", final="Vines dislike frost"),
    )
    paper = Paper("a", manuscript(abstract=[sentence]), pairs=pairs)
    assert shortenings([paper]) == [Shortening(sentence, "Frost may harm young vines")] * 3


def test_edits_teach_the_rewriter_and_training_can_go_on_from_it(tmp_path, options):
    first = train_rewriter(job(tmp_path / "first"), options)
    parent = Model(tmp_path / "first", Card("first", "rewriter", base=first.base))
    second = train_rewriter(job(tmp_path / "second", parent=parent), replace(options, base=None, epochs=12))
    assert second.base == first.base
    assert second.figures["val_loss"] < first.figures["val_loss"] / 2

    rewriter = Rewriter(tmp_path / "base", tmp_path / "second", torch.device("cpu"))
    (proposals,) = rewriter.propose([PAPERS[0].pairs[0].sentence], limit=50)
    assert proposals[0].text.split()[:3:2] == ["The", "reduces"]
    assert max(len(proposal.text) for proposal in proposals) <= 50


def test_a_killed_training_goes_on_from_its_checkpoint(tmp_path, options, monkeypatch):
    def die(stage, done, total):
        if done == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        train_rewriter(job(tmp_path / "killed", report=die), options)
    steps = []
    train_rewriter(job(tmp_path / "again", report=lambda stage, done, total: steps.append(done)), options)
    assert steps == [0, 4, 5, 6]


def test_too_little_data_says_how_much_is_needed(tmp_path, options):
    with pytest.raises(TrainingFailed, match=r"at least 20 .* this data has 3\."):
        train_rewriter(job(tmp_path / "out", papers=PAPERS[:3]), options)
