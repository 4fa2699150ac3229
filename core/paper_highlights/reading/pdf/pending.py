"""Holds what looks like a heading until the text that follows bears it out.

The title of an axis and the name of a table's row are bold and short too. What they lack is a paragraph
under them.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

from paper_highlights.reading.headings import numbering_level
from paper_highlights.reading.pdf.floats import is_caption
from paper_highlights.reading.pdf.headings import (
    MAX_LINES,
    Found,
    as_bare_heading,
    as_heading,
    is_box,
    is_main_name,
    is_named,
)
from paper_highlights.reading.pdf.joining import Joiner
from paper_highlights.reading.pdf.page import Block, same_size
from paper_highlights.reading.pdf.typography import Typography

MAX_SKIP = 6.0  # ems between a heading and its text
MAX_PENDING = 8


@dataclass(frozen=True, slots=True)
class Candidate:
    block: Block
    found: Found
    is_sure: bool  # a heading even with a figure or the end of the page between it and its text


class PendingHeadings:
    def __init__(
        self, blocks: list[Block], *, floats: set[Block], typography: Typography, joiner: Joiner
    ) -> None:
        self.typography = typography
        self.candidates: list[Candidate] = []
        short = [block for block in blocks if len(block.lines) <= MAX_LINES and block not in floats]
        self.found = {block: as_heading(block, joiner.text(block.lines), typography) for block in short}
        plain = [block for block in short if typography.sets(block) and not block.text.isupper()]
        if sum(block.text[0].isalpha() and is_main_name(block.text) for block in plain) > 1:
            self.found |= {block: self.found[block] or as_bare_heading(block, typography) for block in plain}
        # The faces and sizes of the headings that have running text right under them.
        self.types = {
            (above.face, above.size)
            for above, block in pairwise(blocks)
            if self.found.get(above) and not typography.sets(above) and self._is_near(above, block)
            if len(block.lines) > 1 and typography.sets(block) and block not in floats
        }

    def heading_of(self, block: Block) -> Found | None:
        return self.found.get(block)

    def add(self, block: Block, found: Found) -> None:
        self.candidates = [*self.above(block), Candidate(block, found, self._is_sure(block, found))]

    def above(self, block: Block) -> list[Candidate]:
        """The candidates that lead to this block."""
        chain: list[Candidate] = []
        for candidate in reversed(self.candidates[-MAX_PENDING:]):
            if self._is_near(candidate.block, block) or (
                candidate.is_sure and not is_box(candidate.found.text)
            ):
                chain.insert(0, candidate)
                block = candidate.block
        return chain

    def keep_above(self, block: Block, *, mid_sentence: bool) -> None:
        """No section opens in mid-sentence: what stands there is in a figure that the sentence runs round."""
        self.candidates = [one for one in self.above(block) if not mid_sentence or is_named(one.found.text)]

    def pass_over(self, block: Block) -> None:
        """Take note of a float. Bold lines above its caption or its cells label its axes or rows."""
        if not self.candidates:
            return
        last = self.candidates[-1]
        if is_caption(block):
            self.candidates = [candidate for candidate in self.candidates if candidate.is_sure]
        elif last.block.page == block.page and abs(block.top - last.block.bottom) < block.size:
            known = is_named(last.found.text) or numbering_level(last.found.text)
            self.candidates = self.candidates if known else self.candidates[:-1]

    def release(self) -> list[Found]:
        headings, self.candidates = [candidate.found for candidate in self.candidates], []
        return [*(replace(heading, has_text=False) for heading in headings[:-1]), *headings[-1:]]

    def _is_near(self, above: Block, block: Block) -> bool:
        under = above.page == block.page and block.top > above.top
        return under and block.top - above.bottom < MAX_SKIP * self.typography.size

    def _is_sure(self, block: Block, found: Found) -> bool:
        size = block.size / self.typography.size
        if size < 0.93 and not block.face.bold and not found.text.isupper():
            return False
        if is_named(found.text) or (numbering_level(found.text) and not self.typography.sets(block)):
            return size > 0.85
        return any(face == block.face and same_size(other, block.size) for face, other in self.types)
