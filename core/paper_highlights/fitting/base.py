"""What fitting hands over, and the one interface of all fitters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from paper_highlights.journals import length_of
from paper_highlights.manuscript import Manuscript


@dataclass(frozen=True, slots=True)
class Wording:
    """One way to say a sentence. Only wordings that passed the faithfulness check are made.

    `method` is "whole", "trim" or "rewrite". `quality` is the content kept less the risk of reading
    badly, counted in words that an author would surely keep.
    """

    text: str
    method: str
    fits: bool
    warnings: tuple[str, ...] = ()
    quality: float = field(default=0.0, compare=False)

    @property
    def length(self) -> int:
        return length_of(self.text)

    def as_json(self) -> dict[str, object]:
        """An option as the commands print it."""
        return {
            "text": self.text,
            "length": self.length,
            "fits": self.fits,
            "method": self.method,
            "warnings": list(self.warnings),
        }


@dataclass(frozen=True, slots=True)
class Fit:
    """A sentence's wordings, best first. Where none fits, `reason` says why, to the author."""

    sentence: str
    options: tuple[Wording, ...] = ()
    reason: str | None = None

    @property
    def highlight(self) -> str | None:
        return next((option.text for option in self.options if option.fits), None)


class Fitter(Protocol):
    @property
    def notices(self) -> tuple[str, ...]:
        """Why less is running than was asked for, if so."""

    def fit(
        self, sentences: Sequence[str], *, limit: int, manuscript: Manuscript | None = None
    ) -> list[Fit]: ...
