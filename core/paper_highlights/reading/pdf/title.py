"""Finds the title among the first pages' blocks, by weighing what speaks for each."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import chain

from paper_highlights.reading.pdf.floats import is_caption, is_detail
from paper_highlights.reading.pdf.headings import is_named
from paper_highlights.reading.pdf.labelled import AFFILIATION
from paper_highlights.reading.pdf.page import Block, letters, same_size
from paper_highlights.reading.pdf.typography import Typography
from paper_highlights.reading.words import alternatives

MAX_WORDS, MAX_LINES = 50, 8
USUAL_LENGTH = 30  # characters; logos are large too, but shorter
DISPLAY_SIZE = 13.0
MIN_SCORE = 0.9

# What each sign adds to a block's prominence, which is 1 for centred bold type of the text's size.
STATED, LABELLED, REPEATED, ABOVE_AUTHORS, ABOVE_LABEL, FIRST = 2.0, 1.5, 0.4, 0.4, 0.3, 0.3
MASTHEAD, ON_COVER, AUTHORS, SENTENCE, ADDRESS, PAGE_LATER = -1.5, -1.0, -0.8, -0.8, -0.4, -0.15

_LABEL = re.compile(r"(?:(?:full|article|manuscript|paper) )?title\s*(?::\s*|$)", re.IGNORECASE)
_ARTICLE_TYPE = re.compile(
    f"{alternatives('headings', 'not_a_title')}|{alternatives('pdf', 'banners')}", re.IGNORECASE
)
_MASTHEAD = re.compile(alternatives("pdf", "masthead"), re.IGNORECASE)
_NAME = re.compile(r"(?:[A-Z][\w'’-]*\.? ?){2,4}[a-z]?")
_NAME_SEPARATOR = re.compile(r"[,;·&•|]| and ")
_MARKS = "*∗†‡⁎☆✩⋆"


def title_among(
    blocks: list[Block], typography: Typography, *, covers: Collection[int], stated: str
) -> Block | None:
    """`stated` is the title in the file's properties, which is as often a file name or a former title."""
    blocks = _with_lines_joined(blocks)
    pages: dict[int, str] = defaultdict(str)
    for block in blocks:
        pages[block.page] += letters(block.text)
    first_page = min(pages.keys() - set(covers), default=0)

    def score(at: int) -> float:
        block, text = blocks[at], letters(blocks[at].text)
        before = blocks[at - 1].text if at and blocks[at - 1].page == block.page else ""
        after = blocks[at + 1].text if at + 1 < len(blocks) else ""
        signs = (
            (STATED, text == letters(stated) and block.words > 3 and not _MASTHEAD.search(block.text)),
            (LABELLED, _LABEL.match(block.text) or _LABEL.fullmatch(before)),
            (REPEATED, block.words > 4 and sum(text in page for page in pages.values()) > 1),
            (ABOVE_AUTHORS, _is_byline(after)),
            (ABOVE_LABEL, not before and is_named(after) and block.words > 2),
            (FIRST, not before),
            (MASTHEAD, _MASTHEAD.search(block.text) or _MASTHEAD.match(after)),
            (AUTHORS, _is_byline(block.text)),
            (SENTENCE, block.text.endswith(".")),
            (ADDRESS, AFFILIATION.search(block.text)),
        )
        place = ON_COVER if block.page in covers else PAGE_LATER * (block.page - first_page)
        return _prominence(block, typography) + place + sum(weight for weight, holds in signs if holds)

    best = max((at for at, block in enumerate(blocks) if _could_be_title(block)), key=score, default=None)
    return blocks[best] if best is not None and score(best) > MIN_SCORE else None


def title_text(text: str) -> str:
    """Without the label before it, or the mark of a note after it."""
    label = _LABEL.match(text)
    return text[label.end() if label else 0 :].rstrip(_MARKS + " ")


def _is_byline(text: str) -> bool:
    parts = (part.strip(_MARKS + " 0123456789") for part in _NAME_SEPARATOR.split(text[:400]))
    names = [part for part in parts if len(part) > 3]
    count = sum(bool(_NAME.fullmatch(name[:40])) for name in names)
    # One name alone looks like any short title in capitals, unless it has an initial.
    return 2 * count > len(names) and (count > 1 or "." in text)


def _could_be_title(block: Block) -> bool:
    if block.words > MAX_WORDS or len(block.lines) > MAX_LINES or len(letters(block.text)) < 6:
        return False
    return not (_is_label(block) or is_caption(block) or is_detail(block))


def _is_label(block: Block) -> bool:
    return is_named(block.text) or bool(_ARTICLE_TYPE.fullmatch(block.text) or _LABEL.fullmatch(block.text))


def _prominence(block: Block, typography: Typography) -> float:
    size = min(block.size / typography.size, 2.4)
    emphasis = 0.25 * (block.face not in typography.faces) + 0.15 * typography.is_centred(block)
    length: float = min(len(block.text) / USUAL_LENGTH, 1) ** 0.7
    return (1.5 * size - 0.9 + emphasis) * length


def _with_lines_joined(blocks: list[Block]) -> list[Block]:
    """A title's lines are broken by hand and spaced widely, so each may have become a block."""
    joined: list[Block] = []
    for block in chain.from_iterable(map(_cut, blocks)):
        if joined and _continues(joined[-1], block):
            joined[-1] = Block(joined[-1].lines + block.lines)
        else:
            joined.append(block)
    return joined


def _cut(block: Block) -> list[Block]:
    """The kind of article may stand above the title, and the authors under it, in its type with no gap."""
    if (
        len(block.lines) > 1
        and _ARTICLE_TYPE.fullmatch(block.lines[0].text)
        and block.lines[1].text[0].isupper()
    ):
        return [Block(block.lines[:1]), Block(block.lines[1:])]
    for at, line in enumerate(block.lines[1:MAX_LINES], 1):
        typed = block.size < DISPLAY_SIZE and "," in line.text
        if typed and _is_byline(line.text) and not _is_byline(block.lines[0].text):
            return [Block(block.lines[:at]), Block(block.lines[at:])]
    return [block]


def _continues(above: Block, block: Block) -> bool:
    size = block.size
    if above.page != block.page or not same_size(above.size, size) or above.words + block.words > MAX_WORDS:
        return False
    aligned = abs(above.x0 - block.x0) < size or abs(above.x0 + above.x1 - block.x0 - block.x1) < 2 * size
    if not aligned or not 0 < block.top - above.bottom < 2.2 * size or _is_label(above):
        return False
    if block.text[0].islower() and not block.lines[0].marked:
        return True
    if size >= DISPLAY_SIZE:
        alike = above.face == block.face or (above.face.bold == block.face.bold and block.face.italic)
        return alike and not (_is_byline(block.text) and "," in block.text) and not is_named(block.text)
    alike = above.face == block.face and (block.face.bold or above.text.endswith(":"))
    return alike and not (_is_byline(block.text) or _is_label(block) or above.text.endswith("."))
