"""Finds the sheets that submission systems, publishers and repositories put before a paper."""

import re
from itertools import groupby

from paper_highlights.reading.headings import Role
from paper_highlights.reading.pdf.labelled import is_passage, label_of, opens_body
from paper_highlights.reading.pdf.page import Block
from paper_highlights.reading.words import alternatives

MAX_COVER_PAGE = 8
MAX_FIRST_PAGE_WORDS = 250  # of running text on a cover; a summary or a letter has more, and says so

_COVER = re.compile(alternatives("pdf", "cover"), re.IGNORECASE)
_SUBMISSION = re.compile(alternatives("pdf", "submission"), re.IGNORECASE)


def cover_pages(blocks: list[Block]) -> set[int]:
    covers: set[int] = set()
    last_page = min(MAX_COVER_PAGE, blocks[-1].page - 1)
    for number, grouped in groupby(blocks, key=lambda block: block.page):
        page = list(grouped)
        if number > last_page or any(map(opens_body, page)):
            break
        lines = [line.text for block in page for line in block.lines]
        words = sum(block.words for block in page if is_passage(block))
        has_abstract = any(label_of(block)[0] is Role.ABSTRACT for block in page)
        # The paper's own first page may say how to cite it, too.
        bare = words < MAX_FIRST_PAGE_WORDS and not has_abstract
        if any(map(_SUBMISSION.search, lines)) or (bare and any(map(_COVER.search, lines))):
            covers.add(number)
        elif words >= MAX_FIRST_PAGE_WORDS and not covers:
            break
    return covers
