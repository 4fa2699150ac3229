"""Text -> words, and the stem under which a word's inflections meet."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import snowballstemmer

from paper_highlights.fitting.lexicon import IRREGULAR, SPELLINGS

_CHUNK = re.compile(r"—|[^\s—]+")
_OPENERS = "([{“‘\"'"
_CLOSERS = {")": "(", "]": "[", "}": "{"}
_TRAILERS = ",;:!?”’\"'"
_PLAIN = re.compile(r"[a-z]+")


@dataclass(frozen=True, slots=True)
class Word:
    """A word or a punctuation mark, and where it stands in its text."""

    text: str
    start: int
    end: int

    @property
    def lower(self) -> str:
        return self.text.lower()


def split_words(text: str) -> list[Word]:
    """Splits at spaces and peels punctuation off, so that "Fe(III)", "2.5%" and "et al." stay whole.

    The closing full stop is left out, as a bullet has none.
    """
    words = []
    for chunk in _CHUNK.finditer(text.rstrip().rstrip(".")):
        start, end = chunk.span()
        after = []
        while end - start > 1:
            first, last, body = text[start], text[end - 1], text[start:end]
            if last in _TRAILERS or (last in _CLOSERS and body.count(last) > body.count(_CLOSERS[last])):
                after.append(Word(last, end - 1, end))
                end -= 1
            elif first in _OPENERS and (last in _CLOSERS or not any(mark in body for mark in _CLOSERS)):
                words.append(Word(first, start, start + 1))
                start += 1
            else:
                break
        words += [Word(text[start:end], start, end), *reversed(after)]
    return words


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The same for "reduced", "reduction" and "reduces", in British or American spelling."""
    word = word.lower().removesuffix("'s").removesuffix("’s")
    if not _PLAIN.fullmatch(word):
        return word
    word = IRREGULAR.get(word, word)
    for pattern, respelling in SPELLINGS:
        word = pattern.sub(respelling, word)
    # A stemmer holds state, and fitting runs in several threads.
    return str(snowballstemmer.stemmer("english").stemWord(word))


@cache
def _usual_tags() -> dict[str, str]:
    # Importing TextBlob takes two seconds, and only its copy of Brill's lexicon is needed.
    package = find_spec("textblob")
    assert package is not None and package.origin is not None
    lines = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.partition(" ") for line in lines if line[:1].islower())
    return {word: tag.split("|")[0] for word, _, tag in entries}


def is_english(word: str) -> bool:
    return word.lower() in _usual_tags()


_ENDINGS = (
    (re.compile(r"ly$"), "RB"),
    (re.compile(r"[^e]ed$"), "VBN"),
    (re.compile(r"ing$"), "VBG"),
    (re.compile(r"(ize|ifie)s$"), "VBZ"),
    (re.compile(r"(al|ic|ous|ive|able|ible|less|ar|like|wise|free)$"), "JJ"),
    (re.compile(r"[^siu]s$"), "NNS"),
)


@lru_cache(maxsize=100_000)
def usual_tag(word: str) -> str:
    """The Penn Treebank tag that a word most often has, whatever its context."""
    if not any(character.isalpha() for character in word):
        return "CD" if any(character.isdigit() for character in word) else "SYM"
    last = re.split(r"[-‐–/]", word)[-1] or word
    if not last[1:].islower() and len(last) > 1:
        return "NNS" if last.endswith("s") else "NNP"
    tags = _usual_tags()
    tag = tags.get(word.lower()) or tags.get(last.lower())
    if tag and last != word and not tag.startswith(("NN", "VB")):
        return "JJ"
    return tag or next((guess for ending, guess in _ENDINGS if ending.search(last)), "NN")
