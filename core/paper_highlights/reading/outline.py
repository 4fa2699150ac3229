"""What a format's reader hands over: headings and paragraphs in reading order, not yet sentences."""

from dataclasses import dataclass, field

from paper_highlights.manuscript import Box, Kind


@dataclass(frozen=True, slots=True)
class Span:
    """Where `Paragraph.text[start:end]` stands on the page."""

    start: int
    end: int
    box: Box


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading as written, numbering and all."""

    text: str
    level: int = 1
    kind: Kind | None = None  # where the file itself says so


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Running text or one list item. No sentence runs from one paragraph into the next."""

    text: str
    spans: tuple[Span, ...] = ()
    page: int | None = None  # for formats that know the page but no boxes
    item: bool = False


Block = Heading | Paragraph


@dataclass(slots=True)
class Outline:
    """A reader fills the front matter that its format marks as such.

    The rest may stay in `blocks`: an abstract, keywords or highlights under their label, and back
    matter under its heading, are recognised there for every format alike.
    """

    title: str = ""
    abstract: list[Paragraph] = field(default_factory=list)
    abstract_heading: str = "Abstract"
    marks_abstract: bool = False  # the format would say so, so none is guessed from the opening text
    keywords: list[str] = field(default_factory=list)
    highlights: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
