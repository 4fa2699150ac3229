"""What the rewriter is shown, in training and in use: a length budget, and a sentence it can spell.

T5's vocabulary has no Greek letters, "<" or "±". Each word with such a character gets a stand-in, which
is swapped back whole, so that a symbol either returns intact or fails the faithfulness check.
"""

import re
import unicodedata
from dataclasses import dataclass

from paper_highlights.fitting.words import split_words

BUDGET_STEP = 10
_LOST = re.compile(r"[^ -~]|[<{}^~\\`]")
_SPELLINGS = {
    "±": "+/-",
    "−": "-",
    "–": "-",
    "‐": "-",
    "×": "x",
    "<": "under",
    "≤": "under",
    "≥": "over",
    "’": "'",
}
_QUOTES = str.maketrans("“”‘", '""\'')


@dataclass(frozen=True, slots=True)
class Masks:
    """Words, and what stands in for them."""

    stand_ins: dict[str, str]

    def apply(self, text: str) -> str:
        return _swap(text.translate(_QUOTES), self.stand_ins)

    def restore(self, text: str) -> str:
        return _swap(text, {stand_in: word for word, stand_in in self.stand_ins.items()})


def masks_for(sentence: str) -> Masks:
    words = [word.text for word in split_words(sentence.translate(_QUOTES))]
    stand_ins: dict[str, str] = {}
    for word in words:
        if _LOST.search(word) and word not in stand_ins:
            stand_in = _LOST.sub(lambda match: _spell(match[0]), word)
            while stand_in in words or stand_in in stand_ins.values():
                stand_in += "q"
            stand_ins[word] = stand_in
    return Masks(stand_ins)


def prompt_for(masked_sentence: str, length: int) -> str:
    return f"Shorten to {length // BUDGET_STEP * BUDGET_STEP} characters: {masked_sentence}"


def _spell(character: str) -> str:
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "")
    if name.startswith("GREEK"):
        return name.split()[-1].lower()
    base = unicodedata.normalize("NFKD", character)[0]
    return _SPELLINGS.get(character) or (base if base.isascii() and base.isalnum() else "z")


def _swap(text: str, table: dict[str, str]) -> str:
    for word in reversed(split_words(text)):
        if word.text in table:
            text = text[: word.start] + table[word.text] + text[word.end :]
    return text
