"""The `highlights` command. One file per subcommand; each imports what it needs only when it runs."""

import os
import sys
from importlib import import_module

import typer

from paper_highlights.cli.output import refuse
from paper_highlights.errors import HighlightsError

# Name -> module. A module offers `command`: a function, or a Typer for a group of commands.
COMMANDS: dict[str, str] = {
    "app": "app",
    "suggest": "suggest",
    "evaluate": "evaluate",
    "train": "train",
    "models": "models",
    "fit": "fit",
    "read": "read",
    "import": "import_",
    "export": "export",
    "backup": "backup",
    "restore": "restore",
    "doctor": "doctor",
}


def build() -> typer.Typer:
    cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @cli.callback()
    def highlights() -> None:
        """Journal highlights that fit the limit and say only what the paper says."""

    for name, module in COMMANDS.items():
        command = import_module(f"{__name__}.{module}").command
        if isinstance(command, typer.Typer):
            cli.add_typer(command, name=name)
        else:
            cli.command(name)(command)
    return cli


def main() -> None:
    # Torch's threads spin while they wait for each other. By default they do so for so long that on a
    # machine with other work to do, a model runs many times slower than on one thread.
    os.environ.setdefault("GOMP_SPINCOUNT", "10000")
    try:
        build()(prog_name="highlights")
    except HighlightsError as error:
        refuse(error)
        sys.exit(1)
