"""The default ranker: THExt and GBDT together, or GBDT alone with the reason."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from paper_highlights.errors import HighlightsError
from paper_highlights.manuscript import Manuscript
from paper_highlights.models.hub import StillFetching
from paper_highlights.ranking.base import Ranker, Ranking
from paper_highlights.ranking.terms import Floats, ratio
from paper_highlights.ranking.thext.ranker import ThextRanker

SHORTLIST = 20
# Chosen on the validation papers.
THEXT_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class AutoRanker:
    """THExt scores every sentence on a GPU and GBDT's shortlist on a CPU, unless `every_sentence` says.

    `thext` is called when it is needed, so that failing to find the model is one more reason to fall back.
    """

    gbdt: Ranker
    thext: Callable[[], ThextRanker]
    wait: bool = True
    every_sentence: bool | None = None
    thext_share: float = THEXT_SHARE

    def score(self, manuscript: Manuscript) -> Ranking:
        first = self.gbdt.score(manuscript)
        if not first.scores:
            return first
        try:
            return self._with_thext(manuscript, first)
        except StillFetching as reason:
            return replace(
                first, notices=(f"The basic model (GBDT) ranked these sentences for now. {reason}",)
            )
        except HighlightsError as reason:
            return replace(first, notices=(f"The basic model (GBDT) ranked these sentences alone. {reason}",))

    def _with_thext(self, manuscript: Manuscript, first: Ranking) -> Ranking:
        thext, scores = self.thext(), np.array(first.scores)
        on_gpu = thext.load(wait=self.wait).on_gpu
        order = np.argsort(-scores, kind="stable")
        read = (
            order if (on_gpu if self.every_sentence is None else self.every_sentence) else order[:SHORTLIST]
        )
        scores = blend(scores, read, thext.score_some(manuscript, read.tolist()), share=self.thext_share)
        return Ranking(
            tuple(scores.tolist()), "gbdt+thext", f"{first.model}+{thext.name}", thext.notices(manuscript)
        )


def blend(gbdt: Floats, read: NDArray[np.intp], thext: Floats, *, share: float) -> Floats:
    """Mixes in THExt's scores of the sentences `read`, which stand in GBDT's order.

    THExt's are first given GBDT's mean and spread on the shortlist. That makes any model's scale usable,
    and gives the shortlist the same scores on a GPU as on a CPU.
    """
    ours, theirs = gbdt[read[:SHORTLIST]], thext[:SHORTLIST]
    rescaled = ours.mean() + (thext - theirs.mean()) * ratio(ours.std(), theirs.std())
    scores = gbdt.copy()
    scores[read] = (1 - share) * gbdt[read] + share * rescaled
    return scores
