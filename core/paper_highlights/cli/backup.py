"""`highlights backup`: saves the database and the models."""

from pathlib import Path
from typing import Annotated

import typer

from paper_highlights.cli.output import notify


def command(
    file: Annotated[Path, typer.Argument(help="The zip file to write. An earlier backup is replaced.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE whatever it is.")] = False,
) -> None:
    """Save the database, the models and which are active. The app can go on running."""
    from paper_highlights.settings import load_settings
    from paper_highlights.store import open_database
    from paper_highlights.store.backup import back_up

    settings = load_settings()
    with open_database(settings) as db:
        saved = back_up(db, settings.home, file, force=force)
    notify(f"Saved {db.name} to {file}. Manuscripts: {saved.manuscripts}. Own models: {saved.models}.")
