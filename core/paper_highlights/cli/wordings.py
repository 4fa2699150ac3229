"""Shows a sentence's wordings in the terminal."""

from collections.abc import Sequence

from paper_highlights.cli.output import say
from paper_highlights.fitting.base import Wording


def show_wordings(options: Sequence[Wording], reason: str | None, *, limit: int) -> None:
    if reason:
        say(f"  {reason}")
    for option in options:
        over = "" if option.fits else f", {option.length - limit} over"
        say(f"  - {option.text}  [{option.length}/{limit}{over}, {option.method}]")
        for warning in option.warnings:
            say(f"      {warning}")
