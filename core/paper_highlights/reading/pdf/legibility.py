"""Refuses a PDF whose text cannot be had, and reports the pages where some is missing."""

import re

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading.pdf.page import Page

MIN_LETTERS = 20
MIN_LETTER_SHARE = 0.35
MAX_LISTED_PAGES = 8

REPAIRED = "The PDF is damaged and was repaired for reading, so text may be missing."

_LETTER = re.compile(r"[^\W\d_]{2,}")
_OTHER_FILE = "Upload the Word or LaTeX file instead"


def check_legible(pages: list[Page], *, name: str, repaired: bool) -> list[str]:
    """The warnings about pages that can be read on the whole."""
    texts = ["".join(line.text for line in page.lines) for page in pages]
    counts = [sum(map(len, _LETTER.findall(text))) for text in texts]
    # One page of words is enough: a paper may carry any number of pages of data.
    wordy = sum(
        count for count, text in zip(counts, texts, strict=True) if count > MIN_LETTER_SHARE * len(text)
    )
    if wordy < MIN_LETTERS and sum(map(len, texts)) > 10 * MIN_LETTERS:
        raise UnreadableManuscript(
            f"{name} has fonts that do not say which letters they show, or holds no prose. {_OTHER_FILE}."
        )
    if sum(counts) < MIN_LETTERS:
        if repaired:
            raise UnreadableManuscript(f"{name} is damaged, and no text is left in it. {_OTHER_FILE}.")
        raise UnreadableManuscript(
            f"{name} is a scan, or blank: it has no text in it. {_OTHER_FILE}, or run OCR on it first."
        )
    blank = [page.number for page, count in zip(pages, counts, strict=True) if not count]
    return [REPAIRED] * repaired + ([_without_text(blank)] if blank else [])


def _without_text(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"Page {numbers[0]} has no text. If it is a scan and not a figure, what it says was not read."
    listed = ", ".join(map(str, numbers[:MAX_LISTED_PAGES]))
    more = f" and {len(numbers) - MAX_LISTED_PAGES} more" if len(numbers) > MAX_LISTED_PAGES else ""
    return (
        f"Pages {listed}{more} have no text. If they are scans and not figures, what they say was not read."
    )
