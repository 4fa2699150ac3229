"""The values that the layout rules work on. Lengths are in points, and y grows down the page."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from paper_highlights.manuscript import Box

# Fonts that are stretched to justify a line, or scaled by a proofing system, differ by this much.
SIZE_TOLERANCE = 0.035

_WORD = re.compile(r"(?<!\S)[(“‘\"]?[^\W\dA-Z_]{2,}")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_FINISHED = re.compile(r"[.?!。][\"”’')\]]{0,2}(?: ?\[[\d,;–\- ]+\])?$")


_ABBREVIATED = re.compile(r"\b(?:et al|e\.g|i\.e|cf|vs|Figs?|Eqs?|[Rr]efs?)\.$")


class Face(NamedTuple):
    font: str
    bold: bool
    italic: bool


class Run(NamedTuple):
    """Characters in one face and size."""

    text: str
    face: Face
    size: float
    x0: float
    x1: float
    baseline: float


Fragment = list[Run]  # what MuPDF calls a line: it ends at any wide gap


@dataclass(frozen=True, slots=True)
class Line:
    """`face` is the face of most letters; `text[:lead]` is in `first_face`."""

    text: str
    page: int
    x0: float
    x1: float
    baseline: float
    size: float
    face: Face
    first_face: Face
    last_face: Face
    lead: int
    uniform: bool
    marked: bool  # opens with a raised mark, as footnotes and affiliations do
    widest_gap: float

    @property
    def box(self) -> Box:
        return Box(
            self.page, self.x0, self.baseline - 0.9 * self.size, self.x1, self.baseline + 0.3 * self.size
        )

    @property
    def rest_start(self) -> int:
        """Where the text starts that follows the lead and its punctuation."""
        return len(self.text) - len(self.text[self.lead :].lstrip(" .:|—–"))

    def part(self, start: int, end: int | None = None) -> "Line":
        """`text[start:end]` as a line, with its share of the width."""
        text = self.text[start:end]
        advance = (self.x1 - self.x0) / len(self.text)
        x0, x1 = self.x0 + advance * start, self.x0 + advance * (start + len(text))
        return replace(self, text=text.strip(), x0=x0, x1=x1, first_face=self.last_face, lead=len(text))


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    width: float
    height: float
    lines: tuple[Line, ...]


@dataclass(frozen=True, eq=False)
class Block:
    """Lines that belong together on one page: a paragraph or a part of one, a heading, a caption, a cell."""

    lines: tuple[Line, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @cached_property
    def x0(self) -> float:
        return min(line.x0 for line in self.lines)

    @cached_property
    def x1(self) -> float:
        return max(line.x1 for line in self.lines)

    @cached_property
    def size(self) -> float:
        return sorted(line.size for line in self.lines)[len(self.lines) // 2]

    @cached_property
    def face(self) -> Face:
        faces = [line.face for line in reversed(self.lines)]
        return max(dict.fromkeys(faces), key=faces.count)

    @cached_property
    def is_wordy(self) -> bool:
        return is_wordy(self.text)

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def top(self) -> float:
        return self.lines[0].baseline - 0.7 * self.lines[0].size

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def is_finished(self) -> bool:
        return ends_sentence(self.lines[-1].text)

    def after(self, start: int) -> "Block | None":
        """The block without the first characters of its first line, or None where nothing is left."""
        lines = tuple(line for line in (self.lines[0].part(start), *self.lines[1:]) if line.text)
        return Block(lines) if lines else None


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= SIZE_TOLERANCE * max(one, other)


def overlap(one: Line | Block, other: Line | Block) -> float:
    """How far the two reach over each other, from left to right. Negative where they stand apart."""
    return min(one.x1, other.x1) - max(one.x0, other.x0)


def ends_sentence(text: str) -> bool:
    return bool(_FINISHED.search(text[-40:])) and not _ABBREVIATED.search(text[-8:])


def is_sign(character: str) -> bool:
    """A bullet such as "•" can only open an item. "(2)" may as well stand in a sentence."""
    return not character.isalnum() and character not in "(-+–—*"


def is_wordy(text: str) -> bool:
    """Whether lower-case words make up much of it, as in sentences, and unlike names, formulae or data."""
    return 3 * len(_WORD.findall(text)) > text.count(" ") + 1


def is_prose_line(line: Line) -> bool:
    return line.text.count(" ") >= 4 and is_wordy(line.text)


def letters(text: str) -> str:
    """What is left to compare two texts by, when spacing, punctuation and letter case cannot be trusted."""
    return _NOT_LETTERS.sub("", text.lower())
