"""Removes running heads, footers, page numbers and stamps."""

import re
from collections import defaultdict
from dataclasses import replace

from paper_highlights.reading.pdf.page import Line, Page, is_prose_line, letters

MARGIN = 0.13  # of the page's height, at the top and at the bottom
DRIFT = 4.0  # how far a running head may move from page to page
MIN_REPEATS = 3
SHORT_PAPER = 4  # pages; it has too few for a head to come three times
MAX_STAMP_WORDS = 6

_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,4}|[ivx]{1,4})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")


def without_furniture(pages: list[Page]) -> list[Page]:
    places: dict[tuple[str, int, int], set[int]] = defaultdict(set)
    for page in pages:
        for line in page.lines:
            text, size, row = _place(line)
            for near in (row - 1, row, row + 1):
                places[text, size, near].add(page.number)
    needed = 2 if len(pages) <= SHORT_PAPER else MIN_REPEATS
    cleaned = []
    for page in pages:
        repeats = [len(places[_place(line)]) for line in page.lines]
        is_copy = 2 * sum(count > 1 for count in repeats) > len(repeats) > 8
        outermost = _outermost(page)
        kept = []
        for line, count in zip(page.lines, repeats, strict=True):
            in_margin = not MARGIN * page.height < line.baseline < (1 - MARGIN) * page.height
            at_edge = any(abs(line.baseline - baseline) < DRIFT for baseline in outermost)
            if at_edge and _PAGE_NUMBER.fullmatch(line.text):
                continue
            # On a page that the file has twice, repetition alone says nothing.
            if (in_margin or at_edge) and count >= needed and not (is_copy and _is_hemmed_in(line, page)):
                continue
            if is_copy or not _is_stamp(line, count, len(pages)):
                kept.append(line)
        cleaned.append(replace(page, lines=tuple(kept)))
    return cleaned


def _place(line: Line) -> tuple[str, int, int]:
    return letters(line.text), round(line.size), round(line.baseline / DRIFT)


def _outermost(page: Page) -> tuple[float, ...]:
    """The first and last baselines. A small type area leaves them far from the paper's edge."""
    baselines = [line.baseline for line in page.lines]
    return (min(baselines), max(baselines)) if baselines else ()


def _is_hemmed_in(line: Line, page: Page) -> bool:
    return any(
        0 < abs(other.baseline - line.baseline) < 2.1 * line.size and is_prose_line(other)
        for other in page.lines
    )


def _is_stamp(line: Line, count: int, pages: int) -> bool:
    """ "Confidential", level across the middle of most pages."""
    return (
        count >= max(MIN_REPEATS, pages / 2)
        and len(line.text.split()) <= MAX_STAMP_WORDS
        and (len(letters(line.text)) > 3)
    )
