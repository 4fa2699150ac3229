"""Sentences -> their best faithful wordings."""

import re
from collections.abc import Sequence

from paper_highlights.fitting.base import Fit, Fitter, Wording
from paper_highlights.journals import length_of
from paper_highlights.manuscript import Manuscript
from paper_highlights.models.registry import Model

_LEAD_IN = re.compile(r"^(?:In this \w+, |Here,? |However, )?(?:we (?:show|found) that )?", re.IGNORECASE)


class _Rules:
    notices: tuple[str, ...] = ()

    def fit(self, sentences: Sequence[str], *, limit: int, manuscript: Manuscript | None = None) -> list[Fit]:
        fits = []
        for sentence in sentences:
            text = _LEAD_IN.sub("", sentence).strip(" .")
            wording = Wording(text[:1].upper() + text[1:], "trim", length_of(text) <= limit)
            fits.append(Fit(sentence, (wording,), None if wording.fits else "No safe wording fits."))
        return fits


def load_fitter(*, rewriter: Model | None = None, wait: bool = True) -> Fitter:
    return _Rules()
