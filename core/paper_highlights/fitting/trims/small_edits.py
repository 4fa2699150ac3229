"""Edits of a few words: a shorter phrase, an acronym, a dropped article, adverb or adjective."""

import re
from collections.abc import Iterator

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.acronyms import expansion
from paper_highlights.fitting.faithfulness.markers import markers_of, only_reports_work
from paper_highlights.fitting.faithfulness.relations import DIRECTIONS
from paper_highlights.fitting.faithfulness.terms import senses_in
from paper_highlights.fitting.grammar import NOMINALS, VERBS, Role
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.trims.edit import MIN_SEAM, UNIVERSALS, Edit, Risk, deletion
from paper_highlights.fitting.trims.endings import HOLLOW
from paper_highlights.fitting.trims.tidying import TRIMS
from paper_highlights.fitting.words import is_english, stem, usual_tag

PADDING = lexicon.word_set(TRIMS["padding"])
DEFINING = lexicon.word_set(TRIMS["defining"])
_SHORTER = [
    (re.compile(rf"(?<![\w-])(?:{long})(?![\w-])", re.IGNORECASE), short)
    for long, short in TRIMS["shorter"].items()
]
_PROPERTIES = lexicon.word_set(TRIMS["compounds"]["properties"])
_MASS = re.compile(TRIMS["compounds"]["mass"])
_COUNTED = frozenset(map(stem, TRIMS["compounds"]["counted"].split()))
_HOLDING = lexicon.word_set("not no more most less as and or but , very")
_HELD = lexicon.word_set("and or , one ones")
_OURS = ("proposed", "developed", "presented")
MAX_OWNER_WORDS = 3


def small_edits(statement: Parse) -> Iterator[Edit]:
    for kind in (_shorter_phrases, _compounds, _acronyms, _adverbs, _padding, _modifiers, _articles):
        yield from kind(statement)


def _shorter_phrases(statement: Parse) -> Iterator[Edit]:
    for pattern, short in _SHORTER:
        for match in pattern.finditer(statement.text):
            span = statement.covering(*match.span())
            yield Edit(span.start, span.stop, Risk.SLIGHT, short.format(first=statement.word(span.start)))


def _compounds(statement: Parse) -> Iterator[Edit]:
    """ "The density of street trees" -> "street tree density"."""
    for at, word in enumerate(statement.lower):
        if word not in _PROPERTIES or (statement.word(at - 1), statement.word(at + 1)) != ("the", "of"):
            continue
        start, end = at + 2 + (statement.word(at + 2) == "the"), statement.phrase_end(at + 2)
        closed = end == len(statement) or statement.role(end) in (Role.FINITE, Role.PREPOSITION)
        nouns = end - start <= MAX_OWNER_WORDS and set(statement.roles[start:end]) == {Role.NOUN}
        if (
            closed
            and nouns
            and statement.word(end) != "of"
            and (owner := _singular(statement.quote(start, end)))
        ):
            yield Edit(at - 1, end, Risk.SMALL, f"{owner} {word}")


def _singular(phrase: str) -> str | None:
    """None where dropping an "s" would not give it."""
    last = phrase.split()[-1]
    singular = re.sub(r"(?<![siue])s$|(?<=[^ihsx]e)s$", "", phrase)
    doubtful = (
        singular.endswith("s") or last in lexicon.IRREGULAR or (singular != phrase and not is_english(last))
    )
    return None if doubtful else singular


def _acronyms(statement: Parse) -> Iterator[Edit]:
    """ "Fatty liver disease (FLD)" can be "FLD", at a price: readers may not know it."""
    for at in range(2, len(statement) - 1):
        name = statement.words[at].text
        if (statement.word(at - 1), statement.word(at + 1)) != ("(", ")") or name == name.lower():
            continue
        spelled = expansion(name.removesuffix("s"), statement.text) or ""
        start = at - 1 - len(spelled.split())
        if (
            spelled
            and start >= 0
            and statement.word(start - 1) != ","
            and statement.quote(start, at - 1) == spelled
        ):
            yield deletion(statement, start, at + 2, Risk.SMALL, name)


def _stands_free(statement: Parse, at: int) -> bool:
    return statement.word(at - 1) not in _HOLDING and statement.word(at + 1) not in _HELD


def _adverbs(statement: Parse) -> Iterator[Edit]:
    for at, word in enumerate(statement.lower):
        if statement.roles[at] is not Role.ADVERB or word in DEFINING or not _stands_free(statement, at):
            continue
        after, helped = statement.role(at + 1), statement.word(at - 1) in lexicon.HELPERS
        follows_verb = statement.role(at - 1) is Role.FINITE and not helped
        if word in PADDING and (follows_verb or after in (*NOMINALS, *VERBS)):
            yield deletion(statement, at, at + 1, Risk.SLIGHT)
        # Before a verb only: "lightly used stops" are not "used stops".
        elif word.endswith("ly") and (after in VERBS[:2] or (after is Role.PARTICIPLE and helped)):
            yield deletion(statement, at, at + 1, Risk.SMALL)


