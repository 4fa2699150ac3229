"""`highlights restore`: loads a backup into the database that the settings name."""

from pathlib import Path
from typing import Annotated

import typer

from paper_highlights.cli.output import notify


def command(
    file: Annotated[Path, typer.Argument(help="What `highlights backup` wrote.")],
    force: Annotated[
        bool, typer.Option("--force", help="Replace the data that is there, after saving a copy of it.")
    ] = False,
) -> None:
    """Restore the database, the models and which are active, into SQLite or PostgreSQL."""
    from paper_highlights.settings import load_settings
    from paper_highlights.store.restore import restore

    done = restore(load_settings(), file, force=force)
    saved = done.manifest
    notify(
        f"Restored the backup of {saved.created} to {done.database}. "
        f"Manuscripts: {saved.manuscripts}. Own models: {saved.models}."
    )
    if done.replaced:
        notify(f"What was there before is kept in {done.replaced}.")
