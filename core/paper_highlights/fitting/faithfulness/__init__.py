"""Does a wording say only what its source sentence says?"""

from collections.abc import Container
from dataclasses import replace

from paper_highlights.fitting.faithfulness import contrasts, markers, novelty, quantities, relations, scope
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.terms import Comparison
from paper_highlights.fitting.syntax import Parse

__all__ = ["Fault", "faults_in", "find_faults"]

_CHECKS = (
    markers.lost_markers,
    markers.added_negations,
    scope.lost_conditions,
    quantities.changed_quantities,
    relations.lost_signs,
    relations.reversed_directions,
    relations.swapped_sides,
    relations.changed_verbs,
    contrasts.halved_contrasts,
)


def find_faults(source: Parse, wording: Parse, *, known: Container[str] = ()) -> list[Fault]:
    """`known` holds the senses of words that the wording may have although its source does not."""
    return faults_in(Comparison(source, wording), known=known) if len(source) and len(wording) else []


def faults_in(pair: Comparison, *, known: Container[str] = ()) -> list[Fault]:
    faults = [fault for check in _CHECKS for fault in check(pair)]
    faults += novelty.new_words(pair, known)
    if faults and relations.is_turned_round(pair):
        faults = [
            replace(each, sure=False) if each.kind in ("comparison", "direction") else each for each in faults
        ]
    return list(dict.fromkeys(faults))
