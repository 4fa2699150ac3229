"""`highlights fit`: shortens sentences."""

from enum import StrEnum
from typing import Annotated

import typer

from paper_highlights.cli.options import Journal, Json
from paper_highlights.cli.output import emit, notify, say
from paper_highlights.cli.wordings import show_wordings


class Method(StrEnum):
    AUTO = "auto"
    RULES = "rules"


def command(
    sentences: Annotated[list[str], typer.Argument(metavar="TEXT...", help="Sentences, each in quotes.")],
    fit: Annotated[Method, typer.Option(help="With the rewriter, or by rules alone.")] = Method.AUTO,
    journal: Journal = "elsevier",
    json: Json = False,
) -> None:
    """Shorten sentences to a journal's limit without changing what they say."""
    from paper_highlights.engine import load_fitter_by_name
    from paper_highlights.journals import load_journal

    limit = load_journal(journal).max_length
    fitter = load_fitter_by_name(fit)
    assert fitter is not None
    fits = fitter.fit(sentences, limit=limit)
    for notice in fitter.notices:
        notify(notice)
    for each in fits:
        if json:
            options = [option.as_json() for option in each.options]
            emit(
                {
                    "sentence": each.sentence,
                    "highlight": each.highlight,
                    "options": options,
                    "reason": each.reason,
                }
            )
        else:
            say(each.sentence)
            show_wordings(each.options, each.reason, limit=limit)
            say()
