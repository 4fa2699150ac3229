"""Suggestions and their wordings, to and from their rows. No use case of its own."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from paper_highlights.fitting.base import Fit, Wording
from paper_highlights.journals import length_of
from paper_highlights.manuscript import Kind, Manuscript
from paper_highlights.pipeline import Result
from paper_highlights.ranking.selection import NEAR_DUPLICATE
from paper_highlights.ranking.terms import content_stems
from paper_highlights.store.tables import EventRow, FittingRow, ManuscriptRow, SuggestionRow, WordingRow
from paper_highlights.workflow.readings import Reading
from paper_highlights.workflow.terms import Act, Origin, Outcome
from paper_highlights.workflow.versions import Entry

MAX_OPTIONS = 4
# Acting on a suggestion proves that it was shown, even if the action is undone.
PROOF_OF_SHOWING = (Act.SHOWN, Act.ACCEPTED, Act.REJECTED)


@dataclass(frozen=True, slots=True)
class Offer:
    """A stored suggestion, with its wordings for the journal's limit and what became of it.

    `index` counts in the reading that `reading` names. `outcome` is None until it has been shown.
    `reason` says why no wording fits. `awaits_wordings` holds until `suggestions.add_wordings` has run.
    """

    id: int
    reading: int
    index: int
    origin: Origin
    rank: int | None
    score: float
    model: str
    sentence: str
    section: str
    kind: Kind
    page: int | None
    options: tuple[Wording, ...]
    reason: str | None
    awaits_wordings: bool
    outcome: Outcome | None
    # Every wording that it has had for any limit, some of which later ones have replaced on the page.
    ever_offered: frozenset[str]

    @property
    def highlight(self) -> str | None:
        return next((option.text for option in self.options if option.fits), None)

    @property
    def wording(self) -> str:
        """What Accept takes unless told otherwise."""
        return self.highlight or (self.options[0].text if self.options else self.sentence)


def load(session: Session, row: ManuscriptRow, entries: Sequence[Entry], *, limit: int) -> list[Offer]:
    """Those of every reading, oldest first."""
    of_manuscript = SuggestionRow.manuscript_id == row.id
    wordings: dict[int, list[Wording]] = defaultdict(list)
    for it in session.scalars(
        select(WordingRow)
        .join(FittingRow)
        .join(SuggestionRow)
        .where(of_manuscript)
        .order_by(WordingRow.position)
    ):
        fits = length_of(it.text) <= limit
        wordings[it.fitting_id].append(Wording(it.text, it.method, fits, tuple(it.warnings)))
    fittings: dict[int, list[FittingRow]] = defaultdict(list)
    for fitting in session.scalars(
        select(FittingRow).join(SuggestionRow).where(of_manuscript).order_by(FittingRow.id)
    ):
        fittings[fitting.suggestion_id].append(fitting)
    outcomes: dict[int | None, Outcome] = dict.fromkeys(shown(session, row), Outcome.IGNORED)
    outcomes |= {entry.suggestion_id: entry.outcome for entry in entries}
    return [
        _offer(it, fittings[it.id], wordings, limit=limit, outcome=outcomes.get(it.id))
        for it in session.scalars(select(SuggestionRow).where(of_manuscript).order_by(SuggestionRow.id))
    ]


def shown(session: Session, row: ManuscriptRow) -> set[int | None]:
    seen = select(EventRow.suggestion_id).where(
        EventRow.manuscript_id == row.id, EventRow.action.in_(PROOF_OF_SHOWING)
    )
    return set(session.scalars(seen))


def fresh_choice(
    manuscript: Manuscript, *, used: Collection[str], kinds: Collection[Kind] | None = None
) -> list[int]:
    """The sentences that say something other than those `used`, or the repeats once nothing else is left."""
    unused = {
        index: content_stems(sentence.text.casefold())
        for index, sentence in enumerate(manuscript.sentences)
        if sentence.text not in used and (not kinds or manuscript.section_of(index).kind in kinds)
    }
    said = [content_stems(text.casefold()) for text in used]
    new = [
        index
        for index, stems in unused.items()
        if all(len(stems & other) <= NEAR_DUPLICATE * min(len(stems), len(other)) for other in said)
    ]
    return new or list(unused)


def add_result(session: Session, row: ManuscriptRow, reading: Reading, result: Result, *, limit: int) -> int:
    """Stores a result after the suggestions that the reading has, and says how many it added."""
    of_reading = SuggestionRow.reading_id == reading.id
    have = set(session.scalars(select(SuggestionRow.sentence_index).where(of_reading)))
    added = 0
    for origin, suggestions in ((Origin.RANKED, result.suggestions), (Origin.TOO_LONG, result.too_long)):
        last = session.scalar(select(func.max(SuggestionRow.rank)).where(of_reading)) or 0
        new = [it for it in suggestions if it.index not in have]
        for rank, it in enumerate(new, start=last + 1):
            suggestion = add(session, row, reading, it.index, origin=origin, rank=rank)
            add_fit(session, suggestion, Fit(it.sentence, it.options, it.reason), limit=limit)
        added += len(new)
    return added


def add(
    session: Session, row: ManuscriptRow, reading: Reading, index: int, *, origin: Origin, rank: int | None
) -> int:
    section, sentence = reading.manuscript.section_of(index), reading.manuscript.sentences[index]
    suggestion = SuggestionRow(
        manuscript_id=row.id,
        reading_id=reading.id,
        sentence_index=index,
        origin=origin,
        rank=rank,
        score=reading.ranking.scores[index],
        model=reading.ranking.model or reading.ranking.ranker,
        kind=section.kind,
        section=section.label,
        page=sentence.page,
        sentence=sentence.text,
    )
    session.add(suggestion)
    session.flush()
    return suggestion.id


def add_fit(session: Session, suggestion_id: int, fit: Fit, *, limit: int, late: bool = False) -> None:
    fitting = FittingRow(suggestion_id=suggestion_id, max_length=limit, late=late, reason=fit.reason)
    session.add(fitting)
    session.flush()
    session.add_all(
        WordingRow(
            fitting_id=fitting.id, position=place, text=it.text, method=it.method, warnings=list(it.warnings)
        )
        for place, it in enumerate(fit.options)
    )


def _offer(
    row: SuggestionRow,
    fittings: list[FittingRow],
    wordings: dict[int, list[Wording]],
    *,
    limit: int,
    outcome: Outcome | None,
) -> Offer:
    current = [it for it in fittings if it.max_length == limit] or fittings
    options = _merged(first=wordings[current[0].id], latest=wordings[current[-1].id])
    return Offer(
        id=row.id,
        reading=row.reading_id,
        index=row.sentence_index,
        origin=Origin(row.origin),
        rank=row.rank,
        score=row.score,
        model=row.model,
        sentence=row.sentence,
        section=row.section,
        kind=Kind(row.kind),
        page=row.page,
        options=options,
        reason=None if any(option.fits for option in options) else current[-1].reason,
        awaits_wordings=not any(it.late and it.max_length == limit for it in fittings),
        outcome=outcome,
        ever_offered=frozenset([row.sentence, *(it.text for each in fittings for it in wordings[each.id])]),
    )


def _merged(*, first: list[Wording], latest: list[Wording]) -> tuple[Wording, ...]:
    """The wording that led at first keeps its place if it fits: someone may be about to accept it."""
    leader = [option for option in first if option.fits][:1]
    distinct = {option.text: option for option in [*leader, *(latest or first)]}
    return tuple(distinct.values())[:MAX_OPTIONS]
