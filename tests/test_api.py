"""What other programs rely on. A name or an argument may be added here, and never taken away."""

import inspect

import pytest

import paper_highlights as ph
from tests import corpora

SENTENCE = (
    "In this study, we found that moss cover did not lower the winter temperature of stone roofs (Fig. 3)."
)


def test_the_public_names_and_their_arguments():
    offered = {name: getattr(ph, name) for name in ph.__all__}
    functions = {
        name: list(inspect.signature(each).parameters) for name, each in offered.items() if name.islower()
    }
    assert functions == {
        "fit": ["sentences", "fit", "journal"],
        "read": ["path"],
        "read_text": ["text"],
        "suggest": ["manuscript", "k", "ranker", "fit", "journal", "model"],
    }
    assert set(offered) - set(functions) == {
        *("Fit", "Manuscript", "Result", "Suggestion", "Wording"),
        *("HighlightsError", "ModelUnavailable", "UnreadableManuscript"),
    }


def test_a_path_and_what_was_read_from_it_give_the_same(tmp_path):
    path = tmp_path / "abstract.txt"
    path.write_text(f"Cities are getting hotter every year. {SENTENCE}")
    result = ph.suggest(path, k=1, ranker="gbdt", fit="rules")
    assert result == ph.suggest(ph.read(path), k=1, ranker="gbdt", fit="rules")
    assert [each.sentence for each in result.suggestions] == [SENTENCE]


def test_one_sentence_is_not_taken_for_a_list_of_letters():
    (fit,) = ph.fit(SENTENCE, fit="rules")
    assert fit.highlight == "Moss cover did not lower the winter temperature of stone roofs"


def test_refusals_share_one_base(tmp_path):
    with pytest.raises(ph.UnreadableManuscript, match="exactly one paper"):
        ph.read(corpora.write(tmp_path / "two.jsonl", [corpora.paper(1), corpora.paper(2)]))
    for options in ({"k": 0}, {"ranker": "magic"}, {"fit": "hard"}):
        with pytest.raises(ph.HighlightsError):
            ph.suggest(ph.read_text(SENTENCE), **options)
