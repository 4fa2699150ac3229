"""What the comparison of a new model with the active one found."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Verdict:
    """Scores are the mean of ROUGE-1, -2 and -Lsum. Those that were not needed to decide are None."""

    better: bool
    reason: str
    rival: str
    papers: int
    new_score: float | None = None
    active_score: float | None = None
    p: float | None = None
    new_auto: float | None = None
    active_auto: float | None = None
