"""Finds headings by their type, numbering and place, and gives each its level."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import (
    LEFT_OUT,
    Role,
    is_abstract_part,
    kind_of,
    numbering_level,
    role_of,
    strip_numbering,
)
from paper_highlights.reading.pdf.page import Block, Face, letters
from paper_highlights.reading.pdf.typography import Typography

MAX_LINES, MAX_WORDS = 4, 28
MAX_PLAIN_WORDS = 12
MAX_NAME_WORDS = 4
MAX_RUN_IN_WORDS = 18
MAX_INDENT = 6.0  # ems
RUN_IN_LEVEL = 4

_THEOREM = re.compile(r"(?:Theorem|Lemma|Proposition|Corollary|Definition|Remark|Proof|Example|Assumption)\b")
_MAIN_NAME = re.compile(
    r"(?i)introduction|(?:materials? (?:and|&) )?methods?|results?(?: and discussions?)?|discussion|conclusions?"
)


class Style(NamedTuple):
    size: float
    face: Face
    capitals: bool
    centred: bool


@dataclass(frozen=True, slots=True)
class Found:
    """A heading whose level is still to be settled. A run-in heading has no style."""

    text: str
    style: Style | None


def as_heading(block: Block, text: str, typography: Typography) -> Found | None:
    """The block as a heading, if it looks like one. Whether text follows it is for the caller to see."""
    name = strip_numbering(text)
    if (
        len(block.lines) > MAX_LINES
        or block.words > MAX_WORDS + 12 * (name.count(" ") == 0)
        or not letters(name)
    ):
        return None
    centred = typography.is_centred(block) and typography.indent(block) > 1
    if block.size < 0.78 * typography.size or not (centred or abs(typography.indent(block)) < MAX_INDENT):
        return None
    capitals = name.isupper() and len(letters(name)) > 3
    found = Found(text, Style(round(block.size * 2) / 2, block.face, capitals, centred))
    numbered = numbering_level(text) is not None
    larger = block.size > 1.06 * typography.size
    set_off = all(
        line.first_face not in typography.faces and line.last_face not in typography.faces
        for line in block.lines
    ) or all(line.uniform and line.face not in typography.faces for line in block.lines)
    if is_named(text) and not name[0].islower() and (set_off or larger or not block.is_finished):
        return found
    if text.endswith((",", ";")) or _THEOREM.match(name) or "=" in name or len(letters(name)) < 3:
        return None
    if not numbered and (labels.BULLET.match(text) or name.split()[0].islower()):
        return None
    if block.size < 0.93 * typography.size and not (numbered or capitals or block.face.bold):
        return None
    if set_off or larger:
        return (
            found
            if not text.endswith(".") or (len(block.lines) == 1 and (numbered or block.face.bold))
            else None
        )
    plain = len(block.lines) == 1 and block.words <= MAX_PLAIN_WORDS and not text.endswith((".", ":"))
    counted = (
        numbered and name[0].isupper() and not text.startswith("(") and not text.split()[0].endswith(")")
    )
    return found if (plain and counted) or (capitals and (plain or numbered)) else None


def is_named(text: str) -> bool:
    """Whether the words alone show it to be a heading: "Methods", "References"."""
    name = strip_numbering(text)
    return (
        bool(_MAIN_NAME.fullmatch(name))
        or role_of(text) is not Role.BODY
        or (name.count(" ") < MAX_NAME_WORDS and is_abstract_part(name) and kind_of(name) is not Kind.OTHER)
    )


def run_in_heading(block: Block) -> tuple[str, Block] | None:
    """The heading that opens a paragraph in another face, and the paragraph without it."""
    first = block.lines[0]
    face = first.first_face
    at = next(
        (at for at, line in enumerate(block.lines[:3]) if line.lead < len(line.text) or line.face != face),
        None,
    )
    if at is None or (line := block.lines[at]).first_face != face or face == block.lines[-1].last_face:
        return None
    cut = line.lead + len(line.text[line.lead :]) - len(line.text[line.lead :].lstrip(".:—– "))
    text = " ".join([*(above.text for above in block.lines[:at]), line.text[:cut]]).strip()
    rest = line.text[cut:]
    name = strip_numbering(text)
    if not name[:1].isupper() or len(text.split()) > MAX_RUN_IN_WORDS or not rest[:1].isalnum():
        return None
    if (
        _THEOREM.match(name)
        or (labels.BULLET.match(text) and not text[0].isdigit())
        or len(letters(name)) < 4
    ):
        return None
    stopped = text.rstrip("—– ").endswith(".") or text.endswith("—")
    bare = face.bold and rest[0].isupper() and not text.endswith(":")
    if not (is_named(text) or bare or (stopped and not rest[0].islower())):
        return None
    return text, Block((line.part(cut), *block.lines[at + 1 :]))


def levels_of(headings: list[Found]) -> list[int]:
    """Numbers give the level. Without them, the type of "Introduction" or "Results" marks the top one."""
    top = _top_styles(headings)
    by_style: dict[Style, Counter[int]] = {}
    for heading in headings:
        if heading.style and (level := _numbered_level(heading, top)):
            by_style.setdefault(heading.style, Counter())[level] += 1
    lower = sorted(
        {heading.style for heading in headings if heading.style} - top, key=_prominence, reverse=True
    )
    uses = Counter(heading.style for heading in headings)
    second = next((style for style in lower if uses[style] > 1), None)

    def level_of(heading: Found) -> int:
        style = heading.style
        if role_of(heading.text) in (Role.REFERENCES, Role.APPENDIX) and style:
            return 1
        if style is None:
            alone = not top and is_named(heading.text)
            return numbering_level(heading.text) or (1 if alone else RUN_IN_LEVEL)
        if level := _numbered_level(heading, top):
            return level
        if style in top or (top and all(style.size > other.size for other in top)):
            # Where sections are numbered, the same type without a number heads a part of one, or back matter.
            counted = style in by_style and by_style[style].total() > 2
            return 2 if counted and not is_named(heading.text) and by_style[style][2] else 1
        if style in by_style:
            return by_style[style].most_common(1)[0][0]
        if _MAIN_NAME.fullmatch(strip_numbering(heading.text)) and any(
            style[:2] == other[:2] for other in top
        ):
            return 1
        return 2 if second is None or _prominence(style) >= _prominence(second) else 3

    return [level_of(heading) for heading in headings]


def _numbered_level(heading: Found, top: set[Style]) -> int | None:
    level = numbering_level(heading.text)
    if level == 1 and top and heading.style not in top and kind_of(heading.text) is Kind.OTHER:
        # "1. Sampling" under "Methods" counts within its section. "C." and "V." may be letters or numerals.
        style = heading.style
        return (
            1 if style and any(style.size >= other.size and style.face == other.face for other in top) else 3
        )
    return level


def _top_styles(headings: list[Found]) -> set[Style]:
    styled = [(heading.text, heading.style) for heading in headings if heading.style]
    votes = Counter(style for text, style in styled if _MAIN_NAME.fullmatch(strip_numbering(text)))
    if not votes:
        uses = Counter(style for text, style in styled if role_of(text) not in LEFT_OUT)
        repeated = [style for style, count in uses.items() if count > 1] or list(uses)
        return {max(repeated, key=_prominence)} if repeated else set()
    first = max((style for style in votes if votes[style] >= min(2, max(votes.values()))), key=_prominence)
    # A long centred heading fills its line, and cannot be told from one that starts at the left.
    return {first} | {
        style for text, style in styled if style[:3] == first[:3] and (len(text) > 40 or not first.centred)
    }


def _prominence(style: Style) -> tuple[float, bool, bool, bool, bool]:
    return (
        style.size + 2 * style.capitals,
        style.centred,
        style.face.bold,
        not style.face.italic,
        style.capitals,
    )
