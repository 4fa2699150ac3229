"""Reads PDF files by their layout, and draws their pages. `layout` shows the steps in order."""

import marshal
from collections.abc import Sequence
from contextlib import closing

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Box
from paper_highlights.reading import limits
from paper_highlights.reading.outline import Outline
from paper_highlights.reading.pdf.isolation import POOL, JobFailed
from paper_highlights.reading.pdf.layout import outline_of, pages_of
from paper_highlights.reading.pdf.legibility import check_legible

__all__ = ["read_pdf", "render_page"]

# Each label of a map or cell of a table is a line, and costs memory however short it is.
MAX_LINES = 300_000

_OTHER_FILE = "Export it to PDF again, or upload the Word or LaTeX file instead."
_FAILURES = {
    "locked": "is protected by a password. Save a copy without one, and upload that.",
    "damaged": f"is damaged and cannot be opened as a PDF. {_OTHER_FILE}",
    "slow": f"takes too long to read, so it is damaged or holds very heavy figures. {_OTHER_FILE}",
    "crashed": f"is damaged, or needs more memory than a PDF may take. {_OTHER_FILE}",
    "no page": "has no such page. Upload the manuscript again.",
    "no worker": "cannot be read, because the PDF reader does not start. Reinstall pymupdf and try again.",
}


def read_pdf(data: bytes, *, name: str) -> Outline:
    """The outline of a PDF, with the boxes of its lines. Any thread may call it."""
    if not data:
        raise UnreadableManuscript(f"{name} is empty. {_OTHER_FILE}")
    limits.check_bytes(len(data), name=name)
    bounds = {"max_pages": limits.MAX_PAGES, "max_lines": MAX_LINES, "max_characters": limits.MAX_CHARACTERS}
    try:
        with closing(POOL.stream("extract", data, **bounds)) as messages:
            properties, _ = next(messages)
            pages = pages_of(marshal.loads(page) for _, page in messages)
    except JobFailed as failure:
        raise _refusal(failure.cause, name) from None
    warnings = check_legible(pages, name=name, repaired=properties["repaired"])
    outline = outline_of(pages, stated_title=properties["title"])
    outline.warnings += warnings
    return outline


def render_page(data: bytes, *, page: int, boxes: Sequence[Box]) -> bytes:
    """A PNG image of one page, counted from 1, with those of the boxes marked that lie on it."""
    corners = [[box.x0, box.y0, box.x1, box.y1] for box in boxes if box.page == page]
    try:
        [(_, image)] = POOL.run("render", data, number=page, boxes=corners)
    except JobFailed as failure:
        raise _refusal(failure.cause, "The PDF") from None
    return image


def _refusal(cause: str, name: str) -> UnreadableManuscript:
    if cause == "pages":
        return limits.too_large(name, f"{limits.MAX_PAGES:,} pages")
    if cause == "lines":
        return limits.too_large(name, f"{MAX_LINES:,} lines of text")
    if cause == "characters":
        return limits.too_large(name, f"{limits.MAX_CHARACTERS // 1_000_000} million characters")
    return UnreadableManuscript(f"{name} {_FAILURES[cause]}")
