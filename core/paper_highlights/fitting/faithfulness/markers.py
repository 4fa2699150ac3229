"""Negations, hedges, aims, associations and attributions: each must survive with what it governs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.terms import Comparison, content_in, senses_in, terms_of
from paper_highlights.fitting.syntax import VERBS, Parse, Role, Tie

_DATA = lexicon.read("markers")
_MESSAGES: dict[str, str] = _DATA["messages"]
_MARKERS = [
    (each["kind"], each["reach"], each.get("sure", True), lexicon.pattern(each["cue"], _DATA["parts"]))
    for each in _DATA["marker"]
]
_ALSO: dict[str, re.Pattern[str]] = {
    kind: lexicon.pattern(
        "|".join(each.get("also", "(?!)") for each in _DATA["marker"] if each["kind"] == kind)
    )
    for kind in _MESSAGES
}
_FINDING = lexicon.inflected("find show demonstrate observe confirm reveal conclude prove")


@dataclass(frozen=True, slots=True)
class Marker:
    kind: str
    cue: range
    governs: range
    sure: bool = True


@lru_cache(maxsize=256)
def markers_of(parse: Parse) -> tuple[Marker, ...]:
    found = [
        Marker(kind, cue, _governed(parse, cue, reach, kind), sure)
        for kind, reach, sure, pattern in _MARKERS
        for match in pattern.finditer(parse.text)
        if (cue := parse.covering(*match.span()))
    ]
    for at, word in enumerate(parse.words):
        if any(term.denied for term in terms_of(word.text)):
            found.append(Marker("negation", range(at, at + 1), range(at, at + 1)))
    return tuple(found)


def lost_markers(pair: Comparison) -> Iterator[Fault]:
    for marker in markers_of(pair.source):
        if _is_taken_over(pair, marker) and not _survives(pair, marker):
            cue = pair.source.quote(marker.cue.start, marker.cue.stop)
            sure = marker.sure and _is_plainly_claimed(pair, marker)
            yield Fault(marker.kind, _MESSAGES[marker.kind].format(cue=cue), sure)


def added_negations(pair: Comparison) -> Iterator[Fault]:
    denied = [marker for marker in markers_of(pair.source) if marker.kind == "negation"]
    for marker in markers_of(pair.wording):
        if marker.kind != "negation":
            continue
        origins = [pair.links[at] for at in marker.governs if at in pair.links]
        senses = senses_in(pair.source, origins[:2])
        if origins and not any(senses & senses_in(pair.source, other.governs) for other in denied):
            cue = pair.wording.quote(marker.cue.start, marker.cue.stop)
            sure = bool(denied) or not _ALSO["negation"].search(pair.source.text)
            yield Fault("negation", f"This says “{cue}”, where the paper does not deny it.", sure)


def _is_taken_over(pair: Comparison, marker: Marker) -> bool:
    content = content_in(pair.source, marker.governs)
    if marker.kind == "association":
        sides = any(at < marker.cue.start for at in pair.used) or "between" in pair.source.lower
        return sides and bool(pair.used.intersection(content))
    return bool(pair.used.intersection(content[:1] + _predicates(pair.source, marker))) or pair.takes_over(
        marker.governs
    )


def _predicates(parse: Parse, marker: Marker) -> list[int]:
    verbs = (at for at in content_in(parse, marker.governs) if parse.roles[at] in VERBS[:2])
    return list(verbs)


def _is_plainly_claimed(pair: Comparison, marker: Marker) -> bool:
    """False where the wording only names the same things, as a topic or as what was studied."""
    if pair.wording.main_verb is None or (marker.kind != "negation" and only_reports_work(pair.wording)):
        return False
    if marker.kind != "negation":
        return True
    content = content_in(pair.source, marker.governs)
    return bool(pair.used.intersection(content[:2] + _predicates(pair.source, marker))) or (
        pair.takes_over(marker.governs) and len(content) < 6
    )


def only_reports_work(parse: Parse) -> bool:
    """True for "We test a coating" and "A coating is tested", which claim nothing about coatings."""
    verbs = [at for at in range(len(parse)) if parse.roles[at] is Role.FINITE]
    return bool(verbs) and all(is_work(parse, verb) for verb in verbs)


def is_work(parse: Parse, finite: int) -> bool:
    head = parse.head_verb(finite)
    by_authors = parse.is_passive(head) or lexicon.AUTHORS.intersection(parse.lower[:finite])
    return parse.word(head) in lexicon.WORK - _FINDING and bool(by_authors)


def _survives(pair: Comparison, marker: Marker) -> bool:
    source, wording = pair.source, pair.wording
    taken = [at for at, origin in pair.links.items() if origin in marker.governs]
    own = [other for other in markers_of(wording) if other.kind == marker.kind]
    if marker.kind == "negation":
        if any(at in other.governs for other in own for at in taken[:2]):
            return True
        # "Showed no effect" may become "did not show an effect", and "not different" "similar".
        return any(
            not senses_in(wording, wording.covering(*match.span())) & senses_in(source, range(len(source)))
            for match in _ALSO["negation"].finditer(wording.text)
        )
    if marker.kind == "aim" and only_reports_work(wording):
        return True
    if marker.kind == "degree" and pair.keeps(marker.cue):
        return True
    cues = [other.cue for other in own if marker.kind != "degree" or other.cue.start not in pair.links]
    cues += [wording.covering(*match.span()) for match in _ALSO[marker.kind].finditer(wording.text)]
    if marker.kind == "attribution":
        cues += [
            other.cue
            for other in markers_of(wording)
            if other.kind == "negation" and other.governs.stop > max(taken, default=0)
        ]
    if marker.kind == "association" and any(
        map(is_causal, (wording.word(at) for at in range(len(wording)) if wording.roles[at] is Role.FINITE))
    ):
        cues = [cue for cue in cues if wording.word(cue.start) not in ("with", "had")]
    # A "may" in another clause is no cover.
    return any(
        wording.clause_of(cue.start) == wording.clause_of(at)
        or at in _governed(wording, cue, "statement", marker.kind)
        for cue in cues
        if cue
        for at in taken[-1:] or [cue.start]
    )


def is_causal(word: str) -> bool:
    return word not in lexicon.HELPERS


def _governed(parse: Parse, cue: range, reach: str, kind: str) -> range:
    start = cue.stop
    if parse.bracketed[cue.start]:
        end = next((at for at in range(start, len(parse)) if parse.word(at) in (")", "]")), len(parse))
        # "Higher (though not significantly) scores": an aside speaks of what stands around it.
        return range(
            max(0, parse.lower.index("(") - 1)
            if kind == "negation" and "(" in parse.lower[:start] and parse.word(cue.start) == "not"
            else start,
            end,
        )
    if reach == "phrase":
        end = parse.phrase_end(start + (parse.word(start) == "of"))
        return range(start, min(len(parse), max(end, start + 1)))
    home = parse.clause_of(cue.stop - 1)
    if (
        reach == "statement"
        and start == home.end < len(parse)
        and (parse.word(start) != "," or home.tie is Tie.FRONTED)
    ):
        home = parse.clause_of(start)
    end = home.end
    if (
        reach == "statement"
        and home.tie is Tie.FRONTED
        and kind in ("attribution", "future")
        and parse.word(0) in ("according", "in")
    ):
        end = len(parse)
    for clause in parse.clauses[parse.clauses.index(home) + 1 :]:
        opening = parse.lower[clause.start : clause.start + 3]
        inside = clause.tie in (Tie.RELATIVE, Tie.COMPLEMENT) or (
            clause.tie is Tie.RESUMED and home.tie is not Tie.RELATIVE
        )
        if reach == "statement":
            turns = {"but", "yet", ";", "we", "our"}.intersection(opening) or _FINDING.intersection(
                opening[:2]
            )
            inside = not turns and (clause.tie is not Tie.MAIN)
        if not inside:
            break
        end = max(end, clause.end)
    # "An effect of age was not found": what is denied or doubted came first.
    if (
        len(content_in(parse, range(start, end))) <= 1
        and kind in ("negation", "hedge")
        and home.verb is not None
        and home.verb <= cue.start
    ):
        if parse.is_passive(parse.head_verb(home.verb)) or start == end:
            return range(0 if home.tie is Tie.RESUMED else home.start, end)
    return range(start, end)
