"""What a reader should be told when a manuscript does not look as papers do."""

from collections.abc import Sequence
from itertools import islice

from paper_highlights.manuscript import Kind, Section
from paper_highlights.reading.words import word_set

NO_ABSTRACT = 'No abstract was found. If the paper has one, put the heading "Abstract" above it.'
NO_HEADINGS = "No section headings were found, so results cannot be told from background."
NOT_ENGLISH = "The text does not seem to be in English. Suggestions are made for English and may be poor."

_ENGLISH = word_set("sentences", "english")
# About a third of the words of English papers are on that list, and a few in a hundred of other languages'.
_MIN_ENGLISH_SHARE = 0.07
_MIN_CHARACTERS_TO_JUDGE = 120
_SAMPLED_SENTENCES = 60


def doubts(sections: Sequence[Section]) -> list[str]:
    found = []
    body = [section for section in sections if section.kind is not Kind.ABSTRACT]
    if len(body) == len(sections):
        found.append(NO_ABSTRACT)
    if body and not any(section.heading for section in body):
        found.append(NO_HEADINGS)
    if not _is_english(sections):
        found.append(NOT_ENGLISH)
    return found


def _is_english(sections: Sequence[Section]) -> bool:
    sentences = [sentence.text for section in sections for sentence in section.sentences]
    step = max(len(sentences) // _SAMPLED_SENTENCES, 1)
    sample = " ".join(islice(sentences, 0, None, step)).lower()
    words = sample.split()
    english = sum(word in _ENGLISH for word in words)
    return len(sample) < _MIN_CHARACTERS_TO_JUDGE or english >= _MIN_ENGLISH_SHARE * len(words)
