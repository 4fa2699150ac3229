"""The ways to shorten one statement, each with its price: a phrase dropped, or put in fewer words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.acronyms import expansion
from paper_highlights.fitting.faithfulness.conditions import conditions_of
from paper_highlights.fitting.faithfulness.markers import is_work, markers_of, only_reports_work
from paper_highlights.fitting.faithfulness.relations import DIRECTIONS
from paper_highlights.fitting.faithfulness.terms import content_in, senses_in
from paper_highlights.fitting.syntax import NOMINALS, VERBS, Parse, Role, Tie
from paper_highlights.fitting.trims.endings import can_end_before, can_shorten_list, is_claimed, list_end
from paper_highlights.fitting.trims.tidying import TRIMS
from paper_highlights.fitting.words import is_english, stem, usual_tag

_SHORTER = [
    (re.compile(rf"(?<![\w-])(?:{long})(?![\w-])", re.IGNORECASE), short)
    for long, short in TRIMS["shorter"].items()
]
PADDING = lexicon.word_set(TRIMS["padding"])
DEFINING = lexicon.word_set(TRIMS["defining"])
_MASS = re.compile(TRIMS["compounds"]["mass"])
_COUNTED = frozenset(map(stem, TRIMS["compounds"]["counted"].split()))
_PROPERTIES = lexicon.word_set(TRIMS["compounds"]["properties"])
_EXAMPLES = (
    "including",
    "such",
    "e.g.",
    "i.e.",
    "namely",
    "especially",
    "particularly",
    "called",
    "named",
    "termed",
)
# Below these log-odds, the words on either side of a deletion do not read as one sentence.
MIN_SEAM = -1.0
GOOD_SEAM = 1.5
SEAM_COST = 0.3


@dataclass(frozen=True, slots=True)
class Edit:
    """Puts `replacement` in the place of some words. `lost` are those whose content goes."""

    start: int
    end: int
    cost: float
    replacement: str = ""
    lost: tuple[int, ...] = ()


def edits_for(statement: Parse) -> list[Edit]:
    edits = [
        *_shorter_phrases(statement),
        *_compounds(statement),
        *_asides(statement),
        *_padding(statement),
        *_modifiers(statement),
        *_articles(statement),
        *_acronyms(statement),
        *_up_to_conditions(statement),
        *_shorter_lists(statement),
    ]
    for start, end, cost in (
        *_tails(statement),
        *_inserts(statement),
        *_subject_ends(statement),
        *_middles(statement),
    ):
        seam = float(statement.reading.seams[start, end])
        if seam >= MIN_SEAM:
            edits.append(_deletion(statement, start, end, cost + SEAM_COST * max(0.0, GOOD_SEAM - seam)))
    return sorted(edits, key=lambda edit: (edit.start, edit.end))


def _deletion(statement: Parse, start: int, end: int, cost: float) -> Edit:
    return Edit(start, end, cost, lost=tuple(content_in(statement, range(start, end))))


def _shorter_phrases(statement: Parse) -> Iterator[Edit]:
    for pattern, short in _SHORTER:
        for match in pattern.finditer(statement.text):
            span = statement.covering(*match.span())
            yield Edit(
                span.start,
                span.stop,
                0.08,
                statement.word(span.start) if short.startswith("{") else short.strip(),
            )


def _compounds(statement: Parse) -> Iterator[Edit]:
    for at, word in enumerate(statement.lower):
        if word in _PROPERTIES and statement.word(at - 1) == "the" and statement.word(at + 1) == "of":
            start, end = at + 2 + (statement.word(at + 2) == "the"), statement.phrase_end(at + 2)
            plain = all(statement.roles[each] is Role.NOUN for each in range(start, end)) and (
                is_english(statement.word(end - 1)) or not statement.word(end - 1).endswith("s")
            )
            closed = (
                statement.role(end) in (Role.FINITE, Role.PREPOSITION) and statement.word(end) != "of"
            ) or end == len(statement)
            owner = statement.quote(start, end)
            singular = re.sub(r"(?<![siue])s$|(?<=[^ihsx]e)s$", "", owner)
            if (
                plain
                and closed
                and 0 < end - start <= 3
                and not singular.endswith("s")
                and not (lexicon.IRREGULAR.get(statement.word(end - 1)))
            ):
                yield Edit(at - 1, end, 0.2, f"{singular} {word}")


def _asides(statement: Parse) -> Iterator[Edit]:
    start = None
    for at, inside in enumerate((*statement.bracketed, False)):
        if inside and start is None:
            start = at
        elif not inside and start is not None:
            # A bracket that touches the word before it is a part of a name or a formula.
            if (
                start
                and statement.words[start - 1].end < statement.words[start].start
                and statement.role(start - 1) not in (Role.PREPOSITION, Role.DETERMINER)
            ):
                yield Edit(start, at, -0.15)
            start = None


def _padding(statement: Parse) -> Iterator[Edit]:
    for at, word in enumerate(statement.lower):
        before, after = statement.word(at - 1), statement.role(at + 1)
        manner = word.endswith("ly") and statement.roles[at] is Role.ADVERB and word not in DEFINING
        # "Lightly used stops" are not "used stops".
        manner = (
            manner
            and (after is not Role.PARTICIPLE or before in lexicon.HELPERS)
            and after is not Role.ADJECTIVE
        )
        if (
            (word not in PADDING and not manner)
            or before in ("not", "no", "more", "most", "less", "as", "and", "or", "but", ",", "very")
            or statement.word(at + 1) in ("and", "or", ",", "one", "ones")
        ):
            continue
        adverb = statement.roles[at] is Role.ADVERB and after in (*NOMINALS, Role.FINITE, Role.INFINITIVE)
        attribute = (
            statement.roles[at] in (Role.ADJECTIVE, Role.PARTICIPLE, Role.GERUND)
            and after in NOMINALS
            and statement.role(at - 1) in (Role.DETERMINER, Role.MARK, Role.PREPOSITION, Role.ADJECTIVE)
        )
        adverb = adverb or (
            statement.roles[at] is Role.ADVERB
            and statement.role(at - 1) is Role.FINITE
            and statement.word(at - 1) not in lexicon.HELPERS
            and word
            in ("significantly", "sharply", "markedly", "substantially", "considerably", "dramatically")
        )
        if (adverb or attribute) and (word != "first" or adverb):
            # "The method" points outside the bullet, and "the proposed method" does not.
            yield _deletion(
                statement,
                at,
                at + 1,
                0.6 if word in ("proposed", "developed", "presented") else 0.05 if word in PADDING else 0.3,
            )
        if (
            word == "proposed"
            and before == "the"
            and statement.phrase_end(at) == at + 2
            and statement.words[at + 1].text.isupper()
        ):
            yield Edit(at - 1, at + 1, 0.0)


def _tails(statement: Parse) -> Iterator[tuple[int, int, float]]:
    """Everything from some word on."""
    for at in range((statement.main_verb or len(statement)) + 1, len(statement)):
        if not statement.bracketed[at] and (cost := can_end_before(statement, at)) is not None:
            yield at, len(statement), cost


def _inserts(statement: Parse) -> Iterator[tuple[int, int, float]]:
    """Comments between two commas."""
    commas = [at for at, word in enumerate(statement.lower) if word == "," and not statement.bracketed[at]]
    for start, end in pairwise(commas):
        opening = (Role.PARTICIPLE, Role.PREPOSITION, Role.GERUND)
        comments = (
            statement.word(start + 1) in (*_EXAMPLES, "which", "who", "a", "an")
            or statement.role(start + 1) in opening
        )
        goes_on = statement.role(end + 1) is Role.FINITE or (
            statement.word(start + 1) not in ("which", "who")
            and statement.word(end + 1) in ("that", "which", "for", "to", "in", "on")
        )
        if comments and goes_on and statement.clause_of(start - 1).tie is not Tie.FRONTED:
            yield start, end + (statement.word(end + 1) != "which"), 0.1


def _subject_ends(statement: Parse) -> Iterator[tuple[int, int, float]]:
    """What hangs on the subject. That narrows the claim, unless the claim is only that work was done."""
    verb = statement.main_verb or 0
    end = verb - (statement.role(verb - 1) is Role.ADVERB)
    for at in range(1, end):
        if (
            statement.bracketed[at]
            or statement.word(at) in ("and", "or")
            or statement.clause_of(at).tie is Tie.FRONTED
        ):
            continue
        if (
            "and" in statement.lower[at:end]
            and statement.word(verb) in ("are", "were", "have")
            and not _is_plural(statement, at)
        ):
            continue
        safe = is_work(statement, verb) or not set(_EXAMPLES).isdisjoint(statement.lower[at : at + 2])
        if (safe or statement.role(at) is Role.PREPOSITION) and (
            cost := can_end_before(statement, at, resume=end)
        ) is not None:
            yield at, end, cost + (0.0 if safe else 1.0)


def _middles(statement: Parse) -> Iterator[tuple[int, int, float]]:
    """A prepositional phrase with more of the sentence after it, which then must not hang on another word."""
    for at in range(1, len(statement)):
        word = statement.word(at)
        if statement.bracketed[at] or not (
            statement.role(at) is Role.PREPOSITION or word in ("using", "based")
        ):
            continue
        end = statement.phrase_end(at + 1 + (word == "based"))
        while statement.word(end) == "of":
            end = statement.phrase_end(end + 1)
        following = statement.word(end)
        purpose = following == "for" or (following == "to" and statement.role(end + 1) is Role.INFINITIVE)
        opens_clause = statement.clause_of(end).start == end and statement.clause_of(end).tie in (
            Tie.COORDINATE,
            Tie.ADVERBIAL,
        )
        loose = following in ("than", "using", "by") or (purpose and word != "for") or opens_clause
        fixed = (
            following in ("in", "on", "with", "against")
            and word != following
            and is_claimed(statement, end)
            and statement.role(end + 1) is not Role.NUMBER
        )
        if (
            at + 1 < end < len(statement)
            and (loose or fixed)
            and word not in ("from", "to")
            and (cost := can_end_before(statement, at, resume=end)) is not None
        ):
            yield (
                at,
                end,
                cost
                + (
                    0.2
                    if at > (statement.main_verb or 0) or is_work(statement, statement.main_verb or 0)
                    else 1.0
                ),
            )


def _modifiers(statement: Parse) -> Iterator[Edit]:
    """The first words of a long noun phrase, where the phrase still means the same thing without them.

    That holds of "a thin graphene coating", which is one coating, but not of "frequent coffee drinking".
    """
    work = only_reports_work(statement)
    denied = {at for marker in markers_of(statement) if marker.kind == "negation" for at in marker.governs}
    for start in range(1, len(statement)):
        before, end = statement.role(start - 1), statement.phrase_end(start)
        particular = before in (Role.DETERMINER, Role.NUMBER) and statement.word(start - 1) not in (
            "no",
            "all",
            "every",
            "any",
        )
        follows = before in (Role.PREPOSITION, *VERBS) and statement.word(start - 1) not in lexicon.HELPERS
        if not (particular or (work and follows)) or statement.bracketed[start] or start in denied:
            continue
        # Where a noun comes twice, its modifiers tell the two apart.
        if statement.role(end - 1) is not Role.NOUN or statement.lower.count(statement.word(end - 1)) > 1:
            continue
        for at in range(start, end - 2):
            if not _is_description(statement, at):
                break
            yield _deletion(statement, start, at + 1, (0.15 if work else 0.45) * (at + 1 - start))


def _is_description(statement: Parse, at: int) -> bool:
    word = statement.words[at].text
    describes = statement.roles[at] in (Role.ADJECTIVE, Role.PARTICIPLE) or re.fullmatch(
        "[a-z]{3,}(?:-[a-z]+)+", word
    )
    compares = usual_tag(word) in ("JJR", "JJS") or senses_in(statement, [at]) & DIRECTIONS
    return (
        bool(describes)
        and word.islower()
        and word not in DEFINING
        and not compares
        and statement.word(at + 1) not in ("based", "order")
    )


def _is_plural(statement: Parse, end: int) -> bool:
    """Whether the subject, cut at `end`, still takes a plural verb."""
    head = (
        statement.phrase_end(statement.clause_of(end - 1).start + (statement.clause_of(end - 1).start > 0))
        - 1
    )
    return usual_tag(statement.words[head].text) == "NNS" or statement.word(head + 1) == "and"


def _articles(statement: Parse) -> Iterator[Edit]:
    """Highlights are terse, and plurals and mass nouns do without "the"."""
    for at, word in enumerate(statement.lower):
        head = statement.phrase_end(at) - 1
        if (
            word != "the"
            or head <= at
            or statement.role(head) is not Role.NOUN
            or statement.word(head + 1) in ("that", "which")
        ):
            continue
        ranked = any(
            each in DEFINING | PADDING or usual_tag(each) in ("JJS", "RBS", "CD")
            for each in statement.lower[at + 1 : head]
        )
        countless = usual_tag(statement.words[head].text) == "NNS" or _MASS.search(statement.word(head))
        # "The patients recovered" speaks of some patients, and "patients recovered" of all.
        general = (
            at < (statement.main_verb or 0)
            and statement.word(head + 1) != "of"
            and not only_reports_work(statement)
        )
        partitive = statement.word(at - 1) == "of" and statement.role(at - 2) is not Role.NOUN
        if (
            countless
            and not (ranked or general or partitive)
            and stem(statement.word(head)) not in _COUNTED
            and statement.reading.seams[at, at + 1] > MIN_SEAM
        ):
            yield Edit(at, at + 1, 0.15)


def _acronyms(statement: Parse) -> Iterator[Edit]:
    """ "Fatty liver disease (FLD)" can be "FLD", at a price: readers may not know it."""
    for at in range(2, len(statement) - 1):
        name = statement.words[at].text
        if (
            statement.lower[at - 1 : at + 2 : 2] == ("(", ")")
            and name != name.lower()
            and (spelled := expansion(name.removesuffix("s"), statement.text))
        ):
            start = at - 1 - len(spelled.split())
            if start >= 0 and statement.quote(start, at - 1) == spelled:
                yield Edit(start, at + 2, 0.3, name, tuple(content_in(statement, range(start, at))))


def _up_to_conditions(statement: Parse) -> Iterator[Edit]:
    """A closing "in mice" must stay, so what is dropped is the stretch before it."""
    verb = statement.main_verb or len(statement)
    for condition in conditions_of(statement):
        span = condition.span
        if (
            span.start <= verb
            or statement.word(span.start) not in ("in", "of", "under", "among")
            or statement.bracketed[span.start]
        ):
            continue
        whole = statement.word(span.stop - 1) in ("mice", "rats", "vitro", "vivo", "simulations")
        if not whole and statement.word(span.start) == "of":
            continue
        for at in range(verb + 1, span.start + 1):
            cost = None if statement.bracketed[at] else can_end_before(statement, at)
            if cost is None or statement.word(at) in ("but", "when", "if"):
                continue
            if whole:
                yield Edit(
                    at,
                    span.stop - 1,
                    cost + 0.2,
                    "in",
                    tuple(content_in(statement, range(at, span.stop - 1))),
                )
            elif at < span.start and statement.word(at) in ("and", ","):
                yield _deletion(statement, at, span.start, cost + 0.3)


def _shorter_lists(statement: Parse) -> Iterator[Edit]:
    """What holds of "A, B, C and D" holds of "A and B"."""
    for at in range((statement.main_verb or len(statement)) + 2, len(statement)):
        if statement.word(at) != "," or statement.bracketed[at] or not can_shorten_list(statement, at):
            continue
        second = statement.phrase_end(at + 1)
        if (
            second > at + 1
            and statement.role(second - 1) is Role.NOUN
            and statement.word(second) in (",", "and")
            and (end := list_end(statement, at))
        ):
            yield Edit(
                at,
                end,
                0.5,
                f"and {statement.quote(at + 1, second)}",
                tuple(content_in(statement, range(second, end))),
            )
