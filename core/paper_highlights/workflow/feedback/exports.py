"""Writing the feedback out."""

import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from sqlalchemy import select

from paper_highlights.errors import InvalidSetting
from paper_highlights.store.database import Database
from paper_highlights.store.files import replacing
from paper_highlights.store.tables import ManuscriptRow
from paper_highlights.workflow.feedback import formats
from paper_highlights.workflow.feedback.card import Card
from paper_highlights.workflow.feedback.records import Record, record_of
from paper_highlights.workflow.feedback.selection import (
    UNFILTERED,
    Filters,
    conditions,
    count,
    last_worked_on,
)
from paper_highlights.workflow.policies import Action, exportable, require
from paper_highlights.workflow.terms import User

BUNDLE = ".zip"
_WRITERS = {".jsonl": formats.write_jsonl, ".csv": formats.write_csv, ".parquet": formats.write_parquet}
# A short transaction for each batch: a long one would keep deleted text in SQLite's log meanwhile.
_MANUSCRIPTS_PER_BATCH = 25


def export(db: Database, user: User, path: Path, *, filters: Filters = UNFILTERED) -> Card:
    """Writes the format that `path` ends in: .jsonl, .csv, .parquet, or .zip for all three and the card."""
    ending = path.suffix.lower()
    if ending not in (*_WRITERS, BUNDLE):
        raise InvalidSetting(
            f"{path} does not say which format to write. End its name in {', '.join(_WRITERS)} or {BUNDLE}."
        )
    with db.read() as session:
        require(session, user, Action.EXPORT)
        card = Card(filters, withheld=count(session, conditions(filters)).withheld)
        chosen = select(ManuscriptRow.id).where(*conditions(filters), exportable())
        ids = list(session.scalars(chosen.order_by(ManuscriptRow.created_at, ManuscriptRow.id)))
    with replacing(path) as draft:
        records = formats.telling_first(map(card.count, _records(db, ids, filters)), scratch=draft.parent)
        if ending == BUNDLE:
            _write_bundle(records, draft, card)
        else:
            _WRITERS[ending](records, draft)
    return card


def _records(db: Database, ids: list[str], filters: Filters) -> Iterator[Record]:
    for start in range(0, len(ids), _MANUSCRIPTS_PER_BATCH):
        batch = ManuscriptRow.id.in_(ids[start : start + _MANUSCRIPTS_PER_BATCH])
        # Asked again, since a manuscript may have been deleted or withdrawn while the export ran.
        query = select(ManuscriptRow, last_worked_on()).where(batch, *conditions(filters), exportable())
        with db.read() as session:
            rows = session.execute(query.order_by(ManuscriptRow.created_at, ManuscriptRow.id)).all()
            records = [record_of(session, row, worked_on=worked_on) for row, worked_on in rows]
        yield from records


def _write_bundle(records: Iterable[Record], path: Path, card: Card) -> None:
    whole, csv, parquet = map(path.with_name, ("feedback.jsonl", "pairs.csv", "pairs.parquet"))
    formats.write_jsonl(records, whole)
    formats.write_csv(formats.read_jsonl(whole), csv)
    formats.write_parquet(formats.read_jsonl(whole), parquet)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("README.md", card.markdown)
        for file in (whole, csv, parquet):
            archive.write(file, file.name)
