"""Puts a page's blocks in reading order.

Most files hold their text in that order already, and know better than geometry how it runs round a figure.
So the file's order stands unless the page contradicts it.
"""

import heapq
from dataclasses import dataclass

from paper_highlights.reading.pdf.page import Block

MAX_STRANDS = 80  # more are the labels of a figure or the cells of a table
MAX_SKIP = 5.0  # ems between two blocks of a strand
SLACK = 3.0


@dataclass(slots=True)
class Strand:
    """Blocks that follow one another down one column."""

    blocks: list[Block]
    x0: float
    x1: float
    top: float
    bottom: float

    def takes(self, block: Block) -> bool:
        last, skip = self.blocks[-1], block.top - self.bottom
        if not -SLACK < skip < MAX_SKIP * block.size or min(self.x1, block.x1) <= max(self.x0, block.x0):
            return False
        if block.size > 1.15 * last.size and skip > 2 * block.size:
            return False  # a heading under the small print of a margin
        # Where a page goes from one column to two, or back, a strand ends.
        if block.width > self.width:
            return self.width > 0.6 * block.width or len(self.blocks) == len(last.lines) == 1
        return block.width > 0.6 * self.width or len(block.lines) < 3

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    def is_beside(self, other: "Strand") -> bool:
        return self.bottom > other.top and other.bottom > self.top

    def is_twin(self, other: "Strand") -> bool:
        """Whether the two are as wide as columns of one page are, and stand in different ones."""
        apart = self.x1 < other.x0 or other.x1 < self.x0
        return apart and abs(self.width - other.width) < 0.15 * self.width


def in_reading_order(blocks: list[Block]) -> list[Block]:
    strands = _strands(blocks)
    if len(strands) > MAX_STRANDS:
        return blocks
    columns = [strand for strand in strands if len(strand.blocks[0].lines) > 1]
    lone = [
        len(one.blocks[0].lines) > 1
        and not any(one.is_beside(other) and one.is_twin(other) for other in columns)
        for one in strands
    ]
    later = [
        [at for at, other in enumerate(strands) if _precedes(one, other, strands, lone=lone[at])]
        for one in strands
    ]
    waiting = [0] * len(strands)
    for followers in later:
        for at in followers:
            waiting[at] += 1
    ready = [at for at, count in enumerate(waiting) if not count]
    ordered: list[Block] = []
    while ready:
        at = heapq.heappop(ready)
        ordered += strands[at].blocks
        for follower in later[at]:
            waiting[follower] -= 1
            if not waiting[follower]:
                heapq.heappush(ready, follower)
    return ordered if len(ordered) == len(blocks) else blocks


def _precedes(one: Strand, other: Strand, strands: list[Strand], *, lone: bool) -> bool:
    """`lone` says that `other` is a column with none beside it."""
    if one.x1 - SLACK > other.x0 and other.x1 - SLACK > one.x0:
        return one.bottom <= other.top
    if one.x0 >= other.x0:
        return False
    if one.is_beside(other):
        return True
    # Figures may leave the left column only its foot and the right one only its head.
    if not lone or not one.is_twin(other):
        return False
    between = (strand for strand in strands if other.bottom < strand.top < one.top)
    return not any(strand.x0 < one.x1 and strand.x1 > other.x0 for strand in between)


def _strands(blocks: list[Block]) -> list[Strand]:
    strands: list[Strand] = []
    for block in blocks:
        lone = (strand for strand in strands[-3:-1] if len(strand.blocks) == len(strand.blocks[0].lines) == 1)
        # A heading may be printed with other text between it and its paragraph.
        if strand := next((strand for strand in (*strands[-1:], *lone) if strand.takes(block)), None):
            strand.blocks.append(block)
            strand.x0, strand.x1 = min(strand.x0, block.x0), max(strand.x1, block.x1)
            strand.bottom = block.bottom
        else:
            strands.append(Strand([block], block.x0, block.x1, block.top, block.bottom))
    return strands
