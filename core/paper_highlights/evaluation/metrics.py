"""The figures for one paper."""

from collections.abc import Sequence

from rouge_score.rouge_scorer import RougeScorer

from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.overlap import best_rouge2

ROUGES = ("rouge1", "rouge2", "rougeLsum")
_SCORER = RougeScorer(ROUGES, use_stemmer=False)


def rouge(texts: Sequence[str], highlights: Sequence[str]) -> dict[str, float]:
    """F, precision and recall of all the texts against all the highlights, one to a line."""
    figures: dict[str, float] = {}
    for name, score in _SCORER.score("\n".join(highlights), "\n".join(texts)).items():
        figures |= {
            name: score.fmeasure,
            f"{name}_precision": score.precision,
            f"{name}_recall": score.recall,
        }
    return figures


def reciprocal_rank(manuscript: Manuscript, picks: Sequence[int], highlights: Sequence[str]) -> float:
    """One over the place among the picks of the sentence with the best ROUGE-2; 0 if it was not picked."""
    labels = best_rouge2(Layout(manuscript).terms, highlights)
    best = labels.max(initial=0.0)
    return next((1 / place for place, index in enumerate(picks, 1) if labels[index] == best > 0), 0.0)
