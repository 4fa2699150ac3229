"""Groups a page's lines into blocks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from paper_highlights.reading import labels
from paper_highlights.reading.headings import numbering_level
from paper_highlights.reading.pdf.headings import is_main_name, is_named
from paper_highlights.reading.pdf.page import (
    Block,
    Line,
    Page,
    ends_sentence,
    is_prose_line,
    is_sign,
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
    em = max(line.size, above.size, 1)
    pitch = (line.baseline - above.baseline) / em
    # A line of small capitals may have no large one in it.
    small_capitals = above.face == line.face and above.text.isupper() and line.text.isupper()
    alike = abs(above.size - line.size) <= (0.22 if small_capitals else 0.07) * em
    return pitch if alike and overlap(above, line) > -3 * em and MIN_PITCH < pitch < MAX_PITCH else None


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
            if _is_in_step(stack, line) or (
                pitch and (pitch <= STRETCH * usual or _runs_on(stack, line, pitch))
            ):
                stack.append(line)
                break
            if overlap(above, line) > 0 and line.baseline > above.baseline:
                stacks.append([line])
                break
        else:
            stacks.append([line])
    yield from stacks


def _is_in_step(stack: list[Line], line: Line) -> bool:
    """Whether a line carries on a paragraph in another size, as one full of code or of an address does."""
    if len(stack) < 2 or ends_sentence(stack[-1].text):
        return False
    before, above = stack[-2:]
    even = abs(line.baseline - 2 * above.baseline + before.baseline) < 0.3
    return even and abs(line.x0 - above.x0) < 1 and 0.75 < line.size / above.size < 1.34


def _runs_on(stack: list[Line], line: Line, pitch: float) -> bool:
    """Whether a paragraph goes on although its lines are further apart than the paper's usual ones."""
    above = stack[-1]
    if len(stack) > 1:
        return pitch <= 1.05 * (above.baseline - stack[-2].baseline) / line.size
    flush = above.x1 > line.x1 - 6 * line.size and abs(above.x0 - line.x0) < 4 * line.size
    return flush and is_prose_line(above) and above.face == line.face and not ends_sentence(above.text)


def _split(stack: list[Line]) -> Iterator[Block]:
    start = 0
    for at in range(1, len(stack)):
        right = max(line.x1 for line in stack[max(at - 4, 0) : at + 3])
        if _opens_block(stack[max(start, at - 4) : at], stack[at], right):
            yield Block(tuple(stack[start:at]))
            start = at
    yield Block(tuple(stack[start:]))


def _opens_block(before: list[Line], line: Line, right: float) -> bool:
    """Whether a line starts afresh after the block's last lines. `right` is where full lines end."""
    above = before[-1]
    finished = ends_sentence(above.text) or above.text.endswith(":")
    if above.text.endswith(("-", "\xad")) and line.text[0].islower():
        return False
    if _is_bullet(line.text) and (finished or _is_bullet(before[0].text) or is_sign(line.text[0])):
        return True
    short = _ends_short(above, line, right)
    new_face = above.last_face != line.first_face
    if finished:
        indented = line.x0 - above.x0 > MIN_INDENT * line.size and not _is_bullet(above.text)
        new_face |= line.uniform and line.face != above.face
        return short or new_face or indented or _is_labelled(line.text) or line.marked
    if (line.marked and line.text[0].isupper()) or _is_lone_heading(above, line):
        return True
    if not same_size(above.size, line.size) and new_face and len(before) == 1:
        return True
    if line.text[0].islower() and not (short and new_face):
        return False
    if new_face and (short or (above.uniform and all(other.face == above.face for other in before))):
        return short or above.face != line.face
    if numbering_level(line.text) and (
        (len(before) == 1 and numbering_level(above.text)) or is_named(line.text)
    ):
        return True
    if above.face.bold and line.face.bold and len(before) < 4:
        return _is_next_heading(above, line, short=short)
    return short or _is_name(above.text)


def _ends_short(above: Line, line: Line, right: float) -> bool:
    """Whether the next line's first word would have fitted."""
    centred = abs(above.x0 + above.x1 - line.x0 - line.x1) < line.size < abs(above.x0 - line.x0) * 2
    first_word = (len(line.text.split()[0]) + 1) * LETTER_WIDTH * line.size
    return above.x1 + first_word + line.size < right and not centred


def _is_next_heading(above: Line, line: Line, *, short: bool) -> bool:
    """A heading or a title may be broken anywhere, so in bold type a short line alone ends nothing."""
    if above.text.isupper() and len(above.text) > 6 and not line.text.isupper():
        return True
    if is_main_name(above.text):
        return True
    return short and (_is_name(above.text) or numbering_level(line.text) is not None)


def _is_lone_heading(above: Line, line: Line) -> bool:
    """Whether it is a usual heading on a line of its own, and not the last word of a longer one."""
    return (
        not above.face.bold and line.text[-1].isalpha() and _is_name(line.text) and not above.text.isupper()
    )


def _is_bullet(text: str) -> bool:
    return bool(labels.BULLET.match(text)) and text[0] not in "-+–—*"


def _is_labelled(text: str) -> bool:
    opens = labels.is_caption(text) or labels.run_in_label(text) or numbering_level(text)
    return bool(opens) or _is_name(text)


def _is_name(text: str) -> bool:
    return len(text) < 40 and not text[0].islower() and is_named(text)
