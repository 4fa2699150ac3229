"""Reads PDF files by their layout, and draws their pages."""

from collections.abc import Sequence

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Box
from paper_highlights.reading.outline import Outline, Paragraph
from paper_highlights.reading.pdf.isolation import POOL, JobFailed

__all__ = ["read_pdf", "render_page"]


def read_pdf(data: bytes, *, name: str) -> Outline:
    try:
        pages = POOL.run("extract", data, max_pages=1000, max_characters=5_000_000)
    except JobFailed as failure:
        raise UnreadableManuscript(f"{name} cannot be read: {failure.cause}.") from None
    return Outline(
        blocks=[
            Paragraph(" ".join("".join(run[0] for run in line) for line in page["lines"]), page=number)
            for number, (page, _) in enumerate(pages, 1)
        ]
    )


def render_page(data: bytes, *, page: int, boxes: Sequence[Box]) -> bytes:
    """A PNG image of one page, counted from 1, with those of the boxes marked that lie on it."""
    corners = [[box.x0, box.y0, box.x1, box.y1] for box in boxes if box.page == page]
    try:
        return POOL.run("render", data, number=page, boxes=corners)[0][1]
    except JobFailed:
        raise UnreadableManuscript(f"Page {page} cannot be drawn.") from None
