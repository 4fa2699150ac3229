"""Reads the keywords and the highlights that a manuscript has, each under its label."""

import re
from collections.abc import Iterator

from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role
from paper_highlights.reading.parts import MAX_HIGHLIGHT_WORDS, MAX_HIGHLIGHTS, MAX_KEYWORD_WORDS
from paper_highlights.reading.pdf.floats import is_caption, is_detail
from paper_highlights.reading.pdf.headings import is_named
from paper_highlights.reading.pdf.joining import Joiner
from paper_highlights.reading.pdf.labelled import label_of
from paper_highlights.reading.pdf.page import Block, Line, ends_sentence, same_size

MAX_SKIP = 5.0  # ems between the items of a list
MAX_BLOCKS = 20
MAX_KEYWORDS_WORDS = 60

_BULLET = re.compile(r"\s*[•●▪■◦►▶➢➤]\s*")
_LETTER_BULLET = re.compile(r"^[a-z] (?=[A-Z\d])")  # a dingbat that its font calls a letter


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
    start = next((index for index, block in enumerate(under[:4]) if _has_bullet(block.lines[0])), None)
    listed: list[Block] = []
    for block in under[start or 0 :]:
        if not _could_be_listed(block, listed, bulleted=start is not None):
            break
        listed.append(block)
    items = _bulleted_items(listed) if start is not None else _bare_items(listed)
    texts = (labels.without_bullet(_LETTER_BULLET.sub("", joiner.text(item))) for item in items)
    highlights = [part for text in texts for part in _BULLET.split(text) if " " in part]
    return highlights[:MAX_HIGHLIGHTS], under[: start or 0] + listed


def _has_bullet(line: Line) -> bool:
    return bool(labels.BULLET.match(line.text) or _LETTER_BULLET.match(line.text))


def _could_be_listed(block: Block, listed: list[Block], *, bulleted: bool) -> bool:
    bullets = max(sum(map(_has_bullet, block.lines)), len(_BULLET.findall(block.text)), 1)
    if block.words > MAX_HIGHLIGHT_WORDS * bullets or (listed and not same_size(block.size, listed[0].size)):
        return False
    if not bulleted:
        return True
    if _has_bullet(block.lines[0]):
        # "1. Introduction" is not the next item after a bullet.
        return not listed or block.text[0].isdigit() == listed[0].text[0].isdigit()
    hangs = block.x0 > listed[0].x0 + 2 and block.top - listed[-1].bottom < 2 * block.size
    return hangs or block.text[0].islower()


def _bulleted_items(blocks: list[Block]) -> list[list[Line]]:
    items: list[list[Line]] = []
    for line in (line for block in blocks for line in block.lines):
        # A dingbat repeats, which tells it from the "a" that a wrapped line may start with.
        lettered = _LETTER_BULLET.match(line.text) and (not items or items[0][0].text[0] == line.text[0])
        if not items or lettered or labels.BULLET.match(line.text):
            items.append([])
        items[-1].append(line)
    return items


def _bare_items(blocks: list[Block]) -> list[list[Line]]:
    """Bullets are often drawn, not typed. Gaps and full stops then part the items, or each is one line."""
    wrapped = any(line.text[0].islower() for block in blocks for line in block.lines)
    items: list[list[Line]] = []
    for block in blocks:
        for line in block.lines:
            fresh = line is block.lines[0] or not wrapped or ends_sentence(items[-1][-1].text)
            if not items or (fresh and not line.text[0].islower()):
                items.append([])
            items[-1].append(line)
    return items


def _under(blocks: list[Block], at: int) -> Iterator[Block]:
    """What follows a label down its column, up to the next label or a wide gap."""
    label = above = blocks[at]
    if rest := label_of(label)[1]:
        yield rest
    for block in blocks[at + 1 : at + MAX_BLOCKS]:
        if block.page != above.page:
            if above is not label and not (_has_bullet(block.lines[0]) or block.text[0].islower()):
                return
        elif (
            block.top < above.top
            or block.x0 > label.x1 + 6 * label.size
            or block.x1 < label.x0 - 25 * label.size
        ):
            continue
        elif block.top - above.bottom > MAX_SKIP * label.size:
            return
        if (
            label_of(block)[0] is not Role.BODY
            or is_named(block.text)
            or is_detail(block)
            or is_caption(block)
        ):
            return
        above = block
        yield block
