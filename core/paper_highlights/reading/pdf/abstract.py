"""Finds the abstract, under its label or by its place and type."""

import re
from dataclasses import dataclass

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, is_abstract_part, kind_of, numbering_level, role_of
from paper_highlights.reading.parts import MAX_ABSTRACT_WORDS
from paper_highlights.reading.pdf.floats import is_caption, is_detail
from paper_highlights.reading.pdf.headings import as_heading, is_named
from paper_highlights.reading.pdf.page import Block, Line, ends_sentence, overlap, same_size
from paper_highlights.reading.pdf.title import AFFILIATION
from paper_highlights.reading.pdf.typography import Typography

MIN_WORDS = 30
USUAL_WORDS = 120
MAX_STRUCTURED_WORDS = 750
MAX_SKIP = 2.2  # ems between two paragraphs of an abstract, beyond the distance between its lines

_COPYRIGHT = re.compile(
    r"(?:Crown )?(?:Copyright )?[©Ⓒ] ?(?:\d{4}|The Author)|(?<=\. )(?:Copyright |Published by )"
)


@dataclass(frozen=True, slots=True)
class Abstract:
    """It stands in `blocks[start:end]`, label and all."""

    paragraphs: list[list[Line]]
    start: int
    end: int


def label_of(block: Block) -> tuple[Role, Block | None]:
    """What the block's label announces, and what the block says after it."""
    first = block.lines[0]
    if first.text[0].islower() and " " in first.text.replace(" ", "", 1) and first.text[1] != " ":
        return Role.BODY, block
    if (role := role_of(first.text)) is not Role.BODY:
        start = len(first.text)
    elif label := labels.run_in_label(first.text):
        role, start = label
    elif first.lead < len(first.text) and (role := role_of(first.text[: first.lead])) is not Role.BODY:
        start = len(first.text) - len(first.text[first.lead :].lstrip(" .:|—–"))
    else:
        return Role.BODY, block
    lines = block.lines[1:] if start >= len(first.text) else (first.part(start), *block.lines[1:])
    return role, Block(lines) if lines else None


def labelled_abstract(blocks: list[Block], typography: Typography) -> Abstract | None:
    words = 0
    for at, block in enumerate(blocks):
        role, rest = label_of(block)
        if role is Role.ABSTRACT or (role is Role.SUMMARY and words < USUAL_WORDS):
            if rest:
                found = _read_on([*blocks[:at], rest, *blocks[at + 1 :]], at, at, typography)
            else:
                found = _read_on(blocks, at, _first_under(blocks, at), typography)
            if found:
                return found
        elif typography.sets(block) and is_passage(block):
            words += block.words
    return None


def unlabelled_abstract(blocks: list[Block], typography: Typography) -> Abstract | None:
    """The first passage after the title, if it is set apart from the body or the first heading follows it."""
    skip = False
    for at, block in enumerate(blocks):
        opens = _part_label(block) and kind_of(block.text[:12]) is not Kind.INTRODUCTION
        if not opens and _opens_body(block):
            return None
        role, rest = label_of(block)
        wide = block.width > 0.6 * typography.measure
        if role is Role.BODY and not skip and (opens or (wide and is_passage(block))):
            found = _read_on(blocks, at, at, typography)
            if found and (opens or _is_set_apart(blocks, found, typography)):
                return found
            if found:
                return None
        skip = role is not Role.BODY and rest is None
    return None


def _is_set_apart(blocks: list[Block], found: Abstract, typography: Typography) -> bool:
    first = blocks[found.start]
    if not typography.sets(first) or abs(first.width - typography.measure) > 2 * typography.size:
        return True
    following = blocks[found.end : found.end + 12]
    return any(_opens_body(block) or label_of(block)[0] is Role.KEYWORDS for block in following[:4]) or (
        len(found.paragraphs) == 1 and bool(following)
    )


def is_passage(block: Block) -> bool:
    """Sentences, as against an address, a licence or a caption."""
    if block.words < MIN_WORDS / 2 or not block.is_wordy or is_detail(block) or is_caption(block):
        return False
    lower = sum(word.islower() for word in block.text.split())
    return 2 * lower > block.words and 25 * len(AFFILIATION.findall(block.text)) < block.words


def _opens_body(block: Block) -> bool:
    return (
        block.words < 6
        and kind_of(block.text) in (Kind.INTRODUCTION, Kind.BACKGROUND)
        and is_named(block.text)
    )


def _first_under(blocks: list[Block], at: int) -> int:
    """The block under a label, which need not be the next: keywords may stand beside it."""
    label = blocks[at]
    under = [
        (block.top, index)
        for index, block in enumerate(blocks[at + 1 : at + 40], at + 1)
        if block.page == label.page
        and overlap(block, label) > 0
        and 0 < block.top - label.bottom < 5 * label.size
    ]
    return min(under)[1] if under else at + 1


