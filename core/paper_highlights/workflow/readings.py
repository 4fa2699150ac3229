"""What was read from a manuscript and how it scored, to and from its rows. No use case of its own."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from paper_highlights.errors import InvalidSetting
from paper_highlights.journals import Journal, load_journal
from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking.base import Ranking
from paper_highlights.store import codec
from paper_highlights.store.tables import ManuscriptRow, ReadingRow


@dataclass(frozen=True, slots=True)
class Reading:
    id: int
    file_id: int
    manuscript: Manuscript
    ranking: Ranking


def current(session: Session, row: ManuscriptRow) -> Reading:
    found = session.scalars(
        select(ReadingRow).where(ReadingRow.manuscript_id == row.id).order_by(ReadingRow.id.desc()).limit(1)
    ).one()
    return _from_row(found)


def add(
    session: Session, row: ManuscriptRow, manuscript: Manuscript, ranking: Ranking, *, file_id: int
) -> Reading:
    """Makes this the current reading."""
    added = ReadingRow(
        manuscript_id=row.id,
        file_id=file_id,
        ranker=ranking.ranker,
        model=ranking.model,
        notices=list(ranking.notices),
        scores=[float(score) for score in ranking.scores],
        content=codec.encode(manuscript),
    )
    session.add(added)
    session.flush()
    return _from_row(added)


def journal_of(row: ManuscriptRow) -> Journal:
    """The default stands in for a profile that has since been removed, so that the draft still opens."""
    try:
        return load_journal(row.journal)
    except InvalidSetting:
        return load_journal()


def _from_row(row: ReadingRow) -> Reading:
    ranking = Ranking(tuple(row.scores), row.ranker, row.model, tuple(row.notices))
    return Reading(row.id, row.file_id, codec.decode(row.content), ranking)
