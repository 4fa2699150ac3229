"""Reads the keywords and the highlights that a manuscript has, each under its label."""

import re
from collections.abc import Iterator

from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role
from paper_highlights.reading.parts import MAX_HIGHLIGHT_WORDS, MAX_HIGHLIGHTS, MAX_KEYWORD_WORDS
from paper_highlights.reading.pdf.floats import is_caption, is_detail
from paper_highlights.reading.pdf.headings import is_named
from paper_highlights.reading.pdf.hyphens import Joiner
from paper_highlights.reading.pdf.labelled import label_of
from paper_highlights.reading.pdf.page import Block, same_size

MAX_SKIP = 5.0  # ems between the items of a list
MAX_BLOCKS = 20
MAX_KEYWORDS_WORDS = 60

_BULLET = re.compile(r"\s*[•●▪■◦►▶➢➤\uf0b7\uf0a7]\s*")
_LETTER_BULLET = re.compile(r"[a-z] (?=[A-Z\d])")  # a dingbat that its font calls a letter


def keywords_at(blocks: list[Block], at: int, joiner: Joiner) -> tuple[list[str], list[Block]]:
    """The keywords after the label `blocks[at]`, and the blocks that they take up."""
    taken: list[Block] = []
    for block in _under(blocks, at):
        if taken and (taken[-1].is_finished or not same_size(block.size, taken[0].size)):
            break
        if taken and (block.top - taken[-1].bottom > 1.2 * block.size or block.face != taken[0].face):
            break
        if block.words > MAX_KEYWORDS_WORDS:
            break
        taken.append(block)
    lines = [line for block in taken for line in block.lines]
    keywords = labels.split_keywords(joiner.text(lines).replace(" . ", " · ")) if lines else []
    if len(keywords) < len(lines):
        keywords = [line.text.strip(",;.") for line in lines]
    return [keyword for keyword in keywords if len(keyword.split()) <= MAX_KEYWORD_WORDS], taken


def highlights_at(blocks: list[Block], at: int, joiner: Joiner) -> tuple[list[str], list[Block]]:
    """The highlights after the label `blocks[at]`, and the blocks that they take up."""
    under = list(_under(blocks, at))
    # A highlights page repeats the title and the authors above its list.
    start = next((index for index, block in enumerate(under[:4]) if _is_item(block)), None)
    items: list[list[Block]] = []
    taken = under[: start or 0]
    for block in under[start or 0 :]:
        if block.words > MAX_HIGHLIGHT_WORDS and len(_BULLET.findall(block.text)) < 2:
            break
        if items and not same_size(block.size, items[0][0].size):
            break
        if items and _wraps(items[-1], block, bulleted=start is not None):
            items[-1].append(block)
        elif start is None or _is_item(block):
            items.append([block])
        else:
            break
        taken.append(block)
    texts = (joiner.text(line for block in item for line in block.lines) for item in items)
    bare = (labels.without_bullet(text[2:] if _LETTER_BULLET.match(text) else text) for text in texts)
    return [part for text in bare for part in _BULLET.split(text) if " " in part][:MAX_HIGHLIGHTS], taken


def _is_item(block: Block) -> bool:
    return bool(labels.BULLET.match(block.text) or _LETTER_BULLET.match(block.text))


def _wraps(item: list[Block], block: Block, *, bulleted: bool) -> bool:
    if _is_item(block):
        return False
    hangs = bulleted and block.x0 > item[0].x0 + 2 and block.top - item[-1].bottom < 2 * block.size
    return hangs or block.text[0].islower()


def _under(blocks: list[Block], at: int) -> Iterator[Block]:
    """What follows a label down its column, up to the next label or a wide gap."""
    label = above = blocks[at]
    if rest := label_of(label)[1]:
        yield rest
    for block in blocks[at + 1 : at + MAX_BLOCKS]:
        if block.page != label.page:
            return
        if (
            block.top < above.top
            or block.x0 > label.x1 + 6 * label.size
            or block.x1 < label.x0 - 25 * label.size
        ):
            continue
        if block.top - above.bottom > MAX_SKIP * label.size or label_of(block)[0] is not Role.BODY:
            return
        if is_named(block.text) or is_detail(block) or is_caption(block):
            return
        above = block
        yield block
