"""What every trainer is given, and what it hands back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paper_highlights.manuscript import Paper
from paper_highlights.models.hub import Base
from paper_highlights.models.registry import Model

# Called with a stage's name, how much of it is done, and how much there is.
Report = Callable[[str, float, float], None]


def report_nothing(stage: str, done: float, total: float) -> None:
    pass


@dataclass(frozen=True, slots=True)
class Job:
    """Train on `papers`, choose on `val`, and write the weights into `out`.

    `checkpoints` outlives a killed run, and the same command finds it again. The held-out papers
    are already gone from `papers`; `val` may be empty.
    """

    papers: Sequence[Paper]
    val: Sequence[Paper]
    out: Path
    checkpoints: Path
    parent: Model | None = None
    seed: int = 0
    report: Report = report_nothing


@dataclass(frozen=True, slots=True)
class Trained:
    """A trainer's share of the card."""

    base: Base | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    figures: dict[str, float] = field(default_factory=dict)
