"""What a ranker should say of each sentence, from an author's highlights or from feedback."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from paper_highlights.manuscript import Paper
from paper_highlights.ranking.overlap import best_rouge2, rouge2_by_highlight
from paper_highlights.ranking.terms import Floats, Terms

# A wording accepted unchanged matches its sentence almost word for word, but shows only that the
# sentence would do. It counts as much as the best sentence for a typical highlight written from scratch.
ACCEPTED_LABEL = 0.35
# A rejected sentence that matches a final highlight this well was turned down only as a repeat.
REPEAT_LABEL = 0.15
REJECTED_WEIGHT = 1.25
# Flattens the corpus's bias towards its largest sources without letting the smallest take over.
_BALANCE = -0.25


@dataclass(frozen=True, slots=True)
class Labels:
    """A weight of 0 means that nothing is known about the sentence."""

    values: Floats
    weights: Floats


def label_sentences(paper: Paper, terms: Terms) -> Labels:
    """Each sentence's best ROUGE-2 F against the highlights, corrected by what people did with it."""
    highlights, accepted = paper.manuscript.highlights, accepted_unchanged(paper)
    scores = rouge2_by_highlight(terms, highlights)
    caps = np.array([ACCEPTED_LABEL if highlight in accepted else 1.0 for highlight in highlights])
    values = (scores * caps[:, None]).max(axis=0, initial=0.0)
    weights = np.full(terms.count, float(bool(highlights)))
    if rejected := {pair.sentence for pair in paper.pairs if pair.action == "rejected"}:
        negative = np.array([sentence.text in rejected for sentence in paper.manuscript.sentences])
        negative &= best_rouge2(terms, highlights) < REPEAT_LABEL
        values[negative], weights[negative] = 0.0, REJECTED_WEIGHT
    return Labels(values, weights)


def accepted_unchanged(paper: Paper) -> set[str]:
    return {pair.final for pair in paper.pairs if pair.action == "accepted" and pair.final}


def teaches(paper: Paper) -> bool:
    has_verdict = bool(paper.manuscript.highlights) or any(pair.action == "rejected" for pair in paper.pairs)
    return has_verdict and bool(paper.manuscript.sentences)


def paper_weights(papers: Sequence[Paper]) -> Floats:
    """A weight per paper, 1 on average, that is higher for papers from small sources."""
    sizes = Counter(paper.source for paper in papers)
    weights = np.array([sizes[paper.source] ** _BALANCE for paper in papers])
    return np.asarray(weights / weights.mean())
