"""What a manuscript was read from, and how duplicates are known. No use case of its own."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sqlalchemy import select
from sqlalchemy.orm import Session

from paper_highlights.manuscript import Manuscript, Paper
from paper_highlights.store.tables import FileRow, ManuscriptRow

PASTED_NAME = "Pasted text"


@dataclass(frozen=True)
class Source:
    """A file under the name that it came with, which is only ever shown and never used as a path."""

    name: str
    data: bytes

    @classmethod
    def pasted(cls, text: str) -> Self:
        return cls(PASTED_NAME, text.encode(errors="replace"))

    @classmethod
    def of_paper(cls, paper: Paper) -> Self:
        """A paper of a corpus has no file of its own, so its text stands in for one."""
        it = paper.manuscript
        sections = [
            {"heading": section.heading, "text": " ".join(sentence.text for sentence in section.sentences)}
            for section in it.sections
        ]
        content = {"title": it.title, "keywords": it.keywords, "highlights": it.highlights}
        return cls(paper.id, json.dumps({**content, "sections": sections}).encode())

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def holder(session: Session, owner_id: int, fingerprint: str) -> ManuscriptRow | None:
    """The owner's manuscript that has this file now, or else one that had it before a revision."""
    return session.scalar(
        select(ManuscriptRow)
        .join(FileRow)
        .where(FileRow.fingerprint == fingerprint, ManuscriptRow.owner_id == owner_id)
        .order_by((ManuscriptRow.fingerprint == fingerprint).desc(), FileRow.id.desc())
        .limit(1)
    )


def add(session: Session, row: ManuscriptRow, source: Source) -> int:
    file = FileRow(manuscript_id=row.id, name=source.name, fingerprint=source.fingerprint, data=source.data)
    session.add(file)
    session.flush()
    return file.id


def describe(row: ManuscriptRow, manuscript: Manuscript, *, file_name: str) -> None:
    """Sets what lists show and search."""
    row.title, row.file_name = manuscript.title, file_name
    row.search_text = f"{manuscript.title}\n{file_name}".casefold()
