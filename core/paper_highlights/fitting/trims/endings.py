"""Where a sentence can stop early and still be whole. Trims cut there, and rewrites must end there."""

import re

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.grammar import VERBS, Clause, Role, Tie
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.trims.edit import Risk
from paper_highlights.fitting.trims.lists import can_shorten_list, is_whole_answer
from paper_highlights.fitting.trims.tidying import TRIMS
from paper_highlights.fitting.words import stem, usual_tag


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


HOLLOW = _stems(TRIMS["hollow"])
_NEEDY = _stems(TRIMS["needy"])
_PAIRS = {preposition: _stems(words) for preposition, words in TRIMS["pairs"].items()}
_OFFERED = lexicon.inflected("propose present introduce develop describe")
# Each of these calls for a second half.
_OPEN_PAIRS = {"both": "and", "between": "and", "either": "or", "neither": "nor", "only": "but"}
_CAUSATIVES = lexicon.inflected(
    "allow enable make help let permit lead cause require force encourage use employ utilise adopt"
)
_OCCASIONS = {"study", "experiment", "trial", "paper", "survey"}
_LEADING = lexicon.word_set(TRIMS["leading"])
_BINDING = {
    "of",
    "than",
    "per",
    "versus",
    "vs",
    "vs.",
    "between",
    "like",
    "about",
    "out",
    "up",
    "down",
    "off",
}
_RELATIONAL = _stems(TRIMS["compounds"]["properties"])
_DERIVED = re.compile(r"(?:ion|ity|ance|ence|ment|ness|ing|sis)s?$")
_DESCRIBING = {
    (Role.PARTICIPLE, Role.PREPOSITION),
    (Role.GERUND, Role.PREPOSITION),
    (Role.GERUND, Role.DETERMINER),
}
# How far back a verb or noun can claim a preposition.
PAIR_REACH = 14


def can_end_before(sentence: Parse, at: int, *, resume: int | None = None) -> float | None:
    """The risk of dropping the phrase that begins at `at`, or None where what comes before it needs it.

    `resume` is where the sentence goes on after the phrase, if it does.
    """
    last = next((each for each in range(at - 1, 0, -1) if not sentence.bracketed[each]), 0)
    if not _is_complete(sentence, last) or _is_completed_by(sentence, last, sentence.word(at)):
        return None
    if _lacks_its_point(sentence, at) or _splits_pair(sentence, at, resume or len(sentence)):
        return None
    if resume is None and _strands_subject(sentence, last, at):
        return None
    if at == len(sentence):
        return 0.0
    hollow = stem(sentence.word(last)) in HOLLOW and _is_bare(sentence, last)
    clause = sentence.clause_of(at)
    risk = (
        _clause_risk(sentence, clause, last, hollow)
        if clause.start == at
        else _phrase_risk(sentence, at, last)
    )
    agentless = sentence.is_passive(last) and sentence.word(last) not in lexicon.WORK
    return None if risk is None else risk + Risk.GRAVE * hollow + Risk.FAIR * agentless


def _clause_risk(sentence: Parse, clause: Clause, last: int, hollow: bool) -> float | None:
    announces = sentence.word(clause.start) == ":" and stem(sentence.word(last)) in HOLLOW
    if clause.tie in (Tie.RESUMED, Tie.COMPLEMENT) or announces:
        return None
    if clause.tie is Tie.RELATIVE:
        return Risk.FAIR if sentence.role(last) is Role.NOUN and not hollow else None
    return Risk.SMALL if sentence.word(clause.start) in ("and", ":") else 0.0


