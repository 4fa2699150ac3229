"""Finds the abstract, under its label or by its place and type."""

import re
from dataclasses import dataclass, field

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, is_abstract_part, kind_of, numbering_level
from paper_highlights.reading.parts import MAX_ABSTRACT_WORDS
from paper_highlights.reading.pdf.floats import is_caption, is_detail
from paper_highlights.reading.pdf.headings import as_heading, is_box, is_named
from paper_highlights.reading.pdf.labelled import is_passage, label_of, opens_body
from paper_highlights.reading.pdf.page import Block, Face, Line, ends_sentence, overlap, same_size
from paper_highlights.reading.pdf.typography import Typography

MIN_WORDS = 8
USUAL_WORDS = 120
MAX_STRUCTURED_WORDS = 750
MAX_BLOCKS = 60
MAX_LABEL_WORDS = 6
MAX_SKIP = 2.2  # ems between two paragraphs of an abstract, beyond the distance between its lines
REACH = 5  # blocks to look ahead for the label or heading that closes an abstract

_COPYRIGHT = re.compile(
    r"(?:Crown )?(?:Copyright )?[©Ⓒ] ?(?:\d{4}|The Author)|(?<=\. )(?:Copyright [\d(]|Published by [A-Z])"
)
_OWN_CITATION = re.compile(r"(?<=\. )\([A-Z][\w .]{2,40} (?:19|20)\d\d; ?\d")


@dataclass(frozen=True, slots=True)
class Abstract:
    """`first` is its label, where it has one."""

    paragraphs: list[list[Line]]
    first: Block
    last: Block


def labelled_abstract(blocks: list[Block], typography: Typography) -> Abstract | None:
    words = 0
    for at, block in enumerate(blocks):
        role, rest = label_of(block)
        if role is Role.ABSTRACT or (role is Role.SUMMARY and words < USUAL_WORDS):
            text = [rest, *blocks[at + 1 :]] if rest else blocks[_first_under(blocks, at) :]
            if found := _read(text, typography):
                return Abstract(found.paragraphs, block, block if found.last is rest else found.last)
        elif typography.sets(block) and is_passage(block):
            if at and opens_body(blocks[at - 1]):
                return None
            words += block.words
    return None


def unlabelled_abstract(blocks: list[Block], typography: Typography, *, titled: bool) -> Abstract | None:
    """The first passage after the title, if it is set apart from the body or a heading closes it."""
    announced = False  # by a label above it, as something else
    for at, block in enumerate(blocks):
        structured = _part_label(block) and (
            block.words > MAX_LABEL_WORDS or _has_parts(blocks[at : at + MAX_BLOCKS])
        )
        if not structured and opens_body(block):
            return None
        role, rest = label_of(block)
        passage = block.width > 0.6 * typography.measure and is_passage(block)
        candidate = role is Role.BODY and not announced and (structured or passage)
        if candidate and (found := _read(blocks[at:], typography)):
            following = blocks[blocks.index(found.last) + 1 :]
            closed = any(map(_closes, following[:REACH]))
            return (
                found
                if structured or closed or (titled and _is_set_apart(found, following, typography))
                else None
            )
        announced = (role is not Role.BODY and rest is None) or is_box(block.text)
    return None


def _has_parts(blocks: list[Block]) -> bool:
    """Whether these are the headings of an abstract: a conclusion comes too soon for the paper's own."""
    words = 0
    for block in blocks:
        if label := _part_label(block):
            if kind_of(block.text[:label]) is Kind.CONCLUSION:
                return any(map(opens_body, blocks[blocks.index(block) :]))
        elif (words := words + block.words) > MAX_ABSTRACT_WORDS:
            break
    return False


def _is_set_apart(found: Abstract, following: list[Block], typography: Typography) -> bool:
    if not typography.sets(found.first) or abs(found.first.width - typography.measure) > 2 * typography.size:
        return True
    return len(found.paragraphs) == 1 and bool(following)


def _closes(block: Block) -> bool:
    return opens_body(block) or label_of(block)[0] is Role.KEYWORDS


def _first_under(blocks: list[Block], at: int) -> int:
    """The block under a label, which need not be the next: keywords may stand beside it."""
    label = blocks[at]
    under = [
        (block.top, index)
        for index, block in enumerate(blocks[at + 1 : at + 40], at + 1)
        if block.page == label.page and overlap(block, label) > 0
        if 0 < block.top - label.bottom < 5 * label.size
    ]
    return min(under)[1] if under else at + 1


def _part_label(block: Block) -> int:
    """The length of the structured abstract's label that the block opens with, or is."""
    first = block.lines[0]
    if first.text[0].isupper() and not numbering_level(first.text):
        if is_abstract_part(first.text):
            return len(first.text)
        if first.lead < len(first.text) and is_abstract_part(first.text[: first.lead]):
            return first.rest_start
    label = first.text[: labels.abstract_label_length(first.text)]
    return len(label) if label.rstrip().endswith((":", ".", "—")) else 0