def _is_universal(statement: Parse, at: int) -> bool:
    return not UNIVERSALS.isdisjoint(statement.lower[max(0, at - 3) : at])


def _padding(statement: Parse) -> Iterator[Edit]:
    opening = (Role.DETERMINER, Role.MARK, Role.PREPOSITION, Role.ADJECTIVE)
    for at, word in enumerate(statement.lower):
        attribute = statement.roles[at] in (Role.ADJECTIVE, *VERBS[2:]) and statement.role(at + 1) in NOMINALS
        if word not in PADDING or word == "first" or not attribute or statement.role(at - 1) not in opening:
            continue
        # "With promising results" cannot become "with results".
        needed = (
            statement.phrase_end(at) == at + 2
            and stem(statement.word(at + 1)) in HOLLOW
            and word not in (*_OURS, "new", "novel")
        )
        if _stands_free(statement, at) and not (needed or _is_universal(statement, at)):
            # "The method" points outside the bullet, and "the proposed method" does not.
            yield deletion(statement, at, at + 1, Risk.FAIR if word in _OURS else Risk.SLIGHT)
        names = statement.phrase_end(at) == at + 2 and statement.words[at + 1].text.isupper()
        if word in _OURS and statement.word(at - 1) == "the" and names:
            yield Edit(at - 1, at + 1, 0.0)


def _modifiers(statement: Parse) -> Iterator[Edit]:
    """The first words of a long noun phrase, where the phrase still means the same thing without them.

    That holds of "a thin graphene coating", which is one coating, but not of "frequent coffee drinking".
    """
    work = only_reports_work(statement)
    denied = {at for marker in markers_of(statement) if marker.kind == "negation" for at in marker.governs}
    for start in range(1, len(statement)):
        before = statement.role(start - 1)
        particular = before in (Role.DETERMINER, Role.NUMBER) and not _is_universal(statement, start)
        follows = before in (Role.PREPOSITION, *VERBS) and statement.word(start - 1) not in lexicon.HELPERS
        if not (particular or (work and follows)) or statement.bracketed[start] or start in denied:
            continue
        head = statement.phrase_end(start) - 1
        # Where a noun comes twice, its modifiers tell the two apart.
        if statement.role(head) is not Role.NOUN or statement.lower.count(statement.word(head)) > 1:
            continue
        for at in range(start, head - 1):
            if not _is_description(statement, at):
                break
            yield deletion(statement, start, at + 1, (Risk.SMALL if work else Risk.FAIR) * (at + 1 - start))


def _is_description(statement: Parse, at: int) -> bool:
    word = statement.words[at].text
    if not word.islower() or word in DEFINING or statement.word(at + 1) in ("based", "order"):
        return False
    if usual_tag(word) in ("JJR", "JJS") or senses_in(statement, [at]) & DIRECTIONS:
        return False
    return statement.roles[at] in (Role.ADJECTIVE, Role.PARTICIPLE) or bool(
        re.fullmatch("[a-z]{3,}(-[a-z]+)+", word)
    )


def _articles(statement: Parse) -> Iterator[Edit]:
    """Highlights are terse, and plurals and mass nouns do without "the"."""
    for at, word in enumerate(statement.lower):
        head = statement.phrase_end(at) - 1 if word == "the" else at
        if (
            statement.role(head) is not Role.NOUN
            or head == at
            or statement.word(head + 1) in ("that", "which")
        ):
            continue
        noun, modifiers = statement.words[head].text, statement.lower[at + 1 : head]
        countless = usual_tag(noun) == "NNS" or (_MASS.search(noun) and stem(noun) not in _COUNTED)
        singled_out = any(
            each in DEFINING or each in PADDING or usual_tag(each) in ("JJS", "RBS", "CD")
            for each in modifiers
        )
        # "The patients recovered" speaks of some patients, and "patients recovered" of all.
        widens = (
            at < (statement.main_verb or 0)
            and statement.word(head + 1) != "of"
            and not only_reports_work(statement)
        )
        partitive = statement.word(at - 1) == "of" and statement.role(at - 2) is not Role.NOUN
        if (
            countless
            and not (singled_out or widens or partitive)
            and statement.reading.seams[at, at + 1] > 2 * MIN_SEAM
        ):
            yield Edit(at, at + 1, Risk.SLIGHT)
