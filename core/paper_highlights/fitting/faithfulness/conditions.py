"""A finding keeps the conditions under which it holds: in mice, only when, except, for some."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.markers import is_work, markers_of, only_reports_work
from paper_highlights.fitting.faithfulness.quantities import quantities_of
from paper_highlights.fitting.faithfulness.terms import Comparison, content_in, senses_in
from paper_highlights.fitting.syntax import Clause, Parse, Role, Tie
from paper_highlights.fitting.words import usual_tag

_PATTERNS = {name: lexicon.pattern(source) for name, source in lexicon.read("markers")["conditions"].items()}
_PLACING = {
    "in",
    "among",
    "amongst",
    "under",
    "at",
    "for",
    "on",
    "during",
    "with",
    "within",
    "across",
    "of",
    "from",
    "using",
}
_CIRCUMSTANTIAL = _PLACING - {"of", "from", "using"} | {"above", "below", "beyond", "between"}
_CONDITIONAL = lexicon.pattern(
    r"only(?<!not_only)|solely|exclusively|unless|provided(?=_that|_the)|as_long_as|on_condition|if|when(?:ever)?(?!_compar)|until|once"
    r"|except(?:ing)?|excluding|(?:apart|aside)_from|other_than|exception_of|but_not|(?:al)?though_not|albeit|barring|save_for"
)
_SHARE = lexicon.pattern(
    r"some|most(?<!the_most)(?<!at_most)|half|minority|majority|(?:a|one|two)[-\ ](?:third|quarter|fifth)s?|fraction|handful|certain"
)
_IDIOMS = lexicon.word_set(lexicon.read("markers")["idioms"])


@dataclass(frozen=True, slots=True)
class Condition:
    """A wording that takes over the clause of `span` must have one of the `key` words."""

    span: range
    key: tuple[int, ...]
    sure: bool = True
    # An "if" limits even a statement of what was done.
    limits_work: bool = False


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
    ]
    return tuple(condition for condition in found if condition.key)


def lost_conditions(pair: Comparison) -> Iterator[Fault]:
    source, wording = pair.source, pair.wording
    asks = any(marker.kind in ("aim", "future") for marker in markers_of(wording))
    for condition in conditions_of(source):
        if pair.keeps(list(condition.key)) or (only_reports_work(wording) and not condition.limits_work):
            continue
        if claimed := [clause for clause in _limited(source, condition) if _claims(pair, clause, condition)]:
            if asks and not condition.sure:
                continue  # A question about fewer things is still one that was asked.
            said = source.quote(condition.span.start, condition.span.stop)
            # "In vitro" does for "in culture".
            restated = _PATTERNS["settings"].search(said) and _PATTERNS["settings"].search(wording.text)
            plain = pair.is_statement and any(_keeps_verb(pair, clause) for clause in claimed)
            yield Fault(
                "scope",
                f"The paper says “{said}”; this drops that limit.",
                condition.sure and plain and not (asks or restated),
            )


def _keeps_verb(pair: Comparison, clause: Clause) -> bool:
    head = pair.source.head_verb(clause.verb or 0)
    return head in pair.used or pair.source.word(head) in lexicon.HELPERS or head + 1 in pair.used


def _claims(pair: Comparison, clause: Clause, condition: Condition) -> bool:
    source = pair.source
    if clause.verb is None or (is_work(source, clause.verb) and not condition.limits_work):
        return False
    rest = [at for at in content_in(source, range(clause.verb, clause.end)) if at not in condition.span]
    return source.head_verb(clause.verb) in pair.used or len(pair.used.intersection(rest)) >= max(
        1, min(2, len(rest))
    )


def _limited(parse: Parse, condition: Condition) -> Sequence[Clause]:
    """The clause that holds a condition, and the others that share it."""
    clauses, start = parse.clauses, condition.span.start
    home = parse.clause_of(start)
    first = last = clauses.index(home)
    if home.tie is Tie.FRONTED or (first == 0 and home.tie is Tie.ADVERBIAL):
        return clauses[1:]
    # In the subject, or in the "experiments in mice show" before a statement.
    if (first == 0) if home.verb is None else (start < home.verb and home.tie is not Tie.ADVERBIAL):
        return clauses[first:]
    while first and (
        _leans_back(parse, clauses[first]) or (parse.bracketed[start] and clauses[first].tie is Tie.RELATIVE)
    ):
        first -= 1
    following = clauses[last + 1] if last + 1 < len(clauses) else None
    leads_on = following and following.tie in (Tie.RESUMED, Tie.MAIN) and parse.word(following.start) != ";"
    if leads_on or (home.verb is not None and is_work(parse, home.verb)):
        last = len(clauses)
    return clauses[first : last + 1]


def _leans_back(parse: Parse, clause: Clause) -> bool:
    shares_subject = (
        clause.tie is Tie.COORDINATE
        and not parse.has_subject(clause)
        and parse.lower[clause.start : clause.start + 2] != (",", "and")
    )
    return shares_subject or clause.tie is Tie.ADVERBIAL or clause.verb is None


def _settings(parse: Parse) -> Iterator[Condition]:
    """Animals, test tubes, simulations, and groups of people."""
    for name in ("organisms", "settings", "groups"):
        for match in _PATTERNS[name].finditer(parse.text):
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
    for match in _PATTERNS["people"].finditer(parse.text):
        start = parse.covering(*match.span()).stop
        end = parse.clause_of(start).end if parse.word(start) == "who" else parse.phrase_end(start + 1)
        yield Condition(range(start - 1, end), tuple(content_in(parse, range(start + 1, end))))


def _provisos(parse: Parse) -> Iterator[Condition]:
    for match in _CONDITIONAL.finditer(parse.text):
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
    for match in _SHARE.finditer(parse.text):
        cue = parse.covering(*match.span())
        if parse.role(cue.stop) in (Role.NOUN, Role.PARTICIPLE) or parse.word(cue.stop) in ("of", "the"):
            yield Condition(
                range(cue.start, parse.phrase_end(cue.stop + (parse.word(cue.stop) == "of"))), tuple(cue)
            )
    for quantity in quantities_of(parse):
        of = (
            "of"
            in parse.lower[
                quantity.span.stop : quantity.span.stop + 1 + (parse.word(quantity.span.stop) == "out")
            ]
        )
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
            if _PATTERNS["narrowing"].fullmatch(re.split("-", parse.word(each))[0])
        ]
        bare = parse.role(at + 1) in (Role.NOUN, Role.ADJECTIVE, Role.PARTICIPLE)
        kind_of = (
            parse.role(at + 1) is not Role.NOUN
            and usual_tag(parse.word(span.stop - 1)) == "NNS"
            and parse.word(at + 1) not in ("various", "different", "several", "many", "multiple")
        )
        if narrowing and word != "with":
            yield Condition(span, tuple(narrowing))
        elif word in ("under", "among", "amongst") or (word in ("in", "during") and bare):
            yield Condition(span, tuple(content), sure=bare and (word == "under" or kind_of))
        elif (
            word in ("above", "below", "beyond")
            or ((word == "at" or (word, at) == ("between", 0)) and _is_level(parse, span))
            or (
                at == 0
                and word in ("in", "for", "with")
                and parse.word(1) not in ("the", "this", "our", "these")
            )
        ):
            yield Condition(span, tuple(content), sure=False)


def _denied_phrases(parse: Parse) -> Iterator[Condition]:
    """ "It did not help on legal texts" says less than "it did not help": a denial grows as it is cut."""
    for marker in markers_of(parse):
        for at in (
            marker.governs
            if marker.kind == "negation" and parse.word(marker.cue.start) not in ("neither", "nor")
            else ()
        ):
            if parse.clause_of(at).start == at and parse.clause_of(at).tie is Tie.RELATIVE:
                span = range(at, parse.clause_of(at).end)
                yield Condition(span, tuple(content_in(parse, span)), sure=False)
            elif parse.roles[at] is Role.PREPOSITION and parse.word(at) != "of" and not parse.bracketed[at]:
                end = parse.phrase_end(at + 1)
                span = range(at, parse.phrase_end(end + 1) if parse.word(end) == "of" else end)
                yield Condition(span, tuple(content_in(parse, span)), sure=False)


def _is_level(parse: Parse, span: range) -> bool:
    """True for "at 300 K" and "at room temperature", and false for "at grain boundaries"."""
    return any(
        parse.roles[at] is Role.NUMBER
        or parse.word(at + 1) == "="
        or _PATTERNS["levels"].fullmatch(parse.word(at))
        for at in span
    )
