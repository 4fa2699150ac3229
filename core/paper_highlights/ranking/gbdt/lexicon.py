"""What the corpus taught about single words and word pairs.

Terms are looked up by hash, so the tables have a fixed size and hold none of the corpus's text.
"""

from dataclasses import dataclass, fields
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from paper_highlights.ranking.terms import Floats, Occurrences, Terms

SLOTS = 2**18
Table = NDArray[np.float16]


class Tag(IntEnum):
    """Parts of speech. A word that the tables do not know is most likely a noun."""

    NOUN = 0
    ADJECTIVE = 1
    VERB = 2
    PAST = 3
    ADVERB = 4
    OTHER = 5


def slots(occurrences: Occurrences) -> NDArray[np.int64]:
    return occurrences.hashes % SLOTS


def look_up(table: Table, occurrences: Occurrences) -> Floats:
    return table[slots(occurrences)].astype(np.float64)


@dataclass(frozen=True, slots=True)
class Lexicon:
    """`*_cue` are a ridge regression's weights for a sentence's label. `*_net` are the weights of the
    small networks in `odds.py`, and `*_bias` is what each term adds to their log-odds."""

    tags: NDArray[np.uint8]
    stem_idf: Table
    word_cue: Table
    pair_cue: Table
    word_bias: Table
    pair_bias: Table
    word_net: NDArray[np.float32]
    pair_net: NDArray[np.float32]

    def cue_scores(self, terms: Terms) -> Floats:
        """How much each sentence is worded like a highlight's source, whatever its paper."""
        total = terms.words.per_sentence(look_up(self.word_cue, terms.words))
        total += terms.pairs.per_sentence(look_up(self.pair_cue, terms.pairs))
        return total * cue_scale(terms)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{each.name: getattr(self, each.name) for each in fields(self)})


def cue_scale(terms: Terms) -> Floats:
    return 1 / np.sqrt(np.maximum(terms.words.lengths(), 1))


def load_lexicon(path: Path) -> Lexicon:
    with np.load(path, allow_pickle=False) as arrays:
        return Lexicon(**{each.name: arrays[each.name] for each in fields(Lexicon)})
