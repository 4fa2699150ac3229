"""`highlights import`: stores manuscripts with their suggestions, for the app's queue."""

from collections import Counter
from typing import Annotated

import typer

from paper_highlights.cli import options
from paper_highlights.cli.output import emit, notify, say


def command(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Manuscripts, corpus files, or folders of them.")
    ],
    k: options.K = 5,
    ranker: options.Ranker = options.RankerName.AUTO,
    fit: options.Fit = options.FitName.AUTO,
    journal: options.Journal = "elsevier",
    owner: Annotated[
        str | None,
        typer.Option(
            metavar="EMAIL", help="Import as this editor of a server, who then owns the manuscripts."
        ),
    ] = None,
    consent: Annotated[
        bool, typer.Option("--consent", help="Record that the authors agreed to feedback exports.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Store manuscripts with their suggestions. An import that was stopped can be run again."""
    from paper_highlights.engine import load_engine
    from paper_highlights.store import open_database
    from paper_highlights.workflow import people
    from paper_highlights.workflow.importing import Status, files_under, import_paths
    from paper_highlights.workflow.manuscripts import Intake

    counts: Counter[Status] = Counter()
    told: set[str] = set()
    with open_database() as db:
        user = people.local_user(db)
        if owner is not None:
            user = people.find(db, user, owner)
        intake = Intake(load_engine(ranker=ranker, fit=fit), journal=journal, k=k, consent=consent)
        files = [file for path in paths for file in files_under(path)]
        for it in import_paths(db, user, files, intake=intake):
            counts[it.status] += 1
            for notice in it.notices:
                if notice not in told:
                    told.add(notice)
                    notify(notice)
            if json:
                where = {"manuscript": it.manuscript_id, "duplicate_of": it.duplicate_of}
                emit({"id": it.name, "status": it.status, "error": it.error, **where})
            elif it.status is not Status.ERROR:
                same = "" if it.duplicate_of is None else f" (the same as {it.duplicate_of})"
                say(f"[{counts.total()}] {it.status}: {it.name}{same}")
            if it.error:
                notify(f"Error: {it.error}")
    notify(
        f"Imported: {counts[Status.IMPORTED]}. Already stored: {counts[Status.DUPLICATE]}. "
        f"Not read: {counts[Status.ERROR]}."
    )
    if counts[Status.ERROR]:
        raise typer.Exit(1)
