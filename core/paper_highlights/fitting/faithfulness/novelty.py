"""What a wording has and its source does not: a new entity, number, direction or boast."""

from collections.abc import Container, Iterator

from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.markers import markers_of
from paper_highlights.fitting.faithfulness.quantities import quantities_of
from paper_highlights.fitting.faithfulness.relations import CAUSES, DIRECTIONS, OPPOSITES
from paper_highlights.fitting.faithfulness.terms import (
    MEANINGS,
    NUMERAL,
    Comparison,
    sense,
    senses,
    senses_in,
)
from paper_highlights.fitting.grammar import VERBS, Role
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.words import is_english, stem

_FREE = senses(MEANINGS["free"])
_GENERAL = senses(MEANINGS["general"])
_BOASTS = senses(MEANINGS["boasts"])
_EVERY = {"all", "every", "any", "each", "both"}


def new_words(pair: Comparison, known: Container[str]) -> Iterator[Fault]:
    """`known` holds senses that the paper has elsewhere, and that a person may bring in."""
    wording = pair.wording
    # These are judged by what they do, in the other checks.
    judged = {at for marker in markers_of(wording) for at in marker.cue if at not in marker.governs}
    judged |= {at for quantity in quantities_of(wording) for at in quantity.span if at != quantity.at}
    for at, term in pair.added:
        text, role = wording.words[at].text, wording.roles[at]
        if term.sense in _FREE or (term.sense == sense("outperform") and "better than" in pair.source.text):
            continue
        if at in judged:
            yield Fault("new", f"The paper's sentence does not say “{text}”.", sure=False)
        elif NUMERAL.fullmatch(term.sense):
            units = {each.unit for each in quantities_of(wording) if each.at == at and each.unit}
            replaces = any(
                each.unit in units and each.at not in pair.used for each in quantities_of(pair.source)
            )
            yield Fault(
                "number", f"The paper's sentence does not have “{text}”.", replaces or term.sense not in known
            )
        elif opposite := _opposite(pair, term.sense):
            yield Fault("direction", f"The paper says “{opposite}”; this says “{text}”.")
        elif term.sense in DIRECTIONS or (term.sense in CAUSES and role in VERBS):
            yield Fault("direction", f"The paper's sentence does not say “{text}”.", term.sense not in known)
        else:
            named = (
                role is Role.NOUN
                and term.sense not in _GENERAL
                and (_is_name(wording, at) or _replaces_noun(pair, at))
            )
            sure = (named or term.sense in _BOASTS) and term.sense not in known
            yield Fault("new", f"The paper's sentence does not say “{text}”.", sure)
    if {"all", "every"}.intersection(wording.lower) and not _EVERY.intersection(pair.source.lower):
        yield Fault("new", "This speaks of all cases, and the paper's sentence does not.")


def _opposite(pair: Comparison, direction: str) -> str | None:
    """A word of the source that the wording left out, and that means the reverse."""
    unused = (at for at in range(len(pair.source)) if at not in pair.used)
    found = (
        at for at in unused if any({direction, other} in OPPOSITES for other in senses_in(pair.source, [at]))
    )
    return next((pair.source.word(at) for at in found if {at - 1, at + 1, at + 2} & pair.used), None)


def _is_name(wording: Parse, at: int) -> bool:
    text = wording.words[at].text
    return not all(map(is_english, text.split("-"))) or (at > 0 and not text.islower())


def _replaces_noun(pair: Comparison, at: int) -> bool:
    """Whether it stands where the source has another noun, as "iron" does for "zinc"."""
    source, wording = pair.source, pair.wording
    return any(
        source.roles[other] is Role.NOUN
        and other not in pair.used
        and any(
            stem(source.word(other + side)) == stem(wording.word(at + side)) != ""
            for side in (-1, 1)
            if wording.role(at + side) is not Role.DETERMINER
        )
        for other in range(len(source))
    )
