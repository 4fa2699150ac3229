"""Puts a page's blocks in reading order.

Most files hold their text in that order already, and know better than geometry how it runs round a figure.
So the file's order stands unless the page contradicts it.
"""

import heapq
from dataclasses import dataclass

from paper_highlights.reading.pdf.page import Block

MAX_STRANDS = 120  # more are the labels of a figure or the cells of a table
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
        skip = block.top - self.bottom
        shared = min(self.x1, block.x1) - max(self.x0, block.x0)
        narrow, wide = sorted((self.x1 - self.x0, block.width))
        # Where a page goes from one column to two, or back, a strand ends.
        other_measure = narrow < 0.6 * wide and (len(block.lines) > 2 or block.width > narrow)
        return -SLACK < skip < MAX_SKIP * block.size and shared > 0 and not other_measure

    def precedes(self, other: "Strand") -> bool:
        if min(self.x1, other.x1) - max(self.x0, other.x0) > SLACK:
            return self.bottom <= other.top
        return self.x0 < other.x0 and min(self.bottom, other.bottom) > max(self.top, other.top)


def in_reading_order(blocks: list[Block]) -> list[Block]:
    strands = _strands(blocks)
    if len(strands) > MAX_STRANDS:
        return blocks
    later = [
        [at for at, other in enumerate(strands) if other is not one and one.precedes(other)]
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


def _strands(blocks: list[Block]) -> list[Strand]:
    strands: list[Strand] = []
    for block in blocks:
        if strands and (strand := strands[-1]).takes(block):
            strand.blocks.append(block)
            strand.x0, strand.x1 = min(strand.x0, block.x0), max(strand.x1, block.x1)
            strand.bottom = block.bottom
        else:
            strands.append(Strand([block], block.x0, block.x1, block.top, block.bottom))
    return strands
