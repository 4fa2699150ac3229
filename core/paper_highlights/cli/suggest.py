"""`highlights suggest`: the main job, for files, with nothing stored."""

from typing import TYPE_CHECKING, Annotated

import typer

from paper_highlights.cli import options
from paper_highlights.cli.output import emit, notify, refuse, say
from paper_highlights.errors import HighlightsError
from paper_highlights.manuscript import Paper

if TYPE_CHECKING:
    from paper_highlights.pipeline import Result, Suggestion


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Manuscripts or corpus files.")],
    k: options.K = 5,
    ranker: options.Ranker = options.RankerName.AUTO,
    model: options.Model = None,
    fit: options.Fit = options.FitName.AUTO,
    journal: options.Journal = "elsevier",
    json: options.Json = False,
) -> None:
    """Suggest highlights for manuscripts. Nothing is stored."""
    from paper_highlights.engine import load_engine
    from paper_highlights.journals import load_journal
    from paper_highlights.pipeline import suggest
    from paper_highlights.reading import read_papers

    rule = load_journal(journal)
    engine = load_engine(ranker=ranker, fit=fit, model=model)
    failures: list[HighlightsError] = []
    told: set[str] = set()

    def fail(error: HighlightsError) -> None:
        failures.append(error)
        refuse(error)

    for paper in (paper for file in files for paper in read_papers(file, on_error=fail)):
        try:
            result = suggest(paper.manuscript, engine=engine, journal=rule, k=k)
        except HighlightsError as error:
            fail(HighlightsError(f"{paper.id}: {error}"))
            continue
        for notice in result.notices:
            if notice not in told:
                told.add(notice)
                notify(notice)
        if json:
            emit(record(paper, result))
        else:
            _show(paper, result, rule.max_length)
    if failures:
        raise typer.Exit(1)


def record(paper: Paper, result: "Result") -> dict[str, object]:
    return {
        "id": paper.id,
        "title": paper.manuscript.title,
        "ranker": result.ranking.ranker,
        "model": result.ranking.model,
        "notices": [*result.notices, *paper.manuscript.warnings],
        "suggestions": list(map(_suggestion, result.suggestions)),
        "too_long": list(map(_suggestion, result.too_long)),
    }


def _suggestion(suggestion: "Suggestion") -> dict[str, object]:
    return {
        "rank": suggestion.rank,
        "score": suggestion.score,
        "sentence": suggestion.sentence,
        "section": suggestion.section,
        "page": suggestion.page,
        "highlight": suggestion.highlight,
        "options": [option.as_json() for option in suggestion.options],
        "reason": suggestion.reason,
    }


def _show(paper: Paper, result: "Result", limit: int) -> None:
    from paper_highlights.cli.wordings import show_wordings
    from paper_highlights.journals import length_of

    for warning in paper.manuscript.warnings:
        notify(f"{paper.id}: {warning}")
    say(paper.manuscript.title or paper.id)
    say(f"{paper.id}, ranked by {result.ranking.ranker} ({result.ranking.model})")
    for heading, suggestions in (("", result.suggestions), ("Passed over:", result.too_long)):
        if heading and suggestions:
            say(f"\n{heading}")
        for each in suggestions:
            place = each.section + (f", page {each.page}" if each.page else "")
            say(f"\n{'*' if heading else f'{each.rank}.'} {each.sentence}")
            say(f"  ({place}; {length_of(each.sentence)} characters)")
            show_wordings(each.options, each.reason, limit=limit)
    say()