def _part_label(block: Block) -> int:
    """The length of the structured abstract's label that the block opens with, or is."""
    first = block.lines[0]
    if first.text[0].isupper() and not numbering_level(first.text):
        if is_abstract_part(first.text):
            return len(first.text)
        if first.lead < len(first.text) and is_abstract_part(first.text[: first.lead]):
            return len(first.text) - len(first.text[first.lead :].lstrip(" .:—–"))
    label = first.text[: labels.abstract_label_length(first.text)]
    return len(label) if label.rstrip().endswith((":", ".", "—")) else 0


def _read_on(blocks: list[Block], start: int, first: int, typography: Typography) -> Abstract | None:
    paragraphs: list[list[Line]] = []
    model: Block | None = None
    parts: list[Kind] = []
    words, end, after_label = 0, first, False
    for at, block in enumerate(blocks[first:], first):
        last = paragraphs[-1][-1] if paragraphs else None
        unfinished = last is not None and not ends_sentence(last.text) and not _COPYRIGHT.search(last.text)
        label = _part_label(block)
        if label and _is_next_part(block, parts, words):
            parts.append(kind_of(block.text[:label]))
            rest = [line for line in (block.lines[0].part(label), *block.lines[1:]) if line.text]
            after_label = True
            if not rest:
                continue
            block = Block(tuple(rest))
        elif model and last and not after_label and _is_aside(block, model, last, unfinished=unfinished):
            continue
        elif _ends_abstract(block, typography, unfinished=unfinished) or (
            model and last and not after_label and not unfinished and not _goes_on(model, last, block, words)
        ):
            break
        if (
            words + block.words > (MAX_STRUCTURED_WORDS if parts else MAX_ABSTRACT_WORDS)
            and words >= MIN_WORDS
        ):
            break
        if unfinished and not after_label and not labels.BULLET.match(block.text):
            paragraphs[-1] += block.lines
        else:
            paragraphs.append(list(block.lines))
        model, words, end, after_label = model or block, words + block.words, at + 1, False
    paragraphs = _before_copyright(paragraphs)
    return Abstract(paragraphs, start, end) if paragraphs and words >= MIN_WORDS / 4 else None


def _is_next_part(block: Block, parts: list[Kind], words: int) -> bool:
    """A label opens the abstract's next part, unless it is the body's first heading."""
    if not words:
        return True
    if kind_of(block.lines[0].text[:14]) in (Kind.INTRODUCTION, Kind.BACKGROUND):
        return False
    if block.words > 5:
        return True
    return bool(parts) and (Kind.CONCLUSION not in parts or kind_of(block.text) is Kind.OTHER)


def _is_aside(block: Block, model: Block, last: Line, *, unfinished: bool) -> bool:
    """A note in the margin or at the foot of the page, which the abstract runs past."""
    if same_size(block.size, model.size) and not is_detail(block):
        return False
    beside = block.page == last.page and overlap(block, model) < 0 and block.top < last.baseline
    return (beside or (unfinished and block.size < model.size)) and not is_named(block.text)


def _ends_abstract(block: Block, typography: Typography, *, unfinished: bool) -> bool:
    if unfinished and block.text[0].islower():
        return False
    if label_of(block)[0] not in (Role.BODY, Role.SUMMARY) or is_detail(block) or is_caption(block):
        return True
    return not block.is_finished and as_heading(block, block.text, typography) is not None


def _goes_on(model: Block, last: Line, block: Block, words: int) -> bool:
    """Whether a new paragraph is still the abstract's."""
    if not same_size(block.size, model.size) or block.face != model.face or not block.is_wordy:
        return False
    if block.page != last.page or block.top < last.baseline:
        return words < USUAL_WORDS or last.x1 > model.x1 - 2 * last.size
    lines = model.lines
    pitch = lines[-1].baseline - lines[-2].baseline if len(lines) > 1 else 2 * last.size
    near = block.lines[0].baseline - last.baseline < pitch + MAX_SKIP * last.size
    return near and (len(lines) < 3 or len(block.lines) < 3 or abs(block.width - model.width) < 3 * last.size)


def _before_copyright(paragraphs: list[list[Line]]) -> list[list[Line]]:
    for number, lines in enumerate(paragraphs):
        for at, line in enumerate(lines):
            if notice := _COPYRIGHT.search(line.text):
                kept = [*lines[:at], *([line.part(0, notice.start())] if notice.start() else [])]
                return [*paragraphs[:number], *([kept] if kept else [])]
    return paragraphs
