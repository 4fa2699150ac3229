"""A small bidirectional LSTM that reads a sentence once and answers three questions about it.

- Seams: how natural is it for the words up to one place to be followed by the words from another?
  That scores every deletion at once, and the fluency of a finished wording.
- Verbs: is "increases" a verb here or a noun, and does "increased" head a clause or not?
- Content: how likely is an author to keep each word in a highlight?

It runs on NumPy, so that the rules need no torch. `training/trimmer.py` trains it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from paper_highlights.errors import ModelUnavailable
from paper_highlights.fitting.words import usual_tag

WEIGHTS = Path(__file__).parent.parent / "weights" / "trimmer" / "network.npz"
EDGE = "<edge>"
UNKNOWN = "<unknown>"
# The network learned that a short sentence is likely to have been cut. This shift, by the number of words
# left, takes that back: it brings authors' own highlights to the level of ordinary sentences.
_SHORTNESS = ((6, 19), (3.8, 0.0))
# The prior of a word such as "halves", which was never seen as a verb and has the form of one.
_UNLIKELY_VERB = -4.5
Floats = NDArray[np.float32]


class Form(IntEnum):
    """The three forms in which a word can be a verb or something else."""

    BASE = 0
    THIRD_PERSON = 1
    PAST = 2


def form_of(word: str) -> Form:
    if usual_tag(word) in ("VBD", "VBN") or (word.endswith("ed") and not word.endswith("eed")):
        return Form.PAST
    return Form.THIRD_PERSON if word.endswith("s") and not word.endswith(("ss", "us")) else Form.BASE


def inputs_of(words: Sequence[str], vocabulary: Mapping[str, int]) -> list[tuple[int, int, int]]:
    """For each word, and an edge at either end: the rows of its spelling, its usual tag and its shape."""
    rows = [(vocabulary[EDGE],) * 3]
    for word in words:
        lower = word.lower()
        spelling = vocabulary.get(lower) or vocabulary.get(lower.rpartition("-")[2], 0)
        rows.append((spelling, vocabulary.get(f"<{usual_tag(word)}>", 0), vocabulary[shape_of(word)]))
    return [*rows, rows[0]]


SHAPES = ("<plain>", "<compound>", "<capitals>", "<digits>", "<percent>", "<possessive>")


def shape_of(word: str) -> str:
    """An initial capital is not a shape: any word may come to open a bullet."""
    if word.endswith("%"):
        return "<percent>"
    if word.endswith(("'s", "’s")):
        return "<possessive>"
    if re.search("[a-z]-[a-z]", word):
        return "<compound>"
    if re.search(r"\d", word):
        return "<digits>"
    return "<plain>" if word[1:] == word[1:].lower() else "<capitals>"


@dataclass(frozen=True, slots=True)
class Reading:
    """`seams[i, j]` is the log-odds that `words[:i] + words[j:]` is natural where its halves meet.

    `verbs` holds log-odds too, and minus infinity for a word that is never a verb.
    """

    seams: Floats
    verbs: Floats
    keep: Floats


class Network:
    def __init__(self, arrays: Mapping[str, NDArray[np.generic]]) -> None:
        self._vocabulary = {word: row for row, word in enumerate(arrays["vocabulary"].tolist())}
        self._priors = dict(zip(arrays["verbs"].tolist(), arrays["verb_priors"].tolist(), strict=True))
        self._weights = {name: a.astype(np.float32) for name, a in arrays.items() if a.dtype.kind == "f"}
        self._inward, self._recurrent = self._both("weight_ih"), self._both("weight_hh")
        self._bias = (self._both("bias_ih") + self._both("bias_hh"))[:, None]

    def read(self, sentences: Sequence[Sequence[str]]) -> list[Reading]:
        """Many sentences cost little more than one."""
        if not sentences:
            return []
        inputs = [self._weights["embedding.weight"][inputs_of(s, self._vocabulary)].sum(1) for s in sentences]
        states = self._run(inputs)
        return [
            self._answer(words, states[: len(words) + 2, 0, column], states[len(words) + 1 :: -1, 1, column])
            for column, words in enumerate(sentences)
        ]

    def _answer(self, words: Sequence[str], left: Floats, right: Floats) -> Reading:
        seams = self._head("seam_left", left[:-1]) @ self._head("seam_right", right[1:]).T
        places = np.arange(len(seams))
        seams += np.interp(places[:, None] + places[::-1], *_SHORTNESS)
        # The verb head sees around a word but not the word, which speaks through its prior.
        around = self._head("verb", np.hstack([left[:-2], right[2:]]))
        verbs = [around[at, form_of(word.lower())] + self._prior(word) for at, word in enumerate(words)]
        keep = _sigmoid(self._head("keep", np.hstack([left[1:-1], right[1:-1]]))[:, 0])
        return Reading(seams, np.array(verbs, dtype=np.float32), keep)

    def _prior(self, word: str) -> float:
        unseen = 0.0 if usual_tag(word) in ("VB", "VBP", "VBZ", "VBD", "VBN") else -np.inf
        if unseen and word.isalpha() and word.islower() and form_of(word) is Form.THIRD_PERSON:
            unseen = _UNLIKELY_VERB
        return float(self._priors.get(word.lower(), unseen))

    def _head(self, name: str, states: Floats) -> Floats:
        w = self._weights
        hidden = np.maximum(states @ w[f"{name}.0.weight"].T + w[f"{name}.0.bias"], 0)
        return np.asarray(hidden @ w[f"{name}.2.weight"].T + w[f"{name}.2.bias"], dtype=np.float32)

    def _run(self, inputs: Sequence[Floats]) -> Floats:
        """Both directions at once, with torch's order of gates: states by step, direction, sentence."""
        padded = np.zeros((2, max(map(len, inputs)), len(inputs), inputs[0].shape[1]), dtype=np.float32)
        for column, each in enumerate(inputs):
            padded[:, : len(each), column] = each, each[::-1]
        driven = padded.reshape(2, -1, padded.shape[3]) @ self._inward + self._bias
        size = self._recurrent.shape[1]
        states = np.zeros((padded.shape[1], 2, len(inputs), size), dtype=np.float32)
        hidden, cell = np.zeros_like(states[0]), np.zeros_like(states[0])
        for step in range(len(states)):
            gates = driven[:, step * len(inputs) : (step + 1) * len(inputs)] + hidden @ self._recurrent
            opened, fresh = _sigmoid(gates), np.tanh(gates[..., 2 * size : 3 * size])
            cell = opened[..., size : 2 * size] * cell + opened[..., :size] * fresh
            hidden = states[step] = opened[..., 3 * size :] * np.tanh(cell)
        return states

    def _both(self, name: str) -> Floats:
        return np.stack([self._weights[f"{way}.{name}_l0"].T for way in ("forwards", "backwards")]).copy()


def _sigmoid(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values), dtype=np.float32)


@cache
def load_network(file: Path = WEIGHTS) -> Network:
    try:
        with np.load(file, allow_pickle=False) as arrays:
            return Network(dict(arrays))
    except (OSError, ValueError, KeyError) as error:
        raise ModelUnavailable(f"{file} cannot be read ({error}). Install paper-highlights again.") from error
