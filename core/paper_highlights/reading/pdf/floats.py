"""Tells captions, tables, formulae and small print from the running text that they stand among."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from paper_highlights.reading import labels
from paper_highlights.reading.pdf.page import Block, is_wordy, overlap, same_size
from paper_highlights.reading.pdf.typography import Typography
from paper_highlights.reading.words import alternatives

MAX_LABEL_WORDS = 3
MIN_PROSE_LINES = 4
MAX_NEIGHBOURS = 40
MAX_LISTINGS = 6  # on a page

_DETAILS = re.compile(alternatives("pdf", "details"), re.IGNORECASE)
_NOTE = re.compile("(?![a-z])(?i:{})".format(alternatives("pdf", "notes")))
_LABEL = re.compile(
    r"(?:fig(?:ure|\.)?|table|scheme|box|algorithm|listing|panel|video)\s*[A-Z]?\.?\d+\w?\W?"
    r"|S\d+ (?:fig|table|file)\W?",
    re.IGNORECASE,
)
_LISTING = re.compile(r"(?i)algorithm")
_SPACED_LABEL = re.compile(r"(?:F ?I ?G ?U ?R ?E|T ?A ?B ?L ?E) ?\d")
_EQUATION_NUMBER = re.compile(r"\((?:[A-Z]\.?)?\d{1,3}(?:\.\d+)?[a-z]?\)")
_REFERENCE = re.compile(
    r"""(?:\[\d{1,3}\]|\d{1,3}\.?)\ (?: (?:[A-Z]\.\ ?-?){1,3}\ ?[A-Z]\w+, | [A-Z][\w-]+,?\ [A-Z]{1,3}[.,] )
      | [A-Z][\w’'-]+,\ (?:[A-Z]\.\ ?-?){1,3} (?:,|\ ?&|\(\d{4})""",
    re.VERBOSE,
)
_RELATION = re.compile(r"[=≤≥≈∑∫∂∈≡→←]")
_LONG_WORD = re.compile(r"(?<!\S)[^\W\d_][a-z]{2,}[,.:;]?(?!\S)")


def floats_among(blocks: list[Block], typography: Typography) -> set[Block]:
    """Those of a page's blocks that are neither running text nor headings, whatever their type."""
    return {
        *_captions(blocks),
        *_listings(blocks, typography),
        *_cells(blocks, typography),
        *_footnotes(blocks, typography),
        *(block for block in blocks if is_detail(block) or _NOTE.match(block.text) or _is_reference(block)),
    }


def is_detail(block: Block) -> bool:
    """A licence, a date of receipt, an address for letters."""
    text = block.text
    # A column may open in mid-sentence with "received 10 mg".
    return bool(_DETAILS.match(text)) and (
        not text[0].islower() or text.startswith(("http", "doi", "e-mail"))
    )


def is_caption(block: Block) -> bool:
    first = block.lines[0]
    if labels.is_caption(block.text) or _SPACED_LABEL.match(block.text):
        return True
    label = _LABEL.match(block.text)
    # "Algorithm 1" in bold opens a caption. In a link's colour it opens a sentence, and a verb follows.
    return bool(label and first.first_face.bold and not block.text[label.end() :].lstrip()[:1].islower())


def is_formula(block: Block, typography: Typography) -> bool:
    text = block.text
    words = len(_LONG_WORD.findall(text))
    if not words:
        return not is_wordy(text) or bool(_RELATION.search(text))
    displayed = typography.indent(block) > 3.5 or bool(_EQUATION_NUMBER.search(text[-8:]))
    return bool(_RELATION.search(text)) and (
        4 * words < block.words or (displayed and 2 * words < block.words)
    )


def _is_reference(block: Block) -> bool:
    return bool(_REFERENCE.match(block.text) and re.search(r"(?:19|20)\d\d", block.text))


def _captions(blocks: list[Block]) -> Iterator[Block]:
    """A caption's label, its title and its legend may each be a block."""
    caption: Block | None = None
    for block in blocks:
        caption = block if is_caption(block) or (caption and _carries_on(caption, block)) else None
        if caption:
            yield caption


def _listings(blocks: list[Block], typography: Typography) -> Iterator[Block]:
    """The steps of an algorithm, which are set like text, close under its caption."""
    for caption in [block for block in blocks if _LISTING.match(block.text) and is_caption(block)][
        :MAX_LISTINGS
    ]:
        bottom = caption.bottom
        for block in sorted(blocks, key=lambda block: block.top):
            in_column = caption.x0 - typography.size < block.x0 < caption.x0 + 0.9 * typography.measure
            if in_column and caption.top < block.top < bottom + 1.3 * typography.size:
                bottom = max(bottom, block.bottom)
                yield block


def _carries_on(caption: Block, block: Block) -> bool:
    skip = (block.top - caption.bottom) / block.size
    if overlap(caption, block) <= 0 or not same_size(caption.size, block.size) or skip < 0:
        return False
    if caption.words <= MAX_LABEL_WORDS and is_caption(caption):
        return skip < 2.5
    return skip < 0.8 and abs(block.lines[0].x0 - caption.lines[-1].x0) < 1


def _cells(blocks: list[Block], typography: Typography) -> Iterator[Block]:
    """Blocks that share their row of one column with another."""
    by_top = sorted(blocks, key=lambda block: block.top)
    tops = [block.top for block in by_top]
    for at, block in enumerate(by_top):
        if _is_gappy(block):
            yield block
        for other in by_top[at + 1 : min(bisect_left(tops, block.bottom), at + MAX_NEIGHBOURS)]:
            reach = max(block.x1, other.x1) - min(block.x0, other.x0)
            beside = overlap(block, other) < -block.size / 2 and reach < 1.25 * typography.measure
            # A lone sign beside a line is a piece of an inline formula.
            if beside and same_size(block.size, other.size) and all(_has_content(b) for b in (block, other)):
                yield from (cell for cell in (block, other) if not _is_passage(cell, typography))


def _has_content(block: Block) -> bool:
    return any(map(str.isalnum, block.text))


def _is_gappy(block: Block) -> bool:
    return all(line.widest_gap > 1.5 for line in block.lines) and not block.is_wordy


def _is_passage(block: Block, typography: Typography) -> bool:
    """Too much like running text for a cell: it is a narrow column, or it flows round a figure."""
    long = len(block.lines) >= MIN_PROSE_LINES and block.words >= 6 * len(block.lines)
    return block.is_wordy and (long or block.width > 0.8 * typography.measure)


def _footnotes(blocks: list[Block], typography: Typography) -> Iterator[Block]:
    """Notes open with a raised mark. In the type of the text, they also have no text under them."""
    below: list[Block] = []
    for block in sorted(blocks, key=lambda block: -block.top):
        is_text = typography.sets(block)
        if block.lines[0].marked and not (is_text and any(overlap(block, other) > 0 for other in below)):
            yield block
        elif is_text and len(below) < MAX_NEIGHBOURS:
            below.append(block)
