"""Lists that can lose their later items."""

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.grammar import Role
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.trims.tidying import TRIMS

_JOINT = lexicon.word_set(TRIMS["joint"])


def is_whole_answer(sentence: Parse, at: int) -> bool:
    """Whether the things joined at `at` count only together, as in "the endpoints were A, B and C"."""
    clause = sentence.clause_of(at - 1)
    equates = clause.verb is not None and sentence.word(sentence.head_verb(clause.verb)) in ("are", "were")
    return equates or not _JOINT.isdisjoint(sentence.lower[clause.start : at])


def can_shorten_list(sentence: Parse, comma: int) -> bool:
    """Whether this is the first comma of a list of things that a claim is made of one by one."""
    start = sentence.clause_of(comma).start
    before = sentence.lower[start + 1 : comma]
    whole = (
        "," not in before[-8:]
        and not is_whole_answer(sentence, comma)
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
