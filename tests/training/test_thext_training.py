import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from paper_highlights.engine import load_engine
from paper_highlights.models.registry import Registry
from paper_highlights.reading import read_papers
from paper_highlights.training.job import Job
from paper_highlights.training.thext import trainer
from paper_highlights.training.thext.lessons import Lessons
from paper_highlights.training.thext.options import PRESETS, Options
from tests import corpora, tiny_models
from tests.commands import highlights


@pytest.fixture
def encoder(tmp_path):
    return tiny_models.encoder(tmp_path / "encoder")


def corpus(tmp_path, numbers, name="corpus", **shape):
    return corpora.write(tmp_path / f"{name}.jsonl", [corpora.paper(number, **shape) for number in numbers])


def train(path, *options, name="mine"):
    result = highlights("train", "thext", path, "--name", name, *options)
    assert result.status == 0, result.err
    return result


def first_words(path, model):
    lines = highlights(
        "suggest", path, "--ranker", "thext", "--model", model, "--fit", "none", "--json"
    ).lines
    return [line["suggestions"][0]["sentence"].split(",")[0] for line in lines]


def run(tmp_path, name, papers, options, **job):
    (tmp_path / name).mkdir(exist_ok=True)
    job = Job(papers, job.pop("val", []), tmp_path / name, tmp_path / name, **job)
    return trainer.train_thext(job, options, gbdt=load_engine(ranker="gbdt", fit="none").ranker)


@pytest.mark.parametrize(
    "form", [("--one-pass", "--epochs", 10), ("--pairs", "--context", "none", "--epochs", 4)]
)
def test_a_tiny_model_learns_to_rank_the_planted_sentence_first(tmp_path, encoder, form):
    result = train(
        corpus(tmp_path, range(50), body=12), "--encoder", encoder, "--learning-rate", 0.005, *form
    )
    assert "Validation correlation" in result.err
    shutil.rmtree(encoder)
    assert first_words(corpus(tmp_path, range(900, 910), "unseen", body=12), "mine") == ["Curiously"] * 10


def test_a_model_continues_on_feedback_and_is_promoted_if_better(tmp_path, encoder):
    usual = ("--learning-rate", 0.005, "--epochs", 4)
    train(corpus(tmp_path, range(40), cue=corpora.DECOY), "--encoder", encoder, *usual, name="old")
    Registry().use("old")
    export = corpora.write(
        tmp_path / "export.jsonl", [corpora.feedback(number) for number in range(100, 190)]
    )
    assert "Promoted." in train(export, "--from", "active", "--promote", *usual, name="new").out
    assert Registry().active("thext").card.parent == "old"


@pytest.mark.parametrize(
    ("build", "options"),
    [
        (tiny_models.encoder, ("--context", "introduction")),
        (tiny_models.encoder, ("--context", "results", "--pairs")),
        (tiny_models.encoder, ("--context", "conclusion", "--preset", "paper")),
        (tiny_models.longformer, ("--context", "full-text")),
    ],
)
def test_each_context_trains_and_scores(tmp_path, build, options):
    path = corpus(tmp_path, range(10), body=5)
    train(path, "--encoder", build(tmp_path / "encoder"), "--epochs", 0.3, *options)
    assert Registry().get("mine").card.settings["context"] == options[1]
    assert len(first_words(path, "mine")) == 10


def test_the_semantic_target_is_the_cosine_with_the_closest_highlight(tmp_path, encoder):
    papers = list(read_papers(corpus(tmp_path, range(10))))
    likeness = trainer.SemanticLikeness(str(encoder), torch.device("cpu"))
    same, other = likeness(["Moss warms the reef", "Zinc binds peat"], ["Oak dries", "Moss warms the reef"])
    assert same == pytest.approx(1)
    assert other < 0.95
    options = Options(encoder=str(encoder), embedder=str(encoder))
    for name in ("rouge2", "semantic"):
        run(tmp_path, name, papers, replace(options, target=trainer.Target(name)))
    one, two = (load_file(tmp_path / name / "weights.safetensors") for name in ("rouge2", "semantic"))
    assert not torch.equal(one["head.2.weight"], two["head.2.weight"])


def test_a_field_gets_a_pass_of_its_own_after_all_the_others(tmp_path):
    papers = list(read_papers(corpus(tmp_path, range(6))))
    papers[4] = replace(papers[4], domain="botany")
    plan = Lessons(papers, Options(field="botany", batch=6), gbdt=None, likeness=None, seed=0).plan()
    assert [sorted(number for number, _ in batch) for batch in plan] == [[0, 1, 2, 3, 4, 5], [4]]


def test_the_papers_preset_shows_every_sentence(tmp_path):
    papers = list(read_papers(corpus(tmp_path, range(2), body=31)))
    plan = Lessons(papers, PRESETS["paper"], gbdt=None, likeness=None, seed=0).plan()
    assert [len(batch) for batch in plan] == [32, 32, 16]


@pytest.mark.parametrize("one_pass", [True, False])
def test_a_killed_run_resumes_and_ends_as_an_unbroken_one_does(tmp_path, encoder, monkeypatch, one_pass):
    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)
    papers = list(read_papers(corpus(tmp_path, range(8))))
    options = Options(encoder=str(encoder), one_pass=one_pass, batch=1 if one_pass else 9, learning_rate=0.01)
    steps = []

    def kill_at_step_five(stage, done, total):
        steps.append(done)
        if steps == [0, 1, 2, 3, 4, 5]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, "killed", papers, options, report=kill_at_step_five)
    run(tmp_path, "killed", papers, options, report=kill_at_step_five)
    run(tmp_path, "whole", papers, options)
    assert steps[6:] == [5, 6, 7]
    resumed, whole = (load_file(tmp_path / name / "weights.safetensors") for name in ("killed", "whole"))
    assert all(torch.equal(resumed[name], whole[name]) for name in whole)


def test_training_stops_early_when_validation_only_gets_worse(tmp_path, encoder, monkeypatch):
    falling = iter([0.5, 0.4, 0.3, 0.2, 0.1, 0.0])
    monkeypatch.setattr(trainer, "_correlation", lambda *_: next(falling))
    papers = list(read_papers(corpus(tmp_path, range(12))))
    trained = run(tmp_path, "out", papers, Options(encoder=str(encoder), batch=1), val=papers[:1])
    assert (trained.settings["steps"], trained.figures) == (8, {"validation correlation": 0.5})
