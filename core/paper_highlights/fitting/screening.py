"""Text that is not worth trying to shorten, and why."""

import re

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.words import is_english

MAX_LENGTH = 700
MIN_WORDS = 2
MIN_LETTER_SHARE = 0.45
MIN_ENGLISH_SHARE = 0.45
_FOREIGN = lexicon.word_set(lexicon.read("forms")["foreign"])


def refusal(sentence: str) -> str | None:
    if not sentence:
        return "There is no text to shorten."
    if len(sentence) > MAX_LENGTH:
        return f"This is {len(sentence):,} characters long. Give one sentence, of {MAX_LENGTH} at most."
    words = re.findall(r"[^\W\d_]{2,}", re.sub(r"\\[A-Za-z]+", "", sentence))
    if sum(map(len, words)) < MIN_LETTER_SHARE * len(sentence.replace(" ", "")):
        return "This is mostly formulas or numbers. A highlight says it in words."
    ordinary = [word.lower() for word in words if word[1:].islower() or not word.isascii()] or [
        word.lower() for word in words
    ]
    english = sum(word in lexicon.FUNCTION_WORDS for word in ordinary)
    foreign = sum(word in _FOREIGN for word in ordinary)
    known = sum(map(is_english, ordinary))
    if foreign > max(1, english) or (known < MIN_ENGLISH_SHARE * len(ordinary) and english < 2):
        return "This does not read as English, the only language that can be shortened."
    return "This is not a sentence." if len(words) < MIN_WORDS else None
