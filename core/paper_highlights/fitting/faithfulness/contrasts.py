"""Both halves of a contrast survive, or neither."""

from collections.abc import Iterator

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.markers import only_reports_work
from paper_highlights.fitting.faithfulness.relations import DIRECTIONS, OPPOSITES, direction_at, unique_senses
from paper_highlights.fitting.faithfulness.terms import Comparison, senses_in

_CONTRAST = lexicon.pattern(
    r"but(?!_also)|whereas|while|(?:al)?though|albeit|yet|at_the_(?:cost|expense|price)_of"
)
_TAKING_BACK = frozenset({"not", "no", "only", "neither", "little", "failed", "cost", "expense", "price"})


def halved_contrasts(pair: Comparison) -> Iterator[Fault]:
    for match in _CONTRAST.finditer(pair.source.text):
        if (sure := _is_halved(pair, pair.source.covering(*match.span()))) is not None:
            message = f"The paper draws a contrast with “{match[0].lower()}”; this gives one half of it."
            yield Fault(
                "comparison", message, sure and pair.is_statement and not only_reports_work(pair.wording)
            )


def _is_halved(pair: Comparison, cue: range) -> bool | None:
    """True where the lost half surely mattered, False where it may have, and None where none is lost."""
    source, word = pair.source, pair.source.word(cue.start)
    middle = cue.start or source.clauses[0].end
    first, second = range(0 if cue.start else cue.stop, middle), range(max(middle, cue.stop), len(source))
    kept_first, kept_second = (unique_senses(source, half) & pair.wording_senses for half in (first, second))
    ones, others = ({direction_at(source, at) for at in half} for half in (first, second))
    opposed = any({one, other} in OPPOSITES for one in ones for other in others)
    takes_back = not _TAKING_BACK.isdisjoint(source.lower[middle : middle + 5])
    if not kept_second:
        # "While" may only mean "at the same time".
        contrasts = word != "while" or opposed or takes_back or not cue.start
        return (opposed or takes_back or word == "but") if kept_first and contrasts else None
    clause = source.clause_of(cue.stop)
    if not cue.start or (source.has_subject(clause) and clause.verb is not None):
        return None  # The second half is a statement of its own.
    if opposed and not kept_first & DIRECTIONS:
        return True
    if (
        takes_back
        and word == "but"
        and not kept_first & senses_in(source, range(source.main_verb or 0, middle))
    ):
        return False
    runs_together = not _CONTRAST.search(pair.wording.text) and "only" not in pair.wording.lower
    return False if runs_together and clause.verb is None and pair.takes_over(second) else None
