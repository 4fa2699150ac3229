"""Finds the conditions under which a sentence's claims hold: in mice, only when, except, for some."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.markers import markers_of
from paper_highlights.fitting.faithfulness.quantities import quantities_of
from paper_highlights.fitting.faithfulness.terms import content_in, senses_in
from paper_highlights.fitting.grammar import Clause, Role, Tie
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.words import usual_tag

_DATA = lexicon.read("markers")
PATTERNS = {name: lexicon.pattern(source) for name, source in _DATA["conditions"].items()}
_PLACING, _VERDICTS, _OCCASIONS, _IDIOMS = (
    lexicon.word_set(_DATA[name]) for name in ("placing", "verdicts", "occasions", "idioms")
)
_CIRCUMSTANTIAL = _PLACING - {"of", "from", "using"} | {"above", "below", "beyond", "between"}


@dataclass(frozen=True, slots=True)
class Condition:
    """A wording that takes over the clause of `span` must have one of the `key` words."""

    span: range
    key: tuple[int, ...]
    sure: bool = True
    # An "if" limits even a statement of what was done.
    limits_work: bool = False
    # It limits its own clause, and none of those around it.
    local: bool = False


@lru_cache(maxsize=256)
def conditions_of(parse: Parse) -> tuple[Condition, ...]:
    found = [
        *_settings(parse),
        *_patients(parse),
        *_provisos(parse),
        *_thresholds(parse),
        *_shares(parse),
        *_circumstances(parse),
        *_denied_phrases(parse),
        *_afterthoughts(parse),
        *_universals(parse),
        *_contrasted(parse),
    ]
    return tuple(condition for condition in found if condition.key)


def _settings(parse: Parse) -> Iterator[Condition]:
    """Animals, test tubes, simulations, and groups of people."""
    for name in ("organisms", "settings", "groups"):
        for match in PATTERNS[name].finditer(parse.text):
            span = parse.covering(*match.span())
            start = span.start
            while (
                start
                and parse.word(start) not in _PLACING
                and parse.role(start - 1) not in (Role.FINITE, Role.MARK, Role.JOINER)
            ):
                start -= 1
            placed = parse.word(start) in _PLACING
            if placed or name != "groups":
                # "Simulations show" is how authors open, and leave out, most often.
                yield Condition(
                    range(start, span.stop),
                    tuple(content_in(parse, span)),
                    sure=placed or name == "organisms" or start == 0,
                )


def _patients(parse: Parse) -> Iterator[Condition]:
    for match in PATTERNS["people"].finditer(parse.text):
        start = parse.covering(*match.span()).stop
        end = parse.clause_of(start).end if parse.word(start) == "who" else parse.phrase_end(start + 1)
        yield Condition(range(start - 1, end), tuple(content_in(parse, range(start + 1, end))))


def _provisos(parse: Parse) -> Iterator[Condition]:
    for match in PATTERNS["provisos"].finditer(parse.text):
        cue = parse.covering(*match.span())
        if parse.word(cue.start) == "if" and (
            parse.clause_of(cue.start).tie is Tie.COMPLEMENT or parse.word(cue.stop) == "so"
        ):
            continue
        end = cue.stop + 1
        while (
            end < len(parse)
            and parse.word(end) not in (",", ";", ")", "(")
            and parse.clause_of(end) == parse.clause_of(cue.stop)
        ):
            end += 1
        span = range(cue.start, min(end, len(parse)))
        elsewhere = senses_in(parse, [at for at in range(len(parse)) if at not in span])
        key = [
            at
            for at in content_in(parse, range(cue.stop, span.stop))
            if not senses_in(parse, [at]) & elsewhere
        ]
        yield Condition(span, tuple(key), limits_work=parse.word(cue.start) in ("if", "unless"))
        # Half a condition is a wider one.
        yield Condition(span, tuple(key[-1:]), sure=False)


def _thresholds(parse: Parse) -> Iterator[Condition]:
    """Bounds that pick out cases, as opposed to those that size an effect ("by up to 60%")."""
    for quantity in quantities_of(parse):
        clause = parse.clause_of(quantity.at)
        sizes = (
            quantity.relation in ("by", "to")
            or parse.bracketed[quantity.at]
            or parse.word(quantity.span.start - 1) in ("p", "of")
        )
        before_verb = (
            parse.main_verb is not None and quantity.at < parse.main_verb and clause.tie is not Tie.FRONTED
        )
        picks = (
            before_verb
            or clause.tie in (Tie.RELATIVE, Tie.ADVERBIAL)
            or parse.role(quantity.span.start - 1) is Role.NOUN
            or parse.word(quantity.span.start - 1) in _PLACING
        )
        if quantity.bound in ("above", "below", "ceiling") and picks and not sizes:
            yield Condition(quantity.span, (quantity.at,))
    for clause in parse.clauses:
        for at in range(clause.start + 1, clause.verb or 0):
            if parse.word(at) in ("without", "lacking"):
                span = range(at, parse.phrase_end(at + 1))
                yield Condition(span, tuple(content_in(parse, span)))


def _shares(parse: Parse) -> Iterator[Condition]:
    """ "Some patients", "in half of the trials" and "12% of wells" do not speak of all."""
    for match in PATTERNS["shares"].finditer(parse.text):
        cue = parse.covering(*match.span())
        if parse.role(cue.stop) in (Role.NOUN, Role.PARTICIPLE) or parse.word(cue.stop) in ("of", "the"):
            yield Condition(
                range(cue.start, parse.phrase_end(cue.stop + (parse.word(cue.stop) == "of"))), tuple(cue)
            )
    for quantity in quantities_of(parse):
        of = parse.word(quantity.span.stop + (parse.word(quantity.span.stop) == "out")) == "of"
        if of and quantity.unit in ("%", "") and parse.role(quantity.span.start - 1) is not Role.GERUND:
            yield Condition(
                range(quantity.span.start, parse.phrase_end(quantity.span.stop + 1)), (quantity.at,)
            )


def _circumstances(parse: Parse) -> Iterator[Condition]:
    """ "In sandy soils" narrows a finding, whereas "in the trial" only says where it was made."""
    for at, word in enumerate(parse.lower):
        if word not in _CIRCUMSTANTIAL or parse.bracketed[at] or parse.word(at + 1) in _IDIOMS:
            continue
        span = range(at, parse.phrase_end(at + 1))
        content = content_in(parse, range(at + 1, span.stop))
        narrowing = [
            each
            for each in content[:-1]
            if PATTERNS["narrowing"].fullmatch(re.split("-", parse.word(each))[0])
        ]
        bare = parse.role(at + 1) in (Role.NOUN, Role.ADJECTIVE, Role.PARTICIPLE)
        kind_of = (
            parse.role(at + 1) is not Role.NOUN
            and usual_tag(parse.word(span.stop - 1)) == "NNS"
            and parse.word(at + 1) not in ("various", "different", "several", "many", "multiple")
        )
        if narrowing and word != "with":
            yield Condition(span, tuple(narrowing))
        elif at == 0 and re.fullmatch(r"(?:19|20)\d\d\S*", parse.word(1)):
            yield Condition(span, (1,), sure=False, limits_work=True)  # A count is of its year.
        elif word == "among" and any(usual_tag(each) in ("JJS", "RBS") for each in parse.lower[:at]):
            yield _doubtful(parse, span)
        elif word == "under" or (word in ("in", "during", "among", "amongst") and bare):
            yield Condition(span, tuple(content), sure=bare and (word == "under" or kind_of))
        elif (
            word in ("above", "below", "beyond")
            or ((word == "at" or (word, at) == ("between", 0)) and _is_level(parse, span))
            or (
                at == 0
                and word in ("in", "for", "with")
                and parse.word(1) not in ("the", "this", "our", "these")
                and parse.word(span.stop - 1) not in _OCCASIONS
            )
        ):
            yield Condition(span, tuple(content), sure=False)


def _denied_phrases(parse: Parse) -> Iterator[Condition]:
    """ "It did not help on legal texts" says less than "it did not help": a denial grows as it is cut."""
    denials = [each for each in markers_of(parse) if each.kind == "negation"]
    for at in {
        at for each in denials if parse.word(each.cue.start) not in ("neither", "nor") for at in each.governs
    }:
        clause = parse.clause_of(at)
        if clause.start == at and clause.tie is Tie.RELATIVE:
            yield _doubtful(parse, range(at, clause.end))
        elif parse.roles[at] is Role.PREPOSITION and parse.word(at) != "of" and not parse.bracketed[at]:
            end = parse.phrase_end(at + 1)
            yield _doubtful(parse, range(at, parse.phrase_end(end + 1) if parse.word(end) == "of" else end))


def _doubtful(parse: Parse, span: range) -> Condition:
    return Condition(span, tuple(content_in(parse, span)), sure=False)


def _is_level(parse: Parse, span: range) -> bool:
    """True for "at 300 K" and "at room temperature", and false for "at grain boundaries"."""
    return any(
        parse.roles[at] is Role.NUMBER
        or parse.word(at + 1) == "="
        or PATTERNS["levels"].fullmatch(parse.word(at))
        for at in span
    )


def is_afterthought(parse: Parse, clause: Clause) -> bool:
    """True for the "that" clause of "..., an effect that soon faded"."""
    before = parse.lower[max(0, clause.start - 5) : clause.start]
    return (
        clause.tie in (Tie.RELATIVE, Tie.COMPLEMENT)
        and "," in before
        and before[before.index(",") + 1 :][:1] in (("a",), ("an",))
    )


def _afterthoughts(parse: Parse) -> Iterator[Condition]:
    """A comment on the claim before it may take that claim back, in words that no list holds."""
    for clause in parse.clauses[1:]:
        span = range(clause.start, clause.end)
        denies = any(marker.kind == "negation" and marker.cue.start in span for marker in markers_of(parse))
        if (is_afterthought(parse, clause) and parse.word(clause.start - 1) in _VERDICTS) or (
            clause.tie is Tie.COMMENT and denies
        ):
            yield _doubtful(parse, span)


def _contrasted(parse: Parse) -> Iterator[Condition]:
    """Where a sentence has "older males" and "younger males", neither is "males"."""
    for clause in parse.clauses:
        head = parse.phrase_end(clause.start + (parse.role(clause.start) in (Role.JOINER, Role.MARK))) - 1
        twice = parse.role(head) is Role.NOUN and parse.lower.count(parse.word(head)) > 1
        if twice and parse.role(head - 1) is Role.ADJECTIVE and head < (clause.verb or 0):
            yield Condition(range(head - 1, head + 1), (head - 1,), local=True)


def _universals(parse: Parse) -> Iterator[Condition]:
    """ "Every bridge on the motorway" is not "every bridge"."""
    for at, word in enumerate(parse.lower):
        if (
            word in ("all", "every", "none")
            and at < (parse.main_verb or 0)
            and parse.clause_of(at).tie is not Tie.FRONTED
        ):
            end = parse.phrase_end(at + 1 + (parse.word(at + 1) == "of"))
            if parse.role(end) is Role.PREPOSITION:
                span = range(end, parse.phrase_end(end + 1))
                yield _doubtful(parse, span)
