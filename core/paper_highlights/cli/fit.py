"""`highlights fit`: shortens sentences."""

from enum import StrEnum
from typing import Annotated

import typer

from paper_highlights.cli.output import emit, notify, say


class Method(StrEnum):
    AUTO = "auto"
    RULES = "rules"


def command(
    sentences: Annotated[list[str], typer.Argument(metavar="TEXT...", help="Sentences, each in quotes.")],
    fit: Annotated[Method, typer.Option(help="With the rewriter, or by rules alone.")] = Method.AUTO,
    journal: Annotated[str, typer.Option(help="Whose limit to keep to.")] = "elsevier",
    json: Annotated[bool, typer.Option("--json", help="One line of JSON a sentence.")] = False,
) -> None:
    """Shorten sentences to a journal's limit without changing what they say."""
    from paper_highlights.fitting.fitter import load_fitter
    from paper_highlights.journals import load_journal

    limit = load_journal(journal).max_length
    fitter = load_fitter()
    fits = fitter.fit(sentences, limit=limit)
    for notice in fitter.notices:
        notify(notice)
    for result in fits:
        if json:
            options = [option.as_json() for option in result.options]
            emit(
                {
                    "sentence": result.sentence,
                    "highlight": result.highlight,
                    "options": options,
                    "reason": result.reason,
                }
            )
            continue
        say(result.sentence)
        if result.reason:
            say(f"  {result.reason}")
        for option in result.options:
            over = "" if option.fits else f", {option.length - limit} over"
            say(f"  - {option.text}  [{option.length}/{limit}{over}, {option.method}]")
            for warning in option.warnings:
                say(f"      {warning}")
        say()