@dataclass(slots=True)
class Reader:
    """Takes block after block for as long as they are the abstract's."""

    typography: Typography
    paragraphs: list[list[Line]] = field(default_factory=list)
    model: Block | None = None  # its first text, whose type the rest must have
    parts: list[Kind] = field(default_factory=list)
    label_face: Face | None = None
    after_label: bool = False
    words: int = 0

    @property
    def is_unfinished(self) -> bool:
        if not self.paragraphs or self.after_label:
            return False
        text = self.paragraphs[-1][-1].text
        return not ends_sentence(text) and not _COPYRIGHT.search(text)

    def without_label(self, block: Block) -> Block | None:
        """What the block says after the label of a part, taking note of that part."""
        length = self._label_length(block)
        if not length:
            return block
        self.parts.append(kind_of(block.text[:length]))
        self.label_face, self.after_label = block.lines[0].first_face, True
        return block.after(length)

    def _label_length(self, block: Block) -> int:
        first, length = block.lines[0], _part_label(block)
        if self.is_unfinished and first.first_face == self.paragraphs[-1][-1].last_face and not length:
            return 0
        concluded = Kind.CONCLUSION in self.parts
        # Journals coin their own labels, such as "Data sources", but set them like the others.
        coined = first.first_face == self.label_face and self.model and self.label_face != self.model.face
        if not length and coined and not concluded and first.text[: first.lead].count(" ") < MAX_LABEL_WORDS:
            length = first.rest_start * (label_of(block)[0] is Role.BODY and not numbering_level(first.text))
        if not length or not self.words:
            return length
        kind = kind_of(block.text[:length])
        if kind in (Kind.INTRODUCTION, Kind.BACKGROUND):
            return 0
        is_heading = length >= len(block.text)
        return length * (not is_heading or (bool(self.parts) and (not concluded or kind is Kind.OTHER)))

    def runs_past(self, block: Block) -> bool:
        """Whether the block is a note in the margin or at the foot of the page."""
        if not self.model or (same_size(block.size, self.model.size) and not is_detail(block)):
            return False
        last = self.paragraphs[-1][-1]
        beside = block.page == last.page and overlap(block, self.model) < 0 and block.top < last.baseline
        at_foot = self.is_unfinished and block.size < self.model.size and not block.text[0].islower()
        return (beside or at_foot) and not _closes(block)

    def takes(self, block: Block, following: list[Block]) -> bool:
        if self.words and self.words + block.words > (
            MAX_STRUCTURED_WORDS if self.parts else MAX_ABSTRACT_WORDS
        ):
            return False
        if self.is_unfinished and block.text[0].islower():
            return True
        if label_of(block)[0] not in (Role.BODY, Role.SUMMARY) or is_detail(block) or is_caption(block):
            return False
        if self.after_label and not is_named(block.text):
            return True
        if is_box(block.text) or (not block.is_finished and as_heading(block, block.text, self.typography)):
            return False
        if not self.model:
            return True
        if not same_size(block.size, self.model.size):
            return False
        return self.is_unfinished or self._goes_on(self.model, block, following)

    def _goes_on(self, model: Block, block: Block, following: list[Block]) -> bool:
        """Whether a new paragraph is still the abstract's."""
        last, lines = self.paragraphs[-1][-1], model.lines
        if block.face != model.face or not block.is_wordy:
            return False
        if block.page != last.page or block.top < last.baseline:
            full = last.x1 - last.x0 > model.width - 2 * last.size
            return self.words < USUAL_WORDS or full or any(map(_closes, following))
        pitch = lines[-1].baseline - lines[-2].baseline if len(lines) > 1 else 2 * last.size
        near = block.lines[0].baseline - last.baseline < pitch + MAX_SKIP * last.size
        as_wide = min(len(lines), len(block.lines)) < 3 or abs(block.width - model.width) < 3 * last.size
        return near and (as_wide or any(map(_closes, following[:2])))

    def add(self, block: Block) -> None:
        if self.is_unfinished and not labels.BULLET.match(block.text):
            self.paragraphs[-1] += block.lines
        else:
            self.paragraphs.append(list(block.lines))
        self.model, self.words, self.after_label = self.model or block, self.words + block.words, False


def _read(blocks: list[Block], typography: Typography) -> Abstract | None:
    reader = Reader(typography)
    last = None
    for at, block in enumerate(blocks[:MAX_BLOCKS]):
        text = reader.without_label(block)
        if text is None or (text is block and reader.runs_past(block)):
            continue
        if not reader.takes(text, blocks[at + 1 : at + 1 + REACH]):
            break
        reader.add(text)
        last = block
    paragraphs = _before_notice(reader.paragraphs)
    return (
        Abstract(paragraphs, blocks[0], last) if last and paragraphs and reader.words >= MIN_WORDS else None
    )


def _before_notice(paragraphs: list[list[Line]]) -> list[list[Line]]:
    """Publishers close an abstract with a copyright line, or with the article's own citation."""
    for number, lines in enumerate(paragraphs):
        for at, line in enumerate(lines):
            if notice := _COPYRIGHT.search(line.text) or _OWN_CITATION.search(line.text):
                kept = [*lines[:at], *([line.part(0, notice.start())] if notice.start() else [])]
                return [*paragraphs[:number], *([kept] if kept else [])]
    return paragraphs
