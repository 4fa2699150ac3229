"""Checks a sentence's candidate wordings, and picks the best few that really differ."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.base import Wording
from paper_highlights.fitting.faithfulness import faults_in
from paper_highlights.fitting.faithfulness.terms import MEANINGS, Comparison, senses_in, senses_of, terms_of
from paper_highlights.fitting.grammar import VERBS, Role
from paper_highlights.fitting.references import has_reference
from paper_highlights.fitting.splices import BROKEN, splice_risk
from paper_highlights.fitting.standalone import is_whole, warnings_for
from paper_highlights.fitting.syntax import Parse, parse
from paper_highlights.fitting.trims.endings import HOLLOW
from paper_highlights.fitting.trims.tidying import TRIMS
from paper_highlights.fitting.words import stem
from paper_highlights.journals import length_of
from paper_highlights.manuscript import Kind, Manuscript

MAX_OPTIONS = 3
# Two wordings that share more of their content than this are one option.
MAX_LIKENESS = 0.75
# Two bullets repeat each other if both the shorter one's share and their likeness are above these.
MAX_SHARED = 0.7
MIN_REPEAT_LIKENESS = 0.45
BASE_WORTH = 0.2
KEEP_WORTH = 0.7
TOPIC_WORTH = 0.35
VAGUE_COST = 0.8
TITLE_MENTIONS = 2
CENTRAL_MENTIONS = 4
WARNING_COST = 1.5
# A bullet names at least this many things, besides "method", "results" and the like.
MIN_SUBSTANCE = 2
# A further option is offered only if it scores within this of the best.
MAX_GAP = 2.0
# Candidates are parsed and checked this many at a time, until there are enough.
BATCH = 4
MAX_CHECKED = 16
_FRAMING = frozenset(map(stem, MEANINGS["framing"].split()))
_EMPTY = HOLLOW | {stem(word) for word in (*lexicon.AUTHORS, *TRIMS["padding"].split(), *lexicon.VOUCHING)}


@dataclass(frozen=True, slots=True)
class Candidate:
    """`risk` is the chance that it reads badly, on the scale of one important word lost."""

    text: str
    method: str
    risk: float


@dataclass(frozen=True)
class Source:
    """A sentence to fit. `cited` holds the senses that only its borrowed claims have."""

    sentence: Parse
    topics: Mapping[str, float]
    cited: frozenset[str] = frozenset()

    @cached_property
    def _values(self) -> dict[str, float]:
        values: dict[str, float] = {}
        for at, keep in enumerate(self.sentence.reading.keep.tolist()):
            for term in () if self.sentence.bracketed[at] else terms_of(self.sentence.words[at].text):
                if term.content and term.stem not in _FRAMING:
                    value = BASE_WORTH + KEEP_WORTH * keep + TOPIC_WORTH * self.topics.get(term.sense, 0.0)
                    values[term.sense] = max(value, values.get(term.sense, 0.0))
        return values

    def worth(self, word: str) -> float:
        """How much an author would want to keep a word."""
        return sum(self._values.get(term.sense, 0.0) for term in terms_of(word))

    def content_of(self, senses: frozenset[str]) -> float:
        return sum(self._values.get(sense, 0.0) for sense in senses)


@dataclass(frozen=True, slots=True)
class Survivor:
    wording: Wording
    senses: frozenset[str]


@lru_cache(maxsize=8)
def topics_of(manuscript: Manuscript) -> dict[str, float]:
    """How central each sense is to a paper, from 0 to 1, by its title, keywords and abstract."""
    abstract = (senses_of(manuscript.sentences[index].text) for index in manuscript.indices_of(Kind.ABSTRACT))
    mentions = Counter(sense for senses in abstract for sense in senses)
    mentions.update(
        [*senses_of(manuscript.title)] * TITLE_MENTIONS + [*senses_of(" ".join(manuscript.keywords))]
    )
    return {sense: min(1.0, (count - 1) / CENTRAL_MENTIONS) for sense, count in mentions.items()}


def survivors(
    source: Source, candidates: Sequence[Candidate], *, limit: int, enough: int = 2
) -> list[Survivor]:
    """Those that pass every check, from candidates in order of promise. Stops when it has enough."""
    found: list[Survivor] = []
    for start in range(0, min(len(candidates), MAX_CHECKED), BATCH):
        batch = candidates[start : start + BATCH]
        for candidate, bullet in zip(batch, parse([each.text for each in batch]), strict=True):
            if survivor := _judged(source, candidate, bullet, limit):
                found.append(survivor)
        if len(found) >= enough:
            break
    return found


def best_options(found: Sequence[Survivor]) -> tuple[Wording, ...]:
    ranked = sorted(found, key=lambda survivor: -survivor.wording.quality)
    chosen: list[Survivor] = []
    for survivor in ranked:
        distinct = all(_likeness(survivor.senses, other.senses) <= MAX_LIKENESS for other in chosen)
        if distinct and survivor.wording.quality >= ranked[0].wording.quality - MAX_GAP:
            chosen.append(survivor)
    return tuple(survivor.wording for survivor in chosen[:MAX_OPTIONS])


def repeats(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether a reader of two bullets would learn little from the second."""
    return (
        bool(one and other)
        and len(one & other) > MAX_SHARED * min(len(one), len(other))
        and _likeness(one, other) >= MIN_REPEAT_LIKENESS
    )


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / max(1, len(one | other))


