"""Which sentences the network is shown, in what order, and with which labels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from paper_highlights.errors import TrainingFailed
from paper_highlights.manuscript import Paper
from paper_highlights.ranking.base import Ranker
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.summary import summary_indices
from paper_highlights.ranking.terms import Floats
from paper_highlights.ranking.thext.regressor import Request
from paper_highlights.training.labels import label_sentences, paper_weights
from paper_highlights.training.thext.options import Options

# Given sentences and highlights, each sentence's likeness to its closest highlight.
Likeness = Callable[[Sequence[str], Sequence[str]], Floats]
# A paper's number, and which of its chosen sentences; None is all of them.
Turn = tuple[int, int | None]


@dataclass(frozen=True, slots=True)
class Lesson:
    request: Request
    labels: Floats
    weights: Floats


class Lessons:
    """Lessons are made when they are needed, so that a resumed run starts at once and memory stays flat."""

    def __init__(
        self, papers: Sequence[Paper], options: Options, *, gbdt: Ranker, likeness: Likeness | None, seed: int
    ) -> None:
        self._papers, self._options, self._gbdt, self._likeness = papers, options, gbdt, likeness
        self._seed, self._weights = seed, paper_weights(papers)
        # Pairs come back to a paper once for each of its sentences.
        self._labelled = lru_cache(maxsize=None)(self._label)

    def plan(self) -> list[list[Turn]]:
        """The batches of the whole run: every paper, then the chosen field's again."""
        options, random = self._options, np.random.default_rng(self._seed)
        passes = [list(range(len(self._papers)))]
        if options.field:
            passes.append(
                [n for n, paper in enumerate(self._papers) if options.field in (paper.domain, paper.source)]
            )
            if not passes[-1]:
                raise TrainingFailed(f"No training paper has {options.field!r} as its domain or source.")
        batches = []
        for numbers in passes:
            # A part of an epoch favours the small sources, as the weights do in a whole one.
            luck = random.exponential(size=len(numbers)) / self._weights[numbers] ** 2
            part = np.array(numbers)[np.argsort(luck)[: math.ceil(options.epochs % 1 * len(numbers))]]
            for epoch in [numbers] * int(options.epochs) + [part.tolist()]:
                turns = [turn for number in epoch for turn in self._turns(number)]
                turns = [turns[place] for place in random.permutation(len(turns))]
                batches += [turns[at : at + options.batch] for at in range(0, len(turns), options.batch)]
        return batches

    def lesson(self, turn: Turn) -> Lesson:
        number, place = turn
        manuscript = self._papers[number].manuscript
        indices, labels, weights = (
            each if place is None else each[[place]] for each in self._labelled(number)
        )
        return Lesson(
            Request(Layout(manuscript), indices.astype(int).tolist(), manuscript.highlights), labels, weights
        )

    def _turns(self, number: int) -> list[Turn]:
        if self._options.one_pass:
            return [(number, None)]
        manuscript, shortlist = self._papers[number].manuscript, self._options.shortlist
        count = len(manuscript.sentences)
        if shortlist is not None:
            count = min(count, len(summary_indices(manuscript)) + shortlist + self._options.random)
        return [(number, place) for place in range(count)]

    def _label(self, number: int) -> tuple[Floats, Floats, Floats]:
        paper = self._papers[number]
        layout = Layout(paper.manuscript)
        labels = label_sentences(paper, layout.terms)
        chosen = self._choose(layout, labels.weights > 1, number)
        values = labels.values[chosen]
        if self._likeness and paper.manuscript.highlights:
            values = self._likeness(
                [paper.manuscript.sentences[i].text for i in chosen], paper.manuscript.highlights
            )
        return np.array(chosen, dtype=np.float64), values, labels.weights[chosen] * self._weights[number]

    def _choose(self, layout: Layout, rejected: np.ndarray, number: int) -> list[int]:
        """The abstract, the body's best, and a few others so that a GPU can be trusted with them all."""
        shortlist, others, body = self._options.shortlist, self._options.random, np.flatnonzero(layout.body)
        if shortlist is None or len(body) <= shortlist + others:
            return list(range(layout.terms.count))
        scores = np.array(self._gbdt.score(layout.manuscript).scores)
        ranked = body[np.lexsort((-scores[body], ~rejected[body]))]
        drawn = np.random.default_rng([self._seed, number]).choice(ranked[shortlist:], others, replace=False)
        return sorted(
            [*np.flatnonzero(layout.abstract).tolist(), *ranked[:shortlist].tolist(), *drawn.tolist()]
        )
