"""Sorting an outline's blocks into abstract, keywords, highlights, body and what is left out."""

import re
from dataclasses import dataclass, field, replace

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import (
    LEFT_OUT,
    Role,
    is_abstract_part,
    is_standard,
    kind_of,
    role_of,
    strip_numbering,
)
from paper_highlights.reading.outline import Block, Heading, Outline, Paragraph

MIN_ABSTRACT_WORDS = 40
MAX_ABSTRACT_WORDS = 550
MAX_HIGHLIGHT_WORDS = 60
MAX_HIGHLIGHTS = 12
MAX_KEYWORD_WORDS = 8

_INLINE_BULLET = re.compile(r"\s*[•●▪►▶➢]\s*")
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[^\W\dA-Z_]{2}")
_SENTENCE_END = re.compile(r"[.?!。][\"”’)\]]?(?:\s|$)")
_CONTACT = re.compile(r"\w@\w|\b(?:[Cc]orresponding author|contributed equally|All rights reserved)")


@dataclass(slots=True)
class Part:
    """A heading and the paragraphs directly under it. Text before any heading has an empty one."""

    heading: Heading
    role: Role
    paragraphs: list[Paragraph] = field(default_factory=list)


def sort_parts(outline: Outline) -> Outline:
    """The same outline with its front matter filled in, and only the body left in `blocks`."""
    found = replace(outline, blocks=[])
    parts = _without_back_matter(_parts(outline.blocks, outline.title))
    parts = _take_abstract(parts, found)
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
        found.blocks += filter(is_prose, rest)
    _tidy_opening(found)
    return found


def is_prose(paragraph: Paragraph) -> bool:
    """Sentences, as against names, addresses and dates."""
    text = paragraph.text[:2000]
    words = len(text.split())
    lower = len(_LOWER_CASE_WORD.findall(text))
    if words < MIN_ABSTRACT_WORDS and _CONTACT.search(text):
        return False
    return 2 * lower >= words and (words >= MIN_ABSTRACT_WORDS or bool(_SENTENCE_END.search(text)))


def _words(paragraphs: list[Paragraph]) -> int:
    return sum(len(paragraph.text.split()) for paragraph in paragraphs)


def _parts(blocks: list[Block], title: str) -> list[Part]:
    parts = [Part(Heading(""), Role.BODY)]
    in_body = False
    levels = [block.level for block in blocks if isinstance(block, Heading) and is_standard(block.text)]
    top = min(levels or [block.level for block in blocks if isinstance(block, Heading)], default=1)
    for block in blocks:
        if not block.text.strip():
            continue
        if block.text == title and not in_body:
            # APA style repeats the title where others write "Introduction".
            parts.append(Part(Heading(""), Role.BODY))
        elif isinstance(block, Heading):
            block = replace(block, level=max(block.level - top + 1, 1))
            role = role_of(block.text)
            # Further down, "Key points" or "Abstract" heads one of the paper's own subsections.
            if in_body and block.level > 1 and role in (Role.ABSTRACT, Role.SUMMARY):
                role = Role.BODY
            in_body |= role is Role.BODY and kind_of(block.text) is not Kind.OTHER
            parts.append(Part(block, role))
        elif not block.item and (label := labels.run_in_label(block.text)):
            _add_labelled(parts, block, *label, in_body=in_body)
        else:
            parts[-1].paragraphs.append(block)
    return parts


def _add_labelled(parts: list[Part], paragraph: Paragraph, role: Role, start: int, *, in_body: bool) -> None:
    rest = labels.rest_of(paragraph, start)
    last = parts[-1]
    if role is Role.SUMMARY and (in_body or last.role is Role.ABSTRACT):
        last.paragraphs.append(paragraph)
    elif role in LEFT_OUT and rest.text:
        return  # "Funding: none." is about its own paragraph alone.
    else:
        # Nothing stands under a run-in label, so any heading ends it.
        heading = Heading(paragraph.text[:start], level=1 if role is Role.REFERENCES else 9)
        parts.append(Part(heading, role, [rest] if rest.text else []))


def _without_back_matter(parts: list[Part]) -> list[Part]:
    kept = []
    under: int | None = None  # the level of the heading whose subsections are being left out
    ended: Role | None = None
    in_body = False
    for part in parts:
        level = part.heading.level
        named = part.role is Role.BODY and kind_of(part.heading.text) is not Kind.OTHER
        if part.role in (Role.ABSTRACT, Role.KEYWORDS, Role.HIGHLIGHTS) or (named and not in_body):
            under = None
        elif under is not None and level > under:
            continue
        elif part.role in LEFT_OUT:
            under = level
            if in_body and level == 1 and part.role is not Role.BACK_MATTER and ended is not Role.APPENDIX:
                ended = part.role
            continue
        elif ended is Role.APPENDIX or (ended and not named):
            # After the references only a section such as "Methods" is the paper's own.
            under = level
            continue
        else:
            under, ended = None, None
        in_body |= _opens_body(part)
        kept.append(part)
    return kept


