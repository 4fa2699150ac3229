import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paper_highlights.fitting.fitter import load_fitter
from tests.corpora import manuscript
from tests.fitting.traps import CASES, TRAPS, breaks


def fit(sentence, limit=85, paper=None):
    (result,) = load_fitter().fit([sentence], limit=limit, manuscript=paper)
    return result


@pytest.mark.parametrize(
    ("sentence", "bullet"),
    [
        ("In this study, we found that zinc did not shorten colds.", "Zinc did not shorten colds"),
        ("However, mRNA levels doubled overnight (Fig. 3b).", "mRNA levels doubled overnight"),
        ("We used a particle filter [4, 7] to track owls.", "We used a particle filter to track owls"),
        (
            "The aim of this study was to compare three ways of drying oak planks for violin making.",
            "We compare three ways of drying oak planks for violin making",
        ),
        (
            "This paper presents a solver for large sparse eigenvalue problems on graphics processors.",
            "We present a solver for large sparse eigenvalue problems on graphics processors",
        ),
        (
            "Taken together, our observations suggest that leaf rust spreads through irrigation water.",
            "Leaf rust may spread through irrigation water",
        ),
        (
            "Numerical simulations of the harbour show that the curved breakwater halves the wave height.",
            "In simulations, the curved breakwater halves the wave height",
        ),
        (
            "The lacquer repels water for six months, which makes it attractive to owners of wooden boats.",
            "The lacquer repels water for six months",
        ),
    ],
)
def test_a_trim_drops_only_what_the_claim_can_do_without(sentence, bullet):
    assert fit(sentence).highlight == bullet


def test_a_sentence_with_two_findings_gives_each_as_an_option():
    options = fit(
        "Cover crops reduced nitrate leaching from the orchard soil, "
        "and straw mulch delayed the ripening of the apples by several days."
    ).options
    assert {option.text for option in options} >= {
        "Cover crops reduced nitrate leaching from the orchard soil",
        "Straw mulch delayed the ripening of the apples by several days",
    }


def test_no_option_breaks_a_trap_and_most_traps_get_one_that_fits():
    fits = load_fitter().fit([trap["sentence"] for trap in TRAPS], limit=85)
    pairs = zip(TRAPS, fits, strict=True)
    assert [option.text for trap, each in pairs for option in each.options if breaks(trap, option.text)] == []
    assert sum(each.highlight is not None for each in fits) >= 24


@pytest.mark.parametrize(
    ("sentence", "needed"),
    [
        (
            "The secondary endpoints were sleep quality, body weight, grip strength and walking speed.",
            "speed",
        ),
        ("In 2021, 9404 lamb deaths were recorded by hill farmers in the northern survey districts.", "2021"),
        ("Storage sites in the far north of the basin leak slowly through old abandoned oil wells.", "north"),
        ("The aim of this study was to validate our earlier findings on the lungs of bakers.", "aim"),
    ],
)
def test_no_option_loses_what_makes_the_claim_true(sentence, needed):
    assert [option.text for option in fit(sentence, 70).options if needed not in option.text] == []


def test_a_longer_limit_keeps_more():
    sentence = (
        "The lacquer repels water for six months, which makes it attractive to the owners of wooden boats."
    )
    assert fit(sentence, 140).highlight == sentence[:-1]


def test_where_nothing_fits_the_nearest_is_shown_with_the_reason():
    result = fit("We found that zinc did not shorten colds in healthy adults.", 30)
    assert result.highlight is None
    assert [(o.text, o.fits) for o in result.options] == [
        ("Zinc did not shorten colds in healthy adults", False)
    ]
    assert result.reason == "No safe wording fits in 30 characters. The nearest is 14 over."


@pytest.mark.parametrize(
    "sentence", ["Dams block eel migration (Okafor et al., 2019).", "Dams block eel migration [12]."]
)
def test_a_claim_that_rests_on_a_citation_makes_no_bullet(sentence):
    result = fit(sentence)
    assert (result.options, result.reason) == (
        (),
        "This claim rests on a citation, so it is not this paper's own.",
    )


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        (" \n", "no text"),
        ("The beam bends and " * 60, "one sentence"),
        ("Wir zeigen, dass die Beschichtung den Verschleiß der Lager deutlich verringert.", "English"),
        ("Los resultados muestran que el riego por goteo aumenta la cosecha de uvas.", "English"),
        ("结果表明该涂层显著降低了轴承的磨损。", "English"),
        (r"f(x) = \sum_{i=1}^{n} a_i x^2 + 3.5 / (1 - y_i)", "formulas"),
    ],
)
def test_what_is_no_english_sentence_gets_a_reason_and_no_wording(sentence, reason):
    result = fit(sentence)
    assert result.options == ()
    assert reason in result.reason


def test_a_word_that_points_outside_draws_a_warning():
    (option,) = fit("Furthermore, they survive the winter under bark.").options
    assert option.warnings == ("“They” points outside the bullet. Name the thing.",)


def test_this_method_gets_its_name_where_the_paper_has_one():
    sentence = "This method halves the memory use of route planning."
    paper = manuscript(abstract=["We propose FastHop, a pruning method for road graphs.", sentence])
    assert fit(sentence, paper=paper).highlight == "FastHop halves the memory use of route planning"


def test_these_things_are_named_from_the_sentence_before():
    sentence = "These membranes remove salt from brine."
    paper = manuscript(abstract=["We cast porous cellulose membranes from pulp.", sentence])
    assert fit(sentence, paper=paper).highlight == "The porous cellulose membranes remove salt from brine"


WORDS = sorted({word for _, sentence, _, _ in CASES for word in sentence.split()} | set("()[],;:—“”"))
SENTENCES = st.one_of(
    st.sampled_from([sentence for _, sentence, _, _ in CASES]),
    st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join),
    st.tuples(st.sampled_from(CASES), st.integers(0, 120), st.text(max_size=8)).map(
        lambda drawn: drawn[0][1][: drawn[1]] + drawn[2] + drawn[0][1][drawn[1] :]
    ),
)


@given(SENTENCES, st.integers(20, 140))
def test_no_highlight_is_ever_over_the_limit(sentence, limit):
    result = fit(sentence, limit)
    assert len(result.options) <= 3
    for option in result.options:
        assert option.fits == (len(unicodedata.normalize("NFC", option.text).strip()) <= limit)
    assert result.reason if result.highlight is None else len(result.highlight) <= limit


def test_the_rules_import_nothing_heavy():
    script = (
        "import sys; from paper_highlights.fitting.fitter import load_fitter;"
        "load_fitter().fit(['We show that moss grows on basalt.'], limit=85);"
        "print(sorted({'torch', 'transformers', 'nltk', 'textblob', 'scipy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
