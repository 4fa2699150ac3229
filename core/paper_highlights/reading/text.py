"""Plain and pasted text. It is literal: an asterisk or an underscore is that character and no more."""

import re
from collections import Counter
from itertools import pairwise

from paper_highlights.reading import labels, limits
from paper_highlights.reading.headings import Role, is_named, numbering_level, role_of
from paper_highlights.reading.hyphens import Hyphens
from paper_highlights.reading.outline import Outline
from paper_highlights.reading.typed import structure
from paper_highlights.reading.typed.paragraph import Look, Typed
from paper_highlights.reading.typed.title import OPEN_ENDED

# A wrapped line is "full" when the next word would have taken it past this share of the usual width.
_FULL = 0.85
_MIN_WRAPPED_SHARE = 0.25
_MIN_WRAPPED_LENGTH = 25
_MIN_NUMBERED_LINES = 8
_MIN_PAGES = 3
_MIN_LINES_A_PAGE = 20
_TITLE_LINES = 5

_RULE = re.compile(r"([=\-_~*])\1{2,}")
_PAGE_NUMBER = re.compile(r"(?i:page )?\d{1,4}(?: of \d{1,4})?")
_LINE_NUMBERS = (re.compile(r"^(\d{1,5})(?:\s+|$)"), re.compile(r"(?:^|\s)(\d{1,5})$"))
_STOPS = (".", "?", "!", ":", "。", '."', ".”", ".)")
_NAME = r"[A-Z][\w.-]*(?: [A-Z][\w.-]*){1,3}[\d,*†⁰¹²³⁴-⁹]{0,8}"
_NAMES = re.compile(rf"{_NAME}(?:(?:,| and|, and| &) {_NAME}){{1,8}},?")
_COLUMN_GAP = re.compile(r"\t+| {3,}")


def read_plain(text: str, *, name: str) -> Outline:
    limits.check_characters(len(text), name=name)
    limits.check_paragraphs(text.count("\n") // 4, name=name)
    lines = _without_line_numbers([line.strip() for line in text.split("\n")])
    lines = _single_spaced(_without_page_furniture(lines))
    paragraphs = _paragraphs(lines, _wrap_width(lines), Hyphens([line for line in lines if line]))
    limits.check_paragraphs(len(paragraphs), name=name)
    return structure(paragraphs)


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Text copied from a review PDF has the margin's numbers at one end of every line."""
    for pattern in _LINE_NUMBERS:
        numbers = [int(found[1]) for line in lines if (found := pattern.search(line))]
        counted = sum(after == before + 1 for before, after in pairwise(numbers))
        if counted >= max(_MIN_NUMBERED_LINES, 0.7 * sum(map(bool, lines))):
            return [pattern.sub("", line) for line in lines]
    return lines


def _without_page_furniture(lines: list[str]) -> list[str]:
    """Text copied from a PDF has each page's number and running head in it, often in mid-sentence."""
    lines = [line for line in lines if not _PAGE_NUMBER.fullmatch(line)]
    counts = Counter(lines)
    heads = {
        line
        for before, line in pairwise(lines)
        if before[-1:].islower()
        and _MIN_PAGES <= counts[line] <= len(lines) / _MIN_LINES_A_PAGE
        and _could_be_running_head(line)
    }
    # On the first page, the same words are the title.
    return lines[:_TITLE_LINES] + [line for line in lines[_TITLE_LINES:] if line not in heads]


def _could_be_running_head(line: str) -> bool:
    return " " in line and not line[0].islower() and not line.endswith(_STOPS) and not is_named(line)


def _single_spaced(lines: list[str]) -> list[str]:
    """Wrapped text with an empty line after every line, without those."""
    if any(before and after for before, after in pairwise(lines)):
        return lines
    closed = [line for before, line in pairwise(["", *lines]) if line or not before]
    return closed if _wrap_width(closed) else lines


def _wrap_width(lines: list[str]) -> int | None:
    """The usual length of a full line, or None if each line is a paragraph."""
    pairs = [(line, after) for line, after in pairwise(lines) if after and len(line) >= _MIN_WRAPPED_LENGTH]
    broken = sorted(len(line) for line, after in pairs if _is_broken(line, after))
    if not broken:
        return None
    width = broken[len(broken) // 2]
    nothing_longer = _FULL * max(map(len, lines)) <= width
    return width if nothing_longer or len(broken) >= _MIN_WRAPPED_SHARE * len(pairs) else None


def _is_broken(line: str, after: str) -> bool:
    """Whether a line ends in mid-sentence, by the plainest sign: the next could not begin one."""
    begins = after[0].isupper() or after[0].isdigit() or after[0] == "#" or labels.BULLET.match(after)
    return not begins and not line.endswith(_STOPS)


def _paragraphs(lines: list[str], width: int | None, hyphens: Hyphens) -> list[Typed]:
    paragraphs: list[Typed] = []
    pieces: list[str] = []
    label = Role.BODY  # of the latest heading
    for line, after in pairwise([*lines, ""]):
        if not line or _RULE.fullmatch(line):
            continue
        ends_title = not paragraphs and bool(_NAMES.fullmatch(after)) and not OPEN_ENDED.search(line)
        # Highlights are about as long as a full line, and often have no bullet or full stop to part them.
        ends_highlight = label is Role.HIGHLIGHTS and after[:1].isupper() and not OPEN_ENDED.search(line)
        ends_highlight &= not labels.BULLET.match(pieces[0] if pieces else line)
        if (
            after
            and not (ends_title or ends_highlight)
            and _continues(line, after, width, opening=not pieces)
        ):
            pieces.append(hyphens.ending(line, after))
            continue
        text = "".join([*pieces, line])
        if _is_heading_line(text) or labels.run_in_label(text):
            label = role_of(_without_hashes(text))
        if not _is_table_row(text):
            paragraphs.append(Typed(_without_hashes(text), Look(underlined=bool(_RULE.fullmatch(after)))))
        pieces = []
    return paragraphs


def _continues(line: str, after: str, width: int | None, *, opening: bool) -> bool:
    if _RULE.fullmatch(after) or (opening and _is_heading_line(line)):
        return False
    stopped = line.endswith(_STOPS)
    full = width is not None and len(line) + 1 + len(after.split(None, 1)[0]) > _FULL * width
    if labels.BULLET.match(after):
        # A wrapped line may happen to start with a dash, or with the number that ends a sentence.
        listed = after[0] in "•●▪" or (opening and labels.BULLET.match(line))
        return full and not stopped and not listed and after[0] not in "-*" and not _is_heading_line(after)
    if _is_broken(line, after) and (full or after.split(None, 1)[0].islower()):
        return True
    if _is_heading_line(after) or (labels.run_in_label(after) and (stopped or ":" in after[:30])):
        return False
    if (stopped or (opening and numbering_level(line))) and (
        numbering_level(after) or labels.is_caption(after)
    ):
        return False
    if stopped and width and len(after) < _FULL * width / 1.5 and not after.endswith(_STOPS):
        return False  # A short line with no full stop, after a finished sentence, is a heading.
    return full or line.endswith((",", "-"))


def _is_heading_line(line: str) -> bool:
    text = _without_hashes(line)
    named = is_named(text)
    return named and not (text[0].islower() and text.endswith(".")) and len(text.split()) <= 8


def _without_hashes(line: str) -> str:
    """ "## Methods" is that heading in any format."""
    text = line.lstrip("#").lstrip()
    return text if line.startswith("#") and is_named(text) else line


def _is_table_row(line: str) -> bool:
    return len(_COLUMN_GAP.findall(line)) > 1 and not line.endswith(_STOPS) and not is_named(line)
