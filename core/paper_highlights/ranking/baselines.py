"""Rankers that need no training, to measure the others against."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking import centrality
from paper_highlights.ranking.base import Ranking
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.overlap import best_rouge2
from paper_highlights.ranking.terms import Floats


def abstract_end(layout: Layout) -> Floats:
    """The abstract from its last sentence backwards."""
    return layout.in_abstract


def oracle(layout: Layout) -> Floats:
    """The ceiling: each sentence's label. The one ranker that looks at the paper's own highlights."""
    return best_rouge2(layout.terms, layout.manuscript.highlights)


def random(layout: Layout) -> Floats:
    seed = zlib.crc32(" ".join(sentence.text for sentence in layout.manuscript.sentences).encode())
    return np.random.default_rng(seed).random(len(layout.abstract))


BASELINES: dict[str, Callable[[Layout], Floats]] = {
    "abstract-end": abstract_end,
    "oracle": oracle,
    "random": random,
    "lexrank": lambda layout: centrality.lexrank(layout.terms),
    "textrank": lambda layout: centrality.textrank(layout.terms),
    "lsa": lambda layout: centrality.lsa(layout.terms),
    "luhn": lambda layout: centrality.luhn(layout.terms),
}


@dataclass(frozen=True, slots=True)
class Baseline:
    name: str

    def score(self, manuscript: Manuscript) -> Ranking:
        return Ranking(tuple(BASELINES[self.name](Layout(manuscript)).tolist()), self.name, self.name)