def _phrase_risk(sentence: Parse, at: int, last: int) -> float | None:
    word, role, after = sentence.word(at), sentence.role(at), sentence.role(at + 1)
    before = sentence.lower[max(0, at - 5) : at]
    if word == ",":
        return _comma_risk(sentence, at)
    if "including" in before[1:-1] or "such" in before[1:-1]:
        return None
    if word == "and" or sentence.lower[at : at + 3] == ("as", "well", "as"):
        return _second_item(sentence, at)
    if word == "of":
        return _owner_risk(sentence, at, last)
    if sentence.lower[at : at + 3] == ("than", "those", "who") and sentence.word(last) != "rather":
        return Risk.FAIR
    if word == "to" and after is Role.INFINITIVE:
        verbs = (
            sentence.word(each)
            for each in range(sentence.clause_of(at).start, at)
            if sentence.roles[each] in VERBS
        )
        return Risk.SMALL if _CAUSATIVES.isdisjoint(verbs) else None
    if word in _BINDING or is_claimed(sentence, at) or after is sentence.role(last) is Role.NUMBER:
        return None
    if (
        role is Role.PREPOSITION
        or word in ("using", "based", "compared")
        or sentence.lower[at : at + 2] == ("such", "as")
    ):
        return Risk.FAIR if word in ("to", "as") else Risk.SMALL
    describes = (role, after) in _DESCRIBING and sentence.role(last) is Role.NOUN
    # In "after the ligands bound to copper", the participle is a verb.
    return Risk.FAIR if describes and {"after", "before", "until", "as", "that"}.isdisjoint(before) else None


def _comma_risk(sentence: Parse, at: int) -> float | None:
    following, phrase = sentence.word(at + 1), (Role.NOUN, Role.ADJECTIVE, Role.NUMBER)
    listing = sentence.role(at + 1) in phrase or following in ("and", "or", "the")
    if sentence.word(at + 1) in ("and", "or") and is_whole_answer(sentence, at):
        return None
    if not listing or following in ("such", "e.g.", "i.e."):
        return Risk.SLIGHT
    long_items = sentence.role(at - 2) in phrase and sentence.role(at + 2) is not Role.MARK
    return Risk.HIGH if long_items and can_shorten_list(sentence, at) else None


def _owner_risk(sentence: Parse, at: int, last: int) -> float | None:
    """ "Of the study" can go. Another "of" can only after a phrase that names its thing by itself."""
    if sentence.role(at + 1) not in (Role.DETERMINER, Role.NUMBER):
        return None
    if (
        sentence.word(at + 1) in ("the", "this", "our")
        and sentence.word(sentence.phrase_end(at + 1) - 1) in _OCCASIONS
    ):
        return Risk.SLIGHT
    noun = sentence.word(last)
    relational = stem(noun) in HOLLOW or stem(noun) in _RELATIONAL or _DERIVED.search(noun)
    specific = sentence.word(at + 1) == "the" and not relational and not _is_bare(sentence, last)
    return Risk.HIGH if specific or sentence.role(last - 1) is sentence.role(last - 2) is Role.NOUN else None


def _is_complete(sentence: Parse, last: int) -> bool:
    word, role = sentence.word(last), sentence.role(last)
    if role in (Role.NOUN, Role.NUMBER) or word in ("itself", "themselves"):
        return word not in (
            "order",
            "terms",
            "respect",
            "addition",
            "means",
            "regard",
            "due",
            "contrast",
            "comparison",
            "line",
            "agreement",
            "one",
        )
    if role is Role.PARTICIPLE:
        helped = any(
            sentence.word(each) in lexicon.HELPERS - {"has", "have"} for each in (last - 1, last - 2)
        )
        return helped and (word in _OFFERED or stem(word) not in _NEEDY)
    if role is Role.ADJECTIVE:
        return stem(word) not in _NEEDY and sentence.role(last - 1) in (
            Role.FINITE,
            Role.ADVERB,
            Role.INFINITIVE,
            Role.JOINER,
            Role.ADJECTIVE,
        )
    return (
        role is Role.ADVERB
        and word.endswith("ly")
        and word not in _LEADING
        and sentence.role(last - 1) in (Role.NOUN, *VERBS)
        and sentence.word(last - 1) not in lexicon.HELPERS
    )


def _is_completed_by(sentence: Parse, last: int, word: str) -> bool:
    """True for "selective (to)", "can be tuned (by)" and "those cells (with)"."""
    if sentence.role(last) is Role.ADJECTIVE:
        return word in ("to", "in", "for", "at", "of", "with")
    if sentence.word(last) in ("capacity", "ability", "capability", "potential", "need", "attempt"):
        return word in ("to", "for")
    if sentence.is_passive(last):
        return word in ("by", "through", "via", "using") and sentence.word(last) not in lexicon.WORK
    if not {"those", "certain"}.isdisjoint(sentence.lower[max(0, last - 2) : last]):
        return word not in (",", "and", "")
    return word in ("associated", "related", "involved", "linked") and _is_bare(sentence, last)


