"""Finding the title and the headings of a document that was typed rather than marked up.

Word files without styles, plain text and Markdown with bold lines for headings all come through here.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, is_standard, kind_of, numbering_level, role_of
from paper_highlights.reading.outline import Heading, Outline, Paragraph
from paper_highlights.reading.words import alternatives

MAX_HEADING_WORDS = 25
MAX_PLAIN_HEADING_WORDS = 12
MAX_STOPPED_HEADING_WORDS = 6
MAX_TITLE_WORDS = 45
MIN_PROSE_WORDS = 12
TITLE_PAGE_LINES = 12

_NOT_A_TITLE = re.compile(alternatives("headings", "not_a_title"), re.IGNORECASE)
_TITLE_LABEL = re.compile(r"(?:(?:full|manuscript|article|paper) )?title\s*(?::\s*|$)", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"[.?!。][\"”’)\]]*(?:\s?\[[\d,– -]+\])?$")
_WORD = re.compile(r"[^\W\d_]{3}")
_NOT_IN_A_HEADING = re.compile(r"[=@\t]|://|\bhere\]|[a-z]{3}\. [A-Z].*[a-z]{3}\. [A-Z]")
_SUBDIVIDED = (Kind.METHODS, Kind.RESULTS, Kind.DISCUSSION)


@dataclass(frozen=True, slots=True)
class Look:
    """How a whole paragraph is set. A size of 0 is unknown."""

    size: float = 0
    bold: bool = False
    centred: bool = False
    underlined: bool = False
    italic: bool = False


@dataclass(frozen=True, slots=True)
class Typed:
    """A paragraph with what its format says about it."""

    text: str
    look: Look = Look()
    level: int | None = None  # of a heading that is marked as one
    is_title: bool = False
    list_level: int | None = None  # of an automatic bullet or number, from 1

    @property
    def words(self) -> int:
        return len(self.text.split())


def structure(paragraphs: list[Typed]) -> Outline:
    paragraphs = [paragraph for paragraph in paragraphs if paragraph.text]
    body = _body_look(paragraphs)
    title, paragraphs = _take_title(paragraphs, body)
    levels = _heading_levels(paragraphs, body)
    outline = Outline(title=title)
    for at, paragraph in enumerate(paragraphs):
        if at in levels:
            outline.blocks.append(Heading(paragraph.text, levels[at]))
        elif not labels.is_caption(paragraph.text):
            _add_paragraph(outline, paragraph)
    return outline


def _add_paragraph(outline: Outline, paragraph: Typed) -> None:
    # "1. Introduction" was a heading by now, so what still has a number is an item.
    text = labels.without_bullet(paragraph.text)
    item = paragraph.list_level is not None or text != paragraph.text
    last = outline.blocks[-1] if outline.blocks else None
    if isinstance(last, Paragraph) and not item and not last.item and _runs_on(last.text, text):
        outline.blocks[-1] = replace(last, text=f"{last.text} {text}")
    else:
        outline.blocks.append(Paragraph(text, item=item))


def _runs_on(before: str, after: str) -> bool:
    """A sentence broken by a stray paragraph mark, as in files converted from PDF."""
    longest_paragraph = 10_000
    unfinished = before[-1].isalnum() or before[-1] == ","
    return unfinished and after[:2].islower() and MIN_PROSE_WORDS * 5 < len(before) < longest_paragraph


def _body_look(paragraphs: list[Typed]) -> Look:
    looks: Counter[Look] = Counter()
    for paragraph in paragraphs:
        looks[paragraph.look] += len(paragraph.text)
    return max(looks, key=looks.__getitem__, default=Look())


def _stands_out(look: Look, body: Look) -> bool:
    return look.bold > body.bold or look.size > body.size > 0


def _is_named(text: str) -> bool:
    return role_of(text) is not Role.BODY or is_standard(text)


def _take_title(paragraphs: list[Typed], body: Look) -> tuple[str, list[Typed]]:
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
    if not text or (title.is_title and following.is_title and not _is_named(following.text)):
        return following.text != text
    alike = following.look == title.look and _stands_out(title.look, body) and not _is_named(following.text)
    open_ended = text.endswith(":") or text.rpartition(" ")[2] in (
        "of",
        "and",
        "in",
        "for",
        "the",
        "on",
        "with",
    )
    return alike and following.words <= MAX_HEADING_WORDS and (open_ended or following.text[0].islower())


def _title_index(paragraphs: list[Typed], body: Look) -> int | None:
    for at, paragraph in enumerate(paragraphs[: TITLE_PAGE_LINES * 4]):
        labelled = at < TITLE_PAGE_LINES and _TITLE_LABEL.match(paragraph.text)
        if labelled or (paragraph.is_title and not _is_named(paragraph.text)):
            return at
    candidates = []
    in_highlights = False
    for at, paragraph in enumerate(paragraphs[:-1][:TITLE_PAGE_LINES]):
        text = paragraph.text
        label = labels.run_in_label(text)
        role = label[0] if label else role_of(text)
        if role in (Role.ABSTRACT, Role.SUMMARY) or is_standard(text) or paragraph.words > MAX_TITLE_WORDS:
            break
        in_highlights |= role is Role.HIGHLIGHTS
        marked = paragraph.level is not None or _stands_out(paragraph.look, body)
        if role is not Role.BODY or _NOT_A_TITLE.fullmatch(text) or (in_highlights and not marked):
            continue
        if _could_be_title(paragraph, marked, paragraphs):
            candidates.append(at)
        elif text.endswith("."):
            break
    return max(candidates, key=lambda at: paragraphs[at].look.size, default=None)


def _could_be_title(paragraph: Typed, marked: bool, paragraphs: list[Typed]) -> bool:
    text = paragraph.text
    if paragraph.list_level or labels.BULLET.match(text) or not _WORD.search(text):
        return False
    if paragraph.level is not None:
        # A heading is the title when it is the first thing, and either alone on its level or not followed by prose.
        peers = sum(other.level == paragraph.level for other in paragraphs)
        following = paragraphs[1]
        return paragraph is paragraphs[0] and (
            peers == 1 or not _is_long_sentence(following) or _labelled(following)
        )
    if marked:
        return True
    if text.endswith("."):
        # A full stop is forgiven where the next line is plainly front matter.
        return paragraph is paragraphs[0] and ". " not in text and _labelled(paragraphs[1])
    return (
        paragraph.words > 1
        and not text.endswith((":", ",", ";"))
        and not re.search(r"[a-z]{4}\. [A-Z].*\.", text)
    )


def _labelled(paragraph: Typed) -> bool:
    label = labels.run_in_label(paragraph.text)
    return (label[0] if label else role_of(paragraph.text)) is Role.ABSTRACT


def _is_long_sentence(paragraph: Typed) -> bool:
    return paragraph.words >= MIN_PROSE_WORDS or bool(_ENDS_SENTENCE.search(paragraph.text[-60:]))


def _heading_levels(paragraphs: list[Typed], body: Look) -> dict[int, int]:
    """Each heading's place, and its level."""
    marked = {
        at: p.level
        for at, p in enumerate(paragraphs)
        if p.level is not None and p.words <= 2 * MAX_HEADING_WORDS
    }
    top = min((level for at, level in marked.items() if is_standard(paragraphs[at].text)), default=None)
    top = top or min(marked.values(), default=1)
    found = [
        at
        for at in range(len(paragraphs))
        if at not in marked and _is_heading(paragraphs, at, body, len(marked) > 2)
    ]
    standard = Counter(_style(paragraphs[at]) for at in found if is_standard(paragraphs[at].text))
    styles = standard or Counter(_style(paragraphs[at]) for at in found)
    # The look of "Introduction" and "Results" is the top level's; failing those, the most prominent is.
    top_style = max(styles, key=lambda style: (standard[style], style), default=None)
    numbered = sum(_number_level(paragraphs[at]) == 1 for at in found) > 1

    levels = dict(marked)
    open_kind = Kind.OTHER
    for at in found:
        paragraph = paragraphs[at]
        depth = _number_level(paragraph)
        if depth is None and role_of(paragraph.text) is not Role.BODY:
            depth = 1
        elif depth is None and len(marked) > 2:
            depth = 1 if is_standard(paragraph.text) and _is_missing(paragraph, paragraphs, marked) else 5
        elif depth is None and is_standard(paragraph.text):
            depth = 1 if _style(paragraph) == top_style else 2
        elif depth is None:
            # Where all headings look alike, those that follow "Methods" are its subsections.
            under_standard = open_kind in _SUBDIVIDED and standard.total() > 2
            depth = 1 if _style(paragraph) == top_style and not (numbered or under_standard) else 2
        if depth == 1:
            open_kind = kind_of(paragraph.text) if is_standard(paragraph.text) else Kind.OTHER
        levels[at] = top + depth - 1
    return levels


