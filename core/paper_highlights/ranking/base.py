"""The one interface of all rankers."""

from dataclasses import dataclass
from typing import Protocol

from paper_highlights.manuscript import Manuscript


@dataclass(frozen=True, slots=True)
class Ranking:
    """A score for each of a manuscript's sentences, higher being better, and what produced it.

    `ranker` is what really ran, which after a fallback is not what was asked for; `notices` say why.
    """

    scores: tuple[float, ...]
    ranker: str
    model: str = ""
    notices: tuple[str, ...] = ()


class Ranker(Protocol):
    def score(self, manuscript: Manuscript) -> Ranking: ...