def _take_abstract(parts: list[Part], found: Outline) -> list[Part]:
    """Moves the first labelled abstract into `found`, and drops the title page before it."""
    at = _abstract_index(parts, has_abstract=bool(found.abstract))
    if at is None:
        return parts
    end = _structured_end(parts, at)
    own, overflow = _cut_abstract(parts[at].paragraphs)
    own += [paragraph for part in parts[at + 1 : end] for paragraph in part.paragraphs]
    if not found.abstract and parts[at].role is Role.SUMMARY:
        found.abstract_heading = strip_numbering(parts[at].heading.text)
    found.abstract = found.abstract or own
    before = parts[:at]
    if not any(_opens_body(part) for part in before):
        before = [part for part in before if part.role is not Role.BODY]
    rest = [*before, Part(Heading(""), Role.BODY, overflow), *parts[end:]]
    # A cover sheet or a translation repeats the abstract.
    return (
        _take_abstract(rest, found)
        if len(rest) < len(parts) < 50
        else [part for part in rest if part.role is not Role.ABSTRACT]
    )


def _opens_body(part: Part) -> bool:
    if part.role is not Role.BODY:
        return False
    return kind_of(part.heading.text) is not Kind.OTHER or _words(part.paragraphs) > MAX_ABSTRACT_WORDS


def _abstract_index(parts: list[Part], *, has_abstract: bool) -> int | None:
    for at, part in enumerate(parts):
        if part.role is Role.ABSTRACT:
            return at
    if not has_abstract:
        for at, part in enumerate(parts):
            if part.role is Role.SUMMARY:
                return at
            if _opens_body(part):
                break
    return None


def _structured_end(parts: list[Part], at: int) -> int:
    """Where the subheadings of the abstract at `at` end."""
    abstract = parts[at]
    end, words, seen = at + 1, _words(abstract.paragraphs), set()
    has_own_text = words >= MIN_ABSTRACT_WORDS
    for part in parts[at + 1 : at + 15]:
        text, kind = part.heading.text, kind_of(part.heading.text)
        deeper = part.heading.level > abstract.heading.level
        words += _words(part.paragraphs)
        if part.role not in (Role.BODY, Role.SUMMARY) or words > MAX_ABSTRACT_WORDS or text[:1].isdigit():
            break
        if has_own_text or not (deeper or is_abstract_part(text)):
            break
        if Kind.CONCLUSION in seen and kind in (Kind.INTRODUCTION, Kind.BACKGROUND):
            break
        if not deeper and kind is Kind.INTRODUCTION and end > at + 1:
            break
        seen.add(kind)
        end += 1
    # One subheading does not make a structure: it is the paper's first section.
    return end if end > at + 2 else at + 1


def _cut_abstract(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], list[Paragraph]]:
    """Where the introduction has no heading, it follows the abstract under the abstract's label."""
    if _words(paragraphs) <= MAX_ABSTRACT_WORDS:
        return list(paragraphs), []
    end = 1
    while end < len(paragraphs) and (
        _words(paragraphs[:end]) < MIN_ABSTRACT_WORDS or labels.abstract_label_length(paragraphs[end].text)
    ):
        end += 1
    return paragraphs[:end], paragraphs[end:]


def _keywords(paragraphs: list[Paragraph]) -> tuple[list[str], list[Paragraph]]:
    keywords: list[str] = []
    for at, paragraph in enumerate(paragraphs):
        words = labels.split_keywords(labels.without_bullet(paragraph.text))
        # One keyword to a line, or all of them in the first paragraph.
        if len(keywords) > at or (at and _words([paragraph]) > MAX_KEYWORD_WORDS):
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
        too_long = any(len(text.split()) > MAX_HIGHLIGHT_WORDS for text in bullets)
        if (in_list and not listed) or too_long or len(highlights) >= MAX_HIGHLIGHTS:
            return highlights, paragraphs[at:]
        if listed and not in_list:
            highlights = []  # A highlights page repeats the title and the authors above its list.
        in_list = listed
        highlights += bullets
    return highlights, []


def _tidy_opening(found: Outline) -> None:
    """Before the first heading stand the authors, and an abstract if it has no label."""
    first = next((at for at, block in enumerate(found.blocks) if isinstance(block, Heading)), None)
    if first is None:
        return
    opening = [block for block in found.blocks[:first] if isinstance(block, Paragraph)]
    start = next((at for at, paragraph in enumerate(opening) if is_prose(paragraph)), len(opening))
    opening = [paragraph for paragraph in opening[start:] if paragraph.item or is_prose(paragraph)]
    if not found.abstract and found.title and _words(opening) >= MIN_ABSTRACT_WORDS:
        found.abstract, opening = _cut_abstract(opening)
    found.blocks[:first] = opening
