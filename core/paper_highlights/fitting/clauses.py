"""Where a sentence's clauses begin, and how each hangs on the one before."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.grammar import Clause, Role, Tie

if TYPE_CHECKING:
    from paper_highlights.fitting.syntax import Parse

_ADVERBIAL = (lexicon.SUBORDINATORS | {"when", "whenever", "where"}) - {"that", "whether"}
_ADVERBIAL_PAIRS = {tuple(pair.split()) for pair in lexicon.read("forms")["subordinating_pairs"]}
_FRONTING = (Role.PREPOSITION, Role.ADVERB, Role.PARTICIPLE, Role.GERUND)


def clauses_of(parse: Parse) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    start, tie, verb = 0, _first_tie(parse), None
    for at in range(len(parse)):
        if parse.bracketed[at]:
            continue
        inside_opener = (
            at == start + (parse.word(start) in (",", ";"))
            or (parse.word(at - 1), parse.word(at)) in _ADVERBIAL_PAIRS
        )
        if at > start and not inside_opener and (opened := _opens(parse, at, tie, verb)):
            clauses.append(Clause(start, at, tie, verb))
            start, tie, verb = at, opened, None
        if parse.roles[at] is Role.FINITE and verb is None:
            verb = at
            if tie is Tie.FRONTED and "," in parse.lower[:at]:
                tie = Tie.MAIN
    return (*clauses, Clause(start, len(parse), tie, verb))


def _first_tie(parse: Parse) -> Tie:
    if parse.word(0) in _ADVERBIAL:
        return Tie.ADVERBIAL
    if "," in parse.lower and (parse.role(0) in _FRONTING or parse.word(0) in lexicon.FRONTERS):
        comma = parse.lower.index(",")
        if Role.FINITE not in parse.roles[:comma] or (
            parse.role(0) is Role.PREPOSITION and lexicon.CLAUSE_OPENERS.intersection(parse.lower[:comma])
        ):
            return Tie.FRONTED
    return Tie.MAIN


def _opens(parse: Parse, at: int, tie: Tie, verb: int | None) -> Tie | None:
    """The kind of clause that begins here, given the one that is open."""
    word, following = parse.word(at), parse.word(at + 1)
    if word in (";", ":", "—"):
        return Tie.MAIN if word != "—" and _verb_follows(parse, at + 1) else Tie.COMMENT
    if word == ",":
        if following in ("which", "who", "where", "whose", "whereby", "thus", "thereby", "hence"):
            return Tie.COMMENT
        if (
            following in _ADVERBIAL
            or (following, parse.word(at + 2)) in _ADVERBIAL_PAIRS
            or following in lexicon.CONJUNCTIONS
        ):
            if following in ("and", "or") and not _verb_follows(parse, at + 2):
                return None
            return _opens(parse, at + 1, tie, verb)
        if tie in (Tie.FRONTED, Tie.ADVERBIAL) or (tie is Tie.COMMENT and parse.role(at + 1) is Role.FINITE):
            if parse.role(at + 1) is Role.FINITE:
                return Tie.RESUMED
            return (
                Tie.MAIN
                if _verb_follows(parse, at + 1, past_commas=verb is None) and not _in_list(parse, at)
                else None
            )
        if verb is not None and parse.role(at + 1) is Role.GERUND:
            return Tie.COMMENT
        return Tie.COORDINATE if verb is not None and _verb_follows(parse, at + 1) else None
    if word in ("but", "yet"):
        return Tie.COORDINATE if verb is not None and parse.word(at - 1) != "not" else None
    if word in ("and", "or"):
        return Tie.COORDINATE if verb is not None and _verb_follows(parse, at + 1) else None
    if word == "whether" or (word in ("if", "how", "why", "what") and parse.word(at - 1) in lexicon.INQUIRY):
        return Tie.COMPLEMENT
    if word in _ADVERBIAL or (word, following) in _ADVERBIAL_PAIRS:
        return Tie.ADVERBIAL
    if word in lexicon.RELATIVES or (
        word == "that" and following != "of" and Role.FINITE in parse.roles[at:]
    ):
        after_noun = (
            parse.role(at - 1) in (Role.NOUN, Role.MARK) and parse.word(at - 1) not in lexicon.TAKE_THAT
        )
        return Tie.RELATIVE if after_noun or word in ("which", "who", "whose", "whom") else Tie.COMPLEMENT
    return Tie.RESUMED if parse.roles[at] is Role.FINITE and verb is not None else None


def _in_list(parse: Parse, comma: int) -> bool:
    """Whether a comma is followed by bare items and an "and", with no verb among them."""
    at = comma
    while (
        parse.word(at) == ","
        and (end := parse.phrase_end(at + 1)) > at + 1
        and parse.role(at + 1) is not Role.DETERMINER
    ):
        at = end
    return (
        at > comma
        and parse.lower[at : at + 2] in ((",", "and"), (",", "or"))
        and parse.role(comma - 1) is Role.NOUN
    )


def _verb_follows(parse: Parse, start: int, *, past_commas: bool = False) -> bool:
    """Whether a finite verb comes before anything that would open another clause."""
    for at in range(start, len(parse)):
        word = parse.lower[at]
        if parse.bracketed[at]:
            continue
        if parse.roles[at] is Role.FINITE:
            return True
        if at > start and not past_commas:
            opener = parse.roles[at] is Role.JOINER and word not in ("and", "or", "nor")
            if opener or word in (",", ";") or (word == "and" and parse.role(at + 1) is Role.FINITE):
                return False
    return False
