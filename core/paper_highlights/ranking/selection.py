"""Scores -> the order in which sentences are offered."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking.terms import content_stems

# Both are shares of the shorter sentence's content words, and were chosen on the validation papers.
NEAR_DUPLICATE = 0.7
REPEAT_PENALTY = 1.0


def best_distinct(
    manuscript: Manuscript, scores: Sequence[float], *, among: Collection[int] | None = None
) -> Iterator[int]:
    """Sentence indices, the best first, and then each time the one that adds most to those before it.

    A paper states its main finding three or four times, and each statement scores well. So a sentence
    loses part of its score for what it shares with one already taken (maximal marginal relevance).
    Near-duplicates come only when nothing else is left, and exact repeats never.
    """

    @cache
    def stems(index: int) -> frozenset[str]:
        text = manuscript.sentences[index].text
        return content_stems(text) or frozenset(text.casefold().split())

    def overlap(one: int, other: int) -> float:
        return len(stems(one) & stems(other)) / max(1, min(len(stems(one)), len(stems(other))))

    # A sentence's worth only falls as others are taken, so only the head of the queue needs a new look.
    queue = [(False, -scores[i], i, 0) for i in (range(len(scores)) if among is None else among)]
    heapq.heapify(queue)
    taken: list[int] = []
    texts: set[str] = set()
    while queue:
        _, _, index, compared_with = heapq.heappop(queue)
        if (text := manuscript.sentences[index].text.casefold()) in texts:
            continue
        if compared_with == len(taken):
            taken.append(index)
            texts.add(text)
            yield index
            continue
        shared = max(overlap(index, other) for other in taken)
        worth = scores[index] - REPEAT_PENALTY * shared * abs(scores[index])
        heapq.heappush(queue, (shared > NEAR_DUPLICATE, -worth, index, len(taken)))
