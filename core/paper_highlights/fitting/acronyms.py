"""Acronyms, and what a paper says they stand for (after Schwartz and Hearst, 2003)."""

import re

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.terms import MEANINGS

_FAMILIAR = lexicon.word_set(lexicon.read("claims")["familiar"])
_UNITS = lexicon.word_set(MEANINGS["units"])
_ACRONYM = re.compile(r"(?<![\w°])([a-z]?[A-Z][a-z]?[A-Z]+)s?(?!\w)")


def acronyms_in(bullet: str) -> list[str]:
    """Those that the bullet does not spell out itself. Formulas, units and household names are none."""
    if bullet.isupper():
        return []
    found = [match[1] for match in _ACRONYM.finditer(bullet) if not _is_unit(bullet, match)]
    return [each for each in dict.fromkeys(found) if each not in _FAMILIAR and not expansion(each, bullet)]


def expansion(acronym: str, text: str) -> str | None:
    name = re.escape(acronym)
    for match in re.finditer(rf"[(\[]{name}s?[)\],;]", text):
        before = re.split(r"[.,;:()\[\]]", text[max(0, match.start() - 200) : match.start()])[-1].split()
        if spelled := _spelling(acronym, " ".join(before[-min(len(acronym) + 5, 2 * len(acronym)) :])):
            return spelled
    return next(
        (m[1] for m in re.finditer(rf"\b{name} \(([^()]+)\)", text) if _spelling(acronym, m[1]) == m[1]), None
    )


def _spelling(acronym: str, words: str) -> str | None:
    """The shortest end of `words` that has the acronym's letters in order, the first at a word's start."""
    at = len(words)
    for place, letter in reversed(list(enumerate(acronym.lower()))):
        at -= 1
        while at >= 0 and (words[at].lower() != letter or (not place and at and words[at - 1].isalnum())):
            at -= 1
        if at < 0:
            return None
    return words[words.rfind(" ", 0, at) + 1 :]


def _is_unit(bullet: str, match: re.Match[str]) -> bool:
    return match[1].lower() in _UNITS and bullet[: match.start()].rstrip()[-1:].isdigit()
