import numpy as np
import pytest

from paper_highlights.ranking import centrality
from paper_highlights.ranking.terms import Terms

SCORERS = [centrality.lexrank, centrality.textrank, centrality.lsa, centrality.luhn]
PAPER = [
    "Moss grows slowly.",
    "Roofs leak sometimes.",
    "Moss cools roofs during summer heat.",
    "Summer ends early.",
    "Moss holds water.",
    "Herons eat fish.",
]


@pytest.mark.parametrize("scorer", SCORERS)
def test_the_sentence_that_ties_the_others_together_scores_best(scorer):
    scores = scorer(Terms(PAPER))
    assert scores.argmax() == 2
    assert scores.mean() == pytest.approx(1)


@pytest.mark.parametrize("scorer", SCORERS)
def test_a_long_text_is_scored_in_stretches(scorer, monkeypatch):
    monkeypatch.setattr(centrality, "STRETCH", len(PAPER))
    scores = scorer(Terms(PAPER * 3)).reshape(3, -1)
    assert np.allclose(scores, scores[0])
