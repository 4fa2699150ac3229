"""Chooses the bullets as a set: each fits, none repeats another, and they tell both method and finding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from paper_highlights.fitting.base import Fit, Fitter
from paper_highlights.fitting.choosing import repeats
from paper_highlights.fitting.claims import is_finding, not_own_in
from paper_highlights.fitting.faithfulness.terms import senses_of
from paper_highlights.fitting.screening import MAX_LENGTH
from paper_highlights.fitting.syntax import parse
from paper_highlights.manuscript import Manuscript

# How many of the paper's own sentences beyond the top K are tried, and how many at a time.
LOOK_AHEAD = 9
SPARES = 2
# How many sentences are looked at in all, those that are not the paper's own included.
MAX_PLACES = 40
# A wording of less quality serves only where nothing better is in reach.
GOOD_QUALITY = 2.5
MIN_SET_TO_BALANCE = 3


@dataclass(frozen=True, slots=True)
class Entry:
    """`place` is the sentence's place in the order offered, from 0."""

    place: int
    index: int
    fit: Fit
    own: bool = True


def choose_set(
    manuscript: Manuscript, order: Iterator[int], *, fitter: Fitter, limit: int, k: int
) -> tuple[list[Entry], list[Entry]]:
    """K sentences, or all there are, and the higher ones that were passed over for having no wording."""
    entries: list[Entry] = []
    own = _own_sentences(manuscript, islice(order, k + MAX_PLACES), entries)
    chosen: list[Entry] = []
    budget = k + LOOK_AHEAD
    while len(chosen) < k and (batch := list(islice(own, min(budget, k - len(chosen) + SPARES)))):
        budget -= len(batch)
        fits = fitter.fit(
            [manuscript.sentences[index].text for _, index in batch], limit=limit, manuscript=manuscript
        )
        entries += [Entry(place, index, fit) for (place, index), fit in zip(batch, fits, strict=True)]
        chosen = _distinct([entry for entry in entries if _is_good(entry)])
    chosen = _balanced(chosen[:k], chosen[k:])
    rest = _without(entries, chosen)
    chosen = _distinct([*chosen, *(entry for entry in rest if entry.fit.highlight)])[:k]
    # Where the paper has no more that fit, the author gets its long sentences, and then whatever is left.
    rest = sorted(
        _without(entries, chosen), key=lambda entry: (not entry.own, bool(entry.fit.highlight), entry.place)
    )
    chosen += rest[: k - len(chosen)]
    last = max((entry.place for entry in chosen), default=0)
    return chosen, [
        entry
        for entry in _without(entries, chosen)
        if entry.own and not entry.fit.highlight and entry.place < last
    ]


def _own_sentences(
    manuscript: Manuscript, order: Iterator[int], others: list[Entry]
) -> Iterator[tuple[int, int]]:
    """Places and indices. The sentences that it skips are added to `others`, with the reason."""
    for place, index in enumerate(order):
        text = manuscript.sentences[index].text
        if len(text) <= MAX_LENGTH and (reason := not_own_in(manuscript, index)):
            others.append(Entry(place, index, Fit(text, (), reason), own=False))
        else:
            yield place, index


def _is_good(entry: Entry) -> bool:
    return any(
        option.fits and not option.warnings and option.quality >= GOOD_QUALITY
        for option in entry.fit.options[:1]
    )


def _without(entries: Sequence[Entry], chosen: Sequence[Entry]) -> list[Entry]:
    taken = {entry.index for entry in chosen}
    return [entry for entry in entries if entry.index not in taken]


def _distinct(entries: Sequence[Entry]) -> list[Entry]:
    """Where a sentence's best wording repeats an earlier bullet, another of its wordings may lead instead."""
    said: list[frozenset[str]] = []
    kept = []
    for entry in entries:
        options = entry.fit.options
        for option in options:
            senses = senses_of(option.text)
            if option.warnings == options[0].warnings and not any(repeats(senses, other) for other in said):
                said.append(senses)
                reordered = (option, *(other for other in options if other is not option))
                kept.append(replace(entry, fit=replace(entry.fit, options=reordered)))
                break
    return kept


def _balanced(chosen: list[Entry], spares: Sequence[Entry]) -> list[Entry]:
    """A set that is all method, or all findings, gives its last place to one of the other kind."""
    if len(chosen) < MIN_SET_TO_BALANCE:
        return chosen
    findings = [
        is_finding(bullet) for bullet in parse([entry.fit.options[0].text for entry in (*chosen, *spares)])
    ]
    kinds = set(findings[: len(chosen)])
    other = next(
        (spare for spare, kind in zip(spares, findings[len(chosen) :], strict=True) if kind not in kinds),
        None,
    )
    return [*chosen[:-1], other] if other else chosen
