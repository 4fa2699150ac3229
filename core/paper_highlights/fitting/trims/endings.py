"""Where a sentence can stop early and still be whole. Trims cut there, and rewrites must end there."""

import re

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.syntax import VERBS, Parse, Role, Tie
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
HOLLOW_COST = 1.5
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
_JOINT = frozenset(TRIMS["joint"].split())
_RELATIONAL = _stems(TRIMS["compounds"]["properties"])
_DERIVED = re.compile(r"(?:ion|ity|ance|ence|ment|ness|ing|sis)s?$")
# How far back a verb or noun can claim a preposition.
PAIR_REACH = 9


def can_end_before(sentence: Parse, at: int, *, resume: int | None = None) -> float | None:
    """The risk of dropping the phrase that begins at `at`, or None where what comes before it needs it.

    `resume` is where the sentence goes on after the phrase, if it does.
    """
    word, role = sentence.word(at), sentence.role(at)
    last = at - 1
    while last and sentence.bracketed[last]:
        last -= 1
    clause = sentence.clause_of(at)
    opens_clause = clause.start == at
    if (
        not _is_complete(sentence, last)
        or _splits_pair(sentence, at, resume or len(sentence))
        or (resume is None and _strands_subject(sentence, last, at))
    ):
        return None
    if at == len(sentence):
        return 0.0
    hollow = HOLLOW_COST if stem(sentence.word(last)) in HOLLOW and _is_bare(sentence, last) else 0.0
    if sentence.is_passive(last) and sentence.word(last) not in lexicon.WORK:
        hollow += HOLLOW_COST / 2
    if (
        word != ","
        and not opens_clause
        and {"including", "such"}.intersection(sentence.lower[max(0, at - 4) : at - 1])
    ):
        return None
    if opens_clause and clause.tie in (Tie.RESUMED, Tie.COMPLEMENT):
        return None
    if opens_clause and clause.tie is Tie.RELATIVE:
        return None if sentence.role(last) is not Role.NOUN or hollow else 0.7
    if opens_clause:
        return hollow + (0.2 if word in ("and", ":") else 0.0)
    if word == ",":
        listing = sentence.role(at + 1) in (Role.NOUN, Role.ADJECTIVE, Role.NUMBER) or sentence.word(
            at + 1
        ) in ("and", "or", "the")
        if (
            listing
            and can_shorten_list(sentence, at)
            and (sentence.role(at - 2) in (Role.ADJECTIVE, Role.NOUN, Role.NUMBER))
            and sentence.role(at + 2) is not Role.MARK
        ):
            return hollow + 0.9
        return None if listing and sentence.word(at + 1) not in ("such", "e.g.", "i.e.") else hollow + 0.1
    if word == "and" or sentence.lower[at : at + 3] == ("as", "well", "as"):
        return _second_item(sentence, at, hollow)
    if (
        word == "of"
        and sentence.word(at + 1) in ("the", "this", "our")
        and sentence.word(sentence.phrase_end(at + 1) - 1) in _OCCASIONS
    ):
        return hollow + 0.1
    if (
        word == "of"
        and sentence.word(at + 1) == "the"
        and not _is_bare(sentence, last)
        and stem(sentence.word(last)) not in HOLLOW | _RELATIONAL
        and not _DERIVED.search(sentence.word(last))
    ):
        return 0.9
    if (
        word == "of"
        and sentence.role(at + 1) in (Role.NUMBER, Role.DETERMINER)
        and sentence.role(last - 1) is sentence.role(last - 2) is Role.NOUN
    ):
        return 0.9
    if (
        word == "than"
        and sentence.lower[at + 1 : at + 3] == ("those", "who")
        and sentence.word(last) != "rather"
    ):
        return 0.6
    if word == "to" and sentence.role(at + 1) is Role.INFINITIVE:
        verbs = {sentence.word(each) for each in range(clause.start, at) if sentence.roles[each] in VERBS}
        return None if verbs & _CAUSATIVES or sentence.role(last) is Role.ADJECTIVE else hollow + 0.3
    if word in _BINDING or is_claimed(sentence, at):
        return None
    if (
        role is Role.PREPOSITION
        or sentence.lower[at : at + 2] == ("such", "as")
        or word in ("using", "based", "compared")
    ):
        return (
            None
            if sentence.role(at + 1) is Role.NUMBER and sentence.role(last) is Role.NUMBER
            else hollow + (0.6 if word in ("to", "as") else 0.3)
        )
    takes = (Role.PREPOSITION, Role.DETERMINER) if role is Role.GERUND else (Role.PREPOSITION,)
    if (
        role in (Role.PARTICIPLE, Role.GERUND)
        and sentence.role(last) is Role.NOUN
        and sentence.role(at + 1) in takes
    ):
        # In "after the ligands bound to copper", the participle is a verb.
        return (
            None
            if {"after", "before", "until", "as", "that"}.intersection(sentence.lower[max(0, at - 5) : at])
            else hollow + 0.6
        )
    return None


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


