"""Puts a ranker and a fitter together from their names and the active models."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from paper_highlights.errors import InvalidSetting, ModelUnavailable
from paper_highlights.fitting.base import Fit, Fitter
from paper_highlights.fitting.fitter import load_fitter
from paper_highlights.manuscript import Manuscript
from paper_highlights.models.card import CARD_FILE, ModelKind
from paper_highlights.models.hub import Base
from paper_highlights.models.registry import Model, Registry, load_model
from paper_highlights.ranking.auto import AutoRanker
from paper_highlights.ranking.base import Ranker
from paper_highlights.ranking.baselines import BASELINES, Baseline
from paper_highlights.ranking.gbdt.ranker import GbdtRanker
from paper_highlights.ranking.thext.ranker import ThextRanker

RANKERS = ("auto", "gbdt", "thext")
# Enough for a set of active models and the ones that they are being compared with.
_MODELS_KEPT = 8

T = TypeVar("T")
_loaded: dict[Hashable, Any] = {}
_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class Engine:
    ranker: Ranker
    fitter: Fitter | None


def load_engine(
    *, ranker: str = "auto", fit: str = "auto", model: str | None = None, wait: bool = True
) -> Engine:
    """Cheap to call again: each model is loaded once a process, and a switch in the registry is seen.

    `model` stands in for the active model of its kind. Without `wait`, a base model that is still
    being downloaded is done without for now.
    """
    if ranker not in (*RANKERS, *BASELINES):
        raise InvalidSetting(f"There is no ranker called {ranker!r}. Choose one of: {', '.join(RANKERS)}.")
    registry = Registry()
    chosen = _resolve(model, registry) if model else None

    def source(kind: ModelKind) -> Model:
        return chosen if isinstance(chosen, Model) and chosen.kind == kind else registry.active(kind)

    def thext() -> ThextRanker:
        each = chosen if isinstance(chosen, Base) else source("thext")
        return _once(_key(each), lambda: ThextRanker(each))

    def gbdt() -> GbdtRanker:
        each = source("gbdt")
        return _once(_key(each), lambda: GbdtRanker(each))

    if chosen:
        _check_is_used(chosen, ranker=ranker, fit=fit)
    rewriter = chosen if isinstance(chosen, Model) and chosen.kind == "rewriter" else None
    fitter = None if fit == "none" else load_fitter_by_name(fit, rewriter=rewriter, wait=wait)
    if ranker == "auto":
        return Engine(AutoRanker(gbdt(), thext, wait=wait), fitter)
    if ranker == "thext":
        # Asked for by name, it fails here and now if it cannot be had.
        thext().load(wait=wait)
        return Engine(thext(), fitter)
    return Engine(gbdt() if ranker == "gbdt" else Baseline(ranker), fitter)


def load_fitter_by_name(fit: str, *, rewriter: Model | None = None, wait: bool = True) -> Fitter:
    """`rules`, or `auto`: the rules and the active rewriter, unless `rewriter` stands in for that."""
    if fit == "rules":
        return _once("rules", load_fitter)
    if fit != "auto":
        raise InvalidSetting(f"There is no way to fit called {fit!r}. Choose auto or rules.")
    try:
        model = rewriter or Registry().active("rewriter")
    except ModelUnavailable as reason:
        notice = f"The sentences were shortened by rules alone. {reason}"
        return _RulesInstead(load_fitter_by_name("rules"), (notice,))
    return _once((_key(model), wait), lambda: load_fitter(rewriter=model, wait=wait))


def _resolve(name: str, registry: Registry) -> Model | Base:
    if model := registry.find(name):
        return model
    folder = Path(name).expanduser()
    if (folder / CARD_FILE).is_file():
        return load_model(folder.absolute())
    if folder.is_dir():
        return Base(str(folder))
    return Base(name) if "/" in name else registry.get(name)


def _check_is_used(chosen: Model | Base, *, ranker: str, fit: str) -> None:
    kind = chosen.kind if isinstance(chosen, Model) else "thext"
    if kind == "rewriter" and fit != "auto":
        raise InvalidSetting(f"{chosen.name} is a rewriter, which only `--fit auto` uses.")
    if kind != "rewriter" and ranker not in ("auto", kind):
        raise InvalidSetting(
            f"{chosen.name} is a {kind} model. Use it with `--ranker auto` or `--ranker {kind}`."
        )


@dataclass(frozen=True, slots=True)
class _RulesInstead:
    """The rules, with the reason why the rewriter could not even be looked up."""

    rules: Fitter
    notices: tuple[str, ...]

    def fit(self, sentences: Sequence[str], *, limit: int, manuscript: Manuscript | None = None) -> list[Fit]:
        return self.rules.fit(sentences, limit=limit, manuscript=manuscript)


def _key(source: Model | Base) -> Hashable:
    # A restore can put other weights under a name that was loaded before.
    return source if isinstance(source, Base) else (source.folder, source.card.created)


def _once(key: Hashable, load: Callable[[], T]) -> T:
    with _lock:
        loaded: T = _loaded.pop(key) if key in _loaded else load()
        _loaded[key] = loaded
        if len(_loaded) > _MODELS_KEPT:
            del _loaded[next(iter(_loaded))]
        return loaded