def _judged(source: Source, candidate: Candidate, bullet: Parse, limit: int) -> Survivor | None:
    """A sentence that is whole, as its author wrote it, is spared the checks that are for machines."""
    whole = candidate.method == "whole"
    senses = frozenset(senses_in(bullet, range(len(bullet))))
    if not senses or has_reference(bullet.text) or len(senses & source.cited) > 1:
        return None
    warnings, pair = warnings_for(bullet), Comparison(source.sentence, bullet)
    if not is_whole(bullet):
        if not whole:
            return None
        warnings.append("This does not read as a whole sentence.")
    risk = candidate.risk + (splice_risk(pair) if candidate.method == "rewrite" else 0.0)
    if not whole and (risk == BROKEN or _substance(bullet) < MIN_SUBSTANCE or faults_in(pair)):
        return None
    if not whole and _loses_antecedent(pair):
        return None
    quality = source.content_of(senses) - risk
    quality -= WARNING_COST * len(warnings) + VAGUE_COST * _has_vague_subject(bullet)
    fits = length_of(bullet.text) <= limit
    return Survivor(Wording(bullet.text, candidate.method, fits, tuple(warnings), round(quality, 3)), senses)


def _substance(bullet: Parse) -> int:
    named = (
        at for at, word in enumerate(bullet.lower) if not (word in lexicon.WORK and bullet.roles[at] in VERBS)
    )
    return len({term.stem for at in named for term in terms_of(bullet.word(at)) if term.content} - _EMPTY)


def _has_vague_subject(bullet: Parse) -> bool:
    """ "The method" and "the cells" leave a reader asking which."""
    return any(bullet.word(at) == "the" and bullet.role(at + 2) is Role.FINITE for at in range(len(bullet)))


def _loses_antecedent(pair: Comparison) -> bool:
    """Whether an "it" or a "their" stayed while the noun that it stood for may have gone."""
    source, wording = pair.source, pair.wording
    for at, word in enumerate(wording.lower):
        if (
            word not in ("it", "its", "they", "them", "their")
            or word not in source.lower
            or Role.NOUN not in wording.roles[:at]
        ):
            continue
        before = range(source.lower.index(word))
        heads = [
            each
            for each in before
            if source.roles[each] is Role.NOUN and source.role(each + 1) is not Role.NOUN
        ]
        agreeing = [each for each in heads if source.word(each).endswith("s") == word.startswith("th")]
        # It most often stands for the subject, unless that is "we".
        subject_stays = wording.word(0) != "we" and min(pair.used & set(heads), default=-1) in agreeing
        if not subject_stays and not pair.used.issuperset(agreeing):
            return True
    return False
