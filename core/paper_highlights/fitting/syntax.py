"""A shallow parse: each word's role, and where the clauses begin and end."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.clauses import clauses_of
from paper_highlights.fitting.grammar import NOMINALS, Clause, Role, Tie
from paper_highlights.fitting.network import Reading, load_network
from paper_highlights.fitting.tagging import roles_of
from paper_highlights.fitting.words import Word, split_words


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
        return roles_of(self)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return clauses_of(self)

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
