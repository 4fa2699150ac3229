"""Finds the title among the first pages' blocks."""

import re
from collections.abc import Collection
from itertools import chain

from paper_highlights.reading.headings import Role, role_of
from paper_highlights.reading.pdf.floats import is_caption, is_detail
from paper_highlights.reading.pdf.headings import is_named
from paper_highlights.reading.pdf.page import Block, letters, same_size
from paper_highlights.reading.pdf.typography import Typography
from paper_highlights.reading.words import alternatives

MAX_WORDS, MAX_LINES = 50, 8
MIN_SCORE = 0.9

AFFILIATION = re.compile(alternatives("pdf", "affiliation"), re.IGNORECASE)
LABEL = re.compile(r"(?i)(?:(?:full|article|manuscript|paper) )?title\s*:\s*")
_ARTICLE_TYPE = re.compile(alternatives("pdf", "article_types") + ":?", re.IGNORECASE)
_MASTHEAD = re.compile(
    r"(?i)journal homepage|contents lists? available|^www\.|\bissn\b|\bvol(?:ume|\.) ?\d|^journal of"
)
_NAME = re.compile(r"(?:[A-Z][\w'’-]*\.? ?){2,4}[a-z]?")


def title_among(
    blocks: list[Block], typography: Typography, *, covers: Collection[int], stated: str
) -> Block | None:
    """`stated` is the title in the file's properties, which is as often a file name or a former title."""
    blocks = _with_lines_joined(blocks)
    texts = [letters(block.text) for block in blocks]
    pages = sorted({block.page for block in blocks if block.page not in covers})
    best, best_score = None, MIN_SCORE
    for at, block in enumerate(blocks):
        if not _could_be_title(block):
            continue
        before = blocks[at - 1].text if at else ""
        after = blocks[at + 1].text if at + 1 < len(blocks) else ""
        score = _prominence(block, typography)
        score += 2.0 * (texts[at] == letters(stated) and block.words > 3)
        score += 1.5 * bool(LABEL.match(block.text) or LABEL.fullmatch(before.rstrip(":") + ":"))
        score += (
            0.4
            * any(
                texts[at] in text
                for other, text in zip(blocks, texts, strict=True)
                if other.page != block.page
            )
            * (block.words > 4)
        )
        score += 0.4 * is_byline(after)
        score += 0.3 * (at == 0 or blocks[at - 1].page != block.page)
        score -= 1.5 * bool(_MASTHEAD.search(block.text) or _MASTHEAD.match(after))
        score -= 0.8 * (is_byline(block.text) + block.text.endswith(".")) + 0.4 * bool(
            AFFILIATION.search(block.text)
        )
        score -= 1.0 if block.page in covers else 0.15 * pages.index(block.page)
        if score > best_score:
            best, best_score = block, score
    return best


def is_byline(text: str) -> bool:
    names = [
        name.strip()
        for name in re.split(r"[,;·&•|]| and ", re.sub(r"[\d*∗†‡⁎]", "", text))
        if len(name.strip()) > 3
    ]
    return bool(names) and 2 * sum(bool(_NAME.fullmatch(name[:60])) for name in names) > max(
        len(names), 2 * ("." not in text)
    )


def _could_be_title(block: Block) -> bool:
    if block.words > MAX_WORDS or len(block.lines) > MAX_LINES or len(letters(block.text)) < 6:
        return False
    return not (_is_label(block) or is_caption(block) or is_detail(block))


def _is_label(block: Block) -> bool:
    text = block.text
    return is_named(text) or role_of(text) is not Role.BODY or bool(_ARTICLE_TYPE.fullmatch(text))


def _prominence(block: Block, typography: Typography) -> float:
    """About 1 for bold type of the text's size, and more for larger. Logos are large too, but short."""
    size = min(block.size / typography.size, 2.4)
    emphasis = 0.25 * (block.face not in typography.faces) + 0.15 * typography.is_centred(block)
    return (1.5 * size - 0.9 + emphasis) * min(block.words / 5, 1) ** 0.7


def _with_lines_joined(blocks: list[Block]) -> list[Block]:
    """A title's lines are broken by hand and spaced widely, so each may have become a block."""
    joined: list[Block] = []
    for block in chain.from_iterable(map(_before_and_from_byline, blocks)):
        if joined and _continues(joined[-1], block):
            joined[-1] = Block(joined[-1].lines + block.lines)
        else:
            joined.append(block)
    return joined


def _before_and_from_byline(block: Block) -> list[Block]:
    """On a typed title page the authors may follow the title in the same type, with no gap."""
    for at, line in enumerate(block.lines[1:MAX_LINES], 1):
        if "," in line.text and is_byline(line.text) and not is_byline(block.lines[0].text):
            return [Block(block.lines[:at]), Block(block.lines[at:])]
    return [block]


def _continues(above: Block, block: Block) -> bool:
    if (
        above.page != block.page
        or above.words + block.words > MAX_WORDS
        or not same_size(above.size, block.size)
    ):
        return False
    if not 0 < block.top - above.bottom < 2.2 * block.size or _is_label(above) or _is_label(block):
        return False
    if not (
        abs(above.x0 - block.x0) < block.size
        or abs(above.x0 + above.x1 - block.x0 - block.x1) < 2 * block.size
    ):
        return False
    if block.text[0].islower() and not block.lines[0].marked:
        return True
    alike = above.face == block.face or (
        above.face.bold == block.face.bold and block.face.italic and block.size > 13
    )
    plain = block.size < 13 and not block.face.bold
    return (
        alike
        and not is_byline(block.text)
        and not above.text.endswith(".")
        and (not plain or above.text.endswith(":"))
    )
