"""A finding keeps the conditions under which it holds."""

from collections.abc import Iterator, Sequence

from paper_highlights.fitting import lexicon
from paper_highlights.fitting.faithfulness.conditions import (
    PATTERNS,
    Condition,
    conditions_of,
    is_afterthought,
)
from paper_highlights.fitting.faithfulness.fault import Fault
from paper_highlights.fitting.faithfulness.markers import is_work, markers_of, only_reports_work
from paper_highlights.fitting.faithfulness.terms import Comparison, content_in
from paper_highlights.fitting.grammar import Clause, Tie
from paper_highlights.fitting.syntax import Parse


def lost_conditions(pair: Comparison) -> Iterator[Fault]:
    source, wording = pair.source, pair.wording
    asks = any(marker.kind in ("aim", "future") for marker in markers_of(wording))
    for condition in conditions_of(source):
        if pair.keeps(list(condition.key)) or (only_reports_work(wording) and not condition.limits_work):
            continue
        if claimed := [clause for clause in _limited(source, condition) if _claims(pair, clause, condition)]:
            if asks and not condition.sure:
                continue  # A question about fewer things is still one that was asked.
            said = source.quote(condition.span.start, condition.span.stop)
            # "In vitro" does for "in culture".
            restated = PATTERNS["settings"].search(said) and PATTERNS["settings"].search(wording.text)
            plain = pair.is_statement and any(_keeps_verb(pair, clause) for clause in claimed)
            yield Fault(
                "scope",
                f"The paper says “{said}”; this drops that limit.",
                condition.sure and plain and not (asks or restated),
            )


def _keeps_verb(pair: Comparison, clause: Clause) -> bool:
    head = pair.source.head_verb(clause.verb or 0)
    return head in pair.used or pair.source.word(head) in lexicon.HELPERS or head + 1 in pair.used


def _claims(pair: Comparison, clause: Clause, condition: Condition) -> bool:
    source = pair.source
    if clause.verb is None or (is_work(source, clause.verb) and not condition.limits_work):
        return False
    rest = [at for at in content_in(source, range(clause.verb, clause.end)) if at not in condition.span]
    return source.head_verb(clause.verb) in pair.used or len(pair.used.intersection(rest)) >= max(
        1, min(2, len(rest))
    )


def _limited(parse: Parse, condition: Condition) -> Sequence[Clause]:
    """The clause that holds a condition, and the others that share it."""
    clauses, start = parse.clauses, condition.span.start
    home = parse.clause_of(start)
    first = last = clauses.index(home)
    if home.tie is Tie.FRONTED or (first == 0 and home.tie is Tie.ADVERBIAL):
        return clauses[1:]
    if condition.local:
        return [home]
    # In the subject, or in the "experiments in mice show" before a statement.
    if (first == 0) if home.verb is None else (start < home.verb and home.tie is not Tie.ADVERBIAL):
        return clauses[first:]
    while first and (
        _leans_back(parse, clauses[first]) or (parse.bracketed[start] and clauses[first].tie is Tie.RELATIVE)
    ):
        first -= 1
    following = clauses[last + 1] if last + 1 < len(clauses) else None
    leads_on = following and following.tie in (Tie.RESUMED, Tie.MAIN) and parse.word(following.start) != ";"
    if leads_on or (home.verb is not None and is_work(parse, home.verb)):
        last = len(clauses)
    return clauses[first : last + 1]


def _leans_back(parse: Parse, clause: Clause) -> bool:
    shares_subject = (
        clause.tie is Tie.COORDINATE
        and not parse.has_subject(clause)
        and parse.lower[clause.start : clause.start + 2] != (",", "and")
    )
    return (
        shares_subject
        or clause.tie in (Tie.ADVERBIAL, Tie.COMMENT)
        or clause.verb is None
        or is_afterthought(parse, clause)
    )
