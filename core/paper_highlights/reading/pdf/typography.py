"""How the paper sets its running text, which every other kind of text is told from."""

from collections import Counter
from dataclasses import dataclass

from paper_highlights.reading.headings import Role, role_of
from paper_highlights.reading.pdf.page import Block, Face, Line, is_prose_line, same_size

MIN_FACE_SHARE, MIN_FACE_LINES = 0.12, 10
MIN_COLUMN_SHARE = 0.03
MIN_LINES_BEFORE_REFERENCES = 10


@dataclass(frozen=True, slots=True)
class Typography:
    size: float
    faces: frozenset[Face]
    measure: float  # the width of a column
    lefts: tuple[float, ...]  # where columns start, on any page

    def has_size(self, block: Block) -> bool:
        return same_size(block.size, self.size)

    def sets(self, block: Block) -> bool:
        return self.has_size(block) and block.face in self.faces

    def indent(self, part: Block | Line) -> float:
        """How far it starts from the left of its column, in ems; negative in the left margin."""
        left = max((left for left in self.lefts if left <= part.x0 + 3 * self.size), default=self.lefts[0])
        return (part.x0 - left) / self.size

    def is_centred(self, block: Block) -> bool:
        middle = (block.x0 + block.x1) / 2
        return any(abs(left + self.measure / 2 - middle) < 2 * self.size for left in self.lefts)

    def fills(self, line: Line) -> bool:
        """Whether the line reaches the right of its column, as all but a paragraph's last do."""
        return self.indent(line) * self.size + line.x1 - line.x0 > 0.85 * self.measure


def typography_of(blocks: list[Block]) -> Typography:
    lines = _running_text(blocks)
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    size = max(
        sizes, key=lambda one: (sum(sizes[other] for other in sizes if same_size(one, other)), sizes[one])
    )
    lines = [line for line in lines if same_size(round(line.size, 1), size)]
    widths = sorted(line.x1 - line.x0 for line in lines)
    measure = widths[int(0.6 * len(widths))]
    return Typography(
        size=max(size, 1.0),
        faces=_faces(lines),
        measure=measure,
        lefts=_lefts(lines, size),
    )


def _running_text(blocks: list[Block]) -> list[Line]:
    """Lines of sentences. A reference list can be longer than the paper, so it is not counted."""
    lines: list[Line] = []
    for block in blocks:
        if (
            block.words < 5
            and len(lines) > MIN_LINES_BEFORE_REFERENCES
            and role_of(block.text) is Role.REFERENCES
        ):
            break
        if len(block.lines) > 1:
            lines += filter(is_prose_line, block.lines)
    return lines or [line for block in blocks for line in block.lines]


def _faces(lines: list[Line]) -> frozenset[Face]:
    """A paper that was pasted together has several, and a font may have a new name on every few pages."""
    (usual, _), *others = Counter(line.face for line in lines).most_common()
    common = (face for face, count in others if count >= max(MIN_FACE_SHARE * len(lines), MIN_FACE_LINES))
    return frozenset({usual, *(face for face in common if not face.bold and not face.italic)})


def _lefts(lines: list[Line], size: float) -> tuple[float, ...]:
    lefts: list[float] = []
    for x0, count in Counter(round(line.x0) for line in lines).most_common():
        # What starts a little to the right of a column is its indent.
        if not lefts or (
            count >= MIN_COLUMN_SHARE * len(lines) and all(not 0 <= x0 - left < 4 * size for left in lefts)
        ):
            lefts.append(x0)
    return tuple(sorted(lefts))
