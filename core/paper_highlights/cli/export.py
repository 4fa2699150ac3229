"""`highlights export`: writes what people did with the suggestions, to train on."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from paper_highlights.cli.output import notify

_DAY = ["%Y-%m-%d"]


def command(
    out: Annotated[
        Path,
        typer.Argument(
            metavar="OUT.jsonl", help="Or .csv or .parquet for the pairs alone, or .zip for all three."
        ),
    ],
    approved: Annotated[bool, typer.Option("--approved", help="Only approved manuscripts.")] = False,
    journal: Annotated[str | None, typer.Option(help="Only this journal's.")] = None,
    since: Annotated[
        datetime | None, typer.Option(formats=_DAY, help="Only those last worked on from this day (UTC).")
    ] = None,
    until: Annotated[datetime | None, typer.Option(formats=_DAY, help="And up to this day.")] = None,
) -> None:
    """Write every manuscript that someone has acted on, with a data card beside it."""
    from paper_highlights.journals import load_journal
    from paper_highlights.store import open_database
    from paper_highlights.store.files import replacing
    from paper_highlights.workflow import feedback, people

    if since and until and since > until:
        raise typer.BadParameter("--since is later than --until.")
    filters = feedback.Filters(
        approved_only=approved,
        journal=None if journal is None else load_journal(journal).name,
        since=since.date() if since else None,
        until=until.date() if until else None,
    )
    with open_database() as db:
        card = feedback.export(db, people.local_user(db), out, filters=filters)
    notify(f"Wrote {out}. Manuscripts: {card.manuscripts}. Pairs: {card.pairs}.")
    if out.suffix.lower() != ".zip":
        with replacing(beside := out.with_suffix(".card.md")) as draft:
            draft.write_text(card.markdown, encoding="utf-8")
        notify(f"Its data card is {beside}.")
    if card.withheld:
        notify(f"Left out, because their owners have not agreed to exports: {card.withheld}.")
    elif not card.manuscripts:
        notify("A manuscript is exported once someone has accepted, rejected or written a highlight for it.")
