"""Sorting an outline into abstract, keywords, highlights, body and what is left out."""

import re
from dataclasses import replace

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.abstracts import is_structured_abstract, take_abstract, tidy_opening
from paper_highlights.reading.headings import (
    LEFT_OUT,
    Role,
    is_standard,
    kind_of,
    numbering_level,
)
from paper_highlights.reading.outline import Heading, Outline, Paragraph
from paper_highlights.reading.parts import (
    MAX_HIGHLIGHT_WORDS,
    MAX_HIGHLIGHTS,
    MAX_KEYWORD_WORDS,
    Part,
    group_parts,
    is_prose,
    opens_body,
    word_count,
)
from paper_highlights.reading.sentences import split_sentences

_FRONT_MATTER = (Role.ABSTRACT, Role.KEYWORDS, Role.HIGHLIGHTS)
_MAX_TITLE_PAGE_PARTS = 10
_MAX_RUN_TOGETHER_WORDS = 100
_INLINE_BULLET = re.compile(r"\s*[•●▪►▶➢]\s*")


def sort_parts(outline: Outline) -> Outline:
    """The same outline with its front matter filled in, and only the body left in `blocks`."""
    found = replace(outline, blocks=[])
    blocks = outline.blocks
    if not outline.abstract and is_structured_abstract(blocks):
        blocks = [Heading("Abstract"), *blocks]
    parts = _without_back_matter(group_parts(blocks, outline.title))
    parts = _without_author_headings(take_abstract(parts, found))
    for part in parts:
        if part.role is Role.KEYWORDS:
            keywords, rest = _keywords(part.paragraphs)
            found.keywords = found.keywords or keywords
        elif part.role is Role.HIGHLIGHTS:
            highlights, rest = _highlights(part.paragraphs)
            found.highlights = found.highlights or highlights
        else:
            found.blocks += [part.heading, *part.paragraphs] if part.heading.text else part.paragraphs
            continue
        found.blocks += [paragraph for paragraph in rest if is_prose(paragraph)]
    tidy_opening(found)
    return found


def _without_back_matter(parts: list[Part]) -> list[Part]:
    kept = []
    under: int | None = None  # the level of the heading whose subsections are being left out
    in_body = concluded = ended = referenced = in_appendix = False
    for part in parts:
        text, level = part.heading.text, part.heading.level
        if part.role in _FRONT_MATTER or (not in_body and is_standard(text)):
            under = None
        elif under is not None and level > under:
            continue
        elif part.role in LEFT_OUT:
            under = level
            if in_body and level == 1:
                # "Supplementary material" before the references only says that there is some.
                appendix = part.role is Role.APPENDIX and (referenced or "suppl" not in text.lower())
                in_appendix |= appendix and (referenced or concluded)
                referenced |= part.role is Role.REFERENCES
                ended |= appendix or concluded or part.role is Role.REFERENCES
            continue
        elif in_appendix or (ended and not (is_standard(text) or kind_of(text) is Kind.CONCLUSION)):
            # Once the back matter has begun, only a section such as "Methods" is the paper's own.
            under = level
            continue
        else:
            under, ended = None, False
        if level == 1 and part.role in (Role.BODY, Role.SUMMARY):
            concluded = in_body and kind_of(text) in (Kind.DISCUSSION, Kind.CONCLUSION)
        in_body = in_body or opens_body(part)
        kept.append(part)
    return kept


def _without_author_headings(parts: list[Part]) -> list[Part]:
    """Names in bold above the introduction look like headings, but have no prose of their own."""
    for at, part in enumerate(parts[:_MAX_TITLE_PAGE_PARTS]):
        if kind_of(part.heading.text) in (Kind.INTRODUCTION, Kind.BACKGROUND):
            return [
                replace(before, heading=Heading(""))
                if before.role is Role.BODY and not any(map(is_prose, before.paragraphs[:1]))
                else before
                for before in parts[:at]
            ] + parts[at:]
        if opens_body(part) or numbering_level(part.heading.text):
            break
    return parts


def _keywords(paragraphs: list[Paragraph]) -> tuple[list[str], list[Paragraph]]:
    keywords: list[str] = []
    for at, paragraph in enumerate(paragraphs):
        words = labels.split_keywords(labels.without_bullet(paragraph.text))
        # One keyword to a line, or all of them in the first paragraph.
        if len(keywords) > at or word_count([paragraph]) > (
            MAX_KEYWORD_WORDS if at else _MAX_RUN_TOGETHER_WORDS
        ):
            return keywords, paragraphs[at:]
        keywords += words
    return keywords, []


def _highlights(paragraphs: list[Paragraph]) -> tuple[list[str], list[Paragraph]]:
    highlights: list[str] = []
    in_list = False
    for at, paragraph in enumerate(paragraphs):
        listed = paragraph.item or bool(labels.BULLET.match(paragraph.text))
        if not highlights and not listed and paragraph.text.endswith(":"):
            continue
        bullets = [text for text in _INLINE_BULLET.split(labels.without_bullet(paragraph.text)) if text]
        if not at and not listed and len(bullets) == 1 and word_count([paragraph]) <= _MAX_RUN_TOGETHER_WORDS:
            bullets = split_sentences(bullets[0])  # All of them in one paragraph.
        too_long = any(len(text.split()) > MAX_HIGHLIGHT_WORDS for text in bullets)
        if (in_list and not listed) or too_long or len(highlights) >= MAX_HIGHLIGHTS:
            return highlights, paragraphs[at:]
        if listed and not in_list:
            highlights = []  # A highlights page repeats the title and the authors above its list.
        in_list = listed
        highlights += bullets
    return highlights, []
