"""One way to shorten a statement, and its price."""

from dataclasses import dataclass

from paper_highlights.fitting.faithfulness.terms import content_in
from paper_highlights.fitting.syntax import Parse

# What follows one of these cannot lose a word without covering more.
UNIVERSALS = frozenset({"no", "none", "all", "every", "each", "any", "only"})
# Below these log-odds, the words on either side of a gap do not read as one sentence.
MIN_SEAM = -1.0
GOOD_SEAM = 1.5
SEAM_COST = 0.3


class Risk:
    """What a step costs besides the content that it loses, in words that an author would surely keep."""

    SLIGHT = 0.1
    SMALL = 0.3
    FAIR = 0.6
    HIGH = 1.0
    GRAVE = 1.5


@dataclass(frozen=True, slots=True)
class Edit:
    """Puts `replacement` in the place of some words. `lost` are those whose content goes."""

    start: int
    end: int
    cost: float
    replacement: str = ""
    lost: tuple[int, ...] = ()


def deletion(statement: Parse, start: int, end: int, cost: float, replacement: str = "") -> Edit:
    return Edit(start, end, cost, replacement, tuple(content_in(statement, range(start, end))))


def seam_risk(seam: float) -> float:
    return SEAM_COST * max(0.0, GOOD_SEAM - seam)
