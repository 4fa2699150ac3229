"""What a block of the front matter is, by the label that it opens with or by its wording."""

import re

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, kind_of, role_of
from paper_highlights.reading.pdf.floats import is_caption, is_detail
from paper_highlights.reading.pdf.headings import is_named
from paper_highlights.reading.pdf.page import Block
from paper_highlights.reading.words import alternatives

MIN_PASSAGE_WORDS = 15
WORDS_PER_INSTITUTION = 25  # an address names one more often than this, and a passage less

AFFILIATION = re.compile(alternatives("pdf", "affiliation"), re.IGNORECASE)
_LOWER_CASE_WORD = re.compile(r"[a-z]{2}")


def label_of(block: Block) -> tuple[Role, Block | None]:
    """What the block's label announces, and what the block says after it."""
    first = block.lines[0]
    if _LOWER_CASE_WORD.match(first.text) and block.words > 2:
        return Role.BODY, block
    if (role := role_of(first.text)) is not Role.BODY:
        return role, block.after(len(first.text))
    if label := labels.run_in_label(first.text):
        return label[0], block.after(label[1])
    if first.lead < len(first.text) and (role := role_of(first.text[: first.lead])) is not Role.BODY:
        return role, block.after(first.rest_start)
    return Role.BODY, block


def is_passage(block: Block) -> bool:
    """Sentences, as against an address, a licence or a caption."""
    if block.words < MIN_PASSAGE_WORDS or not block.is_wordy or is_detail(block) or is_caption(block):
        return False
    lower = sum(word.islower() for word in block.text.split())
    return (
        2 * lower > block.words and WORDS_PER_INSTITUTION * len(AFFILIATION.findall(block.text)) < block.words
    )


def opens_body(block: Block) -> bool:
    """Whether it is the heading that most papers start with."""
    return (
        block.words < 6
        and kind_of(block.text) in (Kind.INTRODUCTION, Kind.BACKGROUND)
        and is_named(block.text)
    )
