"""Splitting a paragraph into sentences.

Punkt judges abbreviations and initials, from our own lists, so nothing is downloaded. Around it stand
the habits of papers: citations after the full stop, asides, units, and names such as "mRNA" and "p53".
"""

import re
from functools import cache, lru_cache
from typing import Any

from paper_highlights.reading.punkt import load_punkt
from paper_highlights.reading.words import word_set

_LEADING = word_set("sentences", "leading")
_ABBREVIATIONS = word_set("sentences", "abbreviations")
_BEFORE_NUMBER = word_set("sentences", "before_number")
_LABELS = word_set("sentences", "labels")
_STARTERS = word_set("sentences", "starters")

# Every look around a full stop is bounded, which keeps the time linear on any text.
_WORD_REACH = 40
_ASIDE_REACH = 160
# A shorter unknown word before a full stop and a lower-case letter is more likely an abbreviation.
_MIN_WHOLE_WORD = 6

_STOP = re.compile(
    r"""[.?!。] ["'”’»)\]]{0,3}
    (?: (?: \s?\[\d[\d,;–\-\ ]{0,40}\](?:[,–-]?\ ?\[\d{1,3}\]){0,8} (?=\s+[A-Z]|\s*$)
          | [⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,⁻–-]{0,30}
          | (?<=[a-z)]{2}\.)\d{1,3}(?:[,–-]\d{1,3}){0,8} (?=\s+[A-Z][a-z\ ])
        )? (?=\s+(?P<next>\S{1,40}))
      | (?<=[a-z\d)\]%][a-z)\]%]\.) (?=(?P<glued>[A-Z][a-z]{0,30})[ ,-])
      | (?<=。)
    )""",
    re.VERBOSE,
)
_OPENERS = "([{\"'“‘«~"
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_NUMBER_OR_LABEL = re.compile(r"[(\[#]?(?:[A-Z]{0,3}[.-]?\d|[IVX]+\b|[A-Z]\b(?! ))")
_ODD_NAME = re.compile(r"[a-z]{1,5}-?[A-Z\d]|[α-ω]")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{1,4}|[IVX]{1,4})")
_DOTTED = re.compile(r"(?:[a-z]\.)+[a-z]")
_NOT_A_NAME = re.compile(r"[a-z]{2}(?:ly|tions?|ed|ments?|ities|ive|ous)\b")


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Only white space lies outside the spans."""
    spans = []
    caseless = text.islower()
    start = len(text) - len(text.lstrip())
    for stop in _STOP.finditer(text):
        if stop.start() >= start and _ends_sentence(text, start, stop, caseless):
            spans.append((start, stop.end()))
            start = stop.start("next") if stop["next"] else stop.end()
    if start < (end := len(text.rstrip())):
        spans.append((start, end))
    return spans


def _ends_sentence(text: str, start: int, stop: re.Match[str], caseless: bool) -> bool:
    at = stop.start()
    if text[at] == "。":
        return True
    words = text[max(start, at - _WORD_REACH) : at].rsplit(None, 2)
    if not words or _inside_aside(text, start, stop.end()):
        return False
    word, following = words[-1].lstrip(_OPENERS), stop["next"] or stop["glued"]
    if following[0] in ".,;:)]=":
        return False
    if caseless and len(word) > 2:
        following = following.capitalize()
    if text[at] != ".":
        return not following.lstrip(_OPENERS)[:1].islower() and following[0] not in "(["
    if len(words) == 1 and _ENUMERATOR.fullmatch(word):
        return False
    if stop["glued"] and _is_dotted_name(word, following):
        return False
    if len(word) == 1 and word.isalpha() and following[0].isupper() and len(words) > 1:
        return _letter_ends_sentence(words[-2], word, following)
    return _word_ends_sentence(word, following)


def _inside_aside(text: str, start: int, at: int) -> bool:
    opened = text.rfind("(", max(start, at - _ASIDE_REACH), at)
    if opened < 0 or text.find(")", opened, at) >= 0:
        return False
    closed = text.find(")", at, at + _ASIDE_REACH)
    return closed >= 0 and text.find("(", at, closed) < 0


def _is_dotted_name(word: str, following: str) -> bool:
    """ "System.Console" and "java.util.List", as against a lost space in "in mice.The"."""
    if following.lower() in _STARTERS:
        return False
    return len(following) < 3 or word[:1].isupper() or "." in word or "/" in word


def _letter_ends_sentence(before: str, letter: str, following: str) -> bool:
    """ "300 K. Samples" and "vitamin D. Patients", as against "by J. Smith"."""
    if letter.islower():
        versus = letter == "v" and before.istitle()
        return not (versus or (letter in _BEFORE_NUMBER and _NUMBER_OR_LABEL.match(following)))
    if following[1:2] == ".":
        return False
    if before[-1].isdigit() or before in "=<>≤≥∈×+−" or _NOT_A_NAME.search(following):
        return True
    return before.lower() in _LABELS or _punkt_breaks(letter, following)


def _word_ends_sentence(word: str, following: str) -> bool:
    lower = word.lower()
    if lower in _LEADING or (lower in _BEFORE_NUMBER and _NUMBER_OR_LABEL.match(following)):
        return False
    # "CO" and "AL" are not "Co." and "al."
    if lower in _ABBREVIATIONS and not (word.isupper() and word.isalpha()):
        return following[0].isupper() and _punkt_breaks(lower, following)
    if _DOTTED.fullmatch(lower):
        return following[0].isupper() and _punkt_breaks("etc", following)
    if following[0].islower():
        whole = (len(word) >= _MIN_WHOLE_WORD and word.isalpha()) or word.endswith((")", "]"))
        return whole or (len(word) > 1 and bool(_ODD_NAME.match(following)))
    return True


@lru_cache(maxsize=4096)
def _punkt_breaks(word: str, following: str) -> bool:
    first = _FIRST_WORD.match(following)
    return first is not None and bool(_punkt().text_contains_sentbreak(f"{word}. {first[0]}"))


@cache
def _punkt() -> Any:
    punkt = load_punkt()
    # Having seen the starters in lower case only, Punkt takes their capital for a new sentence.
    parameters = punkt.PunktTrainer(" ".join(sorted(_STARTERS))).get_params()
    parameters.abbrev_types = set(_ABBREVIATIONS)
    return punkt.PunktSentenceTokenizer(parameters)
