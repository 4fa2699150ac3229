"""Parts the front matter from the body: cover sheets, title, abstract, keywords and highlights."""

from dataclasses import dataclass

from paper_highlights.reading.headings import Role
from paper_highlights.reading.outline import Outline
from paper_highlights.reading.pdf.abstract import labelled_abstract, unlabelled_abstract
from paper_highlights.reading.pdf.covers import cover_pages
from paper_highlights.reading.pdf.headings import as_heading, is_box
from paper_highlights.reading.pdf.joining import Joiner
from paper_highlights.reading.pdf.labelled import AFFILIATION, is_passage, label_of, opens_body
from paper_highlights.reading.pdf.lists import highlights_at, keywords_at
from paper_highlights.reading.pdf.page import Block
from paper_highlights.reading.pdf.title import title_among, title_text
from paper_highlights.reading.pdf.typography import Typography

FRONT_PAGES = 6
REVISION_PAGES = 40  # after a cover sheet, the answers to the reviewers may come before the paper
TITLE_PAGES = 4  # the abstract's page, and those before it that may have the title
MAX_FRONT_BLOCKS = 1500
MIN_PAPER_WORDS = 150  # of running text, before the paper is taken to have begun
MIN_HIGHLIGHTS = 2


@dataclass(frozen=True, slots=True)
class Front:
    outline: Outline
    body: list[Block]


def part_front(blocks: list[Block], typography: Typography, joiner: Joiner, *, stated_title: str) -> Front:
    covers = cover_pages(blocks)
    on_covers = [block for block in blocks if block.page in covers][:MAX_FRONT_BLOCKS]
    paper = [block for block in blocks if block.page not in covers]
    reach = paper[0].page + (REVISION_PAGES if covers else FRONT_PAGES)
    opening = [block for block in paper[:MAX_FRONT_BLOCKS] if block.page < reach]

    abstract = labelled_abstract(opening, typography)
    first_page = abstract.first.page if abstract else _first_text_page(opening, typography)
    title_pages = [block for block in opening if 0 <= first_page - block.page < TITLE_PAGES]
    title = title_among(on_covers + title_pages, typography, covers=covers, stated=stated_title)
    outline = Outline(title=title_text(joiner.text(title.lines)) if title else "")
    listed = _take_lists(blocks, joiner, outline, last_page=first_page + 2)

    start = next((at + 1 for at, block in enumerate(opening) if title and title.lines[-1] in block.lines), 0)
    after_title = [block for block in opening[start:] if block not in listed]
    if abstract := abstract or unlabelled_abstract(after_title, typography, titled=bool(title)):
        start = opening.index(abstract.last) + 1
    if abstract := abstract or labelled_abstract(on_covers, typography):
        outline.abstract = [joiner.paragraph(lines) for lines in abstract.paragraphs]
    body = [block for block in paper[start:] if block not in listed]
    return Front(outline, _without_notices(body, typography))


def _first_text_page(blocks: list[Block], typography: Typography) -> int:
    words = 0
    for block in blocks:
        words += block.words * (typography.has_size(block) and is_passage(block))
        if words > MIN_PAPER_WORDS or opens_body(block):
            return block.page
    return blocks[0].page


def _take_lists(blocks: list[Block], joiner: Joiner, outline: Outline, *, last_page: int) -> set[Block]:
    """Fills in the keywords and highlights, and gives the blocks that held them."""
    taken: set[Block] = set()
    for at, block in enumerate(blocks):
        # Further on, keywords are looked for only while there are none, and highlights only atop a page.
        early = block.page <= last_page or blocks[at - 1].page != block.page
        sought = early or (not outline.keywords and 3 < block.words < 40)
        role = label_of(block)[0] if sought else Role.BODY
        if role is Role.KEYWORDS:
            keywords, held = keywords_at(blocks, at, joiner)
            # A cover sheet's keywords give way to the paper's own, and those to no later ones.
            if block.page <= last_page or not outline.keywords:
                outline.keywords = keywords or outline.keywords
            taken |= {block, *held}
        elif role is Role.HIGHLIGHTS and early:
            highlights, held = highlights_at(blocks, at, joiner)
            if len(highlights) >= MIN_HIGHLIGHTS:
                outline.highlights = outline.highlights or highlights
                taken |= {block, *held}
    return taken


def _without_notices(body: list[Block], typography: Typography) -> list[Block]:
    """Without the labelled boxes and the addresses that come before the body's first text or heading."""
    kept: list[Block] = []
    announced = False
    for at, block in enumerate(body):
        role, rest = label_of(block)
        if opens_body(block):
            return body[at:]
        if role is not Role.BODY or is_box(block.text):
            announced = rest is None or role is Role.BODY
        elif announced:
            announced = False
        elif typography.sets(block) and is_passage(block):
            return kept + body[at:]
        elif as_heading(block, block.text, typography) or _is_short_text(
            block, typography, headed=bool(kept)
        ):
            kept.append(block)
    return body


def _is_short_text(block: Block, typography: Typography, *, headed: bool) -> bool:
    sentence = block.is_finished and not AFFILIATION.search(block.text)
    return typography.sets(block) and block.is_wordy and (headed or sentence)
