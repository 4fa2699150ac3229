"""Which paragraphs of a typed document are headings, and at what level."""

import re
from collections import Counter

from paper_highlights.manuscript import Kind
from paper_highlights.reading import labels
from paper_highlights.reading.headings import Role, is_named, is_standard, kind_of, numbering_level, role_of
from paper_highlights.reading.typed.paragraph import (
    ENDS_SENTENCE,
    MAX_HEADING_WORDS,
    MIN_PROSE_WORDS,
    WORD,
    Look,
    Typed,
    is_long_sentence,
    stands_out,
)

MAX_PLAIN_HEADING_WORDS = 12
MAX_STOPPED_HEADING_WORDS = 6

_NOT_IN_A_HEADING = re.compile(r"[=@\t]|://|\bhere\]|\s(?:as|by|is|are|of|that|to|and|the|have|yields)$")
_SUBDIVIDED = (Kind.METHODS, Kind.RESULTS, Kind.DISCUSSION)
_MINOR_DEPTH = 5


def heading_levels(paragraphs: list[Typed], body: Look) -> dict[int, int]:
    """Each heading's place, and its level."""
    marked = {at: p.level for at, p in enumerate(paragraphs) if p.level and not _is_misstyled(p)}
    marked_kinds = {kind_of(paragraphs[at].text) for at in marked}
    top = min((level for at, level in marked.items() if is_standard(paragraphs[at].text)), default=None)
    top = top or min(marked.values(), default=1)
    found = [
        at
        for at in range(len(paragraphs))
        if at not in marked and _is_heading(paragraphs, at, body, len(marked) > 2)
    ]
    found = _without_bold_highlights(paragraphs, found)
    standard = Counter(_style(paragraphs[at]) for at in found if is_standard(paragraphs[at].text))
    styles = standard or Counter(_style(paragraphs[at]) for at in found)
    # The look of "Introduction" and "Results" is the top level's; failing those, the most prominent is.
    top_style = max(styles, key=lambda style: (standard[style], style), default=None)
    top_kinds = {kind_of(paragraphs[at].text) for at in found if _style(paragraphs[at]) == top_style}
    numbered = sum(_number_level(paragraphs[at]) == 1 for at in found) > 1

    levels = dict(marked)
    open_kind = Kind.OTHER
    for at in found:
        paragraph = paragraphs[at]
        depth = _number_level(paragraph)
        if depth is None and role_of(paragraph.text) is not Role.BODY:
            depth = 1
        elif depth is None and len(marked) > 2:
            # Among styled headings, an unstyled one is minor, unless it is a main section that has no other.
            forgotten = is_standard(paragraph.text) and kind_of(paragraph.text) not in marked_kinds
            depth = 1 if forgotten else _MINOR_DEPTH
        elif depth is None and is_standard(paragraph.text):
            # One that is set differently is a subsection, unless the author only forgot the bold type.
            forgotten = kind_of(paragraph.text) not in top_kinds and not paragraph.look.italic
            depth = 1 if _style(paragraph) == top_style or forgotten else 2
        elif depth is None:
            # Where all headings look alike, those that follow "Methods" are its subsections.
            under_standard = open_kind in _SUBDIVIDED and standard.total() > 2
            depth = 1 if _style(paragraph) == top_style and not (numbered or under_standard) else 2
        if depth == 1:
            open_kind = kind_of(paragraph.text) if is_standard(paragraph.text) else Kind.OTHER
        levels[at] = top + depth - 1
    return levels


def _without_bold_highlights(paragraphs: list[Typed], found: list[int]) -> list[int]:
    """Highlights are often set just like their heading. They run up to the next named one."""
    bullets = set()
    for at, paragraph in enumerate(paragraphs[1:], start=1):
        under_label = at - 1 in bullets or (
            paragraphs[at - 1].words < 7 and role_of(paragraphs[at - 1].text) is Role.HIGHLIGHTS
        )
        if (
            under_label
            and paragraph.look == paragraphs[at - 1].look
            and paragraph.look.bold
            and not is_named(paragraph.text)
        ):
            bullets.add(at)
    return [at for at in found if at not in bullets]


def _is_misstyled(paragraph: Typed) -> bool:
    """Body text or a caption that has a heading's style by accident."""
    most = MAX_HEADING_WORDS * (1 if paragraph.text.endswith(".") else 2)
    return paragraph.words > most or labels.is_caption(paragraph.text)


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
    emphasised = stands_out(look, body) or look.underlined > body.underlined
    listed = _in_list(paragraph, before, after)
    if is_named(text) and (emphasised or not listed):
        # "Supplementary Table 2 lists the primers." begins like a heading and is a sentence.
        return emphasised or not (text.endswith(".") and paragraph.words > 3)
    if after is None or not _reads_like_heading(paragraph) or labels.run_in_label(text):
        return False
    if emphasised:
        return not (listed and look == after.look and paragraph.list_level == after.list_level)
    if listed or (before and before.text.endswith(":") and not is_named(before.text)):
        return False
    if numbering_level(text) and not text.endswith("."):
        return is_long_sentence(after) or numbering_level(after.text) is not None
    if look.italic > body.italic or (text.isupper() and not after.text.isupper()):
        return after.words >= MIN_PROSE_WORDS
    return not has_styles and _is_plain_heading(paragraphs, at)


def _is_plain_heading(paragraphs: list[Typed], at: int) -> bool:
    """A short line with no full stop between two stretches of prose, alone or with its first subheading."""
    if not _is_short_line(paragraphs[at]):
        return False
    start = (
        at - 1 if at and _is_short_line(paragraphs[at - 1]) and not is_named(paragraphs[at - 1].text) else at
    )
    end = start + 1 + (start + 2 < len(paragraphs) and _is_short_line(paragraphs[start + 1]))
    before = paragraphs[start - 1].text if start else "."
    follows_text = (
        is_standard(before) or role_of(before) is Role.ABSTRACT or bool(ENDS_SENTENCE.search(before[-60:]))
    )
    after = paragraphs[end]
    return follows_text and after.words >= MIN_PROSE_WORDS and not after.text[0].islower()


def _is_short_line(paragraph: Typed) -> bool:
    listed = paragraph.list_level or labels.BULLET.match(paragraph.text)
    stopped = paragraph.text.endswith((".", ":", "!"))
    return (
        paragraph.words <= MAX_PLAIN_HEADING_WORDS
        and not (listed or stopped)
        and _reads_like_heading(paragraph)
    )


def _reads_like_heading(paragraph: Typed) -> bool:
    text = paragraph.text
    if text.endswith(".") and paragraph.words > MAX_STOPPED_HEADING_WORDS:
        return False
    starts_well = not text[:2].islower() and text[0] not in "[(<•"
    bare = labels.without_bullet(text) if numbering_level(text) is None else text.split(None, 1)[-1]
    return (
        starts_well
        and not text.endswith((",", ";"))
        and bool(WORD.search(text))
        and not _NOT_IN_A_HEADING.search(bare)
    )


def _in_list(paragraph: Typed, *neighbours: Typed | None) -> bool:
    """Whether a paragraph has a bullet or number, and stands next to another with the same kind."""
    own = _marker(paragraph)
    return own is not None and any(
        other is not None and _marker(other) == own and not is_named(other.text) for other in neighbours
    )


def _marker(paragraph: Typed) -> int | None:
    return (
        paragraph.list_level
        or numbering_level(paragraph.text)
        or (0 if labels.BULLET.match(paragraph.text) else None)
    )
