"""Sentences -> their best faithful wordings, from the rules and, where it can run, the rewriter."""

import re
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from paper_highlights.errors import HighlightsError, ModelUnavailable
from paper_highlights.fitting import claims
from paper_highlights.fitting.base import Fit, Fitter, Wording
from paper_highlights.fitting.choosing import Candidate, Source, Survivor, best_options, survivors, topics_of
from paper_highlights.fitting.faithfulness.terms import senses_of
from paper_highlights.fitting.naming import named
from paper_highlights.fitting.references import has_reference
from paper_highlights.fitting.screening import refusal
from paper_highlights.fitting.syntax import parse
from paper_highlights.fitting.trims import trims_of
from paper_highlights.fitting.trims.tidying import finished, normalised, tidied
from paper_highlights.journals import length_of
from paper_highlights.manuscript import Manuscript
from paper_highlights.models.hub import fetch
from paper_highlights.models.registry import Model

if TYPE_CHECKING:
    from paper_highlights.fitting.rewriter import Proposal, Rewriter

# What the rewriter's own doubt about a wording costs, per unit of log-probability.
DOUBT_COST = 0.12
FULL_SHARE = 0.85
MAX_REWRITTEN_LENGTH = 320
# The rewriter would spend its characters on these. Where one mattered, the check refuses the rewrite.
_ASIDE = re.compile(r" \([^()]*\)")
_loading = threading.Lock()
RULES_ALONE = "Sentences are shortened by rules alone."


def load_fitter(*, rewriter: Model | None = None, wait: bool = True) -> Fitter:
    """Rules alone without a `rewriter`. Without `wait`, also until its base has been downloaded."""
    return _Fitter(rewriter, wait)


class _Fitter:
    def __init__(self, model: Model | None, wait: bool) -> None:
        self._model, self._wait = model, wait
        self.notices: tuple[str, ...] = ()

    def fit(self, sentences: Sequence[str], *, limit: int, manuscript: Manuscript | None = None) -> list[Fit]:
        texts = [normalised(sentence) for sentence in sentences]
        sources = {text: _source(text, manuscript) for text in texts if not refusal(text)}
        trims = {text: _trims(source, limit) for text, source in sources.items()}
        found = {text: survivors(sources[text], _within(trims[text], limit), limit=limit) for text in sources}
        hard = [text for text in sources if _needs_rewriter(sources[text], found[text], limit)]
        proposed = self._propose([_ASIDE.sub("", sources[text].sentence.text) for text in hard], limit)
        for text, proposals in zip(hard, proposed, strict=True):
            rewrites = _within([_rewrite(each, sources[text]) for each in proposals], limit)
            found[text] += survivors(sources[text], rewrites, limit=limit, enough=len(rewrites))
        fits = []
        for sentence, text in zip(sentences, texts, strict=True):
            if text not in sources:
                fits.append(Fit(sentence, (), refusal(text)))
            elif found[text]:
                fits.append(Fit(sentence, _with_doubt(best_options(found[text]), claims.not_own(text))))
            else:
                fits.append(_nearest(sentence, sources[text], trims[text], limit))
        return fits

    def _propose(self, sentences: list[str], limit: int) -> "list[list[Proposal]]":
        if self._model is None:
            return [[] for _ in sentences]
        try:
            # Looked for even with nothing to rewrite, so that the notice does not depend on the paper.
            base = _base_of(self._model, self._wait)
            proposals = _load(base, self._model).propose(sentences, limit=limit) if sentences else []
        except HighlightsError as error:
            self.notices = (f"{RULES_ALONE} {error}",)
        except Exception as error:  # A damaged file or a full GPU raises whatever its library does.
            cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
            self.notices = (f"{RULES_ALONE} The rewriter {self._model.name} could not run: {cause}",)
        else:
            self.notices = ()
            return proposals
        return [[] for _ in sentences]


def _base_of(model: Model, wait: bool) -> Path:
    if model.kind != "rewriter" or model.card.base is None:
        raise ModelUnavailable(f"{model.name} is not a rewriter. See `highlights models list`.")
    return fetch(model.card.base, wait=wait)


def _load(base: Path, model: Model) -> "Rewriter":
    with _loading:
        return _loaded(base, model.folder, model.card.created)


@lru_cache(maxsize=2)
def _loaded(base: Path, adapter: Path, created: str) -> "Rewriter":
    """Fitters share one copy. `created` tells apart the weights that a restore puts in the same folder."""
    from paper_highlights.fitting.rewriter import Rewriter
    from paper_highlights.models.devices import choose_device

    return Rewriter(base, adapter, choose_device())


def _source(text: str, manuscript: Manuscript | None) -> Source:
    cited = claims.cited_part(text)
    own = text.replace(cited, " ") if cited else text
    sentence = parse([tidied(named(text, manuscript) if manuscript else text)])[0]
    return Source(sentence, topics_of(manuscript) if manuscript else {}, senses_of(cited) - senses_of(own))


def _trims(source: Source, limit: int) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for trim in trims_of(source.sentence, limit=limit, worth=source.worth):
        method = "whole" if trim.text == source.sentence.text else "trim"
        found.setdefault(trim.text, Candidate(trim.text, method, trim.risk))
    return list(found.values())


def _within(candidates: Sequence[Candidate], limit: int) -> list[Candidate]:
    return [candidate for candidate in candidates if 0 < length_of(candidate.text) <= limit]


def _needs_rewriter(source: Source, found: Sequence[Survivor], limit: int) -> bool:
    """It takes fifty times as long as the rules, and seldom beats a trim that fills the line."""
    best = best_options(found)[:1]
    filled = any(wording.length >= FULL_SHARE * limit and not wording.warnings for wording in best)
    return limit < length_of(source.sentence.text) <= MAX_REWRITTEN_LENGTH and not filled


def _rewrite(proposal: "Proposal", source: Source) -> Candidate:
    # The rewriter gives even "miR-21" a capital when it comes first.
    first, _, rest = proposal.text.partition(" ")
    lowered = first[:1].lower() + first[1:]
    text = f"{lowered} {rest}" if lowered in (word.text for word in source.sentence.words) else proposal.text
    return Candidate(finished(text), "rewrite", -DOUBT_COST * proposal.log_probability)


def _with_doubt(options: tuple[Wording, ...], doubt: str | None) -> tuple[Wording, ...]:
    return tuple(replace(each, warnings=(*each.warnings, doubt)) for each in options) if doubt else options


def _nearest(sentence: str, source: Source, trims: Sequence[Candidate], limit: int) -> Fit:
    too_long = [each for each in trims if length_of(each.text) > limit]
    found = survivors(source, sorted(too_long, key=lambda each: len(each.text)), limit=limit, enough=1)
    reason = f"No safe wording fits in {limit} characters."
    if found:
        nearest = found[0].wording
        return Fit(sentence, (nearest,), f"{reason} The nearest is {nearest.length - limit} over.")
    if source.cited:
        reason = claims.CITED
    elif has_reference(source.sentence.text):
        reason = "This sentence cannot do without its reference, and a highlight has none."
    return Fit(sentence, (), reason)
