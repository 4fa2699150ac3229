"""Judges the places where a rewrite leaves its source's order of words, since that is where it goes wrong."""

from collections import Counter

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.markers import only_reports_work
from paper_highlights.fitting.faithfulness.terms import Comparison, content_in, terms_of
from paper_highlights.fitting.syntax import Parse, Role
from paper_highlights.fitting.trims.edits import GOOD_SEAM, MIN_SEAM, SEAM_COST
from paper_highlights.fitting.trims.endings import can_end_before
from paper_highlights.fitting.trims.tidying import TRIMS

_PADDING = lexicon.word_set(TRIMS["padding"])
# A modifier that goes may have narrowed the claim. That matters less where the claim is that work was done.
MODIFIER_COST = 0.6
WORK_MODIFIER_COST = 0.15
REATTACHMENT_COST = 0.9


def splice_risk(pair: Comparison) -> float | None:
    """None for a rewrite that repeats itself, breaks a phrase or stops where its source cannot."""
    source, wording = pair.source, pair.wording
    if _senses(wording) - _senses(source) - Counter(term.sense for _, term in pair.added) or not pair.links:
        return None
    risks = [_seam_risk(pair), _ending_risk(pair), _phrase_risk(pair), _attachment_risk(pair)]
    return None if None in risks else sum(risk for risk in risks if risk)


def _senses(parse: Parse) -> Counter[str]:
    return Counter(term.sense for word in parse.words for term in terms_of(word.text) if term.content)


def _seam_risk(pair: Comparison) -> float | None:
    old, new = ("", *pair.source.lower, ""), ("", *pair.wording.lower, "")
    known = set(zip(old, old[1:], strict=False))
    seams = [
        float(pair.wording.reading.seams[at, at])
        for at, both in enumerate(zip(new, new[1:], strict=False))
        if both not in known
    ]
    return (
        None
        if min(seams, default=0.0) < MIN_SEAM
        else sum(SEAM_COST * max(0.0, GOOD_SEAM - seam) for seam in seams)
    )


def _ending_risk(pair: Comparison) -> float | None:
    source, wording = pair.source, pair.wording
    last = len(wording) - 1
    # In "A filter for noise is proposed", it is the subject whose end was chosen.
    if (
        wording.main_verb is not None
        and wording.head_verb(wording.main_verb) == last
        and wording.is_passive(last)
    ):
        if can_end_before(wording, len(wording)) is None:
            return None
        last = wording.main_verb - 1
    if wording.word(last) == ")":
        return 0.0
    if last not in pair.links:
        return None
    after = pair.links[last] + 1
    while after < len(source) and source.bracketed[after]:
        after += 1
    if (
        after == len(source)
        or source.role(after) is Role.FINITE
        or (after in pair.used and source.role(after) is not Role.NOUN)
    ):
        return 0.0
    following = content_in(source, range(after, len(source)))[:1]
    return 0.3 if following and following[0] in pair.used else can_end_before(source, after)


def _phrase_risk(pair: Comparison) -> float | None:
    source, risk = pair.source, 0.0
    for at in range(len(source) - 1):
        modifies = source.roles[at] in (Role.NOUN, Role.ADJECTIVE, Role.NUMBER) and source.role(at + 1) in (
            Role.NOUN,
            Role.ADJECTIVE,
        )
        if not modifies or source.bracketed[at]:
            continue
        if at in pair.used and not pair.keeps(range(at + 1, source.phrase_end(at))):
            return None  # The modifier stayed, and its noun went.
        if at + 1 in pair.used and not pair.keeps([at]) and source.word(at) not in _PADDING:
            risk += WORK_MODIFIER_COST if only_reports_work(pair.wording) else MODIFIER_COST
    return risk


def _attachment_risk(pair: Comparison) -> float | None:
    """ "The accuracy of maps of rivers" is not "the accuracy of rivers"."""
    source, wording, risk = pair.source, pair.wording, 0.0
    linked = sorted(pair.links)
    for left, right in zip(linked, linked[1:], strict=False):
        start, end = pair.links[left], pair.links[right]
        skipped = [
            at
            for at in content_in(source, range(start + 1, end))
            if at not in pair.used and not source.bracketed[at]
        ]
        nouns = [
            at
            for at in skipped
            if source.roles[at] is Role.NOUN and source.role(at + 1) not in (Role.NOUN, Role.ADJECTIVE)
        ]
        if nouns and Role.FINITE not in wording.roles[left + 1 : right + 1]:
            risk += REATTACHMENT_COST
        elif (
            end < start and wording.word(left) not in lexicon.WORK and wording.word(right) not in lexicon.WORK
        ):
            risk += REATTACHMENT_COST / 2
    return risk
