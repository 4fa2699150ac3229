"""Removes running heads, footers, page numbers and stamps."""

import re
from collections import Counter
from dataclasses import replace

from paper_highlights.reading.pdf.page import Line, Page, is_prose_line, letters

MARGIN = 0.13  # of the page's height, at the top and at the bottom
DRIFT = 4.0  # how far a running head may move from page to page
MIN_REPEATS = 3
SHORT_PAPER = 4  # pages; it has too few for a head to come three times
MAX_STAMP_WORDS = 6

Place = tuple[str, int, int]

_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page )?(?:\d{1,4}|[ivx]{1,4})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")


def without_furniture(pages: list[Page]) -> list[Page]:
    places = [[_place(line) for line in page.lines] for page in pages]
    counts = Counter(place for on_page in places for place in set(on_page))

    def repeats(text: str, size: int, row: int) -> int:
        return sum(counts.get((text, size, near), 0) for near in (row - 1, row, row + 1))

    return [
        _cleaned(page, [repeats(*place) for place in on_page], len(pages))
        for page, on_page in zip(pages, places, strict=True)
    ]


def _cleaned(page: Page, repeats: list[int], pages: int) -> Page:
    """`repeats` says, for each line, how many pages have it in the same place."""
    needed = 2 if pages <= SHORT_PAPER else MIN_REPEATS
    inner = [count for line, count in zip(page.lines, repeats, strict=True) if not _in_margin(line, page)]
    # On a page that the file has twice, repetition alone says nothing.
    is_copy = 2 * sum(count > 1 for count in inner) > len(inner) > 2
    # A small type area leaves the first and last lines far from the paper's edge.
    baselines = [line.baseline for line in page.lines]
    top, bottom = min(baselines, default=0) + DRIFT, max(baselines, default=0) - DRIFT
    kept = []
    for line, count in zip(page.lines, repeats, strict=True):
        at_edge = not top < line.baseline < bottom
        if at_edge and _PAGE_NUMBER.fullmatch(line.text):
            continue
        running = count >= needed and (at_edge or _in_margin(line, page))
        if running and not (is_copy and _is_hemmed_in(line, page)):
            continue
        if is_copy or not _is_stamp(line, count, pages):
            kept.append(line)
    return replace(page, lines=tuple(kept))


def _in_margin(line: Line, page: Page) -> bool:
    return not MARGIN * page.height < line.baseline < (1 - MARGIN) * page.height


def _place(line: Line) -> Place:
    return letters(line.text), round(line.size), round(line.baseline / DRIFT)


def _is_hemmed_in(line: Line, page: Page) -> bool:
    distances = (abs(other.baseline - line.baseline) for other in page.lines if is_prose_line(other))
    return any(0 < distance < 2.1 * line.size for distance in distances)


def _is_stamp(line: Line, count: int, pages: int) -> bool:
    """A word or two, such as "Confidential", level across the middle of most pages."""
    everywhere = count >= MIN_REPEATS and 2 * count >= pages
    return everywhere and line.text.count(" ") < MAX_STAMP_WORDS and len(letters(line.text)) > 3
