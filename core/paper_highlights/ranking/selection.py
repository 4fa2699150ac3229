"""Scores -> the order in which sentences are offered."""

import heapq
from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking.terms import content_stems, words_of

# All were chosen on the validation papers. The first is a share of the shorter sentence's content words.
NEAR_DUPLICATE = 0.6
WORD_PENALTY = 0.3
PHRASE_PENALTY = 2.0


@dataclass(frozen=True, slots=True)
class _Content:
    text: str
    stems: frozenset[str]
    pairs: frozenset[tuple[str, str]]


def best_distinct(
    manuscript: Manuscript, scores: Sequence[float], *, among: Collection[int] | None = None
) -> Iterator[int]:
    """Sentence indices, the best first, and then each time the one that adds most to those before it.

    A paper states its main finding three or four times, and each statement scores well. So a sentence
    loses part of its score for the words and phrases that are already taken (maximal marginal relevance).
    Near-duplicates come only when nothing else is left, and exact repeats never.
    """

    @cache
    def content(index: int) -> _Content:
        text = manuscript.sentences[index].text.casefold()
        return _Content(
            text, content_stems(text) or frozenset(text.split()), frozenset(pairwise(words_of(text)))
        )

    # A sentence's worth only falls as others are taken, so only the head of the queue needs a new look.
    queue = [(False, -scores[index], index, 0) for index in (range(len(scores)) if among is None else among)]
    heapq.heapify(queue)
    taken: list[_Content] = []
    stems: set[str] = set()
    pairs: set[tuple[str, str]] = set()
    while queue:
        _, _, index, compared_with = heapq.heappop(queue)
        this = content(index)
        if compared_with == len(taken):
            taken.append(this)
            stems |= this.stems
            pairs |= this.pairs
            yield index
        elif all(this.text != other.text for other in taken):
            new = _left(this.stems, stems, WORD_PENALTY) * _left(this.pairs, pairs, PHRASE_PENALTY)
            worth = scores[index] - (1 - new) * abs(scores[index])
            repeats = any(_overlap(this.stems, other.stems) > NEAR_DUPLICATE for other in taken)
            heapq.heappush(queue, (repeats, -worth, index, len(taken)))


def _left(terms: Set[object], taken: Set[object], penalty: float) -> float:
    return max(0.0, 1 - penalty * len(terms & taken) / max(1, len(terms)))


def _overlap(one: Set[str], other: Set[str]) -> float:
    return len(one & other) / max(1, min(len(one), len(other)))
