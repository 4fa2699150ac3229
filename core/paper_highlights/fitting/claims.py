"""Is a sentence about this paper, and if so, about what was done or about what was found?"""

import re
from functools import lru_cache
from itertools import pairwise

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.markers import attributes, is_work
from paper_highlights.fitting.grammar import Role
from paper_highlights.fitting.references import citations, without_references
from paper_highlights.fitting.syntax import Parse, parse
from paper_highlights.manuscript import Kind, Manuscript

CLAIMS = lexicon.read("claims")
_OWN, _EARLIER, _AGREEING, _GUIDE, _FUTURE, _SCENE = (
    lexicon.pattern(CLAIMS[name]) for name in ("own", "earlier", "agreeing", "guide", "future", "scene")
)
_CLAUSE_BREAK = re.compile(r";|, (?:but|and|yet|whereas|while|we|our)\b")
# An abstract that has said nothing of its own work by this share of its length has no cue to go by.
SCENE_SHARE = 0.6
MAX_ABSTRACT_SENTENCES = 20

CITED = "This claim rests on a citation, so it is not this paper's own."
BACKGROUND = "This sentence gives background, not this paper's own work."
FUTURE = "This sentence is about future work, not this paper's own."
GUIDE = "This sentence is a guide to the paper, not a claim."


def cited_part(sentence: str) -> str:
    """The words of the clauses whose citation marks them as someone else's."""
    breaks = [0, *(match.start() for match in _CLAUSE_BREAK.finditer(_blanked(sentence))), len(sentence)]
    cited = []
    for start, end in pairwise(breaks):
        found = [match for match in citations(sentence) if start <= match.start() < end]
        if found and not _OWN.search(sentence[start:end]):
            first = min(match.start() for match in found)
            if agreeing := _AGREEING.search(sentence, start, first):
                # In "yields fell, in line with [3]" and "unlike [3], yields fell", the fall is the paper's.
                comma = sentence.find(",", max(match.end() for match in found), end)
                cited.append(sentence[agreeing.start() : comma if comma > 0 else end])
            else:
                cited.append(sentence[start:end])
    return " ".join(cited)


def _blanked(sentence: str) -> str:
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda match: " " * len(match[0]), sentence)


def not_own(sentence: str) -> str | None:
    """Why a sentence, taken alone, is no highlight."""
    if _GUIDE.search(without_references(sentence)):
        return GUIDE
    # After a finding of its own, "..., and future work will test this" is only a tail.
    future = _FUTURE.search(sentence)
    return FUTURE if future and not _CLAUSE_BREAK.search(sentence, 0, future.start()) else None


def not_own_in(manuscript: Manuscript, index: int) -> str | None:
    """Why a sentence is no highlight, given where it stands."""
    text = manuscript.sentences[index].text
    if reason := not_own(text):
        return reason
    if len(cited_part(text)) >= 0.8 * len(text):
        return CITED
    if (earlier := _EARLIER.search(text)) and not _OWN.search(text, earlier.end() + 3):
        return BACKGROUND
    if _OWN.search(text):
        return None
    if _SCENE.search(text) or attributes(text):
        return BACKGROUND
    section = manuscript.section_of(index)
    if section.kind in (Kind.INTRODUCTION, Kind.BACKGROUND):
        # An introduction ends on what the paper does, and need not say "we" in every sentence of that.
        before = manuscript.sentences[max(0, index - 2) : index]
        return (
            None
            if any(_OWN.search(each.text) and not citations(each.text) for each in before)
            else BACKGROUND
        )
    if section is manuscript.sections[0] and (section.kind is Kind.ABSTRACT or len(manuscript.sections) == 1):
        return (
            BACKGROUND
            if index < _first_own(tuple(each.text for each in section.sentences[:MAX_ABSTRACT_SENTENCES]))
            else None
        )
    return None


@lru_cache(maxsize=64)
def _first_own(abstract: tuple[str, ...]) -> int:
    """Where an abstract turns from its scene to its own work: at the first "we", or the first past tense."""
    for index, text in enumerate(abstract[: round(SCENE_SHARE * len(abstract)) + 1]):
        if _OWN.search(text) or _is_past(parse([text])[0]):
            return index
    return 0


def _is_past(sentence: Parse) -> bool:
    verb = sentence.word(-1 if sentence.main_verb is None else sentence.main_verb)
    return verb.endswith("ed") or verb in lexicon.PAST_ONLY or verb in ("was", "were", "had", "did")


def is_finding(bullet: Parse) -> bool:
    return any(
        role is Role.FINITE and not is_work(bullet, at)
        for at, role in enumerate(bullet.roles)
        if at == bullet.main_verb
    )
