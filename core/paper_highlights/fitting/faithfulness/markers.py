"""Negations, hedges, aims, associations and attributions: each must survive with what it governs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.reach import governed
from paper_highlights.fitting.faithfulness.terms import Comparison, content_in, senses_in, terms_of
from paper_highlights.fitting.grammar import VERBS, Role, Tie
from paper_highlights.fitting.syntax import Parse

_DATA = lexicon.read("markers")
_MESSAGES: dict[str, str] = _DATA["messages"]
_MARKERS = [
    (each["kind"], each["reach"], each.get("sure", True), lexicon.pattern(each["cue"], _DATA["parts"]))
    for each in _DATA["marker"]
]
_ALSO: dict[str, re.Pattern[str]] = {
    kind: lexicon.pattern(
        "|".join(each.get("also", "(?!)") for each in _DATA["marker"] if each["kind"] == kind) or "(?!)"
    )
    for kind in _MESSAGES
}


@dataclass(frozen=True, slots=True)
class Marker:
    kind: str
    cue: range
    governs: range
    sure: bool = True


@lru_cache(maxsize=256)
def markers_of(parse: Parse) -> tuple[Marker, ...]:
    found = [
        Marker(kind, cue, governed(parse, cue, reach, kind), sure)
        for kind, reach, sure, pattern in _MARKERS
        for match in pattern.finditer(parse.text)
        if (cue := parse.covering(*match.span()))
    ]
    found += list(_unvouched(parse, found))
    for at, word in enumerate(parse.words):
        if any(term.denied for term in terms_of(word.text)):
            found.append(Marker("negation", range(at, at + 1), range(at, at + 1)))
    return tuple(found)


def _unvouched(parse: Parse, known: Sequence[Marker]) -> Iterator[Marker]:
    """After "textbooks teach that", or any verb that does not vouch for it, a statement is only reported."""
    for clause in parse.clauses:
        verb = clause.start - 1
        if (
            clause.tie is not Tie.COMPLEMENT
            or parse.word(clause.start) != "that"
            or parse.role(verb) not in VERBS
        ):
            continue
        if parse.word(verb) not in lexicon.VOUCHING and not any(
            clause.start + 1 in each.governs for each in known
        ):
            cue = range(verb, clause.start)
            yield Marker("report", cue, governed(parse, cue, "statement", "report"))


def attributes(text: str) -> bool:
    """Whether a text passes on what others say."""
    return any(pattern.search(text) for kind, _, _, pattern in _MARKERS if kind == "attribution")


def lost_markers(pair: Comparison) -> Iterator[Fault]:
    for marker in markers_of(pair.source):
        if _is_taken_over(pair, marker) and not _survives(pair, marker):
            cue = pair.source.quote(marker.cue.start, marker.cue.stop)
            sure = marker.sure and _is_plainly_claimed(pair, marker)
            yield Fault(marker.kind, _MESSAGES[marker.kind].format(cue=cue), sure)


def added_negations(pair: Comparison) -> Iterator[Fault]:
    source = pair.source
    denied = [marker for marker in markers_of(source) if marker.kind == "negation"]
    for marker in markers_of(pair.wording):
        origins = [pair.links[at] for at in marker.governs if at in pair.links]
        if marker.kind != "negation" or not origins:
            continue
        if not any(senses_in(source, origins[:2]) & senses_in(source, other.governs) for other in denied):
            cue = pair.wording.quote(marker.cue.start, marker.cue.stop)
            # A source that denies something, in whatever words, may have been restated.
            restated = (denied or _ALSO["negation"].search(source.text)) and source.roles[
                origins[0]
            ] is not Role.FINITE
            yield Fault(
                "negation",
                f"This says “{cue}”, where the paper does not deny it.",
                not restated and cue != "without" and not cue.lower().startswith("non"),
            )


def only_reports_work(parse: Parse) -> bool:
    """True for "We test a coating" and "A coating is tested", which claim nothing about coatings."""
    verbs = [at for at in range(len(parse)) if parse.roles[at] is Role.FINITE]
    return bool(verbs) and all(is_work(parse, verb) for verb in verbs)


def is_work(parse: Parse, finite: int) -> bool:
    head = parse.head_verb(finite)
    if parse.word(head) in lexicon.FINDING:
        return False
    return parse.word(head) in lexicon.WORK and (
        parse.is_passive(head) or not lexicon.AUTHORS.isdisjoint(parse.lower[:finite])
    )


def _predicates(parse: Parse, marker: Marker) -> list[int]:
    return [at for at in content_in(parse, marker.governs) if parse.roles[at] in VERBS[:2]]


def _is_taken_over(pair: Comparison, marker: Marker) -> bool:
    content = content_in(pair.source, marker.governs)
    if marker.kind == "association":
        other_side = any(at < marker.cue.start for at in pair.used) or "between" in pair.source.lower
        return other_side and not pair.used.isdisjoint(content)
    return not pair.used.isdisjoint(content[:1] + _predicates(pair.source, marker)) or pair.takes_over(
        marker.governs
    )


def _is_plainly_claimed(pair: Comparison, marker: Marker) -> bool:
    """False where the wording only names the same things: as a topic, as work done, or in another claim."""
    source, wording = pair.source, pair.wording
    asks = (
        wording.main_verb is not None
        and wording.word(wording.main_verb) in lexicon.INQUIRY
        and wording.word(0) == "we"
    )
    if not pair.is_statement or only_reports_work(wording) or asks:
        return False
    if marker.kind == "association":
        return True
    predicates, content = _predicates(source, marker), content_in(source, marker.governs)
    if marker.kind == "aim":
        predicates = [at for at in predicates if source.word(at) not in lexicon.WORK]
        claims = source.word(marker.cue.stop - 1) != "to" or "that" in source.lower[marker.cue.stop :]
        return not pair.used.isdisjoint(predicates) or (not predicates and claims)
    if not pair.used.isdisjoint(predicates) or marker.kind == "negation":
        return not pair.used.isdisjoint(content[:2] + predicates)
    verbs = [
        pair.links.get(wording.head_verb(each.verb)) for each in wording.clauses if each.verb is not None
    ]
    elsewhere = verbs and all(verb is not None and verb >= marker.governs.stop for verb in verbs)
    return not elsewhere and 2 * len(pair.used.intersection(content)) >= min(len(content), 6)


def _survives(pair: Comparison, marker: Marker) -> bool:
    wording = pair.wording
    taken = [at for at, origin in pair.links.items() if origin in marker.governs]
    if marker.kind == "negation":
        return _is_still_denied(pair, taken)
    if marker.kind == "degree" and pair.keeps(marker.cue):
        return True
    # "The aim was to test X" may become "we test X", and "whether X works" "we study X".
    verb = wording.main_verb
    asks = (
        verb is not None
        and is_work(wording, verb)
        and wording.word(wording.head_verb(verb)) not in lexicon.ACHIEVING
    )
    if (
        marker.kind == "aim"
        and asks
        and (only_reports_work(wording) or any(other.kind == "aim" for other in markers_of(wording)))
    ):
        return True
    # To deny someone's claim is not to make it, and one word of degree does not stand for another.
    kinds = {"attribution": ("attribution", "negation", "aim"), "future": ("future", "aim")}.get(
        marker.kind, (marker.kind,)
    )
    if marker.kind == "report" and pair.keeps(marker.cue):
        return True
    cues = [
        other.cue
        for other in markers_of(wording)
        if other.kind in kinds and (marker.kind != "degree" or other.cue.start not in pair.links)
    ]
    cues += [wording.covering(*match.span()) for match in _ALSO[marker.kind].finditer(wording.text)]
    if (
        marker.kind == "association"
        and wording.main_verb is not None
        and wording.word(wording.main_verb) in ("had", "have", "has", "showed")
    ):
        return True
    # A "may" in another clause is no cover.
    claim = next((at for at in taken if wording.roles[at] in VERBS[:2]), taken[-1] if taken else None)
    return any(
        claim is None
        or wording.clause_of(cue.start) == wording.clause_of(claim)
        or claim in governed(wording, cue, "statement", marker.kind)
        for cue in cues
        if cue
    )


def _is_still_denied(pair: Comparison, taken: list[int]) -> bool:
    wording = pair.wording
    for denial in markers_of(wording):
        # What was the object of "rules out" may now be the subject of "is not".
        before = [at for at in taken if at < denial.cue.start and wording.roles[at] is not Role.FINITE]
        rest = [at for at in taken if at not in before]
        if denial.kind == "negation" and any(at in denial.governs for at in taken[:2] + rest[:1]):
            return True
    # "Did not differ" may become "was similar".
    new = {at for at, _ in pair.added}
    return any(
        wording.covering(*match.span()).start in new for match in _ALSO["negation"].finditer(wording.text)
    )
