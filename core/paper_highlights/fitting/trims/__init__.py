"""Shorter wordings by rule: find the statements in a sentence, then the cheapest edits that make one fit."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from paper_highlights.fitting.faithfulness.conditions import conditions_of
from paper_highlights.fitting.faithfulness.markers import is_work, markers_of
from paper_highlights.fitting.syntax import Parse, parse
from paper_highlights.fitting.trims.cuts import cuts
from paper_highlights.fitting.trims.edit import Edit
from paper_highlights.fitting.trims.small_edits import small_edits
from paper_highlights.fitting.trims.statements import statements_in
from paper_highlights.fitting.trims.tidying import finished

MAX_STATEMENTS = 8
MAX_EDITS = 6
PER_STATEMENT = 5
# Plans that save about as much and end in the same place compete, and only the cheapest goes on.
SAVING_STEP = 3
# What a word of the statement is worth.
Worth = Callable[[str], float]


@dataclass(frozen=True, slots=True)
class Trim:
    """`risk` is that of the steps taken. `promise` adds the content kept, and orders the checking."""

    text: str
    risk: float
    promise: float


@dataclass(frozen=True, slots=True)
class _Plan:
    edits: tuple[Edit, ...] = ()
    saved: int = 0
    price: float = 0.0


def trims_of(sentence: Parse, *, limit: int, worth: Worth) -> list[Trim]:
    """The most promising first. For a statement that cannot be made to fit, its shortest forms."""
    statements = statements_in(sentence)[:MAX_STATEMENTS]
    unparsed = [statement.text for statement in statements if statement.text != sentence.text]
    parses = {sentence.text: sentence, **dict(zip(unparsed, parse(unparsed), strict=True))}
    trims = [
        Trim(text, statement.cost + risk, content - statement.cost - risk)
        for statement in statements
        for text, risk, content in _shortened(parses[statement.text], limit, worth)
    ]
    return sorted(trims, key=lambda trim: -trim.promise)


def _shortened(statement: Parse, limit: int, worth: Worth) -> Iterator[tuple[str, float, float]]:
    if statement.main_verb is None:
        yield statement.text, 0.0, 0.0
        return
    values = [worth(word.text) for word in statement.words]
    needed = len(statement.text) - limit
    plans = {(0, 0): _Plan()}
    for edit in sorted((*small_edits(statement), *cuts(statement)), key=lambda edit: (edit.start, edit.end)):
        if _drops_a_limit(statement, edit):
            continue
        saving = (
            len(statement.quote(edit.start, edit.end))
            + (statement.word(edit.start) not in (",", ";", ":"))
            - len(edit.replacement)
            - bool(edit.replacement)
        )
        price = edit.cost + sum(values[at] for at in edit.lost)
        for plan in list(plans.values()):
            if len(plan.edits) < MAX_EDITS and (not plan.edits or plan.edits[-1].end <= edit.start):
                longer = _Plan((*plan.edits, edit), plan.saved + saving, plan.price + price)
                key = (edit.end, longer.saved // SAVING_STEP * 2 + (longer.saved >= needed))
                if key not in plans or longer.price < plans[key].price:
                    plans[key] = longer
    fitting = sorted((plan for plan in plans.values() if plan.saved >= needed), key=lambda plan: plan.price)
    nearest = sorted((plan for plan in plans.values() if plan.saved < needed), key=lambda plan: -plan.saved)
    for plan in (*_varied(fitting), *nearest[:1], *([_Plan()] if needed > 0 else [])):
        risk = sum(edit.cost for edit in plan.edits)
        yield _applied(statement, plan.edits), risk, sum(values) - plan.price + risk


def _varied(plans: Sequence[_Plan]) -> list[_Plan]:
    """The cheapest plans that differ in a deletion of more than a word."""
    chosen: dict[tuple[Edit, ...], _Plan] = {}
    for plan in plans:
        chosen.setdefault(tuple(edit for edit in plan.edits if edit.lost and edit.end - edit.start > 1), plan)
    return list(chosen.values())[:PER_STATEMENT]


def _drops_a_limit(statement: Parse, edit: Edit) -> bool:
    """The check would refuse these, and they would crowd out the plans that it lets through."""
    if edit.replacement and not edit.lost:
        return False
    span = range(edit.start, edit.end)
    asks = any(marker.kind in ("aim", "future") for marker in markers_of(statement))
    for condition in (each for each in conditions_of(statement) if each.sure or not asks):
        home = statement.clause_of(condition.span.start)
        verb = (
            statement.main_verb
            if home.verb is None or statement.bracketed[condition.span.start]
            else home.verb
        )
        if (
            verb is not None
            and verb not in span
            and not is_work(statement, verb)
            and all(at in span for at in condition.key)
        ):
            return True
    return any(
        marker.cue.start in span and marker.governs.stop > edit.end for marker in markers_of(statement)
    )


def _applied(statement: Parse, edits: Sequence[Edit]) -> str:
    text = statement.text
    for edit in reversed(edits):
        before, after = text[: statement.words[edit.start].start], text[statement.words[edit.end - 1].end :]
        rest = f"{edit.replacement} {after.lstrip()}".lstrip()
        if rest.startswith("%"):
            before = before.rstrip()
        elif article := re.search(r"\b([Aa])n? $", before):
            before = before[: article.start()] + article[1] + ("n " if _sounds_like_a_vowel(rest) else " ")
        text = f"{before} {rest}" if not rest.startswith("%") else before + rest
    return finished(text)


def _sounds_like_a_vowel(text: str) -> bool:
    return bool(
        re.match(
            r"(?i:(?!uni|us[eau]|uti|eu|one)[aeiou]|hour|hon[eo])(?<!U)|[FHLMNRSX](?:[A-Z\d-]|$)|8|1[18]\b|U[a-z]",
            text,
        )
    )
