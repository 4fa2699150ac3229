import pytest

from paper_highlights.fitting.faithfulness.terms import Comparison
from paper_highlights.fitting.fitter import load_fitter
from paper_highlights.fitting.prompt import masks_for
from paper_highlights.fitting.splices import BROKEN, splice_risk
from paper_highlights.fitting.syntax import parse
from paper_highlights.models.card import Card
from paper_highlights.models.hub import Base
from paper_highlights.models.registry import Model, shipped_model
from tests.fitting import tiny_rewriter
from tests.fitting.traps import TRAPS, breaks

LONG = "We found that zinc did not shorten colds in healthy adults."


def test_symbols_survive_the_round_trip_through_ascii():
    sentence = "β-catenin and beta-catenin rose at 10 μM (p < 0.01) and −196 °C, by 5 ± 2 cm⁻³"
    masks = masks_for(sentence)
    assert masks.apply(sentence).isascii()
    assert masks.restore(masks.apply(sentence)) == sentence


@pytest.mark.parametrize(
    ("sentence", "rewrite", "allowed"),
    [
        ("We develop a cheap sensor for grape sugar", "A cheap sensor for grape sugar is developed", True),
        (
            "We were able to estimate the flow rate from video data",
            "We estimated the flow rate from video data",
            True,
        ),
        ("We assess the accuracy of maps of rivers", "We assess the accuracy of rivers", False),
        ("In a voting game, the power of a bloc equals its weight", "A voting game equals its weight", False),
        ("A laser is used to measure the tides", "A laser is measured", False),
        ("If the pressure is high, the valve opens", "The pressure is high", False),
        ("We study a method proposed by surveyors", "A method is proposed by surveyors", False),
    ],
)
def test_a_rewrite_keeps_the_structure_of_its_source(sentence, rewrite, allowed):
    assert (splice_risk(Comparison(*parse([sentence, rewrite]))) != BROKEN) == allowed


def test_with_a_damaged_adapter_the_rules_serve_and_say_so(tmp_path):
    (tmp_path / "adapter_model.safetensors").write_bytes(b"torn")
    base = Base(str(tiny_rewriter.base(tmp_path / "base")))
    fitter = load_fitter(rewriter=Model(tmp_path, Card("mine", "rewriter", base=base)))
    (fit,) = fitter.fit([LONG], limit=55)
    assert fit.highlight == "Zinc did not shorten colds in healthy adults"
    assert fitter.notices[0].startswith(
        "Sentences are shortened by rules alone. The rewriter mine could not run"
    )


def test_without_its_base_the_rules_serve_and_say_so(tmp_path):
    fitter = load_fitter(rewriter=Model(tmp_path, Card("mine", "rewriter", base=Base("no/such/folder"))))
    (fit,) = fitter.fit([LONG], limit=85)
    assert fit.highlight == "Zinc did not shorten colds in healthy adults"
    assert "by rules alone. no/such/folder is not on this machine" in fitter.notices[0]


def test_the_shipped_rewriter_adds_wordings_and_breaks_no_trap():
    """Fetches flan-t5-small on its first run."""
    fitter, traps = load_fitter(rewriter=shipped_model("rewriter")), TRAPS[-6:]
    sentence = "We were able to measure the thickness of the sea ice using three satellite radar images."
    first, *fits = fitter.fit([sentence, *(trap["sentence"] for trap in traps)], limit=85)
    if any("could not be downloaded" in notice for notice in fitter.notices):
        pytest.skip("needs a connection to huggingface.co, once")
    assert fitter.notices == ()
    assert "rewrite" in [option.method for option in first.options]
    assert not any(breaks(trap, o.text) for trap, fit in zip(traps, fits, strict=True) for o in fit.options)
