"""A wording shown as a difference from its source."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

Change = Literal["kept", "removed", "added"]
_WORD = re.compile(r"\s*(?:\w+(?:[-.'’]\w+)*|\S)")


@dataclass(frozen=True, slots=True)
class Piece:
    change: Change
    text: str


def difference(source: str, wording: str) -> tuple[Piece, ...]:
    """Pieces that carry their own spaces, to be shown one after another.

    Kept and added pieces spell the wording; kept and removed ones spell the source. A word that only
    gained or lost its capital counts as kept.
    """
    old, new = _WORD.findall(source.strip()), _WORD.findall(wording.strip())
    matcher = SequenceMatcher(None, [_key(w) for w in old], [_key(w) for w in new], autojunk=False)
    words: list[tuple[Change, str]] = []
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag == "equal":
            pairs = zip(old[old_start:old_end], new[new_start:new_end], strict=True)
            words += [("kept", _spaced(now) if was[0].isspace() else now) for was, now in pairs]
        else:
            words += [("removed", word) for word in old[old_start:old_end]]
            words += [
                ("added", word if at else _spaced(word)) for at, word in enumerate(new[new_start:new_end])
            ]
    if words:
        words[0] = (words[0][0], words[0][1].lstrip())
    return tuple(
        Piece(change, "".join(text for _, text in group))
        for change, group in groupby(words, key=lambda word: word[0])
    )


def _key(word: str) -> str:
    word = word.strip()
    return word[0].lower() + word[1:]


def _spaced(word: str) -> str:
    return " " + word if word[0].isalnum() else word
