import json

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from paper_highlights.engine import load_engine
from paper_highlights.errors import InvalidSetting, ModelUnavailable
from paper_highlights.models.devices import choose_device
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.thext.context import ContextKind, find_context
from paper_highlights.ranking.thext.loading import build_regressor
from paper_highlights.ranking.thext.regressor import Shape
from paper_highlights.ranking.thext.scorer import Scorer
from paper_highlights.reading import read_papers
from tests import corpora, tiny_models
from tests.corpora import manuscript

CPU = torch.device("cpu")
SHAPES = pytest.mark.parametrize("one_pass", [True, False], ids=["one pass", "pairs"])


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return tiny_models.classifier(tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    path = corpora.write(tmp_path_factory.mktemp("corpus") / "one.jsonl", [corpora.paper(1, body=40)])
    return next(read_papers(path)).manuscript


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    monkeypatch.setattr("paper_highlights.ranking.thext.scorer.has_fast_bf16", lambda device: False)


def scorer(base, *, one_pass, device=CPU, **shape):
    torch.manual_seed(0)
    return Scorer(build_regressor(base, Shape(one_pass=one_pass, **shape)), device)


def test_a_classifier_of_the_published_form_gives_its_own_logits(base, paper):
    ranking = load_engine(ranker="thext", fit="none", model=str(base)).ranker.score(paper)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(base).eval()
    pairs = [tiny_models.tokenizer()(s.text, paper.abstract, return_tensors="pt") for s in paper.sentences]
    assert ranking.scores == pytest.approx([model(**pair).logits.item() for pair in pairs], abs=0.02)
    assert (ranking.ranker, ranking.notices) == ("thext", ())


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda folder: tiny_models.classifier(folder, outputs=3), "one output"),
        (tiny_models.encoder, "one output"),
    ],
)
def test_a_model_of_another_form_is_refused(build, cause, tmp_path):
    with pytest.raises(ModelUnavailable, match=cause):
        load_engine(ranker="thext", fit="none", model=str(build(tmp_path)))


def test_an_encoder_without_a_trained_head_is_refused(tmp_path):
    config = tiny_models.encoder(tmp_path) / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"id2label": {"0": "score"}}))
    with pytest.raises(ModelUnavailable, match="lacks trained weights"):
        load_engine(ranker="thext", fit="none", model=str(tmp_path))


def test_code_that_comes_with_a_model_is_not_run(tmp_path):
    folder, marker = tiny_models.classifier(tmp_path / "model"), tmp_path / "ran"
    (folder / "custom.py").write_text(f"open({str(marker)!r}, 'w')")
    custom = {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | custom))
    with pytest.raises(ModelUnavailable, match="custom code"):
        load_engine(ranker="thext", fit="none", model=str(folder))
    assert not marker.exists()


@SHAPES
def test_a_score_does_not_depend_on_the_other_sentences_asked_about(base, paper, one_pass):
    model, layout = scorer(base, one_pass=one_pass), Layout(paper)
    together = model.score(layout, range(49))
    assert together.std() > 1e-3
    assert [model.score(layout, [index])[0] for index in (3, 20, 48)] == pytest.approx(
        together[[3, 20, 48]], abs=1e-4
    )


@SHAPES
def test_a_score_depends_on_the_context(base, one_pass):
    model = scorer(base, one_pass=one_pass)
    one, other = (
        model.score(Layout(manuscript(abstract=[text], results=["Moss warms the reef."])), [1])[0]
        for text in ("Zinc binds peat.", "Otter hides kelp.")
    )
    assert abs(one - other) > 1e-4


@SHAPES
def test_any_text_gets_a_score(base, one_pass):
    model = scorer(base, one_pass=one_pass)
    texts = st.lists(st.text(min_size=1) | st.just("[SEP] moss " * 900), min_size=1, max_size=3)

    @given(texts, texts)
    def check(abstract, body):
        count = len(abstract) + len(body)
        assert len(model.score(Layout(manuscript(abstract=abstract, results=body)), range(count))) == count

    check()


def test_a_sections_context_is_its_closing_sentences(base):
    paper = manuscript(
        introduction=[f"{noun} warms the reef near oak and zinc ." for noun in corpora.NOUNS[:9]]
    )
    regressor = scorer(base, one_pass=False, context=ContextKind.INTRODUCTION, context_tokens=20).regressor
    assert regressor.context_text(paper).split()[::9] == ["ferry", "quartz"]


def test_a_missing_section_gets_the_next_best_and_a_notice():
    context = find_context(
        manuscript(methods=["A."], results=["B."], conclusion=["C."]), ContextKind.ABSTRACT
    )
    assert context.indices == (1,)
    assert (
        context.notice
        == "No abstract section was found, so the sentences were weighed against the results instead."
    )


@SHAPES
def test_running_out_of_memory_halves_the_batch(base, paper, one_pass):
    model, layout = scorer(base, one_pass=one_pass), Layout(paper)
    expected = model.score(layout, range(49))

    def small_memory(_, arguments):
        if len(arguments[0][0].indices) > 3:
            raise torch.OutOfMemoryError("CUDA out of memory")

    model.regressor.register_forward_pre_hook(small_memory)
    assert model.score(layout, range(49)) == pytest.approx(expected, abs=1e-4)
    assert model.batch in (2, 3)


def test_the_device_can_be_chosen(monkeypatch):
    monkeypatch.setenv("HIGHLIGHTS_DEVICE", "CPU")
    assert choose_device() == CPU
    with pytest.raises(InvalidSetting, match="'cuda:99' is not available"):
        choose_device("cuda:99")


@pytest.mark.skipif(choose_device("auto") == CPU, reason="needs a CUDA or MPS device")
@SHAPES
def test_a_gpu_in_half_precision_agrees_with_the_cpu(base, paper, one_pass):
    on_gpu = scorer(base, one_pass=one_pass, device=choose_device("auto"))
    scores = [each.score(Layout(paper), range(49)) for each in (on_gpu, scorer(base, one_pass=one_pass))]
    assert on_gpu.on_gpu
    assert np.corrcoef(*scores)[0, 1] > 0.99
