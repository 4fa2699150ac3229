"""`highlights train`: makes a model from corpora and feedback exports, and registers it."""

import shlex
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from paper_highlights.cli.output import say
from paper_highlights.cli.progress import Progress
from paper_highlights.errors import InvalidSetting
from paper_highlights.models.card import ModelKind
from paper_highlights.models.registry import Registry
from paper_highlights.ranking.thext.context import ContextKind
from paper_highlights.training.thext.options import PRESETS, Target

command = typer.Typer(no_args_is_help=True, help="Train a model on corpora or feedback exports.")

Corpora = Annotated[list[Path], typer.Argument(metavar="CORPUS...", help="Corpus files or feedback exports.")]
Name = Annotated[str, typer.Option(help="The new model's name.")]
From = Annotated[str | None, typer.Option("--from", help="Continue from this model, or from 'active'.")]
Val = Annotated[Path | None, typer.Option(help="Validate on this corpus instead of a held-out fifth.")]
HoldOut = Annotated[list[str] | None, typer.Option(help="With --val: also hold out a fifth of this source.")]
Promote = Annotated[bool, typer.Option("--promote", help="Activate it if it beats the active model.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="The same seed and data give the same model.")]
Rate = Annotated[float | None, typer.Option(min=0, help="The highest learning rate.")]
Minutes = Annotated[float | None, typer.Option(min=0.01, help="Fit the schedule into this time.")]


class Preset(StrEnum):
    LAPTOP = "laptop"
    PAPER = "paper"


@dataclass(frozen=True, slots=True)
class Common:
    corpora: list[Path]
    name: str
    parent: str | None
    val: Path | None
    hold_out: list[str] | None
    promote: bool
    seed: int


@command.command()
def gbdt(
    corpora: Corpora,
    name: Name,
    parent: From = None,
    val: Val = None,
    hold_out: HoldOut = None,
    promote: Promote = False,
    seed: Seed = 0,
) -> None:
    """Train the boosted trees that rank without a neural network."""
    _train("gbdt", Common(corpora, name, parent, val, hold_out, promote, seed), None)


@command.command()
def thext(
    corpora: Corpora,
    name: Name,
    parent: From = None,
    val: Val = None,
    hold_out: HoldOut = None,
    promote: Promote = False,
    seed: Seed = 0,
    preset: Annotated[
        Preset, typer.Option(help="The settings that the options below change.")
    ] = Preset.LAPTOP,
    encoder: Annotated[str | None, typer.Option(help="A hub name or a folder.")] = None,
    context: Annotated[ContextKind | None, typer.Option(help="What is read beside a sentence.")] = None,
    context_tokens: Annotated[int | None, typer.Option(min=64, help="How much of it.")] = None,
    one_pass: Annotated[
        bool | None, typer.Option("--one-pass/--pairs", help="Read the context once, or with each sentence.")
    ] = None,
    target: Annotated[Target | None, typer.Option(help="What the score predicts.")] = None,
    embedder: Annotated[str | None, typer.Option(help="The encoder of the semantic target.")] = None,
    field: Annotated[str | None, typer.Option(help="A domain or source for a further pass.")] = None,
    epochs: Annotated[float | None, typer.Option(min=0.001, help="May be a fraction.")] = None,
    batch: Annotated[int | None, typer.Option(min=1, help="Papers in one pass; otherwise pairs.")] = None,
    learning_rate: Rate = None,
    max_minutes: Minutes = None,
) -> None:
    """Train the transformer regressor. Run the same command again to resume after a kill."""
    from paper_highlights.training.run import find_parent

    shape = _given(encoder=encoder, context=context, context_tokens=context_tokens, one_pass=one_pass)
    if parent and shape:
        raise InvalidSetting("A continued model keeps its encoder and context. Leave those out, or --from.")
    start = find_parent(parent, "thext")
    options = PRESETS[preset].continuing(start) if start else PRESETS[preset].for_shape(**shape)
    chosen = _given(target=target, embedder=embedder, field=field, epochs=epochs, batch=batch)
    options = replace(options, **chosen, **_given(learning_rate=learning_rate, max_minutes=max_minutes))
    _train("thext", Common(corpora, name, parent, val, hold_out, promote, seed), options)


@command.command()
def rewriter(
    corpora: Corpora,
    name: Name,
    parent: From = None,
    val: Val = None,
    hold_out: HoldOut = None,
    promote: Promote = False,
    seed: Seed = 0,
    base: Annotated[str | None, typer.Option(help="A T5's hub name or folder.")] = None,
    epochs: Annotated[int | None, typer.Option(min=1)] = None,
    learning_rate: Rate = None,
    max_minutes: Minutes = None,
) -> None:
    """Train the adapter that shortens sentences. Run the same command again to resume after a kill."""
    from paper_highlights.training.rewriter import RewriterOptions

    options = RewriterOptions(
        **_given(base=base, epochs=epochs, learning_rate=learning_rate, max_minutes=max_minutes)
    )
    _train("rewriter", Common(corpora, name, parent, val, hold_out, promote, seed), options)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _train(kind: ModelKind, given: Common, options: object) -> None:
    from paper_highlights.training.data import load_data
    from paper_highlights.training.gate import judge
    from paper_highlights.training.run import Order, find_parent, train

    registry = Registry()
    registry.check_new_name(given.name)
    # A card travels with its model, so it names the files and not the folders that they were in.
    words = [Path(word).name if Path(word).is_absolute() else word for word in sys.argv[1:]]
    order = Order(
        kind,
        given.name,
        find_parent(given.parent, kind),
        options,
        given.seed,
        shlex.join(["highlights", *words]),
    )
    with closing(Progress()) as progress:
        data = load_data(given.corpora, val=given.val, hold_out=given.hold_out or [], report=progress)
        model = train(order, data, report=progress)
        verdict = judge(model, registry.active(kind), data.val, report=progress) if given.promote else None
    say(f"Trained {model.name} on {len(data.train)} papers and registered it in {model.folder}.")
    for name, value in model.card.figures.items():
        say(f"  {name}: {value:.4g}")
    if verdict and verdict.better:
        registry.use(model.name)
        say(f"Promoted. {verdict.reason} To go back: highlights models use {verdict.rival}")
    elif verdict:
        say(f"Not promoted. {verdict.reason}")
    else:
        say(f"To make it the active {kind} model: highlights models use {model.name}")
