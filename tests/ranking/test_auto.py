"""`auto` with its THExt model working, and each way in which it falls back."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from safetensors.torch import load_file, save_file

from paper_highlights.engine import load_engine
from paper_highlights.models.card import Card
from paper_highlights.models.hub import Base
from paper_highlights.models.registry import Registry
from paper_highlights.ranking.auto import SHORTLIST, blend
from paper_highlights.reading import read_papers
from tests import corpora, tiny_models
from tests.commands import highlights
from tests.models.hubs import hub, run_command  # noqa: F401


@pytest.fixture
def file(tmp_path):
    return corpora.write(tmp_path / "one.jsonl", [corpora.paper(1, body=40)])


@pytest.fixture
def model(tmp_path):
    return tiny_models.classifier(tmp_path / "model")


def activate(home, base):
    """A THExt model of ours whose weights are not what they should be."""
    folder = home / "made"
    folder.mkdir(parents=True)
    settings = {"context": "abstract", "context_tokens": 256, "one_pass": True}
    Card("mine", "thext", base=base, settings=settings).save(folder)
    (folder / "weights.safetensors").write_bytes(b"not weights")
    Registry().use(Registry().register(folder).name)


def assert_falls_back(run, file, cause, *options):
    auto = run("suggest", file, "--fit", "none", "--json", *options)
    (line,) = auto.lines
    assert (auto.status, line["ranker"], line["model"]) == (0, "gbdt", "shipped-gbdt")
    assert len(line["suggestions"]) == 5
    assert cause in line["notices"][0]
    assert cause in auto.err
    by_name = run("suggest", file, "--ranker", "thext", "--fit", "none", "--json", *options)
    assert (by_name.status, by_name.out) == (1, "")
    assert cause in by_name.err
    assert "Traceback" not in by_name.err


def test_on_a_cpu_only_the_shortlist_is_read_and_it_scores_as_on_a_gpu(file, model):
    paper = next(read_papers(file)).manuscript
    auto = load_engine(fit="none", model=str(model)).ranker
    gbdt = np.array(auto.gbdt.score(paper).scores)
    some, every = (replace(auto, every_sentence=each).score(paper) for each in (False, True))
    changed = np.array(some.scores) != gbdt
    assert some.ranker == every.ranker == "gbdt+thext"
    assert set(np.flatnonzero(changed)) == set(np.argsort(-gbdt, kind="stable")[:SHORTLIST])
    assert (np.array(every.scores) != gbdt).all()
    assert np.array(every.scores)[changed] == pytest.approx(np.array(some.scores)[changed], abs=1e-3)


def test_a_models_scale_does_not_matter():
    gbdt, read = np.array([0.3, 0.2, 0.1]), np.arange(3)
    assert blend(gbdt, read, np.array([-50.0, 50, 0]), share=0.5) == pytest.approx([0.2, 0.25, 0.15])


def test_falls_back_when_the_weights_are_damaged(file, model, home):
    activate(home, Base(str(model)))
    assert_falls_back(highlights, file, "mine is damaged")


def test_falls_back_when_the_active_model_is_gone(file, model, home):
    activate(home, Base(str(model)))
    shutil.rmtree(home / "models" / "mine")
    assert_falls_back(highlights, file, "no model called 'mine'")


def test_falls_back_when_the_model_gives_no_numbers(file, model):
    weights = load_file(model / "model.safetensors")
    save_file({name: each * float("nan") for name, each in weights.items()}, model / "model.safetensors")
    assert_falls_back(highlights, file, "not numbers", "--model", model)


def test_falls_back_when_the_model_fails_midway(file, model):
    tokenizer = tiny_models.tokenizer()
    tokenizer.add_tokens(["near oak", "near", "the "])
    tokenizer.add_tokens([f"the {noun}" for noun in corpora.NOUNS])
    tokenizer.save_pretrained(model)
    assert_falls_back(highlights, file, "The model failed", "--model", model)


def test_falls_back_when_the_device_is_missing(file, model, monkeypatch):
    monkeypatch.setenv("HIGHLIGHTS_DEVICE", "cuda:99")
    assert_falls_back(highlights, file, "'cuda:99' is not available", "--model", model)


@pytest.mark.parametrize(("mood", "cause"), [("refusing", "could not be downloaded"), ("silent", "download")])
def test_falls_back_when_the_hub_fails(file, home, hub, mood, cause):  # noqa: F811
    hub.mood = mood
    activate(home, Base("some/base"))
    assert_falls_back(run_command, file, cause)


def test_falls_back_offline(file, home, hub, monkeypatch):  # noqa: F811
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    activate(home, Base("some/base"))
    assert_falls_back(run_command, file, "offline")
    assert hub.requests == []
