"""`highlights doctor`: what this installation runs on, and what is wrong with it."""

import platform
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Annotated

import typer

from paper_highlights.cli.output import say
from paper_highlights.errors import HighlightsError
from paper_highlights.models.card import KINDS, ModelKind

if TYPE_CHECKING:
    from paper_highlights.settings import Settings

_MEGABYTE = 1_000_000


def command(
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Download the base models, for a machine that will be offline.")
    ] = False,
    compact: Annotated[
        bool,
        typer.Option("--compact", help="Rewrite the database's files without anything that was deleted."),
    ] = False,
) -> None:
    """Report the settings, device, models and database. Exits 1 if one of them cannot be used."""
    from paper_highlights.settings import load_settings

    settings = load_settings()
    parts: dict[str, list[Callable[[], Iterator[str]]]] = {
        "Settings": [partial(_settings, settings), _journals],
        "Device": [_device],
        "Models": [*(partial(_model, kind) for kind in KINDS), partial(_bases, fetch=fetch)],
        "Database": [partial(_database, settings, compact=compact), partial(_backups, settings)],
    }
    say(f"paper-highlights {version('paper-highlights')} on Python {platform.python_version()}")
    healthy = True
    for heading, reports in parts.items():
        say(f"\n{heading}")
        for report in reports:
            try:
                for line in report():
                    say(f"  {line}")
            except HighlightsError as error:
                healthy = False
                say(f"  PROBLEM: {error}")
    if not healthy:
        raise typer.Exit(1)


def _settings(settings: "Settings") -> Iterator[str]:
    for name, value in settings:
        # The URL may hold a password. The database's own part shows it without.
        shown = "set" if name == "database_url" and value else value
        yield f"HIGHLIGHTS_{name.upper()}: {'not set' if shown is None else shown}"


def _journals() -> Iterator[str]:
    from paper_highlights.journals import all_journals

    yield f"Journals: {', '.join(journal.name for journal in all_journals())}"


def _device() -> Iterator[str]:
    import torch

    from paper_highlights.models.devices import choose_device, has_fast_bf16

    device = choose_device()
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else platform.machine()
    yield f"{device} ({name}), with{'' if has_fast_bf16(device) else 'out'} fast bf16"
    yield f"torch {torch.__version__}, CPU threads: {torch.get_num_threads()}"


def _model(kind: ModelKind) -> Iterator[str]:
    from paper_highlights.models.registry import Registry

    model = Registry().active(kind)
    yield f"{kind}: {model.name} is active ({'shipped' if model.shipped else 'trained here'})"


def _bases(*, fetch: bool) -> Iterator[str]:
    """Those of every model, so that switching to another one works offline too."""
    from huggingface_hub.constants import HF_HUB_CACHE

    from paper_highlights.models import hub
    from paper_highlights.models.registry import Registry

    failures = []
    for base in dict.fromkeys(model.card.base for model in Registry().models() if model.card.base):
        if fetch and not hub.cached(base):
            yield f"Fetching {base.name} ..."
            try:
                hub.fetch(base)
            except HighlightsError as error:
                failures.append(str(error))
                continue
        missing = "is not here yet: it is fetched at first use, or now with --fetch"
        yield f"Base model {base.name} {'is on this machine' if hub.cached(base) else missing}"
    yield f"Base models are kept in {HF_HUB_CACHE}"
    if failures:
        raise HighlightsError(" ".join(failures))


def _database(settings: "Settings", *, compact: bool) -> Iterator[str]:
    from paper_highlights.store import erasure, open_database
    from paper_highlights.store.health import examine

    if compact:
        with open_database(settings) as db:
            erasure.compact(db)
        yield "Compacted"
    found = examine(settings)
    if found.revision is None:
        yield f"{found.name} is set up at first use"
        return
    yield f"{found.name} ({found.server}, {found.size / _MEGABYTE:,.1f} MB)"
    yield f"Manuscripts: {found.manuscripts}"
    pending = "to be backed up and migrated at the next start"
    yield f"Schema {found.revision}, {'up to date' if found.up_to_date else pending}"


def _backups(settings: "Settings") -> Iterator[str]:
    from paper_highlights.store.backup import SAFETY_FOLDER

    for file in sorted((settings.home / SAFETY_FOLDER).glob("*.zip")):
        yield f"{file} may hold manuscripts that were deleted since. Remove it once it is not needed"
