"""Parts the front matter from the body: cover sheets, title, abstract, keywords and highlights."""

import re
from dataclasses import dataclass

from paper_highlights.manuscript import Kind
from paper_highlights.reading.headings import Role, kind_of
from paper_highlights.reading.outline import Outline
from paper_highlights.reading.pdf import title
from paper_highlights.reading.pdf.abstract import (
    Abstract,
    is_passage,
    label_of,
    labelled_abstract,
    unlabelled_abstract,
)
from paper_highlights.reading.pdf.headings import as_heading, is_named
from paper_highlights.reading.pdf.hyphens import Joiner
from paper_highlights.reading.pdf.lists import highlights_at, keywords_at
from paper_highlights.reading.pdf.page import Block
from paper_highlights.reading.pdf.typography import Typography
from paper_highlights.reading.words import alternatives

FRONT_PAGES = 6  # after the last cover sheet
MAX_COVER_PAGE = 8
MAX_FRONT_BLOCKS = 1500
MIN_PAPER_WORDS = 150  # of running text, on a page that is the paper's own

_COVER = re.compile(alternatives("pdf", "cover"), re.IGNORECASE)
_BOX = re.compile(alternatives("pdf", "boxes"), re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Front:
    outline: Outline
    body: list[Block]


def part_front(blocks: list[Block], typography: Typography, joiner: Joiner, *, stated_title: str) -> Front:
    covers = _covers(blocks, typography)
    last_page = max(covers, default=blocks[0].page - 1) + FRONT_PAGES
    opening = [block for block in blocks[:MAX_FRONT_BLOCKS] if block.page <= last_page]
    own = [block for block in opening if block.page not in covers]
    outline = Outline()

    abstract = labelled_abstract(own, typography)
    title_page = own[abstract.start].page if abstract else _first_text_page(own, typography)
    heading = title.title_among(
        [block for block in opening if block.page <= title_page],
        typography,
        covers=covers,
        stated=stated_title,
    )
    start = 0
    if heading:
        outline.title = title.LABEL.sub("", joiner.text(heading.lines), count=1).rstrip("*∗†‡☆✩⋆ ")
        start = next((at + 1 for at, block in enumerate(own) if heading.lines[-1] in block.lines), 0)
    taken = _take_lists(blocks, joiner, outline, last_page=last_page)
    if not abstract:
        rest = [block for block in own[start:] if block not in taken]
        if found := unlabelled_abstract(rest, typography):
            abstract = Abstract(
                found.paragraphs, own.index(rest[found.start]), own.index(rest[found.end - 1]) + 1
            )
    if abstract:
        start = abstract.end
    if abstract := abstract or labelled_abstract(
        [block for block in opening if block.page in covers], typography
    ):
        outline.abstract = [joiner.paragraph(lines) for lines in abstract.paragraphs]
    front = {*own[:start], *taken}
    body = [block for block in blocks if block not in front and block.page not in covers]
    return Front(outline, _without_notices(body, typography))


def _covers(blocks: list[Block], typography: Typography) -> set[int]:
    """The pages before the paper that say what only cover sheets say."""
    covers: set[int] = set()
    for number in range(1, min(MAX_COVER_PAGE, blocks[-1].page - 1) + 1):
        page = [block for block in blocks[:MAX_FRONT_BLOCKS] if block.page == number]
        if any(_opens_paper(block) for block in page):
            break
        if any(_COVER.search(line.text) for block in page for line in block.lines):
            covers.add(number)
    return covers


def _opens_paper(block: Block) -> bool:
    return block.words < 4 and kind_of(block.text) is Kind.INTRODUCTION and is_named(block.text)


def _first_text_page(blocks: list[Block], typography: Typography) -> int:
    words = 0
    for block in blocks:
        words += block.words * (typography.has_size(block) and block.is_wordy)
        if words > MIN_PAPER_WORDS or _opens_paper(block):
            return block.page
    return blocks[-1].page if blocks else 1


def _take_lists(blocks: list[Block], joiner: Joiner, outline: Outline, *, last_page: int) -> set[Block]:
    """Fills in the keywords and highlights, and gives the blocks that held them."""
    taken: set[Block] = set()
    for at, block in enumerate(blocks):
        # Submission systems also put the highlights last, on a page of their own.
        if block.page > last_page and blocks[at - 1].page == block.page:
            continue
        role = label_of(block)[0]
        if role is Role.KEYWORDS:
            keywords, held = keywords_at(blocks, at, joiner)
            outline.keywords = keywords or outline.keywords
        elif role is Role.HIGHLIGHTS:
            highlights, held = highlights_at(blocks, at, joiner)
            outline.highlights = outline.highlights or highlights
        else:
            continue
        taken |= {block, *held}
    return taken


def _without_notices(body: list[Block], typography: Typography) -> list[Block]:
    """Without the labelled boxes and addresses between the abstract and the body's first text or heading."""
    headings: list[Block] = []
    labelled = False
    for at, block in enumerate(body):
        role, rest = label_of(block)
        if _opens_paper(block):
            return body[at:]
        if role is not Role.BODY or _BOX.fullmatch(block.text):
            labelled = rest is None or role is Role.BODY
        elif labelled:
            labelled = False
        elif typography.sets(block) and is_passage(block):
            return headings + body[at:]
        elif not typography.sets(block) or not block.is_finished:
            headings += [block] * (as_heading(block, block.text, typography) is not None)
    return body
