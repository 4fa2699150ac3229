"""Holds a rewrite to its source's structure.

A small model joins words fluently that never belonged together, and "the accuracy of maps of rivers" is
not "the accuracy of rivers". So each verb must keep its subject and object, each phrase its preposition,
and each gap must be one that a trim could have left.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.markers import only_reports_work
from paper_highlights.fitting.faithfulness.terms import Comparison, content_in, terms_of
from paper_highlights.fitting.grammar import NOMINALS, VERBS, Role, Tie
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.trims.edit import MIN_SEAM, Risk, seam_risk
from paper_highlights.fitting.trims.endings import can_end_before
from paper_highlights.fitting.trims.small_edits import DEFINING, PADDING
from paper_highlights.fitting.words import usual_tag

# The cost of what cannot be allowed.
BROKEN = float("inf")


def splice_risk(pair: Comparison) -> float:
    repeated = _senses(pair.wording) - _senses(pair.source)
    if repeated or pair.wording.main_verb is None or not pair.links:
        return BROKEN
    return sum((*_seams(pair), *_verbs(pair), *_phrases(pair), *_modifiers(pair), *_gaps(pair)))


def _senses(parse: Parse) -> Counter[str]:
    return Counter(term.sense for word in parse.words for term in terms_of(word.text) if term.content)


def _seams(pair: Comparison) -> Iterator[float]:
    known = set(pairwise(("", *pair.source.lower, "")))
    for at, both in enumerate(pairwise(("", *pair.wording.lower, ""))):
        if both not in known:
            seam = float(pair.wording.reading.seams[at, at])
            yield BROKEN if seam < MIN_SEAM else seam_risk(seam)


def _head(parse: Parse, start: int) -> int | None:
    """The noun that heads the phrase at `start`, looking past brackets."""
    while parse.role(start) in (Role.ADVERB, Role.MARK, Role.JOINER) and start < len(parse):
        start += 1
    end = parse.phrase_end(start)
    while end < len(parse) and parse.bracketed[end]:
        after = next((at for at in range(end, len(parse)) if not parse.bracketed[at]), len(parse))
        if parse.role(after) not in (Role.NOUN, Role.ADJECTIVE):
            break
        end = parse.phrase_end(after)
    return end - 1 if end > start and parse.role(end - 1) in NOMINALS else None


def _subject_head(parse: Parse, verb: int) -> int | None:
    index = parse.clauses.index(parse.clause_of(verb))
    while index and not parse.has_subject(parse.clauses[index]):
        index -= 1
    while index and parse.clauses[index].tie in (Tie.RELATIVE, Tie.RESUMED):
        index -= 1
    clause = parse.clauses[index]
    comma = max(
        (at for at in range(clause.start, clause.verb or 0) if parse.word(at) == ","), default=clause.start
    )
    return _head(parse, comma if parse.role(clause.start) is Role.PREPOSITION else clause.start)


def _verbs(pair: Comparison) -> Iterator[float]:
    source, wording = pair.source, pair.wording
    for clause in wording.clauses:
        if clause.verb is None:
            continue
        verb = wording.head_verb(clause.verb)
        origin = _origin(pair, verb)
        if (
            origin is None
            or source.roles[origin] not in VERBS
            or not _could_stand(source, origin, clause.tie)
        ):
            yield BROKEN
            continue
        subject, thing = _subject_head(wording, verb), _head(wording, verb + 1)
        if wording.is_passive(verb) == source.is_passive(origin):
            expected = [] if wording.is_passive(verb) else [(thing, _head(source, origin + 1))]
            if clause.tie is not Tie.RELATIVE and wording.word(clause.verb - 1) != "we":
                expected.append((subject, _subject_head(source, origin)))
        elif wording.is_passive(verb):
            expected = [(subject, _head(source, origin + 1))]
        else:
            expected = [(thing, _subject_head(source, origin))]
        if not all(_same(pair, ours, theirs) for ours, theirs in expected):
            yield BROKEN


def _origin(pair: Comparison, verb: int) -> int | None:
    if verb in pair.links or pair.wording.word(verb) not in lexicon.HELPERS:
        return pair.links.get(verb)
    # "Is" has no link of its own, and is found by the words after it.
    following = next((pair.links[at] for at in range(verb, len(pair.wording)) if at in pair.links), None)
    found = None if following is None else pair.source.clause_of(following).verb
    return (
        found
        if found is not None
        and pair.source.head_verb(found) == found
        and pair.source.word(found) in lexicon.HELPERS
        else None
    )


def _could_stand(source: Parse, verb: int, tie: Tie) -> bool:
    """A verb of an "if" or a "that" clause cannot become the main one, nor can "proposed by others"."""
    clause = source.clause_of(verb)
    if tie in (Tie.RELATIVE, Tie.ADVERBIAL):
        return clause.tie in (tie, Tie.COMMENT)
    heads = clause.verb is not None and source.head_verb(clause.verb) == verb
    aimed = source.word(verb - 1) == "to" and source.word(verb - 2) in (
        "is",
        "was",
        "aim",
        "aims",
        "aimed",
        "able",
    )
    return (heads or aimed) and clause.tie not in (Tie.RELATIVE, Tie.ADVERBIAL, Tie.COMMENT)


def _same(pair: Comparison, ours: int | None, theirs: int | None) -> bool:
    if ours is None or theirs is None:
        return ours is None
    return terms_of(pair.wording.word(ours))[-1:] == terms_of(pair.source.word(theirs))[-1:]


def _phrases(pair: Comparison) -> Iterator[float]:
    source, wording = pair.source, pair.wording
    for at, word in enumerate(wording.lower):
        head = _head(wording, at + 1)
        if (
            wording.roles[at] is not Role.PREPOSITION and word not in ("and", "or", "using")
        ) or head not in pair.links:
            continue
        places = [
            each
            for each, other in enumerate(source.lower)
            if other == word and _same(pair, head, _head(source, each + 1))
        ]
        if (
            not places
            or (word == "of" and not any(_same(pair, at - 1, _before(source, each)) for each in places))
            or (
                at - 1 in pair.links
                and word != "and"
                and all(_crosses(source, pair.links[at - 1], each) for each in places)
            )
        ):
            yield BROKEN


def _crosses(source: Parse, start: int, end: int) -> bool:
    """Whether a phrase was taken from another part of the sentence than the word that it now follows."""
    between = {source.word(at) for at in range(start, end) if not source.bracketed[at]}
    return source.clause_of(start) != source.clause_of(end) or not between.isdisjoint((",", "than"))


def _before(parse: Parse, at: int) -> int:
    return next((each for each in range(at - 1, 0, -1) if not parse.bracketed[each]), 0)


def _modifiers(pair: Comparison) -> Iterator[float]:
    source = pair.source
    for at, word in enumerate(source.lower[:-1]):
        if (
            source.roles[at] not in NOMINALS
            or source.role(at + 1) not in NOMINALS[:3]
            or source.bracketed[at]
            or source.word(at - 1) in lexicon.HELPERS
        ):
            continue
        head = _head(source, at)
        if head is None or head == at:
            continue
        if at in pair.used and not pair.keeps([head]):
            yield BROKEN  # The modifier stayed, and its noun went.
        elif head in pair.used and not pair.keeps([at]) and word not in PADDING:
            work = only_reports_work(pair.wording)
            in_subject = at < (source.clause_of(at).verb or 0) and source.role(at - 1) is not Role.DETERMINER
            yield (
                BROKEN if word in DEFINING or (in_subject and not work) else Risk.SMALL if work else Risk.FAIR
            )


def _gaps(pair: Comparison) -> Iterator[float]:
    """Wherever the rewrite leaves its source after a word, the source must allow a stop there."""
    source, wording = pair.source, pair.wording
    for at, origin in pair.links.items():
        after = next(
            (each for each in range(origin + 1, len(source)) if not source.bracketed[each]), len(source)
        )
        following = content_in(source, range(after, len(source)))[:1]
        goes_on = (
            wording.word(at + 1) == source.word(after)
            or source.role(after) is Role.FINITE
            or source.bracketed[origin]
        )
        if (
            not following
            or following[0] in pair.used
            or goes_on
            or (wording.role(at + 1) in NOMINALS and source.role(after) in (*NOMINALS, Role.DETERMINER))
        ):
            continue
        if (
            source.roles[origin] in VERBS
            and at + 1 < len(wording)
            and wording.role(at + 1) is not Role.PREPOSITION
        ):
            continue
        cost = can_end_before(source, after)
        narrows = at < (wording.main_verb or 0) and not only_reports_work(wording)
        yield (
            BROKEN
            if cost is None or (narrows and usual_tag(wording.word(at)) == "NNS")
            else cost + (Risk.SMALL if at + 1 < len(wording) else 0.0) + narrows
        )
    last = len(wording) - 1
    if wording.roles[last] in VERBS and can_end_before(wording, len(wording)) is None:
        yield BROKEN
