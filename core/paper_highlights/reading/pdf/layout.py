"""From the text that the worker found on the pages to the paper's outline."""

from collections.abc import Iterable
from typing import Any

from paper_highlights.reading.outline import Outline
from paper_highlights.reading.pdf.blocks import blocks_of
from paper_highlights.reading.pdf.floats import floats_among
from paper_highlights.reading.pdf.flow import body_of
from paper_highlights.reading.pdf.front import part_front
from paper_highlights.reading.pdf.furniture import without_furniture
from paper_highlights.reading.pdf.glyphs import fragments_of
from paper_highlights.reading.pdf.joining import Joiner
from paper_highlights.reading.pdf.ligatures import with_ligatures
from paper_highlights.reading.pdf.lines import lines_of
from paper_highlights.reading.pdf.numbering import without_line_numbers
from paper_highlights.reading.pdf.order import in_reading_order
from paper_highlights.reading.pdf.page import Page
from paper_highlights.reading.pdf.typography import typography_of


def pages_of(extracted: Iterable[dict[str, Any]]) -> list[Page]:
    """The pages' lines, without line numbers and furniture."""
    sizes, fragments = [], []
    for page in extracted:
        sizes.append((page["width"], page["height"]))
        fragments.append(fragments_of(page))
    fragments = without_line_numbers(with_ligatures(fragments))
    pages = [
        Page(number, width, height, lines_of(found, page=number))
        for number, ((width, height), found) in enumerate(zip(sizes, fragments, strict=True), start=1)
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
