"""A number keeps its value, sign, unit and bound, and stays with the thing that it measures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.terms import (
    MEANINGS,
    NUMERAL,
    Comparison,
    content_in,
    is_numeric,
    plain,
    senses_in,
    terms_of,
)
from paper_highlights.fitting.grammar import Role
from paper_highlights.fitting.syntax import Parse

_UNITS = lexicon.word_set(MEANINGS["units"])
_PERIODS = lexicon.word_set(MEANINGS["periods"])
_BOUNDS = {
    name: re.compile(rf"(?<![a-z])(?:{words}) ?[$€£]?$", re.IGNORECASE)
    for name, words in MEANINGS["bounds"].items()
}
_SPELLED_OUT = {
    "percent": "%",
    "second": "s",
    "minute": "min",
    "hour": "h",
    "hr": "h",
    "day": "d",
    "y": "year",
    "yr": "year",
    "wk": "week",
    "times": "×",
    "fold": "×",
    "x": "×",
}
_SEPARATORS = {
    ",",
    ";",
    "and",
    "but",
    "while",
    "whereas",
    "versus",
    "vs",
    "vs.",
    "than",
    "compared",
    "against",
}
# How many words on either side of a number say what it measures.
NEIGHBOURHOOD = 5


@dataclass(frozen=True, slots=True)
class Quantity:
    """`span` takes in the bound and the unit. `relation` is the "from", "to" or "by" before them."""

    at: int
    span: range
    values: tuple[str, ...]
    unit: str
    bound: str | None
    relation: str | None


@lru_cache(maxsize=256)
def quantities_of(parse: Parse) -> tuple[Quantity, ...]:
    found = []
    for at, word in enumerate(parse.words):
        values = tuple(term.sense for term in terms_of(word.text) if NUMERAL.fullmatch(term.sense))
        if not values or not (is_numeric(word.text) or parse.roles[at] is Role.NUMBER):
            continue
        if re.fullmatch(r"\d-?D", word.text):
            continue
        unit, end = _unit(parse, at)
        digit = re.search(r"[-−–]?\w", word.text)
        before = parse.text[: word.start + (digit.start() if digit else 0)]
        bound, start = None, at
        for name, pattern in _BOUNDS.items():
            if (match := pattern.search(before[-30:])) and not (
                match[0] == "over " and parse.word(end - 1) in _PERIODS
            ):
                bound, start = name, parse.covering(len(before) - len(match[0]), word.end).start
                break
        relation = (
            parse.word(start - 1) if parse.word(start - 1) in ("from", "to", "by", "between", "±") else None
        )
        found.append(Quantity(at, range(start, end), values, unit, bound, relation))
    return tuple(found)


def _unit(parse: Parse, at: int) -> tuple[str, int]:
    attached = (
        re.split(r"\d", plain(parse.words[at].text))[-1].lstrip("-") if is_numeric(parse.word(at)) else ""
    )
    if parse.word(at + 1) in ("×", "x") and is_numeric(parse.word(at + 2)):
        return "×" + parse.word(at + 2), at + 3
    if parse.lower[at + 1 : at + 3] == ("percentage", "points") or parse.word(at + 1) == "pp":
        return "pp", at + 2 + (parse.word(at + 1) != "pp")
    end, unit = at + 1, attached
    if not attached and at + 1 < len(parse):
        following = plain(parse.words[at + 1].text)
        if re.split(r"[/·^\d-]", following.lower())[0] in _UNITS or following[0] in "°μ":
            end, unit = at + 2, following
    singular = unit.removesuffix("s") if len(unit) > 3 and unit != "times" else unit
    return _SPELLED_OUT.get(singular.lower() if len(singular) > 3 else singular, singular), end


def changed_quantities(pair: Comparison) -> Iterator[Fault]:
    originals = quantities_of(pair.source)
    kept = []
    for quantity in quantities_of(pair.wording):
        said = pair.wording.quote(quantity.span.start, quantity.span.stop)
        matching = [each for each in originals if set(quantity.values) & set(each.values)]
        if not matching:
            continue  # A new number is reported with the other new words.
        original = min(
            matching, key=lambda each: (each.unit != quantity.unit, each.at != pair.links.get(quantity.at))
        )
        kept += matching if len(quantity.values) > 1 else [original]
        if change := _change(pair, original, quantity):
            start = original.span.start - bool(original.relation)
            yield Fault(
                "number",
                f"The paper says “{pair.source.quote(start, original.span.stop)}”; this {change}.",
                original.bound != "near",
            )
        elif _is_misplaced(pair, original, quantity):
            yield Fault("number", f"In the paper, “{said}” measures something else.")
    for first, second in pairwise(originals):
        joined = pair.source.lower[first.span.stop : second.span.start]
        is_range = (joined == ("and",) and first.relation == "between") or joined == ("to",)
        if is_range and (first in kept) != (second in kept):
            arrives = (
                second in kept
                and first.relation == "from"
                and not re.search(r"rang|var[yi]", pair.source.text)
            )
            if not arrives:
                said = pair.source.quote(first.at, second.span.stop)
                yield Fault("number", f"The paper says “{said}”; this gives one end only.")
    if "respectively" in pair.source.lower and kept and "respectively" not in pair.wording.lower:
        yield Fault(
            "number", "The paper pairs its numbers with “respectively”; check the pairing.", sure=False
        )


def _change(pair: Comparison, original: Quantity, quantity: Quantity) -> str | None:
    whole = {value for each in quantities_of(pair.wording) for value in each.values}
    if not set(original.values) <= whole:
        return "gives a part of it only"
    shares_unit = not quantity.unit and any(
        each.unit == original.unit for each in quantities_of(pair.wording)
    )
    # The first number of "3 to 5%" has its unit from the second.
    after = pair.source.lower[original.span.stop : original.span.stop + 2]
    gains_percent = quantity.unit == "%" and not {"to", "and", "or", ",", "±", "cent"}.intersection(after)
    if original.unit != quantity.unit and (original.unit or gains_percent) and not shares_unit:
        return "changes or drops the unit"
    if original.bound != quantity.bound and (original.bound or quantity.bound not in ("near", None)):
        return "changes or drops the bound"
    relations = {original.relation, quantity.relation}
    if len(relations) == 2 and (
        None not in relations or (original.relation == "from" and len(quantity.values) == 1)
    ):
        return "reads differently"
    return None


def _is_misplaced(pair: Comparison, original: Quantity, quantity: Quantity) -> bool:
    own = _neighbours(pair.source, original)
    here = _neighbours(pair.wording, quantity)
    if "respectively" in pair.source.lower and len(quantities_of(pair.wording)) == 1:
        here = pair.wording_senses
    rivals = [
        _neighbours(pair.source, each)
        for each in quantities_of(pair.source)
        if each != original and each.unit == original.unit
    ]
    return any(here & (rival - own) and own - rival and not here & (own - rival) for rival in rivals)


def _neighbours(parse: Parse, quantity: Quantity) -> set[str]:
    if paired := _respective(parse, quantity):
        return paired
    near = []
    for side in (range(quantity.span.start - 1, -1, -1), range(quantity.span.stop, len(parse))):
        for at in side[:NEIGHBOURHOOD]:
            if parse.word(at) in _SEPARATORS:
                break
            if (
                parse.roles[at] in (Role.NOUN, Role.ADJECTIVE, Role.GERUND, Role.PARTICIPLE)
                and parse.word(at) not in _UNITS
            ):
                near.append(at)
    return senses_in(parse, near)


def _respective(parse: Parse, quantity: Quantity) -> set[str]:
    """Its own one of the two things in "lead and zinc fell by 2% and 4%, respectively"."""
    ands = [at for at, word in enumerate(parse.lower) if word == "and"]
    own = next((at for at in ands if at in (quantity.span.stop, quantity.span.start - 1)), None)
    others = [at for at in ands if at != own]
    if "respectively" not in parse.lower or own is None or not others:
        return set()
    joint = min(others, key=lambda at: abs(at - own))
    beside = range(joint - 1, joint) if quantity.at < own else range(joint + 1, parse.phrase_end(joint + 1))
    return senses_in(parse, content_in(parse, beside)[:1])
