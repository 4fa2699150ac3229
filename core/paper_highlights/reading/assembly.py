"""From any format's outline to the manuscript: sections with their kinds, sentences with their places."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Box, Kind, Manuscript, Section, Sentence
from paper_highlights.reading import labels, limits
from paper_highlights.reading.doubts import doubts
from paper_highlights.reading.headings import kind_of, strip_numbering
from paper_highlights.reading.outline import Block, Heading, Outline, Paragraph, Span
from paper_highlights.reading.sentences import sentence_spans
from paper_highlights.reading.sorting import sort_parts

# Colour codes, controls, soft hyphens, zero-width and direction marks, and halves of surrogate pairs.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_LETTERS = re.compile(r"[^\W\d_]{2}")


def assemble(outline: Outline, *, name: str) -> Manuscript:
    """Finds the labelled front and back matter among the blocks, then builds the manuscript."""
    if not (outline.title or outline.abstract or outline.blocks):
        raise UnreadableManuscript(f"{name} is empty: it has no text. Check that the right file was saved.")
    check_size(outline, name=name)
    return build(sort_parts(outline), name=name)


def check_size(outline: Outline, *, name: str) -> None:
    blocks = [*outline.abstract, *outline.blocks]
    limits.check_paragraphs(len(blocks), name=name)
    limits.check_characters(len(outline.title) + sum(len(block.text) for block in blocks), name=name)


def build(outline: Outline, *, name: str) -> Manuscript:
    """The manuscript of an outline whose blocks are all body text."""
    sections = list(_sections(outline.blocks))
    abstract = tuple(s for paragraph in outline.abstract for s in _sentences(paragraph, in_abstract=True))
    if abstract:
        sections.insert(0, Section(outline.abstract_heading, Kind.ABSTRACT, abstract))
    count = sum(len(section.sentences) for section in sections)
    if not count:
        raise UnreadableManuscript(
            f"{name} has no sentences to choose highlights from. Give the paper's abstract or its full text."
        )
    if count > limits.MAX_SENTENCES:
        raise limits.too_large(name, f"{limits.MAX_SENTENCES:,} sentences")
    return Manuscript(
        title=clean(outline.title),
        sections=tuple(sections),
        keywords=_distinct(outline.keywords),
        highlights=_distinct(outline.highlights),
        warnings=_distinct([*outline.warnings, *doubts(sections)]),
    )


def clean(text: str) -> str:
    """One line of NFC text with single spaces and nothing invisible in it."""
    if not (text.isascii() and text.isprintable()):
        text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def _distinct(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, texts))))


def _sections(blocks: list[Block]) -> Iterator[Section]:
    groups: list[tuple[Heading, list[Sentence]]] = []
    for block in blocks:
        if isinstance(block, Heading):
            groups.append((block, []))
            continue
        if not groups:
            groups.append((Heading(""), []))
        groups[-1][1].extend(_sentences(block))

    above: list[tuple[int, Kind]] = []  # the open headings: each one's level as written, and its kind
    for heading, sentences in groups:
        text = strip_numbering(clean(heading.text))
        if not text:
            if sentences:
                yield Section("", heading.kind or Kind.OTHER, tuple(sentences))
            continue
        while above and above[-1][0] >= heading.level:
            above.pop()
        kind = heading.kind or (above[-1][1] if above else kind_of(text))
        above.append((heading.level, kind))
        yield Section(text, kind, tuple(sentences), level=len(above))


def _sentences(paragraph: Paragraph, *, in_abstract: bool = False) -> Iterator[Sentence]:
    spans = sorted(paragraph.spans, key=lambda span: span.end)
    for start, end in sentence_spans(paragraph.text):
        if in_abstract:
            start += labels.abstract_label_length(paragraph.text[start:end])
        text = clean(paragraph.text[start:end])
        if _LETTERS.search(text):
            boxes = _boxes(spans, start, end) if spans else ()
            yield Sentence(text, boxes[0].page if boxes else paragraph.page, boxes)


def _boxes(spans: list[Span], start: int, end: int) -> tuple[Box, ...]:
    """The boxes of `text[start:end]`. A line that it shares is cut in proportion to its characters."""
    boxes: list[Box] = []
    for at in range(bisect_right(spans, start, key=lambda span: span.end), len(spans)):
        span = spans[at]
        if span.start >= end:
            break
        box = span.box
        advance = (box.x1 - box.x0) / max(span.end - span.start, 1)
        x0 = box.x0 + advance * max(start - span.start, 0)
        x1 = box.x1 - advance * max(span.end - end, 0)
        boxes.append(Box(box.page, round(x0, 1), round(box.y0, 1), round(x1, 1), round(box.y1, 1)))
    return tuple(boxes)
