"""The title, among the first lines of a typed document."""

import re

from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, is_named, is_standard, role_of
from paper_highlights.reading.typed.paragraph import (
    MAX_HEADING_WORDS,
    WORD,
    Look,
    Typed,
    is_long_sentence,
    stands_out,
)
from paper_highlights.reading.words import alternatives

MAX_TITLE_WORDS = 45
TITLE_PAGE_LINES = 12

_NOT_A_TITLE = re.compile(alternatives("headings", "not_a_title"), re.IGNORECASE)
_TITLE_LABEL = re.compile(r"(?:(?:full|manuscript|article|paper) )?title\s*(?::\s*|$)", re.IGNORECASE)
OPEN_ENDED = re.compile(r"(?::| (?:of|and|in|for|the|on|with|an?|to|from))$", re.IGNORECASE)
_TWO_SENTENCES = re.compile(r"[a-z]{4}\. [A-Z][^.]*\.")


def take_title(paragraphs: list[Typed], body: Look) -> tuple[str, list[Typed]]:
    at = _title_index(paragraphs, body)
    if at is None:
        return "", paragraphs
    title = paragraphs[at]
    text, end = title.text, at + 1
    if label := _TITLE_LABEL.match(text):
        text = text[label.end() :]
    while end < min(len(paragraphs), at + 3) and _continues_title(text, title, paragraphs[end], body):
        text, end = f"{text} {paragraphs[end].text}", end + 1
    return text.strip(), paragraphs[:at] + paragraphs[end:]


def _continues_title(text: str, title: Typed, following: Typed, body: Look) -> bool:
    if not text or (title.is_title and following.is_title and not is_named(following.text)):
        return following.text != text
    alike = following.look == title.look and stands_out(title.look, body) and not is_named(following.text)
    open_ended = bool(OPEN_ENDED.search(text))
    return alike and following.words <= MAX_HEADING_WORDS and (open_ended or following.text[0].islower())


def _title_index(paragraphs: list[Typed], body: Look) -> int | None:
    for at, paragraph in enumerate(paragraphs[: TITLE_PAGE_LINES * 4]):
        labelled = at < TITLE_PAGE_LINES and _TITLE_LABEL.match(paragraph.text)
        if labelled or (paragraph.is_title and not is_named(paragraph.text)):
            return at
    candidates = []
    in_highlights = after_prose = False
    for at, paragraph in enumerate(paragraphs[:-1][:TITLE_PAGE_LINES]):
        text = paragraph.text
        label = labels.run_in_label(text)
        role = label[0] if label else role_of(text)
        if role in (Role.ABSTRACT, Role.SUMMARY) or is_standard(text):
            break
        in_highlights |= role is Role.HIGHLIGHTS
        marked = paragraph.level is not None or stands_out(paragraph.look, body)
        if role is not Role.BODY or _NOT_A_TITLE.fullmatch(text):
            continue
        # After highlights or a cover letter, only type that stands out above the abstract is the title.
        if in_highlights or after_prose:
            set_apart = marked and not any(
                other.look == paragraph.look
                for other in paragraphs[at - 1 : at + 2 : 2]
                if not is_named(other.text)
            )
            if not (set_apart and any(map(_labelled, paragraphs[at : at + TITLE_PAGE_LINES]))):
                continue
        if paragraph.words <= MAX_TITLE_WORDS and _could_be_title(paragraph, marked, paragraphs):
            candidates.append(at)
        elif text.endswith(".") or paragraph.words > MAX_TITLE_WORDS:
            after_prose = True
    return max(candidates, key=lambda at: paragraphs[at].look.size, default=None)


def _could_be_title(paragraph: Typed, marked: bool, paragraphs: list[Typed]) -> bool:
    text = paragraph.text
    if paragraph.list_level or labels.BULLET.match(text) or not WORD.search(text):
        return False
    if paragraph.level is not None:
        # The first heading is the title if it is alone on its level, or has no prose under it.
        peers = sum(other.level == paragraph.level for other in paragraphs)
        following = paragraphs[1]
        return paragraph is paragraphs[0] and (
            peers == 1 or not is_long_sentence(following) or _labelled(following)
        )
    if marked:
        return True
    if text.endswith("."):
        # A full stop is forgiven where the next line is plainly front matter.
        return paragraph is paragraphs[0] and ". " not in text and _labelled(paragraphs[1])
    above_paper = paragraph.words > 1 or any(is_named(other.text) for other in paragraphs[1:TITLE_PAGE_LINES])
    return above_paper and not text.endswith((":", ",", ";")) and not _TWO_SENTENCES.search(text)


def _labelled(paragraph: Typed) -> bool:
    label = labels.run_in_label(paragraph.text)
    return (label[0] if label else role_of(paragraph.text)) is Role.ABSTRACT
