"""Finds the sentence that each of a paper's highlights was made from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from paper_highlights.fitting.lexicon import FUNCTION_WORDS
from paper_highlights.fitting.words import stem
from paper_highlights.manuscript import Manuscript

MIN_STEMS = 3
MAX_SENTENCE_LENGTH = 400
# Of two sentences that cover a highlight equally, the one with less else in it is the likelier source.
SURPLUS_COST = 0.01


@dataclass(frozen=True, slots=True)
class Aligned:
    """`coverage` is the share of the highlight's stems that the sentence has."""

    sentence: str
    highlight: str
    coverage: float


def stems_of(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"\w+", text.lower()) if word not in FUNCTION_WORDS}


def align(manuscript: Manuscript) -> Iterator[Aligned]:
    texts = [sentence.text for sentence in manuscript.sentences if len(sentence.text) <= MAX_SENTENCE_LENGTH]
    sentences = {text: stems_of(text) for text in texts}
    for highlight in manuscript.highlights:
        wanted = stems_of(highlight)
        if len(wanted) >= MIN_STEMS and sentences:
            best, found = max(
                sentences.items(), key=lambda each: len(wanted & each[1]) - SURPLUS_COST * len(each[1])
            )
            yield Aligned(best, highlight.strip().rstrip("."), len(wanted & found) / len(wanted))
