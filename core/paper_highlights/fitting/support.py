"""Finds the sentences of a manuscript that bear a bullet out."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from paper_highlights.fitting.faithfulness.terms import NUMERAL, plain, senses_of
from paper_highlights.manuscript import Manuscript

MAX_SUPPORT = 3
# A bullet is supported if its best sentences together have this share of it, rare words counting more.
MIN_COVERAGE = 0.6
# A sentence is listed if it has this share by itself.
MIN_SHARE = 0.3
# Of two sentences with equal shares, the shorter is the better evidence.
LENGTH_COST = 0.001


@dataclass(frozen=True, slots=True)
class Support:
    index: int
    share: float


class Evidence:
    """What one manuscript says, arranged for looking bullets up."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._sentences = [senses_of(sentence.text) for sentence in manuscript.sentences]
        self._counts = Counter(sense for senses in self._sentences for sense in senses)
        self.text = " ".join(
            [manuscript.title, *manuscript.keywords, *(s.text for s in manuscript.sentences)]
        )
        self.senses = frozenset(self._counts) | senses_of(" ".join([manuscript.title, *manuscript.keywords]))
        self._numbers = {abs(value) for value in numbers_in(self.text).values()}
        self._numbers |= {float(sense) for sense in self.senses if sense.isascii() and sense.isdigit()}

    def has_number(self, written: str, value: float) -> bool:
        """Also where the bullet rounds it, or gives a proportion as a percentage."""
        decimals = len(written.partition(".")[2])
        return any(
            round(each, decimals) == abs(value) or (round(100 * each, decimals) == abs(value) and each < 1)
            for each in self._numbers
        )

    def support(self, bullet: str, *, source: int | None = None) -> list[Support]:
        """Best first, though the sentence that a bullet began as leads while it still bears it out."""
        total = len(self._sentences) + 1
        weights = {sense: math.log(1 + total / (1 + self._counts[sense])) for sense in senses_of(bullet)}
        whole = sum(weights.values()) or 1.0

        def share(senses: frozenset[str]) -> float:
            return sum(weight for sense, weight in weights.items() if sense in senses) / whole

        shares = [share(senses) for senses in self._sentences]
        ranked = sorted(
            (index for index, each in enumerate(shares) if each >= MIN_SHARE),
            key=lambda i: (
                i != source or shares[i] < MIN_COVERAGE,
                LENGTH_COST * len(self._sentences[i]) - shares[i],
            ),
        )[:MAX_SUPPORT]
        if share(frozenset().union(*(self._sentences[index] for index in ranked))) < MIN_COVERAGE:
            return []
        return [
            Support(index, shares[index])
            for index in ranked
            if shares[index] >= shares[ranked[0]] - MIN_SHARE
        ]


@lru_cache(maxsize=64)
def evidence_of(manuscript: Manuscript) -> Evidence:
    return Evidence(manuscript)


def numbers_in(text: str) -> dict[str, float]:
    return {written: float(written.replace(",", "")) for written in NUMERAL.findall(plain(text))}
