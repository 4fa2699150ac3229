"""`highlights read`: what was read from a manuscript."""

from typing import Annotated

import typer

from paper_highlights.cli.output import emit, notify, refuse, say
from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Manuscript


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Manuscripts or corpus files.")],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each manuscript.")] = False,
) -> None:
    """Show what was read: the title, the front matter, and each section's sentences."""
    from paper_highlights.reading import read_papers

    refusals = []

    def report(error: UnreadableManuscript) -> None:
        refusals.append(error)
        refuse(error)

    for file in files:
        for paper in read_papers(file, on_error=report):
            if as_json:
                emit({"id": paper.id, **_record(paper.manuscript)})
            else:
                _show(paper.id, paper.manuscript)
    if refusals:
        raise typer.Exit(1)


def _record(manuscript: Manuscript) -> dict[str, object]:
    return {
        "title": manuscript.title,
        "abstract": manuscript.abstract,
        "keywords": manuscript.keywords,
        "highlights": manuscript.highlights,
        "warnings": manuscript.warnings,
        "sections": [
            {
                "heading": section.heading,
                "level": section.level,
                "kind": section.kind.value,
                "sentences": [{"text": s.text, "page": s.page} for s in section.sentences],
            }
            for section in manuscript.sections
        ],
    }


def _show(name: str, manuscript: Manuscript) -> None:
    say(manuscript.title or name)
    if manuscript.keywords:
        say(f"Keywords: {'; '.join(manuscript.keywords)}")
    if manuscript.highlights:
        say("\nHighlights that it already has")
        for highlight in manuscript.highlights:
            say(f"  - {highlight}")
    for section in manuscript.sections:
        say(f"\n{'#' * section.level} {section.label} ({section.kind.value})")
        for sentence in section.sentences:
            page = f"p. {sentence.page:<3} " if sentence.page else ""
            say(f"  {page}{sentence.text}")
    say()
    for warning in manuscript.warnings:
        notify(f"Warning: {name}: {warning}")
