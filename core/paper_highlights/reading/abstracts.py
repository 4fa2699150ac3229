"""Where the abstract starts and ends: under its label, in labelled parts, or with no label at all."""

from itertools import dropwhile

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import (
    Role,
    is_abstract_part,
    kind_of,
    strip_numbering,
)
from paper_highlights.reading.outline import Block, Heading, Outline, Paragraph
from paper_highlights.reading.parts import (
    MAX_ABSTRACT_WORDS,
    MIN_ABSTRACT_WORDS,
    Part,
    is_prose,
    opens_body,
    word_count,
)
from paper_highlights.reading.sentences import split_sentences

_MAX_ABSTRACT_PARTS = 15
_MIN_ABSTRACT_LABELS = 3


def take_abstract(parts: list[Part], found: Outline) -> list[Part]:
    """Moves the first labelled abstract into `found`. Its repeats and the title page above it go."""
    rest: list[Part] = []
    in_body = False
    headed_prose = 0  # words, under headings that say nothing about where the body starts
    at = 0
    while at < len(parts):
        part = parts[at]
        if part.role is Role.ABSTRACT or (
            part.role is Role.SUMMARY and not (in_body or headed_prose or found.abstract)
        ):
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
            if part.role is Role.BODY and part.heading.text:
                headed_prose += word_count(list(filter(is_prose, part.paragraphs)))
            in_body = in_body or opens_body(part) or headed_prose > MAX_ABSTRACT_WORDS
            rest.append(part)
            at += 1
    return rest


def _structured_end(parts: list[Part], at: int) -> int:
    """Where the subheadings of the abstract at `at` end."""
    abstract = parts[at]
    end, words, seen = at + 1, word_count(abstract.paragraphs), set()
    if words:
        return end
    for part in parts[at + 1 : at + _MAX_ABSTRACT_PARTS]:
        text, kind = part.heading.text, kind_of(part.heading.text)
        deeper = part.heading.level > abstract.heading.level
        words += word_count(part.paragraphs)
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
    if word_count(paragraphs) <= MAX_ABSTRACT_WORDS:
        return list(paragraphs), []
    end = 1
    while end < len(paragraphs) and (
        word_count(paragraphs[:end]) < MIN_ABSTRACT_WORDS
        or labels.abstract_label_length(paragraphs[end].text)
    ):
        end += 1
    return paragraphs[:end], paragraphs[end:]


def tidy_opening(found: Outline) -> None:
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
        and word_count(opening) >= MIN_ABSTRACT_WORDS
        and (found.title or kind_of(following[0].text) is Kind.INTRODUCTION)
    ):
        found.abstract, opening = _cut_abstract([paragraph for paragraph in opening if is_prose(paragraph)])
    found.blocks = [*opening, *following]


def is_structured_abstract(blocks: list[Block]) -> bool:
    """Whether the whole text is "Background: ... Results: ...", pasted without the word "Abstract"."""
    paragraphs = [block for block in blocks[:_MAX_ABSTRACT_PARTS] if isinstance(block, Paragraph)]
    if not blocks or len(paragraphs) < len(blocks) or word_count(paragraphs) > MAX_ABSTRACT_WORDS:
        return False
    sentences = [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph.text)]
    labelled = [bool(labels.abstract_label_length(sentence)) for sentence in sentences]
    return sum(labelled) >= _MIN_ABSTRACT_LABELS and labelled[0]
