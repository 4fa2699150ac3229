"""A shallow parse: each word's role, and where the clauses begin and end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.network import Form, Reading, form_of, load_network
from paper_highlights.fitting.words import Word, split_words, usual_tag

# A sentence has a verb, so where none is likely the least unlikely is taken, down to these log-odds.
LAST_RESORT_ODDS = -3.0


class Role(Enum):
    NOUN = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    NUMBER = auto()
    FINITE = auto()
    INFINITIVE = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    PRONOUN = auto()
    JOINER = auto()
    MARK = auto()


VERBS = (Role.FINITE, Role.INFINITIVE, Role.PARTICIPLE, Role.GERUND)
NOMINALS = (Role.NOUN, Role.ADJECTIVE, Role.NUMBER, Role.PARTICIPLE, Role.GERUND)


class Tie(Enum):
    """How a clause hangs on what came before it."""

    MAIN = auto()
    FRONTED = auto()  # "In aged mice, ..."
    ADVERBIAL = auto()  # "... although it is slow"
    RELATIVE = auto()  # "patients who smoke"
    COMMENT = auto()  # "..., which is new" and "..., suggesting a cause"
    COMPLEMENT = auto()  # "we show that it works"
    COORDINATE = auto()  # "... and cuts costs"
    RESUMED = auto()  # "patients who smoke die younger"


@dataclass(frozen=True, slots=True)
class Clause:
    """A stretch of words with one finite verb at most."""

    start: int
    end: int
    tie: Tie
    verb: int | None


@dataclass(frozen=True, eq=False)
class Parse:
    text: str
    words: tuple[Word, ...]
    reading: Reading

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def lower(self) -> tuple[str, ...]:
        return tuple(word.lower for word in self.words)

    @cached_property
    def bracketed(self) -> tuple[bool, ...]:
        depth, inside = 0, []
        for word in self.lower:
            depth += word in ("(", "[")
            inside.append(depth > 0)
            depth = max(0, depth - (word in (")", "]")))
        return tuple(inside)

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return _roles(self)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return _clauses(self)

    def word(self, at: int) -> str:
        """In lower case, and empty beyond either end."""
        return self.lower[at] if 0 <= at < len(self.words) else ""

    def role(self, at: int) -> Role:
        return self.roles[at] if 0 <= at < len(self.words) else Role.MARK

    def quote(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end] if start < end else ""

    def covering(self, start: int, end: int) -> range:
        """The words that a span of characters touches."""
        touched = [at for at, word in enumerate(self.words) if word.start < end and word.end > start]
        return range(touched[0], touched[-1] + 1) if touched else range(0)

    def clause_of(self, at: int) -> Clause:
        return next((clause for clause in self.clauses if at < clause.end), self.clauses[-1])

    def head_verb(self, finite: int) -> int:
        """The verb that carries the meaning: "tested" in "has not been tested"."""
        head = at = finite
        while self.word(head) in lexicon.HELPERS and at + 1 < len(self):
            at += 1
            if self.role(at) in (Role.INFINITIVE, Role.PARTICIPLE, Role.GERUND):
                head = at
            elif self.role(at) is not Role.ADVERB:
                break
        return head

    def is_passive(self, at: int) -> bool:
        before = at - 1
        while self.role(before) is Role.ADVERB:
            before -= 1
        return self.role(at) is Role.PARTICIPLE and self.word(before) not in ("has", "have", "had")

    def has_subject(self, clause: Clause) -> bool:
        end = clause.end if clause.verb is None else clause.verb
        return any(role in (Role.NOUN, Role.PRONOUN) for role in self.roles[clause.start : end])

    @cached_property
    def main_verb(self) -> int | None:
        """The finite verb of the first clause that could stand alone."""
        standing = (Tie.MAIN, Tie.RESUMED)
        return next((c.verb for c in self.clauses if c.tie in standing and c.verb is not None), None)

    def phrase_end(self, start: int) -> int:
        """Where the simple noun phrase that begins at `start` ends."""
        at = start
        while self.role(at) is Role.DETERMINER:
            at += 1
        while self.role(at) in NOMINALS or (self.role(at) is Role.ADVERB and self.role(at + 1) in NOMINALS):
            after_noun = at > start and self.role(at - 1) is Role.NOUN
            verbal = self.role(at) in (Role.PARTICIPLE, Role.GERUND, Role.ADVERB) and "-" not in self.word(at)
            if after_noun and verbal and (self.role(at + 1) is not Role.NOUN or self.word(at) == "using"):
                break
            at += 1
        return at


def parse(texts: Sequence[str]) -> list[Parse]:
    split = [tuple(split_words(text)) for text in texts]
    readings = load_network().read([[word.text for word in words] for words in split])
    return [Parse(*each) for each in zip(texts, split, readings, strict=True)]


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


def _roles(parse: Parse) -> tuple[Role, ...]:
    roles: list[Role] = []
    for at in range(len(parse)):
        roles.append(_role(parse, at, roles))
    for span in _verbless(parse, roles):
        odds = parse.reading.verbs
        after = (Role.NOUN, Role.ADVERB, Role.MARK, Role.NUMBER, Role.FINITE)
        doubtful = [
            at
            for at in span[1:]
            if roles[at - 1] in after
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
    if word in lexicon.MODALS | lexicon.AUXILIARIES:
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
    if form is Form.BASE and tag[:2] != "RB" and before in _TAKE_INFINITIVE - {"to"}:
        return Role.INFINITIVE
    if (odds > 0 and back >= 0) or (before == "we" and tag[:2] != "RB" and tag != "SYM"):
        caused = not _CAUSATIVES.isdisjoint(parse.lower[max(0, at - 4) : at - 1])
        if form is Form.BASE and (before == "to" or joined is Role.INFINITIVE or caused):
            return Role.INFINITIVE
        if earlier[back] is not Role.PREPOSITION and before not in ("the", "a", "an"):
            return Role.FINITE
    return Role.GERUND if tag == "VBG" else _BY_TAG.get(tag[:2], Role.NOUN)


_ADVERBIAL = (lexicon.SUBORDINATORS | {"when", "whenever", "where"}) - {"that", "whether"}
_ADVERBIAL_PAIRS = {
    ("as", "long"),
    ("as", "soon"),
    ("so", "that"),
    ("such", "that"),
    ("even", "if"),
    ("even", "though"),
    ("even", "when"),
    ("provided", "that"),
}
_FRONTING = (Role.PREPOSITION, Role.ADVERB, Role.PARTICIPLE, Role.GERUND)


def _clauses(parse: Parse) -> tuple[Clause, ...]:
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
