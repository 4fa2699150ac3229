"""Finding the title and the headings of a document that was typed rather than marked up.

Word files without styles, plain text and Markdown with bold lines for headings all come through here.
"""

import re
from collections import Counter
from dataclasses import replace

from paper_highlights.manuscript import Kind as Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role as Role
from paper_highlights.reading.headings import is_named as is_named
from paper_highlights.reading.headings import is_standard as is_standard
from paper_highlights.reading.headings import kind_of as kind_of
from paper_highlights.reading.headings import numbering_level as numbering_level
from paper_highlights.reading.headings import role_of as role_of
from paper_highlights.reading.outline import Heading, Outline, Paragraph
from paper_highlights.reading.typed.levels import heading_levels
from paper_highlights.reading.typed.paragraph import ENDS_SENTENCE as ENDS_SENTENCE
from paper_highlights.reading.typed.paragraph import MAX_HEADING_WORDS as MAX_HEADING_WORDS
from paper_highlights.reading.typed.paragraph import MIN_PROSE_WORDS as MIN_PROSE_WORDS
from paper_highlights.reading.typed.paragraph import WORD as WORD
from paper_highlights.reading.typed.paragraph import (
    Look,
    Typed,
)
from paper_highlights.reading.typed.paragraph import is_long_sentence as is_long_sentence
from paper_highlights.reading.typed.paragraph import stands_out as stands_out
from paper_highlights.reading.typed.title import take_title
from paper_highlights.reading.words import alternatives as alternatives

# A line of a page is at least this long, and a paragraph at most that.
_MIN_LINE_LENGTH = 50
_MAX_PARAGRAPH_LENGTH = 10_000
_REFERENCE = re.compile(r"\[\d{1,3}\]\s*(?:[A-Z]\.|[A-Z][\w'’-]+,? [A-Z]{1,3}\b).{0,500}\b(?:19|20)\d\d\b")


def structure(paragraphs: list[Typed]) -> Outline:
    paragraphs = [paragraph for paragraph in paragraphs if paragraph.text]
    body = _body_look(paragraphs)
    title, paragraphs = take_title(paragraphs, body)
    levels = heading_levels(paragraphs, body)
    outline = Outline(title=title)
    for at, paragraph in enumerate(paragraphs):
        if at in levels and not _names_a_table(paragraph, paragraphs[at - 1] if at else None):
            outline.blocks.append(Heading(paragraph.text, levels[at]))
        elif not _is_apparatus(paragraph, paragraphs[at - 1] if at else None):
            _add_paragraph(outline, paragraph)
    return outline


def _is_apparatus(paragraph: Typed, before: Typed | None) -> bool:
    """A caption, or an entry of a reference list that has no heading."""
    text = paragraph.text
    return labels.is_caption(text) or _names_a_table(paragraph, before) or bool(_REFERENCE.match(text))


def _names_a_table(paragraph: Typed, before: Typed | None) -> bool:
    """The line under a bare "Table 1"."""
    bare = before is not None and before.words == 2 and labels.is_caption(before.text)
    return (
        bare and paragraph.level is None and not paragraph.text.endswith(".") and not is_named(paragraph.text)
    )


def _add_paragraph(outline: Outline, paragraph: Typed) -> None:
    # "1. Introduction" was a heading by now, so what still has a number is an item.
    text = labels.without_bullet(paragraph.text)
    item = paragraph.list_level is not None or text != paragraph.text
    last = outline.blocks[-1] if outline.blocks else None
    if isinstance(last, Paragraph) and not item and not last.item and _runs_on(last.text, text):
        outline.blocks[-1] = replace(last, text=f"{last.text} {text}")
    else:
        outline.blocks.append(Paragraph(text, item=item))


def _runs_on(before: str, after: str) -> bool:
    """A sentence broken by a stray paragraph mark, as in files converted from PDF."""
    unfinished = before[-1].isalnum() or before[-1] == ","
    return unfinished and after[:2].islower() and _MIN_LINE_LENGTH < len(before) < _MAX_PARAGRAPH_LENGTH


def _body_look(paragraphs: list[Typed]) -> Look:
    looks: Counter[Look] = Counter()
    for paragraph in paragraphs:
        looks[paragraph.look] += len(paragraph.text)
    return max(looks, key=looks.__getitem__, default=Look())
