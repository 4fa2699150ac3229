"""One training from start to finish: train in a workspace, write the card, register."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from paper_highlights.engine import load_engine
from paper_highlights.errors import InvalidSetting, TrainingFailed
from paper_highlights.evaluation.metrics import ROUGES
from paper_highlights.manuscript import Paper
from paper_highlights.models.card import Card, ModelKind
from paper_highlights.models.registry import Model, Registry
from paper_highlights.training import gate
from paper_highlights.training.data import Data, source_of
from paper_highlights.training.job import Job, Report, Trained

_MIN_GROUP = 100


@dataclass(frozen=True, slots=True)
class Order:
    """What to train. `options` are the kind's own, or None for its defaults; `command` goes on the card."""

    kind: ModelKind
    name: str
    parent: Model | None = None
    options: object = None
    seed: int = 0
    command: str = ""


def find_parent(name: str | None, kind: ModelKind) -> Model | None:
    if name is None:
        return None
    registry = Registry()
    model = registry.find(name) or (registry.active(kind) if name == "active" else registry.get(name))
    if model.kind != kind:
        raise InvalidSetting(f"{name} is a {model.kind} model, so a {kind} model cannot continue from it.")
    return model


def train(order: Order, data: Data, *, report: Report) -> Model:
    """Nothing outside the workspace changes until the finished model is moved into the registry."""
    registry = Registry()
    registry.check_new_name(order.name)
    workspace = registry.home / "training" / order.name
    try:
        workspace.mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / "lock", timeout=0):
            model = registry.register(_make(order, data, workspace, report))
    except Timeout:
        raise TrainingFailed(
            f"{order.name} is being trained already. Wait, or choose another name."
        ) from None
    except OSError as error:
        raise TrainingFailed(
            f"The model cannot be written to {workspace} ({error.strerror or error}). "
            "Check the folder's free space and permissions, then run the same command again."
        ) from error
    shutil.rmtree(workspace, ignore_errors=True)
    return model


def _make(order: Order, data: Data, workspace: Path, report: Report) -> Path:
    fingerprint, parent = data.fingerprint(), order.parent.name if order.parent else None
    # A checkpoint is only of use to a run with the same data and settings.
    recipe = hashlib.sha256(repr((fingerprint, order.kind, parent, order.options, order.seed)).encode())
    out, checkpoints = workspace / "model", workspace / recipe.hexdigest()[:16]
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    checkpoints.mkdir(exist_ok=True)
    trained = _trainer(order)(Job(data.train, data.val, out, checkpoints, order.parent, order.seed, report))
    card = Card(
        name=order.name,
        kind=order.kind,
        created=datetime.now(UTC).isoformat(),
        command=order.command,
        parent=parent,
        base=trained.base,
        papers=data.sources(),
        fingerprint=fingerprint,
        settings=trained.settings,
        figures=trained.figures,
    )
    card.save(out)
    if order.kind != "rewriter":
        replace(card, figures=card.figures | _figures(Model(out, card), data.val, report)).save(out)
    return out


def _trainer(order: Order) -> Callable[[Job], Trained]:
    """Imports only the libraries that this kind needs."""
    if order.kind == "gbdt":
        from paper_highlights.training.gbdt import train_gbdt

        return train_gbdt
    if order.kind == "rewriter":
        from paper_highlights.training.rewriter import RewriterOptions, train_rewriter

        given = order.options if isinstance(order.options, RewriterOptions) else RewriterOptions()
        return lambda job: train_rewriter(job, given)
    from paper_highlights.training.thext.options import Options
    from paper_highlights.training.thext.trainer import train_thext

    usual = Options().continuing(order.parent) if order.parent else Options()
    options = order.options if isinstance(order.options, Options) else usual
    return lambda job: train_thext(job, options, gbdt=load_engine(ranker="gbdt", fit="none").ranker)


def _figures(model: Model, val: list[Paper], report: Report) -> dict[str, float]:
    """ROUGE of the top three on the validation papers: for each large source, and for the rest together."""
    by_source: dict[str, list[Paper]] = defaultdict(list)
    for paper in val:
        by_source[source_of(paper)].append(paper)
    groups: dict[str, list[Paper]] = defaultdict(list)
    for source, papers in by_source.items():
        groups[source if len(papers) >= _MIN_GROUP or len(by_source) == 1 else "other sources"] += papers
    figures: dict[str, float] = {}
    for name, papers in groups.items():
        if asked := gate.questions(papers, model):
            scores = gate.answer(gate.alone(model), asked, f"Validating on {name}", report)
            figures[f"{name}: papers"] = scores.papers
            figures |= {f"{name}: {metric}": round(scores.mean(metric), 4) for metric in ROUGES}
    return figures
