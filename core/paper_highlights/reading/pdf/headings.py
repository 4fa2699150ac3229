"""Finds headings by their type, numbering and place."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from paper_highlights.reading import labels
from paper_highlights.reading.headings import (
    Role,
    is_standard,
    numbering_level,
    role_of,
    strip_numbering,
)
from paper_highlights.reading.pdf.page import Block, Face, letters
from paper_highlights.reading.pdf.typography import Typography
from paper_highlights.reading.words import alternatives

MAX_LINES, MAX_WORDS = 4, 28
MAX_PLAIN_WORDS = 12
MAX_RUN_IN_WORDS = 18
MAX_INDENT = 6.0  # ems

_THEOREM = re.compile(r"(?:Theorem|Lemma|Proposition|Corollary|Definition|Remark|Proof|Example|Assumption)\b")
_MAIN_NAME = re.compile(
    r"introduction|(?:materials? (?:and|&) )?methods?|results?(?: and discussions?)?|discussion|conclusions?",
    re.IGNORECASE,
)
_BOX = re.compile(alternatives("pdf", "boxes") + ":?", re.IGNORECASE)
_FORMULA = re.compile(r"[=→←≤≥∑∫]|\S \+ \S.*[()]")
_REAL_WORD = re.compile(r"(?<![^\s(“/-])[^\W\d_]{3}")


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
    has_text: bool = True  # False where the next heading follows at once


def as_heading(block: Block, text: str, typography: Typography) -> Found | None:
    """The block as a heading, if it looks like one. Whether text follows it is for the caller to see."""
    name = strip_numbering(text)
    if len(block.lines) > MAX_LINES or name.count(" ") >= MAX_WORDS or not _REAL_WORD.search(name):
        return None
    indent = typography.indent(block)
    centred = typography.is_centred(block) and indent > 1
    if (
        block.size < 0.78 * typography.size
        or block.lines[0].marked
        or not (centred or abs(indent) < MAX_INDENT)
    ):
        return None
    style = Style(block.size, block.face, capitals=name.isupper() and len(letters(name)) > 3, centred=centred)
    stands_out = block.size > 1.06 * typography.size or _is_set_off(block, typography)
    if is_named(text) and not name[0].islower() and (stands_out or not block.is_finished):
        return Found(text, style)
    numbered = numbering_level(text) is not None
    if not _reads_as_heading(text, name, numbered=numbered):
        return None
    if block.size < 0.93 * typography.size and not (
        style.capitals or block.face.bold or (numbered and stands_out)
    ):
        return None
    if stands_out:
        fits = not text.endswith(".") or (len(block.lines) == 1 and (numbered or block.face.bold))
    else:
        fits = _is_plain_heading(block, name, style, numbered=numbered)
    return Found(text, style) if fits else None


def _is_set_off(block: Block, typography: Typography) -> bool:
    """Whether it is in another face than the text from end to end, a symbol or a species name aside."""
    faces = typography.faces
    ends = all(line.first_face not in faces and line.last_face not in faces for line in block.lines)
    return ends or all(line.uniform and line.face not in faces for line in block.lines)


def _reads_as_heading(text: str, name: str, *, numbered: bool) -> bool:
    if text.endswith((",", ";", ").")) or _THEOREM.match(name) or _FORMULA.search(name):
        return False
    if name.count("(") != name.count(")") or (name.startswith("(") and name.endswith(")")):
        return False
    # Some journals put a square before each heading in capitals.
    return numbered or name.isupper() or not (labels.BULLET.match(text) or name.split()[0].islower())


def _is_plain_heading(block: Block, name: str, style: Style, *, numbered: bool) -> bool:
    """In the type of the text, only a number or capitals make a heading. "1)" opens an item of a list."""
    brief = len(block.lines) == 1 and block.words <= MAX_PLAIN_WORDS and not block.text.endswith((".", ":"))
    if style.capitals:
        return brief or numbered
    return brief and numbered and name[0].isupper() and not block.text.split()[0].endswith(")")


def as_bare_heading(block: Block, typography: Typography) -> Found | None:
    """A short line that nothing sets off, for papers whose "Introduction" has no type of its own either."""
    text = block.text
    brief = len(block.lines) == 1 and block.words <= MAX_PLAIN_WORDS and not typography.fills(block.lines[0])
    if not (brief and typography.sets(block) and text[0].isupper() and text[-1].isalpha()):
        return None
    centred = typography.is_centred(block) and typography.indent(block) > 1
    style = Style(block.size, block.face, capitals=False, centred=centred)
    return Found(text, style) if _reads_as_heading(text, text, numbered=False) else None


def is_box(text: str) -> bool:
    """Whether it heads a box beside the text, such as "Significance"."""
    return bool(_BOX.fullmatch(text))


def is_main_name(text: str) -> bool:
    """Whether it names one of the sections that nearly every paper has."""
    return bool(_MAIN_NAME.fullmatch(strip_numbering(text)))


def is_named(text: str) -> bool:
    """Whether the words alone show it to be a heading: "Methods", "References"."""
    return is_main_name(text) or is_standard(text) or role_of(text) is not Role.BODY


def run_in_heading(block: Block) -> tuple[str, Block] | None:
    """The heading that opens a paragraph in another face, and the paragraph without it."""
    face = block.lines[0].first_face
    changes = (at for at, line in enumerate(block.lines[:3]) if line.lead < len(line.text))
    at = next(changes, None)
    if at is None or (line := block.lines[at]).first_face != face or face == block.lines[-1].last_face:
        return None
    cut = line.rest_start
    rest = line.text[cut:]
    text = " ".join([*(above.text for above in block.lines[:at]), line.text[:cut]]).strip()
    name = strip_numbering(text)
    if not rest[:1].isalnum() or len(text.split()) > MAX_RUN_IN_WORDS or len(letters(name)) < 4:
        return None
    if (
        name.split()[0].islower()
        or _THEOREM.match(name)
        or (labels.BULLET.match(text) and not text[0].isdigit())
    ):
        return None
    stopped = text.endswith((".", "—")) and not rest[0].islower()
    bare = face.bold and rest[0].isupper() and not text.endswith(":")
    if stopped or bare or (is_named(text) and not rest[0].islower()):
        return text, Block((line.part(cut), *block.lines[at + 1 :]))
    return None
