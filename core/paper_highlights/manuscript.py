"""The frozen values that every stage shares.

A sentence is identified by its index in `Manuscript.sentences`: scores, suggestions and the store all use it.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


class Kind(StrEnum):
    """A section's part in the IMRaD structure."""

    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    BACKGROUND = "background"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CONCLUSION = "conclusion"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle on a PDF page, in points from its top left corner. Pages count from 1."""

    page: int
    x0: float
    y0: float
    x1: float
    y1: float


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    page: int | None = None
    boxes: tuple[Box, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    kind: Kind
    sentences: tuple[Sentence, ...]
    level: int = 1

    @property
    def label(self) -> str:
        """The heading, or a stand-in for text that has none."""
        return self.heading or "Text"


@dataclass(frozen=True)
class Manuscript:
    """What was read from one paper. The abstract, where there is one, is the first section.

    `highlights` are the ones that the paper came with. They are labels for training and a starting
    draft for its author, and never candidates, features or context.
    """

    title: str = ""
    sections: tuple[Section, ...] = ()
    keywords: tuple[str, ...] = ()
    highlights: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """Every candidate, in reading order."""
        return tuple(sentence for section in self.sections for sentence in section.sentences)

    @cached_property
    def _homes(self) -> tuple[Section, ...]:
        return tuple(section for section in self.sections for _ in section.sentences)

    def section_of(self, index: int) -> Section:
        """The section that holds `sentences[index]`."""
        return self._homes[index]

    def indices_of(self, kind: Kind) -> list[int]:
        """Where the sentences of every section of one kind stand in `sentences`."""
        return [index for index, section in enumerate(self._homes) if section.kind is kind]

    @cached_property
    def abstract(self) -> str:
        return " ".join(self.sentences[index].text for index in self.indices_of(Kind.ABSTRACT))


@dataclass(frozen=True, slots=True)
class Pair:
    """What a person did with one sentence, as a feedback export records it."""

    sentence: str | None
    action: str
    suggested: str | None = None
    final: str | None = None


@dataclass(frozen=True, slots=True)
class Paper:
    """A manuscript with what its file says about it. `id` is the corpus id, or the path as given."""

    id: str
    manuscript: Manuscript
    source: str = ""
    domain: str = ""
    pairs: tuple[Pair, ...] = ()
