"""Removes the line numbers of review copies and proofs, which would otherwise land mid-sentence."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paper_highlights.reading.pdf.page import Fragment

MIN_NUMBERS = 3
MIN_JOINED_NUMBERS = 5
STEPS = (1, 2, 5, 10)

_NUMBER = re.compile(r"(\d{1,5})(?:\s+|$)", re.ASCII)
_DIGIT_EMS = 0.5
_LONG_LINE = 30


@dataclass(frozen=True, slots=True)
class Number:
    """A number that is a fragment by itself, or is joined to the start of one."""

    fragment: int
    value: int
    x0: float
    x1: float
    baseline: float
    joined: bool


def without_line_numbers(pages: list[list[Fragment]]) -> list[list[Fragment]]:
    numbers = [list(_numbers(fragments)) for fragments in pages]
    rulers = [
        [column for column in _columns(found) if _is_ruler(column, fragments)]
        for found, fragments in zip(numbers, pages, strict=True)
    ]
    # A page with a figure on it may have too few numbers to tell by; the other pages say where they are.
    places = Counter((round(column[-1].x1), column[-1].joined) for columns in rulers for column in columns)
    usual = [place for place, count in places.most_common(6) if count > 1]
    cleaned = []
    for fragments, found, columns in zip(pages, numbers, rulers, strict=True):
        doomed = {number.fragment for column in columns for number in column}
        doomed |= {
            number.fragment
            for number in found
            if any(abs(number.x1 - x1) < 2 and joined >= number.joined for x1, joined in usual)
        }
        rests = (_after_number(runs) if at in doomed else runs for at, runs in enumerate(fragments))
        cleaned.append([runs for runs in rests if runs])
    return cleaned


def _numbers(fragments: list[Fragment]) -> Iterator[Number]:
    for at, runs in enumerate(fragments):
        first = runs[0]
        if number := _NUMBER.match(first.text):
            joined = len(runs) > 1 or number.end() < len(first.text)
            x1 = first.x0 + len(number[1]) * _DIGIT_EMS * first.size
            yield Number(at, int(number[1]), first.x0, x1, first.baseline, joined)


def _columns(numbers: list[Number]) -> list[list[Number]]:
    """The numbers that stand under one another, from the top down."""
    columns: list[list[Number]] = []
    for number in sorted(numbers, key=lambda number: number.x0):
        if columns and number.x0 < columns[-1][0].x1:
            columns[-1].append(number)
        else:
            columns.append([number])
    return [sorted(column, key=lambda number: number.baseline) for column in columns]


def _is_ruler(column: list[Number], fragments: list[Fragment]) -> bool:
    """Whether the numbers count up evenly, in a margin. Section numbers count up too, but within the text."""
    joined = sum(number.joined for number in column)
    if len(column) < (MIN_JOINED_NUMBERS if joined else MIN_NUMBERS):
        return False
    step, count = Counter(b.value - a.value for a, b in pairwise(column)).most_common(1)[0]
    if step not in STEPS or 2 * count < len(column) - 1:
        return False
    own = {number.fragment for number in column}
    middle = (column[-1].x0 + column[-1].x1) / 2
    crossing = sum(
        at not in own
        and runs[0].x0 < middle < runs[-1].x1
        and sum(len(run.text) for run in runs) > _LONG_LINE
        for at, runs in enumerate(fragments)
    )
    return 2 * crossing < len(column)


def _after_number(runs: Fragment) -> Fragment:
    first, *rest = runs
    if text := _NUMBER.sub("", first.text, count=1):
        digits = len(first.text.split()[0])
        spaces = len(first.text) - len(text) - digits
        rest.insert(
            0, first._replace(text=text, x0=first.x0 + (digits + spaces / 2) * _DIGIT_EMS * first.size)
        )
    while rest and not rest[0].text.strip():
        rest.pop(0)
    return rest
