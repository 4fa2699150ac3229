"""Labels for the network behind the trims, made from plain text with no treebank.

Words that can only be verbs, or never are, label their contexts; the network then judges the words
that can be either by the same contexts.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.network import Form, form_of
from paper_highlights.fitting.words import usual_tag

MIN_PAST_COUNT = 3
MIN_SURE_COUNT = 15
MAX_NOUN_SHARE = 0.004
_BEFORE_NOUN = {"the", "a", "an", "of", "their", "its", "our"}
_BEFORE_INFINITIVE = lexicon.MODALS | {"to", "do", "does", "did", "not", "and", "or", ","}
_SURE_FINITE = lexicon.MODALS | lexicon.AUXILIARIES | lexicon.PAST_ONLY
_JOINERS = lexicon.CLAUSE_OPENERS | {";", ":", "as", "after", "before"}

# A word's place, the form whose output learns from it, and whether it is a verb there.
Label = tuple[int, Form, bool]


@dataclass(frozen=True, slots=True)
class Verbs:
    """Present forms: all that can be verbs, and those that are nothing else."""

    possible: frozenset[str]
    sure: frozenset[str]


def find_verbs(sentences: Iterable[Sequence[str]]) -> Verbs:
    counts: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for words in sentences:
        lower = [word.lower() for word in words]
        counts.update(lower)
        as_noun.update(word for before, word in pairwise(lower) if before in _BEFORE_NOUN)
    possible, sure = set(), set()
    for word, count in counts.items():
        if word in lexicon.FUNCTION_WORDS or not word.isalpha() or word.endswith("ing") or len(word) < 3:
            continue
        if form_of(word) is not Form.PAST:
            usually = usual_tag(word) in ("VB", "VBP", "VBZ")
            if usually or _is_irregular(word) or sum(counts[past] for past in _pasts(word)) >= MIN_PAST_COUNT:
                possible.add(word)
            if usually and count >= MIN_SURE_COUNT and as_noun[word] <= MAX_NOUN_SHARE * count:
                sure.add(word)
    return Verbs(frozenset(possible), frozenset(sure))


def verb_labels(words: Sequence[str], verbs: Verbs) -> list[Label]:
    lower = [word.lower() for word in words]
    labels: list[Label] = []
    finite, doubtful, pasts = 0, 0, []
    for at, word in enumerate(lower):
        form, tag = form_of(word), usual_tag(word)
        finite += word in _SURE_FINITE
        if word in lexicon.FUNCTION_WORDS or not word.isalpha():
            continue
        if word in lexicon.PAST_ONLY or word in lexicon.PARTICIPLE_ONLY:
            labels.append((at, Form.PAST, word in lexicon.PAST_ONLY))
        elif form is Form.PAST:
            pasts.append(at)
        elif word in verbs.sure:
            labels.append((at, form, True))
            if form is Form.THIRD_PERSON or (at and usual_tag(lower[at - 1]) in ("NNS", "PRP")):
                # A past tense fits wherever a present tense does.
                labels.append((at, Form.PAST, True))
                finite += 1
        elif word in verbs.possible:
            doubtful += tag.startswith("VB") and lower[at - 1] not in _BEFORE_INFINITIVE
        elif tag in ("NN", "NNS", "JJ"):
            labels.append((at, form, False))
            if tag == "JJ":
                labels.append((at, Form.PAST, False))
    # A sentence of one clause has one finite verb.
    if not _JOINERS.intersection(lower):
        if finite == 1:
            labels += [(at, Form.PAST, False) for at in pasts]
        elif (
            not finite
            and not doubtful
            and len(pasts) == 1
            and usual_tag(lower[pasts[0] - 1]) not in ("DT", "IN")
        ):
            labels.append((pasts[0], Form.PAST, True))
    return labels


def _pasts(word: str) -> set[str]:
    bases = {word, word.removesuffix("s"), word.removesuffix("es")}
    return {
        past
        for base in bases
        for past in (base.removesuffix("e") + "ed", base + base[-1] + "ed", base.removesuffix("y") + "ied")
        if past != "ied"
    }


def _is_irregular(word: str) -> bool:
    return any(
        lemma in (word, word.removesuffix("s")) and form_of(form) is Form.PAST
        for form, lemma in _IRREGULAR_VERBS
    )


_IRREGULAR_VERBS = tuple(lexicon.IRREGULAR.items())
