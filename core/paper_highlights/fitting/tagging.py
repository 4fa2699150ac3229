"""Each word's role: closed classes by list, verbs by the network, the rest by their usual tag."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.grammar import VERBS, Role
from paper_highlights.fitting.network import Form, form_of
from paper_highlights.fitting.words import usual_tag

if TYPE_CHECKING:
    from paper_highlights.fitting.syntax import Parse

# A sentence has a verb, so where none is likely the least unlikely is taken, down to these log-odds.
LAST_RESORT_ODDS = -3.0
_CLOSED = {
    **dict.fromkeys(lexicon.DETERMINERS, Role.DETERMINER),
    **dict.fromkeys(lexicon.PREPOSITIONS, Role.PREPOSITION),
    **dict.fromkeys(lexicon.CLAUSE_OPENERS, Role.JOINER),
    **dict.fromkeys(lexicon.PRONOUNS, Role.PRONOUN),
    **{"be": Role.INFINITIVE, "been": Role.PARTICIPLE, "being": Role.GERUND},
}
_BY_TAG = {"JJ": Role.ADJECTIVE, "RB": Role.ADVERB, "CD": Role.NUMBER, "SY": Role.MARK}
_CAUSATIVES = lexicon.inflected("let help")
_TAKE_INFINITIVE = lexicon.MODALS | {"to", "do", "does", "did", "don't", "doesn't", "didn't"}


def roles_of(parse: Parse) -> tuple[Role, ...]:
    roles: list[Role] = []
    for at in range(len(parse)):
        roles.append(_role(parse, at, roles))
    for span in _verbless(parse, roles):
        odds = parse.reading.verbs
        after = (Role.NOUN, Role.ADVERB, Role.MARK, Role.NUMBER, Role.FINITE)
        doubtful = [
            at
            for at in span[1:]
            if roles[at] is not Role.INFINITIVE
            and roles[at - 1] in after
            and parse.word(at - 1) not in lexicon.HELPERS
            and not parse.bracketed[at]
        ]
        if doubtful and odds[best := max(doubtful, key=lambda at: odds[at])] > LAST_RESORT_ODDS:
            roles[best] = Role.FINITE
    return tuple(roles)


def _verbless(parse: Parse, roles: Sequence[Role]) -> Iterator[range]:
    """Stretches that must have a finite verb, and in which none was found."""
    for at, word in enumerate(parse.lower):
        if (
            word == "that"
            and (parse.word(at - 1) in lexicon.TAKE_THAT or roles[at - 1] in VERBS)
            and parse.word(at + 1) != "of"
        ):
            end = next((each for each in range(at + 4, len(parse)) if parse.lower[each] == ","), len(parse))
            if Role.FINITE not in roles[at:end]:
                yield range(at + 1, end)
    finite = [at for at, role in enumerate(roles) if role is Role.FINITE]
    if not finite:
        yield range(len(parse))
    elif len(finite) == 1 and parse.word(finite[0] - 1) in ("who", "which", "that"):
        yield range(finite[0], len(parse))


def _role(parse: Parse, at: int, earlier: Sequence[Role]) -> Role:
    text, word = parse.words[at].text, parse.lower[at]
    if text.isupper() and (len(text) > 1 or (at and text == "A" and earlier[-1] is Role.NOUN)):
        return Role.NOUN
    back = at - 1
    while back >= 0 and earlier[back] is Role.ADVERB:
        back -= 1
    before = parse.word(back)
    if word in lexicon.MODALS or word in lexicon.AUXILIARIES:
        if text == "May" and at:
            return Role.NOUN
        if parse.lower[max(0, at - 1) : at + 2] == ("that", "is", ","):
            return Role.ADVERB
        return Role.INFINITIVE if before in _TAKE_INFINITIVE and word in ("have", "do") else Role.FINITE
    if (
        word == "in"
        and parse.word(at + 1) in ("situ", "vitro", "vivo", "silico")
        and usual_tag(parse.word(at + 2) or ".")[:2] in ("NN", "JJ")
    ):
        return Role.ADJECTIVE
    if word in _CLOSED:
        return _CLOSED[word]
    if (
        word in ("further", "better", "best", "first")
        and before == "to"
        and parse.reading.verbs[at + 1 : at + 2].sum() > 0
    ):
        return Role.ADVERB
    tag, form, odds = usual_tag(text), form_of(word), parse.reading.verbs[at]
    # The second of two joined verbs has the form of the first.
    joined = (
        next((r for r in reversed(earlier) if r in VERBS[:2]), None) if before in ("and", "or", ",") else None
    )
    if form is Form.PAST:
        helped = before in lexicon.HELPERS or (
            back >= 0 and earlier[back] in (Role.DETERMINER, Role.PREPOSITION)
        )
        finite = before in ("we", "they") or word in lexicon.PAST_ONLY or (odds > 0 and "-" not in word)
        return Role.FINITE if finite and back >= 0 and not helped else Role.PARTICIPLE
    if form is Form.BASE and tag[:2] != "RB" and before in _TAKE_INFINITIVE and before != "to":
        return Role.INFINITIVE
    if (odds > 0 and back >= 0) or (before == "we" and tag[:2] != "RB" and tag != "SYM"):
        caused = not _CAUSATIVES.isdisjoint(parse.lower[max(0, at - 4) : at])
        if form is Form.BASE and (before == "to" or joined is Role.INFINITIVE or caused):
            return Role.INFINITIVE
        if earlier[back] is not Role.PREPOSITION and before not in ("the", "a", "an"):
            return Role.FINITE
    return Role.GERUND if tag == "VBG" else _BY_TAG.get(tag[:2], Role.NOUN)