def _is_missing(heading: Typed, paragraphs: list[Typed], marked: dict[int, int]) -> bool:
    """Whether a styled document has no styled heading of this kind, so that the author forgot the style."""
    kind = kind_of(heading.text)
    return all(kind_of(paragraphs[at].text) is not kind for at in list(marked)[:200])


def _style(heading: Typed) -> tuple[float, bool, bool, bool, bool, bool]:
    """Ordered by prominence."""
    look = heading.look
    return look.size, look.bold, look.centred, heading.text.isupper(), look.underlined, not look.italic


def _number_level(paragraph: Typed) -> int | None:
    if paragraph.list_level and paragraph.look.italic and not paragraph.look.bold:
        return max(paragraph.list_level, 2)
    return numbering_level(paragraph.text) or paragraph.list_level


def _is_heading(paragraphs: list[Typed], at: int, body: Look, has_styles: bool) -> bool:
    paragraph = paragraphs[at]
    text, look = paragraph.text, paragraph.look
    if paragraph.words > MAX_HEADING_WORDS or labels.is_caption(text):
        return False
    before = paragraphs[at - 1] if at else None
    after = paragraphs[at + 1] if at + 1 < len(paragraphs) else None
    emphasised = _stands_out(look, body) or look.underlined > body.underlined
    listed = _in_list(paragraph, before, after)
    if _is_named(text) and (emphasised or not listed):
        # "Supplementary Table 2 lists the primers." begins like a heading and is a sentence.
        return emphasised or not (text.endswith(".") and paragraph.words > 3)
    if after is None or not _reads_like_heading(paragraph) or labels.run_in_label(text):
        return False
    if emphasised:
        return not (listed and look == after.look and paragraph.list_level == after.list_level)
    if listed or (before and before.text.endswith(":") and not _is_named(before.text)):
        return False
    if numbering_level(text) and not text.endswith("."):
        return _is_long_sentence(after) or numbering_level(after.text) is not None
    if look.italic > body.italic or (text.isupper() and not after.text.isupper()):
        return after.words >= MIN_PROSE_WORDS
    if has_styles or paragraph.list_level or text.endswith((".", ":", "?", "!")) or labels.BULLET.match(text):
        return False
    follows_text = before is None or _is_named(before.text) or bool(_ENDS_SENTENCE.search(before.text[-60:]))
    opens_text = after.words >= MIN_PROSE_WORDS and not after.text[0].islower()
    return paragraph.words <= MAX_PLAIN_HEADING_WORDS and follows_text and opens_text


def _reads_like_heading(paragraph: Typed) -> bool:
    text = paragraph.text
    if text.endswith(".") and paragraph.words > MAX_STOPPED_HEADING_WORDS:
        return False
    starts_well = not text[:2].islower() and text[0] not in "[(<•"
    bare = labels.without_bullet(text) if numbering_level(text) is None else text.split(None, 1)[-1]
    return (
        starts_well
        and not text.endswith((",", ";"))
        and bool(_WORD.search(text))
        and not _NOT_IN_A_HEADING.search(bare)
    )


def _in_list(paragraph: Typed, *neighbours: Typed | None) -> bool:
    """Whether a paragraph has a bullet or number, and stands next to another with the same kind."""
    own = _marker(paragraph)
    return own is not None and any(
        other is not None and _marker(other) == own and not _is_named(other.text) for other in neighbours
    )


def _marker(paragraph: Typed) -> int | None:
    return (
        paragraph.list_level
        or numbering_level(paragraph.text)
        or (0 if labels.BULLET.match(paragraph.text) else None)
    )
