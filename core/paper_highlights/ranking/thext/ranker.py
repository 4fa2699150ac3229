"""THExt as a ranker. Torch is imported only once the base model is known to be at hand."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from paper_highlights.errors import ModelUnavailable
from paper_highlights.manuscript import Manuscript
from paper_highlights.models.hub import Base, fetch
from paper_highlights.models.registry import Model
from paper_highlights.ranking.base import Ranking
from paper_highlights.ranking.layout import Layout
from paper_highlights.ranking.terms import Floats
from paper_highlights.ranking.thext.context import find_context

if TYPE_CHECKING:
    from paper_highlights.ranking.thext.scorer import Scorer

# Where a model keeps a base that did not come from the hub.
OWN_BASE = "base"


def base_folder(model: Model, *, wait: bool = True) -> Path:
    return fetch(model.card.base, wait=wait) if model.card.base else model.folder / OWN_BASE


class ThextRanker:
    """`source` is a model of ours, or the hub name or folder of a classifier with one output."""

    def __init__(self, source: Model | Base) -> None:
        self._source, self.name = source, source.name
        self._scorer: Scorer | None = None
        self._lock = threading.Lock()

    def load(self, *, wait: bool = True) -> "Scorer":
        """Without `wait`, raises `StillFetching` while the base is being downloaded."""
        if self._scorer is None:
            source = self._source
            folder = base_folder(source, wait=wait) if isinstance(source, Model) else fetch(source, wait=wait)
            with self._lock:
                self._scorer = self._scorer or self._load(folder)
        return self._scorer

    def score(self, manuscript: Manuscript) -> Ranking:
        scores = self.score_some(manuscript, range(len(manuscript.sentences)))
        return Ranking(tuple(scores.tolist()), "thext", self.name, self.notices(manuscript))

    def score_some(self, manuscript: Manuscript, indices: Sequence[int]) -> Floats:
        return self.load().score(Layout(manuscript), indices)

    def notices(self, manuscript: Manuscript) -> tuple[str, ...]:
        notice = find_context(manuscript, self.load().regressor.shape.context).notice
        return (notice,) if notice else ()

    def _load(self, folder: Path) -> "Scorer":
        try:
            from paper_highlights.models.devices import choose_device
            from paper_highlights.ranking.thext.loading import build_regressor, load_regressor
            from paper_highlights.ranking.thext.regressor import Shape
            from paper_highlights.ranking.thext.scorer import Scorer

            device = choose_device()
            if isinstance(self._source, Model):
                return Scorer(load_regressor(self._source, folder), device)
            return Scorer(build_regressor(folder, Shape(), needs_head=True), device)
        except (ImportError, OSError, RuntimeError) as error:
            raise ModelUnavailable(f"The model {self.name} cannot be loaded: {error}") from error
