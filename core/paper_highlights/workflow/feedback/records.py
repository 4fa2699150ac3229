"""One manuscript as a line of an export: a corpus paper, and what was done with each suggestion.

Nothing here may name a person. That rules out owners, comments, and file names too.
"""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Session

from paper_highlights.manuscript import Kind
from paper_highlights.store.tables import ManuscriptRow
from paper_highlights.workflow import offers, readings, versions
from paper_highlights.workflow.offers import Offer
from paper_highlights.workflow.terms import Outcome
from paper_highlights.workflow.versions import Entry

Record = dict[str, Any]


def record_of(session: Session, row: ManuscriptRow, *, worked_on: datetime) -> Record:
    read, entries = readings.current(session, row), versions.load(session, row)
    known = offers.load(session, row, entries, limit=readings.journal_of(row).max_length)
    by_id: dict[int | None, Offer] = {it.id: it for it in known}
    # After a revision one sentence can have several suggestions, and a decision on any of them holds.
    decided = {it.sentence for it in known if it.outcome not in (None, Outcome.IGNORED)}
    ignored = {it.sentence: it for it in known if it.outcome and it.sentence not in decided}
    seen = decided | ignored.keys()
    in_order = sorted(entries, key=lambda entry: entry.text is None)
    manuscript = read.manuscript
    return {
        "id": row.id,
        "source": "feedback",
        "license": "unknown",
        "domain": "",
        "title": manuscript.title,
        "abstract": manuscript.abstract,
        "keywords": list(manuscript.keywords),
        "highlights": versions.texts(entries),
        # With a kind and a sentence to a line, the corpus reader gives back what the author saw.
        "sections": [
            {
                "heading": it.heading,
                "text": "\n".join(each.text for each in it.sentences),
                "kind": it.kind.value,
            }
            for it in manuscript.sections
            if it.kind is not Kind.ABSTRACT
        ],
        "journal": row.journal,
        "state": row.state,
        "worked_on": worked_on.date().isoformat(),
        "pairs": [
            *(_pair(entry, by_id.get(entry.suggestion_id)) for entry in in_order),
            *(_pair(Entry(Outcome.IGNORED, suggested=it.wording), it) for it in ignored.values()),
        ],
        "never_shown": [it.sentence for it in known if it.reading == read.id and it.sentence not in seen],
    }


def _pair(entry: Entry, offer: Offer | None) -> Record:
    return {
        "sentence": offer.sentence if offer else None,
        "section": offer.section if offer else None,
        "rank": offer.rank if offer else None,
        "score": offer.score if offer else None,
        "model": offer.model if offer else None,
        "suggested": entry.suggested,
        "final": entry.text,
        "action": entry.outcome.value,
        "author_text": entry.author_text,
        "origin": offer.origin.value if offer else "file" if entry.from_file else "typed",
    }
