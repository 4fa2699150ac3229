"""Who does what to whom, which way it goes, and which side wins."""

from collections.abc import Iterator

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.markers import is_work
from paper_highlights.fitting.faithfulness.terms import (
    MEANINGS,
    Comparison,
    content_in,
    sense,
    senses,
    senses_in,
)
from paper_highlights.fitting.grammar import VERBS, Clause, Role, Tie
from paper_highlights.fitting.syntax import Parse
from paper_highlights.fitting.words import usual_tag

OPPOSITES = {frozenset(map(sense, words)) for words in MEANINGS["opposites"]}
DIRECTIONS = frozenset().union(*OPPOSITES)
CAUSES = senses(MEANINGS["causes"])
_PIVOT = lexicon.pattern(
    r"(?<!rather_)than(?!_\d)|compared_(?:with|to)|relative_to|versus|vs|(?:superior|inferior)_to|outperform\w*|beats?"
)
_SIGN = lexicon.pattern(
    r"(?:negative|inverse|positive)(?:ly)?(?=_(?:\w+_){0,2}?(?:correlat|associat|relat|link|affect|effect|impact|influenc)\w*)|inversely"
)
_ACHIEVING = lexicon.inflected("find show prove demonstrate observe confirm see help manage allow enable") | {
    "able",
    "ability",
    "failed",
    "fails",
    "fail",
}
_SYMMETRIC = {
    sense("associate"),
    sense("differ"),
    sense("interact"),
    sense("compare"),
    sense("combine"),
    sense("agree"),
}


def unique_senses(parse: Parse, span: range | list[int]) -> set[str]:
    """The senses that stand in a span and nowhere else in the sentence."""
    return senses_in(parse, span) - senses_in(parse, [at for at in range(len(parse)) if at not in span])


def direction_at(parse: Parse, at: int) -> str | None:
    return (
        None
        if parse.word(at + 1) == "than" and parse.role(at + 2) is Role.NUMBER
        else next(iter(senses_in(parse, [at]) & DIRECTIONS), None)
    )


def _direction_over(parse: Parse, at: int) -> int | None:
    """The word of direction that governs a place: the last before it in its clause, or else the next."""
    clause = parse.clause_of(at)
    order = [*range(at - 1, clause.start - 1, -1), *range(at + 1, clause.end)]
    return next((other for other in order if direction_at(parse, other)), None)


def reversed_directions(pair: Comparison) -> Iterator[Fault]:
    """Where a sentence has both a rise and a fall, each thing must keep its own."""
    source, wording = pair.source, pair.wording
    if len(DIRECTIONS & senses_in(source, range(len(source)))) < 2:
        return
    for at, origin in pair.links.items():
        ours, theirs = _direction_over(wording, at), _direction_over(source, origin)
        if ours is None or theirs is None or ours not in pair.links or direction_at(wording, at):
            continue
        opposed = {direction_at(wording, ours), direction_at(source, theirs)} in OPPOSITES
        if not opposed or not unique_senses(source, [origin]):
            continue
        taken_from = source.clause_of(pair.links[ours])
        if at < ours:
            # Two verbs can share one subject.
            own_subject = Role.NOUN in source.roles[taken_from.start : taken_from.verb or taken_from.start]
            moved = own_subject and taken_from != source.clause_of(origin)
        else:
            # They can share an object too, as in "raised yield but lowered it".
            moved = pair.links[ours] < theirs or lexicon.PRONOUNS.isdisjoint(
                source.lower[pair.links[ours] : pair.links[ours] + 2]
            )
            moved = moved and not (theirs < pair.links[ours] < origin)
        if moved:
            thing = source.words[origin].text
            yield Fault(
                "comparison",
                f"Of “{thing}” the paper says “{source.word(theirs)}”; this says “{wording.word(ours)}”.",
            )
            return


def lost_signs(pair: Comparison) -> Iterator[Fault]:
    for match in _SIGN.finditer(pair.source.text):
        sign = pair.source.covering(*match.span())
        restated = (
            sense("decrease" if sense(match[0]) == sense("negative") else "increase") in pair.wording_senses
        )
        if pair.used.intersection(range(sign.stop, sign.stop + 5)) and not pair.keeps(sign) and not restated:
            yield Fault(
                "association",
                f"The paper says “{match[0]}”; this drops the sign.",
                sense(match[0]) == sense("negative"),
            )


def swapped_sides(pair: Comparison) -> Iterator[Fault]:
    """What the paper compares against must not become the winner."""
    if (standard := _swapped_standard(pair)) and not is_turned_round(pair):
        yield Fault("comparison", f"The paper says “{standard}”; this swaps the sides.")


def is_turned_round(pair: Comparison) -> bool:
    """ "A absorbed less than B" may become "B absorbed more than A"."""
    lost = senses_in(pair.source, range(len(pair.source))) - pair.wording_senses
    opposed = any({term.sense, other} in OPPOSITES for _, term in pair.added for other in lost)
    return opposed and "than" in pair.wording.lower and _swapped_standard(pair) is not None


