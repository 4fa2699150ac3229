import csv
import io
from datetime import datetime

from lxml import etree

from paper_highlights.exporting import Approved, approved_csv, approved_jats

WHEN = datetime(2025, 3, 4, 12, 0)
PAPERS = [
    Approved("a1", "=SUM(A1)", "@file.pdf", "Elsevier", WHEN, ['Moss, "wet", cools', "\t-5 °C; =1+1"]),
    Approved("b2", "", "<b>.docx", "AGU", WHEN, ["x < y & z\x00"]),
]


def test_a_spreadsheet_gets_a_row_per_highlight_and_no_formula():
    rows = list(csv.reader(io.StringIO(approved_csv(PAPERS).decode("utf-8-sig"))))
    assert rows == [
        ["manuscript", "title", "file", "journal", "approved", "position", "highlight"],
        ["a1", "'=SUM(A1)", "'@file.pdf", "Elsevier", "2025-03-04", "1", 'Moss, "wet", cools'],
        ["a1", "'=SUM(A1)", "'@file.pdf", "Elsevier", "2025-03-04", "2", "'-5 °C; =1+1"],
        ["b2", "", "<b>.docx", "AGU", "2025-03-04", "1", "x < y & z"],
    ]


def test_jats_has_an_article_for_each_manuscript():
    first, second = etree.fromstring(approved_jats(PAPERS))
    assert first.findtext(".//article-title") == "=SUM(A1)"
    assert second.findtext(".//article-title") == "<b>.docx"
    assert [p.text for p in second.findall(".//list-item/p")] == ["x < y & z"]
