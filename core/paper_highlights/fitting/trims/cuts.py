"""Edits that drop a whole phrase or clause: an aside, an insert, a tail, a stretch in the middle."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from paper_highlights.fitting.faithfulness.conditions import conditions_of
from paper_highlights.fitting.faithfulness.markers import is_work
from paper_highlights.fitting.faithfulness.terms import content_in
from paper_highlights.fitting.grammar import NOMINALS, Role, Tie
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.trims.edit import MIN_SEAM, UNIVERSALS, Edit, Risk, deletion, seam_risk
from paper_highlights.fitting.trims.endings import can_end_before, is_claimed
from paper_highlights.fitting.trims.lists import can_shorten_list, list_end
from paper_highlights.fitting.words import usual_tag

_EXAMPLES = frozenset(
    {"including", "such", "e.g.", "i.e.", "namely", "especially", "particularly", "called", "named", "termed"}
)
_SETTINGS = ("mice", "rats", "vitro", "vivo", "simulations")
_TURNS = frozenset({"but", "when", "if", "albeit", "although", "though", "whereas", "while", "unless"})
# A start, an end, and the risk of dropping what lies between.
Cut = tuple[int, int, float]


def cuts(statement: Parse) -> Iterator[Edit]:
    yield from (*_asides(statement), *_up_to_conditions(statement), *_shorter_lists(statement))
    for kind in (_tails, _inserts, _subject_ends, _middles):
        for start, end, cost in kind(statement):
            if (seam := float(statement.reading.seams[start, end])) >= MIN_SEAM:
                yield deletion(statement, start, end, cost + seam_risk(seam))


def _asides(statement: Parse) -> Iterator[Edit]:
    """A bullet is better without them, so dropping one earns a little."""
    for inside, group in groupby(range(len(statement)), key=lambda at: statement.bracketed[at]):
        start, *rest = group
        # A bracket that touches the word before it is a part of a name or a formula.
        apart = start and statement.words[start - 1].end < statement.words[start].start
        closed = rest and statement.word(rest[-1]) in (")", "]")
        if (
            inside
            and apart
            and closed
            and statement.role(start - 1) not in (Role.PREPOSITION, Role.DETERMINER)
        ):
            yield Edit(start, start + 1 + len(rest), -Risk.SLIGHT)


def _tails(statement: Parse) -> Iterator[Cut]:
    """Everything from some word on."""
    for at in range((statement.main_verb or len(statement)) + 1, len(statement)):
        if not statement.bracketed[at] and (cost := can_end_before(statement, at)) is not None:
            yield at, len(statement), cost
        if statement.word(at) == ":":
            return  # What a colon announces is a whole.


def _inserts(statement: Parse) -> Iterator[Cut]:
    """Comments between two commas."""
    commas = [at for at, word in enumerate(statement.lower) if word == "," and not statement.bracketed[at]]
    for start, end in pairwise(commas):
        first, following = statement.word(start + 1), statement.word(end + 1)
        relative = first in ("which", "who")
        phrase = statement.role(start + 1) in (Role.PARTICIPLE, Role.PREPOSITION, Role.GERUND)
        comments = relative or phrase or first in _EXAMPLES or first in ("a", "an")
        names = first in ("a", "an", "called", "named", "termed")
        hangs_on = (not relative and following in ("for", "to", "in", "on")) or (
            names and following in ("that", "which")
        )
        goes_on = hangs_on or statement.role(end + 1) is Role.FINITE
        if comments and goes_on and statement.clause_of(start - 1).tie is not Tie.FRONTED:
            yield start, end + (following != "which"), Risk.SLIGHT


def _subject_ends(statement: Parse) -> Iterator[Cut]:
    """What hangs on the subject. That narrows the claim, unless the claim is only that work was done."""
    verb = statement.main_verb or 0
    end = verb - (statement.role(verb - 1) is Role.ADVERB)
    for at in range(1, end):
        if (
            statement.bracketed[at]
            or statement.word(at) in ("and", "or", ",")
            or statement.clause_of(at).tie is Tie.FRONTED
        ):
            continue
        if not UNIVERSALS.isdisjoint(statement.lower[:at]) or not _still_agrees(statement, at, verb):
            continue
        safe = is_work(statement, verb) or not _EXAMPLES.isdisjoint(statement.lower[at : at + 2])
        cost = can_end_before(statement, at, resume=end)
        if cost is not None and (
            safe or (statement.role(at) is Role.PREPOSITION and not _is_plural(statement, at))
        ):
            yield at, end, cost + (0.0 if safe else Risk.HIGH)


def _still_agrees(statement: Parse, cut: int, verb: int) -> bool:
    """False where the subject was plural only by the "and" that is dropped."""
    if "and" not in statement.lower[cut:verb] or statement.word(verb) not in ("are", "were", "have"):
        return True
    return _is_plural(statement, cut)


def _is_plural(statement: Parse, cut: int) -> bool:
    """Whether the subject, cut there, names many things. "Sites in the north" are not "sites"."""
    start = statement.clause_of(cut - 1).start
    head = statement.phrase_end(start + (start > 0)) - 1
    return usual_tag(statement.words[head].text) == "NNS" or statement.word(head + 1) == "and"


def _middles(statement: Parse) -> Iterator[Cut]:
    """A prepositional phrase with more of the sentence after it."""
    verb = statement.main_verb or 0
    for at, word in enumerate(statement.lower):
        opens = statement.roles[at] is Role.PREPOSITION or word in ("using", "based")
        if not at or not opens or statement.bracketed[at] or word in ("from", "to"):
            continue
        end = statement.phrase_end(at + 1 + (word == "based"))
        while statement.word(end) == "of":
            end = statement.phrase_end(end + 1)
        if not at + 1 < end < len(statement) or not _hangs_elsewhere(statement, at, end):
            continue
        safe = at > verb or is_work(statement, verb)
        if (safe or not _is_plural(statement, at)) and (
            cost := can_end_before(statement, at, resume=end)
        ) is not None:
            yield at, end, cost + (Risk.SMALL if safe else Risk.HIGH)


def _hangs_elsewhere(statement: Parse, start: int, end: int) -> bool:
    """Whether what follows a phrase belongs to something before it, and so can do without it."""
    following, clause = statement.word(end), statement.clause_of(end)
    if following in ("than", "using", "by", "("):
        return True
    if clause.start == end:
        return clause.tie in (Tie.COORDINATE, Tie.ADVERBIAL)
    if following == statement.word(start):
        return False
    if following == "for" or (following == "to" and statement.role(end + 1) is Role.INFINITIVE):
        return statement.word(start) != "for"
    if following in ("in", "under", "among") and any(
        condition.span.start == end for condition in conditions_of(statement)
    ):
        return statement.role(start - 1) is Role.NOUN
    claimable = following in ("in", "on", "with", "against") and statement.role(end + 1) is not Role.NUMBER
    return claimable and is_claimed(statement, end, by_words_before=start)


def _up_to_conditions(statement: Parse) -> Iterator[Edit]:
    """A closing "in mice" must stay, so what is dropped is the stretch before it."""
    verb = statement.main_verb or len(statement)
    for span in (condition.span for condition in conditions_of(statement)):
        setting = statement.word(span.stop - 1) in _SETTINGS
        if statement.role(span.stop) in NOMINALS[:2] or verb == len(statement) or is_work(statement, verb):
            continue
        if statement.bracketed[span.start] or statement.word(span.start) not in (
            "in",
            "under",
            "among",
            "of" if setting else "in",
        ):
            continue
        for at in range(verb + 1, span.start + 1):
            plain = not statement.bracketed[at] and _TURNS.isdisjoint(statement.lower[at : span.start])
            # The condition may belong to a clause of its own in between.
            between = (each for each in statement.clauses if at <= each.start < span.start)
            if (
                not plain
                or any(statement.has_subject(each) for each in between if each.verb)
                or (cost := can_end_before(statement, at)) is None
            ):
                continue
            if setting:
                yield deletion(statement, at, span.stop - 1, cost + Risk.SMALL, "in")
            elif at < span.start and statement.word(at) in ("and", ","):
                yield deletion(statement, at, span.start, cost + Risk.SMALL)


def _shorter_lists(statement: Parse) -> Iterator[Edit]:
    """What holds of "A, B, C and D" holds of "A and B"."""
    for at in range((statement.main_verb or len(statement)) + 2, len(statement)):
        if statement.word(at) != "," or statement.bracketed[at] or not can_shorten_list(statement, at):
            continue
        second = statement.phrase_end(at + 1)
        whole = statement.role(second - 1) is Role.NOUN and statement.word(second) in (",", "and")
        if whole and (end := list_end(statement, at)):
            lost = tuple(content_in(statement, range(second, end)))
            yield Edit(at, end, Risk.FAIR, f"and {statement.quote(at + 1, second)}", lost)
