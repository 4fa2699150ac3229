"""Each sentence's ROUGE-2 against known highlights: the label in training, and the oracle's score."""

from collections.abc import Sequence

import numpy as np

from paper_highlights.ranking.terms import Floats, Terms, ratio, words_of


def rouge2_by_highlight(terms: Terms, highlights: Sequence[str]) -> Floats:
    """F scores, highlights by sentences. Equal to rouge-score's, for all sentences at once."""
    counts, lengths = terms.pairs.counts().tocoo(), terms.pairs.lengths()
    scores = np.zeros((len(highlights), terms.count))
    for row, highlight in zip(scores, highlights, strict=True):
        shared = np.minimum(counts.data, terms.pairs_in([highlight])[counts.col])
        hits = np.bincount(counts.row, shared, minlength=terms.count)
        row[:] = ratio(2 * hits, lengths + max(len(words_of(highlight)) - 1, 0))
    return scores


def best_rouge2(terms: Terms, highlights: Sequence[str]) -> Floats:
    return np.asarray(rouge2_by_highlight(terms, highlights).max(axis=0, initial=0.0))
