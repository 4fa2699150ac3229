"""Tokens for the one-pass network, each marked with what the rest of the paper says of its word.

That a word is in the title, or frequent in the body, or one of a pair that the abstract has too,
takes a large encoder many GPU hours to discover. Told so, a small one learns in one hour on a CPU.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from paper_highlights.ranking.terms import Floats, Ints
from paper_highlights.ranking.thext.regressor import Request

# A token has one mark from each group. Mark 0 of a group stands for "no word".
_GROUPS, _GROUP_SIZE = 6, 10
MARK_COUNT = _GROUPS * _GROUP_SIZE
_NO_TAGS = [-1, -1]
_WORD = re.compile(r"[a-z0-9]+")
# Far more than the tokens that are kept, and a bound on the work that one endless sentence can cause.
_MOST_CHARACTERS = 4000


@dataclass(frozen=True, slots=True)
class Piece:
    """A sentence, or the title as sentence -1. `tags` are the word tagger's labels, or -1 for none."""

    sentence: int
    ids: list[int]
    marks: list[list[int]]
    tags: list[list[int]]

    def __len__(self) -> int:
        return len(self.ids)


class Pieces:
    def __init__(self, request: Request, tokenizer: Any) -> None:
        layout, terms = request.layout, request.layout.terms
        self.manuscript, self._tokenizer = layout.manuscript, tokenizer
        words, pairs = terms.words, terms.pairs
        self._starts = np.searchsorted(words.owners, np.arange(terms.count + 1))
        follows = np.r_[False, words.owners[1:] == words.owners[:-1]][: len(words.ids)]

        def of_pair(values: Floats) -> Floats:
            """For each word, the value of the pair that it ends."""
            spread = np.zeros(len(words.ids))
            spread[follows] = values[pairs.ids]
            return spread

        named = terms.stems_in([self.manuscript.title]).clip(0, 1) + 2 * terms.stems_in(
            self.manuscript.keywords
        ).clip(0, 1)
        has_body = int(layout.body.any())
        groups = [
            named[terms.stem_of][words.ids],
            _bucket(words.per_term(layout.abstract))[words.ids],
            (_bucket(words.per_term(layout.body))[words.ids] + 1) * has_body,
            _bucket(of_pair(pairs.per_term(layout.abstract))),
            (_bucket(of_pair(pairs.per_term(layout.body))) + 1) * has_body,
            np.where(layout.abstract, np.ceil(layout.in_abstract * 4), 5 + ~layout.opening + layout.closing)[
                words.owners
            ],
        ]
        self._blank = list(range(0, MARK_COUNT, _GROUP_SIZE))
        self._marks = np.array(groups, dtype=np.int64).T + 1 + self._blank
        kept = (
            terms.words_in(request.highlights)[words.ids] > 0,
            of_pair(terms.pairs_in(request.highlights)) > 0,
        )
        self._tags = np.array(kept, dtype=np.int64).T

    def title(self, limit: int) -> Piece:
        ids = self._tokenize([self.manuscript.title], limit - 2)["input_ids"][0]
        ids = [self._tokenizer.cls_token_id, *ids, self._tokenizer.sep_token_id]
        return Piece(-1, ids, [self._blank] * len(ids), [_NO_TAGS] * len(ids))

    def of(self, indices: Sequence[int], limit: int) -> list[Piece]:
        texts = [self.manuscript.sentences[index].text.lower() for index in indices]
        if not texts:
            return []
        tokens = self._tokenize(texts, limit)
        return list(map(self._piece, indices, texts, tokens["input_ids"], tokens["offset_mapping"]))

    def _piece(self, index: int, text: str, ids: list[int], offsets: list[tuple[int, int]]) -> Piece:
        spans = [match.span() for match in _WORD.finditer(text, endpos=_MOST_CHARACTERS)]
        starts = [start for start, _ in spans]
        marks, tags = [], []
        for offset, _ in offsets:
            word = bisect_right(starts, offset) - 1
            in_word = word >= 0 and offset < spans[word][1]
            place = self._starts[index] + word
            marks.append(self._marks[place].tolist() if in_word else self._blank)
            tags.append(self._tags[place].tolist() if in_word and offset == starts[word] else _NO_TAGS)
        if not ids:
            return Piece(index, [self._tokenizer.unk_token_id], [self._blank], [_NO_TAGS])
        return Piece(index, ids, marks, tags)

    def _tokenize(self, texts: list[str], limit: int) -> Any:
        return self._tokenizer(
            [text[:_MOST_CHARACTERS] for text in texts],
            add_special_tokens=False,
            split_special_tokens=True,
            truncation=True,
            max_length=limit,
            return_offsets_mapping=True,
        )


def _bucket(counts: Floats) -> Ints:
    """0, 1, 2, 3-4, 5-8 and so on, up to bucket 7."""
    return np.asarray(np.searchsorted([0, 1, 2, 4, 8, 16, 32], counts), dtype=np.int64)
