"""Sentences -> their best faithful wordings, from the rules and, where it can run, the rewriter."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from paper_highlights.errors import HighlightsError, ModelUnavailable
from paper_highlights.fitting import claims
from paper_highlights.fitting.base import Fit, Fitter
from paper_highlights.fitting.choosing import Candidate, Source, Survivor, best_options, survivors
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
RULES_ALONE = "Sentences are shortened by rules alone."


def load_fitter(*, rewriter: Model | None = None, wait: bool = True) -> Fitter:
    """Rules alone without a `rewriter`. Without `wait`, also until its base has been downloaded."""
    return _Fitter(rewriter, wait)


class _Fitter:
    def __init__(self, model: Model | None, wait: bool) -> None:
        self._model, self._wait = model, wait
        self._rewriter: Rewriter | None = None
        self._lock = threading.Lock()
        self.notices: tuple[str, ...] = ()

    def fit(self, sentences: Sequence[str], *, limit: int, manuscript: Manuscript | None = None) -> list[Fit]:
        texts = [normalised(sentence) for sentence in sentences]
        sources = {text: _source(text, manuscript) for text in texts if not refusal(text)}
        trims = {text: _trims(source, limit) for text, source in sources.items()}
        found = {
            text: survivors(source, _within(trims[text], limit), limit=limit)
            for text, source in sources.items()
        }
        # A sentence that fits with nothing lost needs no rewriter.
        long = [text for text, source in sources.items() if length_of(source.sentence.text) > limit]
        for text, proposals in zip(
            long, self._propose([sources[text].sentence.text for text in long], limit), strict=True
        ):
            rewrites = [
                Candidate(finished(each.text), "rewrite", -DOUBT_COST * each.log_probability)
                for each in proposals
            ]
            found[text] += survivors(
                sources[text], _within(rewrites, limit), limit=limit, enough=len(rewrites)
            )
        return [
            _fit(sentence, text, sources[text], found[text], trims[text], limit)
            if text in sources
            else Fit(sentence, (), refusal(text))
            for sentence, text in zip(sentences, texts, strict=True)
        ]

    def _propose(self, sentences: list[str], limit: int) -> "list[list[Proposal]]":
        if self._model is None or not sentences:
            return [[] for _ in sentences]
        try:
            proposals = self._load(self._model).propose(sentences, limit=limit)
        except HighlightsError as error:
            self.notices = (f"{RULES_ALONE} {error}",)
        except Exception as error:  # A damaged file or a full GPU raises whatever its library does.
            cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
            self.notices = (f"{RULES_ALONE} The rewriter {self._model.name} could not run: {cause}",)
        else:
            self.notices = ()
            return proposals
        return [[] for _ in sentences]

    def _load(self, model: Model) -> "Rewriter":
        with self._lock:
            if self._rewriter is None:
                if model.kind != "rewriter" or model.card.base is None:
                    raise ModelUnavailable(f"{model.name} is not a rewriter. See `highlights models list`.")
                base = fetch(model.card.base, wait=self._wait)
                from paper_highlights.fitting.rewriter import Rewriter
                from paper_highlights.models.devices import choose_device

                self._rewriter = Rewriter(base, model.folder, choose_device())
            return self._rewriter


def _source(text: str, manuscript: Manuscript | None) -> Source:
    cited = claims.cited_part(text)
    own = text.replace(cited, " ") if cited else text
    sentence = parse([tidied(named(text, manuscript) if manuscript else text)])[0]
    return Source(
        sentence, senses_of(manuscript.title if manuscript else ""), senses_of(cited) - senses_of(own)
    )


def _trims(source: Source, limit: int) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for trim in trims_of(source.sentence, limit=limit, worth=source.worth):
        method = "whole" if trim.text == source.sentence.text else "trim"
        found.setdefault(trim.text, Candidate(trim.text, method, trim.risk))
    return list(found.values())


def _within(candidates: Sequence[Candidate], limit: int) -> list[Candidate]:
    return [candidate for candidate in candidates if 0 < length_of(candidate.text) <= limit]


def _fit(
    sentence: str, text: str, source: Source, found: list[Survivor], trims: list[Candidate], limit: int
) -> Fit:
    if found:
        options = best_options(found)
        if doubt := claims.not_own(text):
            options = tuple(replace(each, warnings=(*each.warnings, doubt)) for each in options)
        return Fit(sentence, options)
    too_long = sorted(
        (each for each in trims if length_of(each.text) > limit), key=lambda each: len(each.text)
    )
    if nearest := survivors(source, too_long, limit=limit, enough=1):
        over = nearest[0].wording.length - limit
        return Fit(
            sentence,
            (nearest[0].wording,),
            f"No safe wording fits in {limit} characters. The nearest is {over} over.",
        )
    if source.cited:
        return Fit(sentence, (), claims.CITED)
    if has_reference(source.sentence.text):
        return Fit(sentence, (), "This sentence cannot do without its reference, and a highlight has none.")
    return Fit(sentence, (), f"No safe wording fits in {limit} characters.")
