"""Scores -> the order in which sentences are offered."""

import re
from collections.abc import Collection, Iterator, Sequence

from paper_highlights.manuscript import Manuscript

MAX_OVERLAP = 0.5


def best_distinct(
    manuscript: Manuscript, scores: Sequence[float], *, among: Collection[int] | None = None
) -> Iterator[int]:
    """Sentence indices, best first, without those that repeat a better one."""
    taken: list[set[str]] = []
    for index in sorted(range(len(scores)) if among is None else among, key=lambda i: (-scores[i], i)):
        words = set(re.findall(r"\w+", manuscript.sentences[index].text.lower()))
        if all(len(words & other) <= MAX_OVERLAP * len(words | other) for other in taken):
            taken.append(words)
            yield index
