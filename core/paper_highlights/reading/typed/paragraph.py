"""A paragraph as it was typed: its text, its look, and what its format says about it."""

import re
from dataclasses import dataclass

MAX_HEADING_WORDS = 25
MIN_PROSE_WORDS = 12

ENDS_SENTENCE = re.compile(r"[.?!。][\"”’)\]]*(?:\s?\[[\d,– -]+\])?$")
WORD = re.compile(r"[^\W\d_]{3}")


@dataclass(frozen=True, slots=True)
class Look:
    """How a whole paragraph is set. A size of 0 is unknown."""

    size: float = 0
    bold: bool = False
    centred: bool = False
    underlined: bool = False
    italic: bool = False


@dataclass(frozen=True, slots=True)
class Typed:
    text: str
    look: Look = Look()
    level: int | None = None  # of a heading that is marked as one
    is_title: bool = False
    list_level: int | None = None  # of an automatic bullet or number, from 1

    @property
    def words(self) -> int:
        return len(self.text.split())


def stands_out(look: Look, body: Look) -> bool:
    return look.bold > body.bold or look.size > body.size > 0


def is_long_sentence(paragraph: Typed) -> bool:
    return paragraph.words >= MIN_PROSE_WORDS or bool(ENDS_SENTENCE.search(paragraph.text[-60:]))
