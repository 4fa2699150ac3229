"""From the text that the worker found on the pages to the paper's outline."""

from typing import Any

from paper_highlights.reading.outline import Outline
from paper_highlights.reading.pdf.blocks import blocks_of
from paper_highlights.reading.pdf.floats import floats_among
from paper_highlights.reading.pdf.flow import body_of
from paper_highlights.reading.pdf.front import part_front
from paper_highlights.reading.pdf.furniture import without_furniture
from paper_highlights.reading.pdf.glyphs import fragments_of
from paper_highlights.reading.pdf.hyphens import Joiner
from paper_highlights.reading.pdf.ligatures import with_ligatures
from paper_highlights.reading.pdf.lines import lines_of
from paper_highlights.reading.pdf.numbering import without_line_numbers
from paper_highlights.reading.pdf.order import in_reading_order
from paper_highlights.reading.pdf.page import Page
from paper_highlights.reading.pdf.typography import typography_of


def pages_of(extracted: list[dict[str, Any]]) -> list[Page]:
    """The pages' lines, without line numbers and furniture."""
    fragments = without_line_numbers(with_ligatures([fragments_of(page) for page in extracted]))
    pages = [
        Page(number, page["width"], page["height"], lines_of(found, page=number))
        for number, (page, found) in enumerate(zip(extracted, fragments, strict=True), start=1)
    ]
    return without_furniture(pages)


def outline_of(pages: list[Page], *, stated_title: str) -> Outline:
    """At least one of the pages has a line on it."""
    by_page = [in_reading_order(blocks) for blocks in blocks_of(pages)]
    blocks = [block for page in by_page for block in page]
    typography = typography_of(blocks)
    joiner = Joiner([line for block in blocks for line in block.lines])
    front = part_front(blocks, typography, joiner, stated_title=stated_title)
    floats = {block for page in by_page for block in floats_among(page, typography)}
    front.outline.blocks = body_of(front.body, floats=floats, typography=typography, joiner=joiner)
    return front.outline
