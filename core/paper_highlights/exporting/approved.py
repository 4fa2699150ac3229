"""The approved highlights of many manuscripts in one file, for production."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from lxml import etree

from paper_highlights.exporting.jats import highlights_element, serialised
from paper_highlights.exporting.lines import one_line
from paper_highlights.spreadsheets import as_cell

_COLUMNS = ("manuscript", "title", "file", "journal", "approved", "position", "highlight")


@dataclass(frozen=True, slots=True)
class Approved:
    id: str
    title: str
    file_name: str
    journal: str
    approved_at: datetime
    highlights: Sequence[str]


def approved_csv(manuscripts: Iterable[Approved]) -> bytes:
    """A row for each highlight."""
    file = io.StringIO()
    # Unquoted, a semicolon would open a new cell, and so a formula, where that is the separator.
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    for paper in manuscripts:
        about = (paper.id, paper.title, paper.file_name, paper.journal, paper.approved_at.date().isoformat())
        for position, text in enumerate(paper.highlights, start=1):
            writer.writerow(as_cell(one_line(value)) for value in (*about, str(position), text))
    # Excel reads a file as UTF-8 only if it starts with a byte order mark.
    return file.getvalue().encode("utf-8-sig")


def approved_jats(manuscripts: Iterable[Approved]) -> bytes:
    """An `articles` element that holds the front matter of one JATS `article` for each manuscript."""
    root = etree.Element("articles")
    for paper in manuscripts:
        front = etree.SubElement(etree.SubElement(root, "article"), "front")
        meta = etree.SubElement(front, "article-meta")
        etree.SubElement(meta, "article-id", {"pub-id-type": "other"}).text = paper.id
        title = etree.SubElement(etree.SubElement(meta, "title-group"), "article-title")
        title.text = one_line(paper.title or paper.file_name)
        meta.append(highlights_element([one_line(text) for text in paper.highlights]))
    return serialised(root)
