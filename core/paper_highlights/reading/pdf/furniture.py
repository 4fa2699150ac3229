"""Removes running heads, footers, page numbers and stamps."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace

from paper_highlights.reading.pdf.page import Line, Page, is_prose_line, letters

MARGIN, EDGE = 0.13, 0.07  # of the page's height, at the top and at the bottom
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

    cleaned = [
        _cleaned(page, [repeats(*place) for place in on_page], len(pages))
        for page, on_page in zip(pages, places, strict=True)
    ]
    # Where every line repeats, only what is at the very edge is furniture, such as the stamp on a scan.
    return cleaned if any(page.lines for page in cleaned) else list(map(_without_edges, pages))


def _without_edges(page: Page) -> Page:
    lines = (line for line in page.lines if EDGE * page.height < line.baseline < (1 - EDGE) * page.height)
    return replace(page, lines=tuple(lines))


def _cleaned(page: Page, repeats: list[int], pages: int) -> Page:
    """`repeats` says, for each line, how many pages have it in the same place."""
    needed = 2 if pages <= SHORT_PAPER else MIN_REPEATS
    inner = [count for line, count in zip(page.lines, repeats, strict=True) if not _in_margin(line, page)]
    # On a page that the file has twice, repetition alone says nothing.
    is_copy = 2 * sum(count > 1 for count in inner) > len(inner) > 2
    # A small type area leaves the first and last lines far from the paper's edge.
    baselines = [line.baseline for line in page.lines]
    top, bottom = min(baselines, default=0) + DRIFT, max(baselines, default=0) - DRIFT
    prose = sorted(line.baseline for line in page.lines if is_prose_line(line)) if is_copy else []
    kept = []
    for line, count in zip(page.lines, repeats, strict=True):
        at_edge = not top < line.baseline < bottom
        if at_edge and _PAGE_NUMBER.fullmatch(line.text):
            continue
        running = count >= needed and (at_edge or _in_margin(line, page))
        if running and not (is_copy and _is_hemmed_in(line, prose)):
            continue
        if is_copy or not _is_stamp(line, count, pages):
            kept.append(line)
    return replace(page, lines=tuple(kept))


def _in_margin(line: Line, page: Page) -> bool:
    return not MARGIN * page.height < line.baseline < (1 - MARGIN) * page.height


def _place(line: Line) -> Place:
    return letters(line.text), round(line.size), round(line.baseline / DRIFT)


def _is_hemmed_in(line: Line, prose: list[float]) -> bool:
    """Whether a line of running text, at one of these baselines, stands right above or below it."""
    above, below = bisect_left(prose, line.baseline), bisect_right(prose, line.baseline)
    neighbours = prose[max(above - 1, 0) : above] + prose[below : below + 1]
    return any(abs(baseline - line.baseline) < 2.1 * line.size for baseline in neighbours)


def _is_stamp(line: Line, count: int, pages: int) -> bool:
    """A word or two, such as "Confidential", level across the middle of most pages."""
    everywhere = count >= MIN_REPEATS and 2 * count >= pages
    return everywhere and line.text.count(" ") < MAX_STAMP_WORDS and len(letters(line.text)) > 3