def _lacks_its_point(sentence: Parse, at: int) -> bool:
    """True for "it was the rain" without its "that", and for "the fall is, after all" without what it is."""
    cleft = (
        sentence.lower[:2] in (("it", "is"), ("it", "was"))
        and sentence.role(2) in (Role.DETERMINER, Role.NOUN)
        and "that" in sentence.lower[at:]
    )
    commas = [each for each in range(at) if sentence.word(each) == ","]
    return cleft or (bool(commas) and sentence.word(commas[-1] - 1) in lexicon.HELPERS)


def _is_bare(sentence: Parse, noun: int) -> bool:
    """True for "a new method", and false for "a graph-cut method"."""
    before = sentence.word(noun - 1)
    return sentence.role(noun - 1) not in (Role.NOUN, Role.GERUND) and "-" not in before


def _strands_subject(sentence: Parse, last: int, at: int) -> bool:
    """A clause that has begun must reach its verb."""
    clause = sentence.clause_of(last)
    if clause.start == 0 or (
        clause.tie is Tie.MAIN and sentence.main_verb is not None and at <= sentence.main_verb
    ):
        return False
    if clause.verb is not None and clause.verb >= at:
        return True
    later = [each for each in sentence.clauses if each.start >= at]
    return (
        sentence.main_verb is not None
        and at > sentence.main_verb
        and any(each.tie is Tie.RESUMED for each in later[:2])
        and clause.tie is not Tie.MAIN
    )


def _splits_pair(sentence: Parse, at: int, end: int) -> bool:
    dropped = set(sentence.lower[at:end])
    for opener, word in enumerate(sentence.lower[:at]):
        closer = _OPEN_PAIRS.get(word)
        if (
            closer in dropped
            and closer not in sentence.lower[opener:at]
            and (word != "only" or sentence.word(opener - 1) == "not")
        ):
            return True
    clause = sentence.clause_of(at)
    rest = dropped.intersection(sentence.lower[at + 1 : clause.end]) if clause.start < at else set()
    compares = any(usual_tag(word) in ("JJR", "RBR") for word in sentence.lower[clause.start : at])
    return "respectively" in rest or (compares and "than" in rest)


def is_claimed(sentence: Parse, at: int, *, by_words_before: int | None = None) -> bool:
    """ "The effect of noise on sleep" cannot lose its "on"."""
    claimants = _PAIRS.get(sentence.word(at), frozenset())
    for before in range((by_words_before or at) - 1, max(-1, at - 1 - PAIR_REACH), -1):
        if sentence.word(before) == sentence.word(at):
            return sentence.word(at) == "as"
        if stem(sentence.word(before)) in claimants:
            return True
    return False


def _second_item(sentence: Parse, at: int) -> float | None:
    """ "And" may be dropped with a second verb or a second full phrase, but not inside a list or a name."""
    clause, before, after = sentence.clause_of(at), sentence.role(at - 1), sentence.role(at + 1)
    if (
        "," in sentence.lower[max(clause.start + 1, at - 6) : at]
        or (clause.verb or 0) > at
        or is_whole_answer(sentence, at)
    ):
        return None
    if after in (Role.INFINITIVE, Role.PREPOSITION) or sentence.word(at) == "as":
        return Risk.SMALL
    if after is Role.PARTICIPLE and (before is Role.PARTICIPLE or sentence.role(at + 2) is Role.PREPOSITION):
        return Risk.SMALL
    # In "the production and deposition rate of salts", the "of" belongs to both.
    shares_owner = (
        sentence.word(sentence.phrase_end(at + 1)) == "of" and "of" not in sentence.lower[max(0, at - 5) : at]
    )
    if before is not Role.NOUN or shares_owner:
        return None
    if after is Role.DETERMINER:
        return Risk.FAIR
    # In "steering and braking performance", the first noun is not a phrase of its own.
    both_long = sentence.role(at - 2) in (Role.NOUN, Role.ADJECTIVE) and sentence.phrase_end(at + 1) - at > 2
    return Risk.HIGH if both_long or usual_tag(sentence.word(at - 1)) == "NNS" else None