def _swapped_standard(pair: Comparison) -> str | None:
    """The source's "than B", if the wording has B on the other side."""
    source, wording = pair.source, pair.wording
    ours = next((wording.covering(*found.span()) for found in _PIVOT.finditer(wording.text)), None)
    if (
        ours is None
        and source.clauses[0].tie is Tie.FRONTED
        and _PIVOT.match(source.text)
        and wording.main_verb
    ):
        # "Compared with B, A rose" must not become "B rose".
        standard, winner = (
            unique_senses(source, range(2, source.clauses[0].end)),
            unique_senses(source, range(source.clauses[0].end, source.main_verb or 0)),
        )
        subject = senses_in(wording, range(wording.main_verb))
        return source.quote(0, source.clauses[0].end) if subject & standard and not subject & winner else None
    if ours is None or ours.start == 0 or wording.word(ours.stop) == "by":
        return None
    before, after = senses_in(wording, range(ours.start)), senses_in(wording, range(ours.stop, len(wording)))
    for match in _PIVOT.finditer(source.text):
        pivot = source.covering(*match.span())
        end = source.phrase_end(pivot.stop + (source.role(pivot.stop) is Role.PREPOSITION))
        if source.word(end - 1) in ("those", "that") or source.word(end) == "that":
            end = source.phrase_end(end + 1 + (source.word(end) == "that"))
        if source.clause_of(pivot.start).tie is Tie.FRONTED:
            end = source.clause_of(pivot.start).end
        standard = unique_senses(source, range(pivot.stop, min(end, len(source))))
        if len(standard & before) > len(standard & after) and source.word(pivot.stop) != "by":
            return source.quote(pivot.start, min(end, len(source)))
    return None


def _subject(parse: Parse, clause: Clause) -> range:
    index = parse.clauses.index(clause)
    while index and (parse.clauses[index].tie is Tie.RESUMED or parse.clauses[index].tie is Tie.RELATIVE):
        index -= 1
    return range(parse.clauses[index].start, clause.verb or clause.end)


def changed_verbs(pair: Comparison) -> Iterator[Fault]:
    """Each verb of the wording must have been a claim in the source, about the same subject."""
    source, wording = pair.source, pair.wording
    for clause in wording.clauses:
        if clause.verb is None:
            continue
        head = wording.head_verb(clause.verb)
        origin = pair.links.get(head)
        # "Is" has no link of its own, and is found by the word after it.
        if origin is None and source.word(pair.links.get(head + 1, -1) - 1) in lexicon.HELPERS:
            origin = pair.links[head + 1] - 1
        if origin is not None:
            yield from _made_a_claim(pair, clause, head, origin)
            yield from _changed_subject(pair, clause, head, origin)


def _made_a_claim(pair: Comparison, clause: Clause, head: int, origin: int) -> Iterator[Fault]:
    source, wording, finite = pair.source, pair.wording, clause.verb or 0
    verb = source.words[origin].text
    flat = (
        wording.word(finite) not in lexicon.MODALS
        and clause.tie is not Tie.COMPLEMENT
        and not is_work(wording, finite)
    )
    purpose = source.word(origin - 1) == "to" and source.roles[origin] is Role.INFINITIVE
    if flat and purpose and _ACHIEVING.isdisjoint(source.lower[max(0, origin - 5) : origin]):
        yield Fault(
            "aim", f"The paper says “to {verb}”, as a purpose; this states it as a finding.", sure=False
        )
    if (
        usual_tag(verb) in ("JJR", "RBR")
        and source.roles[origin] not in VERBS
        and not wording.is_passive(head)
    ):
        caused = any(
            senses_in(source, [at]) & (CAUSES | DIRECTIONS)
            for at in range(len(source))
            if source.roles[at] in VERBS
        )
        yield Fault("association", f"The paper says only “{verb}”; this states a cause.", not caused)


def _changed_subject(pair: Comparison, clause: Clause, head: int, origin: int) -> Iterator[Fault]:
    source, wording = pair.source, pair.wording
    verb, home = source.words[origin].text, source.clause_of(origin)
    subject = [pair.links[at] for at in _subject(wording, clause) if at in pair.links]
    same_voice = source.is_passive(origin) == wording.is_passive(head)
    if source.roles[origin] not in VERBS or not subject or sense(verb) in _SYMMETRIC:
        return
    objects = [pair.links[at] for at in range(head + 1, clause.end) if at in pair.links]
    if not same_voice:
        # "A was beaten by B" is not "A beat B".
        agent = "by" in (source.word(origin + 1), wording.word(head + 1))
        if agent and objects and max(subject) < origin < min(objects):
            yield Fault("comparison", f"This swaps the two sides of the paper's “{verb}”.")
        return
    came_after = all(origin < each < home.end for each in subject) and unique_senses(source, subject)
    if came_after and any(each < origin for each in objects):
        yield Fault("comparison", f"This swaps the two sides of the paper's “{verb}”.")
        return
    if home.verb is None or source.head_verb(home.verb) != origin or home.tie is Tie.RELATIVE:
        return
    own = [at for at in content_in(source, _subject(source, home)) if source.roles[at] is not Role.ADVERB]
    if own and source.has_subject(home) and not senses_in(source, own) & senses_in(source, subject):
        rival = source.clause_of(subject[-1])
        borrowed = rival != home and subject[-1] < (rival.verb or 0) and not is_work(source, home.verb)
        sure = borrowed and lexicon.PRONOUNS.isdisjoint(source.lower[home.start : home.verb])
        yield Fault(
            "comparison", f"In the paper, “{verb}” is said of “{source.quote(own[0], own[-1] + 1)}”.", sure
        )