def is_claimed(sentence: Parse, at: int) -> bool:
    """ "The effect of noise on sleep" cannot lose its "on"."""
    claimants = _PAIRS.get(sentence.word(at), frozenset())
    for before in range(at - 1, max(-1, at - 1 - PAIR_REACH), -1):
        if sentence.word(before) == sentence.word(at):
            return sentence.word(at) == "as"
        if stem(sentence.word(before)) in claimants:
            return True
    return False


def _second_item(sentence: Parse, at: int, hollow: float) -> float | None:
    """ "And" may be dropped with a second verb or a second full phrase, but not inside a list or a name."""
    clause, before, after = sentence.clause_of(at), sentence.role(at - 1), sentence.role(at + 1)
    if (
        "," in sentence.lower[max(clause.start + 1, at - 6) : at]
        or (clause.verb or 0) > at
        or not _JOINT.isdisjoint(sentence.lower[clause.start : at])
    ):
        return None
    if after in (Role.INFINITIVE, Role.PREPOSITION) or sentence.word(at) == "as":
        return hollow + 0.3
    if after is Role.PARTICIPLE and (before is Role.PARTICIPLE or sentence.role(at + 2) is Role.PREPOSITION):
        return 0.3
    if before is not Role.NOUN:
        return None
    if after is Role.DETERMINER:
        return hollow + 0.5
    # In "steering and braking performance", the first noun is not a phrase of its own.
    both_long = sentence.role(at - 2) in (Role.NOUN, Role.ADJECTIVE) and sentence.phrase_end(at + 1) - at > 2
    return hollow + 0.8 if both_long or usual_tag(sentence.word(at - 1)) == "NNS" else None


def can_shorten_list(sentence: Parse, comma: int) -> bool:
    """Whether this is the first comma of a list of things that a claim is made of one by one."""
    start = sentence.clause_of(comma).start
    before = sentence.lower[start + 1 : comma]
    whole = (
        "," not in before[-8:]
        and _JOINT.isdisjoint(before)
        and not {"between", "both", "not", "no", ":", "into"} & set(before)
    )
    return (
        whole
        and start < comma
        and sentence.role(comma - 1) is Role.NOUN
        and "and" in sentence.lower[comma:]
        and Role.NUMBER not in sentence.roles[start : comma - 3]
    )


def list_end(sentence: Parse, comma: int) -> int | None:
    """Where a list of simple phrases ends, if its last one has no noun that the others might share."""
    at = comma
    while (
        sentence.word(at) == ","
        and sentence.word(at + 1) != "and"
        and (end := sentence.phrase_end(at + 1)) > at + 1
    ):
        at = end
    at += sentence.word(at) == ","
    end = sentence.phrase_end(at + 1)
    second = sentence.phrase_end(comma + 1) - comma
    return end if sentence.word(at) == "and" and 1 < end - at <= second + (second > 2) else None
