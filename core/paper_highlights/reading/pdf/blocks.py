"""Groups a page's lines into blocks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, numbering_level, role_of
from paper_highlights.reading.pdf.page import (
    Block,
    Line,
    Page,
    ends_sentence,
    is_prose_line,
    overlap,
    same_size,
)

# In ems.
MIN_PITCH, USUAL_PITCH, MAX_PITCH = 0.8, 1.35, 3.2
MIN_INDENT = 0.6
LETTER_WIDTH = 0.55
STRETCH = 1.22  # how much further apart than usual two lines of one paragraph may stand


def blocks_of(pages: list[Page]) -> list[list[Block]]:
    """Each page's blocks, in the order in which the file has them."""
    pitches = _pitches(pages)
    return [[block for stack in _stacks(page, pitches) for block in _split(stack)] for page in pages]


def _pitch(above: Line, line: Line) -> float | None:
    """The distance in ems, where one line could follow the other in a paragraph."""
    pitch = (line.baseline - above.baseline) / max(line.size, 1)
    alike = abs(above.size - line.size) <= 0.07 * line.size
    return (
        pitch if alike and overlap(above, line) > -3 * line.size and MIN_PITCH < pitch < MAX_PITCH else None
    )


def _pitches(pages: list[Page]) -> dict[int, float]:
    """The usual distance between the lines of a paragraph, for each size of type."""
    seen: dict[int, Counter[float]] = defaultdict(Counter)
    for page in pages:
        for above, line in pairwise(page.lines):
            if line.text[0].islower() and (pitch := _pitch(above, line)):
                seen[round(line.size)][round(pitch, 1)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in seen.items()}


def _stacks(page: Page, pitches: dict[int, float]) -> Iterator[list[Line]]:
    """Lines of one size, evenly under one another. A file may print two columns row by row."""
    stacks: list[list[Line]] = []
    for line in page.lines:
        usual = max(pitches.get(round(line.size), 0), 1.1) if round(line.size) in pitches else USUAL_PITCH
        for stack in reversed(stacks[-3:]):
            above = stack[-1]
            pitch = _pitch(above, line)
            if pitch and (pitch <= STRETCH * usual or _runs_on(stack, line, pitch)):
                stack.append(line)
                break
            if overlap(above, line) > 0 and line.baseline > above.baseline:
                stacks.append([line])
                break
        else:
            stacks.append([line])
    yield from stacks


def _runs_on(stack: list[Line], line: Line, pitch: float) -> bool:
    """Whether a paragraph goes on although its lines are further apart than the paper's usual ones."""
    above = stack[-1]
    if len(stack) > 1 and pitch <= 1.05 * (above.baseline - stack[-2].baseline) / line.size:
        return True
    long = (
        is_prose_line(above)
        and above.x1 > line.x1 - 6 * line.size
        and abs(above.x0 - line.x0) < 4 * line.size
    )
    return long and len(stack) == 1 and above.face == line.face and not ends_sentence(above.text)


def _split(stack: list[Line]) -> Iterator[Block]:
    start = 0
    for at in range(1, len(stack)):
        right = max(line.x1 for line in stack[max(at - 4, 0) : at + 3])
        if _opens_block(stack[start:at][-4:], stack[at], right):
            yield Block(tuple(stack[start:at]))
            start = at
    yield Block(tuple(stack[start:]))


def _opens_block(before: list[Line], line: Line, right: float) -> bool:
    above = before[-1]
    finished = ends_sentence(above.text) or above.text.endswith(":")
    if above.text.endswith(("-", "\xad")) and line.text[0].islower():
        return False
    if _is_bullet(line.text) and (finished or _is_bullet(before[0].text) or not line.text[0].isalnum()):
        return True
    centred = abs(above.x0 + above.x1 - line.x0 - line.x1) < line.size < abs(above.x0 - line.x0) * 2
    first_word = (len(line.text.split()[0]) + 1) * LETTER_WIDTH * line.size
    short = above.x1 + first_word + line.size < right and not centred
    new_face = above.last_face != line.first_face
    if finished:
        indented = line.x0 - above.x0 > MIN_INDENT * line.size and not _is_bullet(above.text)
        return short or new_face or indented or _is_labelled(line) or line.marked
    if not same_size(above.size, line.size) and new_face:
        return True
    if line.text[0].islower() and (not short or not new_face):
        return False
    if new_face and (short or (above.uniform and all(other.face == above.face for other in before))):
        return short or above.face != line.face
    # A heading or a title may be broken anywhere, so in them a short line ends nothing.
    display = above.face.bold and line.face.bold and not numbering_level(line.text) and len(before) < 4
    return (
        (short and not display) or _is_label(above.text) or (len(before) == 1 and _is_subheading(above, line))
    )


def _is_bullet(text: str) -> bool:
    return bool(labels.BULLET.match(text)) and text[0] not in "-+–—*"


def _is_labelled(line: Line) -> bool:
    text = line.text
    return bool(
        labels.is_caption(text) or labels.run_in_label(text) or numbering_level(text) or _is_label(text)
    )


def _is_label(text: str) -> bool:
    return len(text) < 40 and text[0].isupper() and role_of(text) is not Role.BODY


def _is_subheading(above: Line, line: Line) -> bool:
    return bool(numbering_level(above.text) and numbering_level(line.text))
