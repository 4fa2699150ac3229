"""Sorting an outline's blocks into abstract, keywords, highlights, body and what is left out."""

import re
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import (
    LEFT_OUT,
    Role,
    could_be_topic,
    is_abstract_part,
    is_standard,
    kind_of,
    numbering_level,
    role_of,
    strip_numbering,
)
from paper_highlights.reading.outline import Block, Heading, Outline, Paragraph

MIN_ABSTRACT_WORDS = 40
MAX_ABSTRACT_WORDS = 550
MAX_HIGHLIGHT_WORDS = 60
MAX_HIGHLIGHTS = 12
MAX_KEYWORD_WORDS = 8

_FRONT_MATTER = (Role.ABSTRACT, Role.KEYWORDS, Role.HIGHLIGHTS)
_MAX_ABSTRACT_PARTS = 15
_MAX_TITLE_PAGE_PARTS = 10
_RUN_IN_LEVEL = 9

# What stands between two displayed equations.
_LINKING_WORDS = re.compile(r"(?:where|and|with|or|then|hence|thus|so that|such that|that is|for)[,:]?")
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
    parts = _without_author_headings(_take_abstract(parts, found))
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
    """The blocks grouped under their headings and labels, with the body's top level as level 1."""
    headings = [block for block in blocks if isinstance(block, Heading) and block.text != title]
    top = min((heading.level for heading in headings if role_of(heading.text) is Role.BODY), default=1)
    parts = [Part(Heading(""), Role.BODY)]
    in_body = False
    for block in blocks:
        if not block.text.strip() or _LINKING_WORDS.fullmatch(block.text):
            continue
        if block.text == title and not in_body:
            # APA style repeats the title where others write "Introduction".
            parts.append(Part(Heading(""), Role.BODY))
        elif isinstance(block, Heading):
            heading, role = replace(block, level=max(block.level - top + 1, 1)), role_of(block.text)
            # Down there, "Summary" or "Peer review" heads one of the paper's own subsections.
            if in_body and heading.level > 1 and (role is Role.SUMMARY or could_be_topic(block.text)):
                role = Role.BODY
            in_body |= role is Role.BODY and kind_of(block.text) is not Kind.OTHER
            parts.append(Part(heading, role))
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
        heading = Heading(paragraph.text[:start], level=1 if role in LEFT_OUT else _RUN_IN_LEVEL)
        parts.append(Part(heading, role, [rest] if rest.text else []))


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
        in_body = in_body or _opens_body(part)
        kept.append(part)
    return kept


def _take_abstract(parts: list[Part], found: Outline) -> list[Part]:
    """Moves the first labelled abstract into `found`. Its repeats and the title page above it go."""
    rest: list[Part] = []
    in_body = False
    at = 0
    while at < len(parts):
        part = parts[at]
        if part.role is Role.ABSTRACT or (part.role is Role.SUMMARY and not in_body and not found.abstract):
            end = _structured_end(parts, at)
            own, overflow = _cut_abstract(part.paragraphs)
            if not found.abstract:
                found.abstract = own + [p for inner in parts[at + 1 : end] for p in inner.paragraphs]
                if part.role is Role.SUMMARY:
                    found.abstract_heading = strip_numbering(part.heading.text)
                if not in_body:
                    rest = [before for before in rest if before.role is not Role.BODY]
            rest.append(Part(Heading(""), Role.BODY, overflow))
            at = end
        else:
            in_body = in_body or _opens_body(part)
            rest.append(part)
            at += 1
    return rest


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
        if _opens_body(part) or numbering_level(part.heading.text):
            break
    return parts


def _opens_body(part: Part) -> bool:
    if part.role is not Role.BODY:
        return False
    return kind_of(part.heading.text) is not Kind.OTHER or _words(part.paragraphs) > MAX_ABSTRACT_WORDS


def _structured_end(parts: list[Part], at: int) -> int:
    """Where the subheadings of the abstract at `at` end."""
    abstract = parts[at]
    end, words, seen = at + 1, _words(abstract.paragraphs), set()
    if words:
        return end
    for part in parts[at + 1 : at + _MAX_ABSTRACT_PARTS]:
        text, kind = part.heading.text, kind_of(part.heading.text)
        deeper = part.heading.level > abstract.heading.level
        words += _words(part.paragraphs)
        if part.role not in (Role.BODY, Role.SUMMARY) or words > MAX_ABSTRACT_WORDS or text[:1].isdigit():
            break
        if not (deeper or is_abstract_part(text)):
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
    blocks = found.blocks
    first = next((at for at, block in enumerate(blocks) if isinstance(block, Heading)), len(blocks))
    opening, following = [block for block in blocks[:first] if isinstance(block, Paragraph)], blocks[first:]
    if not following and not (found.title and any(map(is_prose, opening))):
        return
    opening = list(dropwhile(lambda paragraph: not is_prose(paragraph), opening))
    wanted = following and not found.abstract and not found.marks_abstract
    if (
        wanted
        and _words(opening) >= MIN_ABSTRACT_WORDS
        and (found.title or kind_of(following[0].text) is Kind.INTRODUCTION)
    ):
        found.abstract, opening = _cut_abstract([paragraph for paragraph in opening if is_prose(paragraph)])
    found.blocks = [*opening, *following]
