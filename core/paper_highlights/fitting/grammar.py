"""The parts of speech and the kinds of clause that fitting tells apart."""

from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    NOUN = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    NUMBER = auto()
    FINITE = auto()
    INFINITIVE = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    PRONOUN = auto()
    JOINER = auto()
    MARK = auto()


VERBS = (Role.FINITE, Role.INFINITIVE, Role.PARTICIPLE, Role.GERUND)
NOMINALS = (Role.NOUN, Role.ADJECTIVE, Role.NUMBER, Role.PARTICIPLE, Role.GERUND)


class Tie(Enum):
    """How a clause hangs on what came before it."""

    MAIN = auto()
    FRONTED = auto()  # "In aged mice, ..."
    ADVERBIAL = auto()  # "... although it is slow"
    RELATIVE = auto()  # "patients who smoke"
    COMMENT = auto()  # "..., which is new" and "..., suggesting a cause"
    COMPLEMENT = auto()  # "we show that it works"
    COORDINATE = auto()  # "... and cuts costs"
    RESUMED = auto()  # "patients who smoke die younger"


@dataclass(frozen=True, slots=True)
class Clause:
    """A stretch of words with one finite verb at most."""

    start: int
    end: int
    tie: Tie
    verb: int | None
