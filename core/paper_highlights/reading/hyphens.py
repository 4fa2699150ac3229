"""At a line's end, a broken word loses its hyphen and a compound keeps it."""

import re
from collections import Counter
from itertools import pairwise

from paper_highlights.reading.words import alternatives, word_set

_FIRST_HALVES = word_set("hyphens", "first_halves")
_SECOND_HALVES = word_set("hyphens", "second_halves")
_BEGINNINGS = word_set("hyphens", "beginnings")
_ENDING = re.compile(alternatives("hyphens", "endings"))
_HYPHENS = ("-", "‐", "‑")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_TAIL = re.compile(r"[^\W\d_]*")
_SUSPENDED = re.compile(r"(?:and|or|to|nor|versus|vs\.?) ")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*[/._=:]$")
_DOMAIN = re.compile(r"(?:gov|org|com|edu)\b(?!-)")
_STEM = 6
_LONG_HALF = 5


class Hyphens:
    """Knows the paper's own words, which are the only dictionary that has its terms."""

    def __init__(self, lines: list[str]) -> None:
        self.words: Counter[str] = Counter()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower().replace("‐", "-"))
            ends_broken = line.endswith((*_HYPHENS, "\xad"))
            self.words.update(words[broken : len(words) - ends_broken])
            broken = ends_broken
        compounds = [word.split("-") for word in self.words if "-" in word]
        self.pairs = {pair for parts in compounds for pair in pairwise(parts)}
        self.parts = {part for parts in compounds for part in parts}
        self.stems = {word[:length] for word in self.words for length in range(_STEM, min(len(word), 20) + 1)}
        halves = [_halves(a, b) for a, b in pairwise(lines) if a.endswith(_HYPHENS)]
        whole = sum(head + tail in self.words for head, tail in halves if head and tail)
        # Word processors break no words unless told to, so there every hyphen is the author's.
        self.breaks_words = 5 * whole >= len(halves) or len(halves) < 8

    def ending(self, text: str, following: str) -> str:
        """A line as it stands before the next one, with the space between them. Neither is empty."""
        if text.endswith("\xad"):
            return text[:-1]
        if text.endswith(_HYPHENS) and text[-2:-1] != " ":
            if self._is_broken_word(text, following):
                return text[:-1]
            return text + " " * bool(_SUSPENDED.match(following))
        closed_up = text.endswith(("–", "—", "/")) and text[-2:-1] != " "
        address = _OPEN_ADDRESS.search(text[-200:]) and not following[0].isupper()
        return text if closed_up or address or (text[-1] == "." and _DOMAIN.match(following)) else text + " "

    def _is_broken_word(self, text: str, following: str) -> bool:
        head, tail = _halves(text, following)
        if len(head) < 2 or len(tail) < 2:
            return False
        if head + tail in self.words:
            return self.words[head + tail] >= self.words[f"{head}-{tail}"]
        if (head, tail) in self.pairs or following[0].isupper() != text[-2].isupper():
            return False
        if not self.breaks_words or (_SUSPENDED.match(following) and self._is_word(head)):
            return False
        if _ENDING.fullmatch(tail) or (head + tail)[: len(head) + 4] in self.stems:
            return True
        if head in _FIRST_HALVES or tail in _SECOND_HALVES:
            return head in _BEGINNINGS
        if head in _BEGINNINGS or not self._is_word(head):
            return True
        return not (self._is_word(tail) or min(len(head), len(tail)) >= _LONG_HALF)

    def _is_word(self, half: str) -> bool:
        return len(half) > 2 and (half in self.words or half in self.parts)


def _halves(text: str, following: str) -> tuple[str, str]:
    head, tail = _TAIL.match(text[-2:-40:-1]), _TAIL.match(following)
    assert head and tail
    return head[0][::-1].lower(), tail[0].lower()
