"""`highlights app`: serves the app."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from paper_highlights.cli.output import notify

_PACKAGE = Path(__file__).resolve().parent.parent


def command(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but this computer's own needs sign-in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default 8501, or the next free port.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
) -> None:
    """Serve the app."""
    # The pages need Streamlit and the core does not, so they lie beside the package, not on the path.
    sys.path.insert(0, str(_app_folder()))
    import_module("pages.shell.server").serve(host=host, port=port, open_browser=browser, announce=notify)


def _app_folder() -> Path:
    """A wheel carries its copy of the app; a checkout has it two folders up."""
    packaged = _PACKAGE / "_app"
    return packaged if packaged.is_dir() else _PACKAGE.parent.parent
