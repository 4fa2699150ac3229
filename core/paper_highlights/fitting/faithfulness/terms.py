"""A sentence's words as units of meaning, and which of a wording's come from which of its source's."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.grammar import Role
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.words import is_english, split_words, stem, usual_tag

MEANINGS = lexicon.read("meanings")
_SENSES = {stem(word): stem(line.split()[0]) for line in MEANINGS["synonyms"] for word in line.split()}
_DENIALS = lexicon.word_set(MEANINGS["denials"])
_NOT_DENIALS = lexicon.word_set(MEANINGS["not_denials"])
_DASHES = str.maketrans("‐‑–−µ", "----μ")
NUMERAL = re.compile(r"(?:(?<![\w%)])-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")


def sense(word: str) -> str:
    """The same for synonyms."""
    return _SENSES.get(stem(word), stem(word))


def senses(words: str) -> frozenset[str]:
    return frozenset(map(sense, words.split()))


def plain(text: str) -> str:
    """With one kind of dash and one kind of mu."""
    return text.translate(_DASHES)


def is_numeric(word: str) -> bool:
    return bool(re.match(r"[~∼≈<>≤≥±+$€£]?-?\d", plain(word)))


@dataclass(frozen=True, slots=True)
class Term:
    """A word, or a part of a compound. `denied` is for "unchanged", which is "change" with a "not"."""

    stem: str
    sense: str
    content: bool
    denied: bool = False


@lru_cache(maxsize=50_000)
def terms_of(word: str) -> tuple[Term, ...]:
    word = plain(word)
    if is_numeric(word):
        values = [value.replace(",", "") for value in NUMERAL.findall(word)]
        return tuple(_term(part) for part in (*values, *re.findall(r"[a-z]{4,}", word)))
    parts = [part for part in re.split(r"[-/]", word.lower()) if part]
    # "β-catenin" and "IL-6" are names, and half of a name is another thing.
    if len(parts) > 1 and not all(part.isascii() and part.isalpha() and len(part) > 1 for part in parts):
        return (_term(word),)
    denied = len(parts) > 1 and (parts[0] == "non" or parts[-1] == "free")
    return tuple(_term(part, denied) for part in parts if not (denied and part in ("non", "free")))


def _term(part: str, denied: bool = False) -> Term:
    if root := _denied_root(part):
        part, denied = root, True
    content = part not in lexicon.FUNCTION_WORDS and part != "not" and any(map(str.isalnum, part))
    return Term(stem(part), sense(part), content, denied)


def _denied_root(word: str) -> str | None:
    if word in _DENIALS:
        return re.sub(r"^(?:dis|i[nmr])", "", word)
    prefix = re.match(r"un(?!der)|non", word)
    if prefix and word not in _NOT_DENIALS and is_english(root := word[prefix.end() :]) and len(root) > 3:
        return root if usual_tag(root)[:2] in ("JJ", "VB", "RB") or prefix[0] == "non" else None
    return None


@lru_cache(maxsize=256)
def _terms(parse: Parse) -> tuple[tuple[int, Term], ...]:
    return tuple((at, term) for at, word in enumerate(parse.words) for term in terms_of(word.text))


def content_in(parse: Parse, span: range) -> list[int]:
    return [at for at in span if any(term.content for term in terms_of(parse.words[at].text))]


def senses_in(parse: Parse, span: range | list[int]) -> set[str]:
    return {term.sense for at in span for term in terms_of(parse.words[at].text) if term.content}


def senses_of(text: str) -> frozenset[str]:
    return frozenset(term.sense for word in split_words(text) for term in terms_of(word.text) if term.content)


@dataclass(frozen=True)
class Comparison:
    """A wording beside its source. Places are indices of words."""

    source: Parse
    wording: Parse

    @cached_property
    def _matches(self) -> dict[int, int]:
        """Term to term. Longer runs are matched first, so that a repeated word goes with its neighbours."""
        old, new = _terms(self.source), _terms(self.wording)
        places = defaultdict(list)
        for place, (_, term) in enumerate(old):
            places[term.sense].append(place)
        runs = []
        for i, (_, term) in enumerate(new):
            for j in places[term.sense]:
                if not (i and j and new[i - 1][1].sense == old[j - 1][1].sense):
                    size = weight = 0
                    while i + size < len(new) and j + size < len(old):
                        ours, theirs = new[i + size][1], old[j + size][1]
                        if ours.sense != theirs.sense:
                            break
                        weight += 1 + ours.content * (1 + (ours == theirs))
                        size += 1
                    runs.append((weight, i, j, size))
        matches: dict[int, int] = {}
        for weight in sorted({run[0] for run in runs}, reverse=True):
            tied = [run for run in runs if run[0] == weight]
            for _, i, j, size in sorted(tied, key=lambda run: _detour(matches, run[1], run[2])):
                for step in range(size):
                    matches.setdefault(i + step, j + step)
        return matches

    @cached_property
    def links(self) -> dict[int, int]:
        """From each of the wording's content words to the word of the source that it stands for."""
        old, new = _terms(self.source), _terms(self.wording)
        return {new[i][0]: old[j][0] for i, j in sorted(self._matches.items()) if new[i][1].content}

    @cached_property
    def used(self) -> frozenset[int]:
        """The source's content words that the wording took over."""
        old = _terms(self.source)
        return frozenset(old[j][0] for j in self._matches.values() if old[j][1].content)

    @cached_property
    def added(self) -> list[tuple[int, Term]]:
        terms = enumerate(_terms(self.wording))
        return [(at, term) for i, (at, term) in terms if term.content and i not in self._matches]

    @cached_property
    def wording_senses(self) -> set[str]:
        return senses_in(self.wording, range(len(self.wording)))

    @cached_property
    def is_statement(self) -> bool:
        """False for a wording that only names a topic. The source's verbs vouch for one that was missed."""
        verbs = (Role.FINITE, Role.INFINITIVE)
        if self.wording.main_verb is not None or self.source.main_verb is None:
            return True
        first = min(self.links.values(), default=0)
        return "that" in self.source.lower[max(0, first - 2) : first] or any(
            at
            and self.source.roles[origin] in verbs
            and self.wording.word(at) in (self.source.word(origin), self.source.word(origin) + "s")
            and self.wording.word(at - 1) != "to"
            for at, origin in self.links.items()
        )

    def keeps(self, span: range | list[int]) -> bool:
        """Whether the wording has any content word of a span of the source, from wherever."""
        return bool(senses_in(self.source, span) & self.wording_senses)

    def takes_over(self, span: range) -> bool:
        """Whether the wording uses enough of a span of the source to be saying what it says."""
        content = content_in(self.source, span)
        return bool(content) and len(self.used.intersection(content)) >= min(2, len(content))


def _detour(matches: dict[int, int], i: int, j: int) -> int:
    """How far a match lies from where its nearest matched neighbour would put it."""
    if not matches:
        return j
    nearest = min(matches, key=lambda other: abs(other - i))
    return abs(j - i - (matches[nearest] - nearest))
