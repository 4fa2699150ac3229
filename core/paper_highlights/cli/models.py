"""`highlights models`: shows the models and switches between them."""

from dataclasses import asdict
from typing import Annotated

import typer

from paper_highlights.cli import options
from paper_highlights.cli.output import emit, say
from paper_highlights.models.registry import Registry

command = typer.Typer(no_args_is_help=True, help="Show the models, or switch the active one of a kind.")


@command.command("list")
def list_models(json: options.Json = False) -> None:
    """Show every model, the shipped ones included. A star marks the active one of each kind."""
    registry = Registry()
    models = registry.models()
    width = max((len(model.name) for model in models), default=0)
    for model in models:
        card, active = model.card, registry.is_active(model)
        if json:
            facts = {
                key: asdict(card)[key] for key in ("created", "parent", "papers", "fingerprint", "figures")
            }
            emit({"name": card.name, "kind": card.kind, "active": active, "shipped": model.shipped, **facts})
        else:
            origin = f"{sum(card.papers.values())} papers" + (f", from {card.parent}" if card.parent else "")
            say(f"{'*' if active else ' '} {card.name:{width}}  {card.kind:8}  {card.created[:10]}  {origin}")


@command.command()
def use(name: Annotated[str, typer.Argument(help="A name from `highlights models list`.")]) -> None:
    """Make a model the active one of its kind. A running app follows."""
    model = Registry().use(name)
    say(f"{model.name} is now the active {model.kind} model.")
