"""A manuscript's words and word pairs as arrays, so that every feature is a few vector operations."""

import re
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

STOP_WORDS = frozenset(Path(__file__).with_name("stop_words.txt").read_text(encoding="utf-8").split())
_WORD = re.compile(r"[a-z0-9]+")
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|ly|(?<!s)s|e|y)$")
_STEM_LETTERS = 7
_PAIR_MIXER = 1_000_003


def words_of(text: str) -> list[str]:
    """Tokens as ROUGE has them, since ROUGE is what the rankers learn to predict."""
    return _WORD.findall(text.lower())


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Coarser than Porter's, which is only to be had by importing all of NLTK: two seconds."""
    return _ENDING.sub("", word)[:_STEM_LETTERS]


def content_stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words_of(text) if word not in STOP_WORDS)


def hash_of(word: str) -> int:
    return zlib.crc32(word.encode())


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """A division in which nothing over nothing is nothing."""
    return np.asarray(top / np.maximum(bottom, 1e-9), dtype=np.float64)


class Occurrences:
    """Which term stands at each place in the text, and in which sentence."""

    def __init__(self, ids: Ints, owners: Ints, hashes: Ints, sentences: int) -> None:
        self.ids, self.owners, self.hashes, self.sentences = ids, owners, hashes, sentences
        self.size = len(hashes)

    def per_sentence(self, values: ArrayLike) -> Floats:
        """Sums a value of each term over each sentence's occurrences."""
        return self._sum(self.owners, np.asarray(values)[self.ids], self.sentences)

    def per_term(self, values: ArrayLike) -> Floats:
        """Sums a value of each sentence over each term's occurrences."""
        return self._sum(self.ids, np.asarray(values)[self.owners], self.size)

    def highest_per_term(self, values: Floats) -> Floats:
        highest = np.full(self.size, values.min(initial=0.0))
        np.maximum.at(highest, self.ids, values[self.owners])
        return highest

    def lengths(self) -> Floats:
        return self.per_sentence(np.ones(self.size))

    def counts(self) -> sparse.csr_array:
        """Sentences by terms."""
        return sparse.csr_array(
            (np.ones(len(self.ids)), (self.owners, self.ids)), (self.sentences, self.size)
        )

    def distinct(self) -> "Occurrences":
        """The same, with a term counted once a sentence."""
        owners, ids = np.divmod(np.unique(self.owners * self.size + self.ids), max(self.size, 1))
        return Occurrences(ids, owners, self.hashes, self.sentences)

    @staticmethod
    def _sum(bins: Ints, weights: ArrayLike, size: int) -> Floats:
        return np.asarray(np.bincount(bins, weights, minlength=size), dtype=np.float64)


class Terms:
    """`words` are the tokens as they stand, `pairs` the bigrams, and `stems` the content words conflated."""

    def __init__(self, sentences: Sequence[str]) -> None:
        tokens = [words_of(sentence) for sentence in sentences]
        self.count = len(sentences)
        self._word_ids: dict[str, int] = {}
        known = self._word_ids
        ids = np.array([known.setdefault(w, len(known)) for w in chain.from_iterable(tokens)], dtype=np.int64)
        owners = np.repeat(np.arange(self.count), [len(sentence) for sentence in tokens])
        hashes = np.array([hash_of(word) for word in known], dtype=np.int64)
        self.words = Occurrences(ids, owners, hashes, self.count)
        self.is_stop = np.array([word in STOP_WORDS for word in known], dtype=np.bool_)
        self.is_number = np.array([word.isdigit() for word in known], dtype=np.bool_)
        self.letters = np.array([len(word) for word in known], dtype=np.int64)

        inside = owners[1:] == owners[:-1]
        self._pair_keys, pair_ids = np.unique((ids[:-1] * len(known) + ids[1:])[inside], return_inverse=True)
        self.first, self.second = np.divmod(self._pair_keys, max(len(known), 1))
        pair_hashes = hashes[self.first] * _PAIR_MIXER + hashes[self.second]
        self.pairs = Occurrences(pair_ids, owners[1:][inside], pair_hashes, self.count)

        self._stem_ids: dict[str, int] = {}
        stems = self._stem_ids
        self.stem_of = np.array([stems.setdefault(stem(word), len(stems)) for word in known], dtype=np.int64)
        content = ~(self.is_stop | self.is_number)[ids]
        stem_hashes = np.array([hash_of(each) for each in stems], dtype=np.int64)
        self.stems = Occurrences(self.stem_of[ids[content]], owners[content], stem_hashes, self.count)

    def words_in(self, texts: Iterable[str]) -> Floats:
        """How often each of the manuscript's words stands in other texts."""
        found = [self._word_ids.get(word, -1) for text in texts for word in words_of(text)]
        return _tally(found, self.words.size)

    def stems_in(self, texts: Iterable[str]) -> Floats:
        return _tally([self._stem_ids.get(s, -1) for t in texts for s in content_stems(t)], self.stems.size)

    def pairs_in(self, texts: Iterable[str]) -> Floats:
        keys = []
        for text in texts:
            ids = [self._word_ids.get(word, -1) for word in words_of(text)]
            keys += [a * self.words.size + b for a, b in pairwise(ids) if min(a, b) >= 0]
        known = np.array(keys, dtype=np.int64)[np.isin(keys, self._pair_keys)]
        return _tally(np.searchsorted(self._pair_keys, known), self.pairs.size)


def _tally(ids: ArrayLike, size: int) -> Floats:
    """Counts ids, leaving out -1."""
    return np.bincount(np.asarray(ids, dtype=np.int64) + 1, minlength=size + 1)[1:].astype(np.float64)
