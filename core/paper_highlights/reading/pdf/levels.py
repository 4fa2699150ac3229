"""Gives each heading its level.

Numbers say it where there are any. Otherwise the type of "Introduction" or "Results" marks the top level.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from paper_highlights.manuscript import Kind
from paper_highlights.reading.headings import LEFT_OUT, Role, kind_of, numbering_level, role_of
from paper_highlights.reading.pdf.headings import Found, Style, is_main_name, is_named
from paper_highlights.reading.pdf.page import same_size

RUN_IN_LEVEL = 4
LONG_HEADING = 40  # characters


class Hierarchy:
    def __init__(self, headings: list[Found]) -> None:
        self.top = _top_styles(headings)
        self.numbered: dict[Style, Counter[int]] = defaultdict(Counter)
        for heading in headings:
            if heading.style and (level := self._by_number(heading.text, heading.style)):
                self.numbered[heading.style][level] += 1
        uses = Counter(heading.style for heading in headings if heading.style)
        lower = [style for style, count in uses.items() if count > 1 and style not in self.top]
        self.second = max(lower, key=_prominence, default=None)
        self.names = Counter(kind_of(heading.text) for heading in headings if is_main_name(heading.text))
        # "Methods" with another heading in its type right under it shows that one type serves two levels.
        self.flat = {
            one.style
            for one, other in pairwise(headings)
            if is_main_name(one.text) and not one.has_text and one.style == other.style
        }

    def level_of(self, heading: Found) -> int:
        text, style = heading.text, heading.style
        if style is None:
            return self._run_in(text)
        if role_of(text) in (Role.REFERENCES, Role.APPENDIX):
            return 1
        if level := self._by_number(text, style):
            return level
        if counts := self.numbered.get(style):
            # Where one type serves two levels, a heading without a number is a subsection or back matter.
            if style in self.top:
                return 2 if counts[2] and not is_named(text) else 1
            return counts.most_common(1)[0][0]
        if style in self.top and style in self.flat:
            return 1 if _names_a_section(text) else 2
        if style in self.top or all(_prominence(style)[0] > _prominence(top)[0] for top in self.top):
            return 1
        # Authors forget styles. The paper's only "Discussion" is no part of its results.
        if is_main_name(text) and not self.numbered and self.names[kind_of(text)] == 1:
            return 1
        return 2 if self.second is None or _prominence(style) >= _prominence(self.second) else 3

    def _run_in(self, text: str) -> int:
        if not self.top and is_named(text):
            return 1
        level = numbering_level(text)
        return level if level and level > 1 else RUN_IN_LEVEL

    def _by_number(self, text: str, style: Style) -> int | None:
        level = numbering_level(text)
        if level != 1 or style in self.top or kind_of(text) is not Kind.OTHER:
            return level
        # "1. Sampling" under "Methods" counts within its section. "I." and "V." may be letters.
        return 1 if any(style.size >= top.size and style.face == top.face for top in self.top) else 3


def levels_of(headings: list[Found]) -> list[int]:
    headings = _with_even_sizes(headings)
    hierarchy = Hierarchy(headings)
    return [hierarchy.level_of(heading) for heading in headings]


def _names_a_section(text: str) -> bool:
    kind = kind_of(text)
    brief = kind not in (Kind.OTHER, Kind.METHODS) and text.count(" ") < 4
    return brief or is_main_name(text) or role_of(text) is not Role.BODY or "method" in text.lower()[:25]


def _with_even_sizes(headings: list[Found]) -> list[Found]:
    sizes: list[float] = []
    even = []
    for heading in headings:
        if style := heading.style:
            size = next((size for size in sizes if same_size(size, style.size)), style.size)
            sizes += [size] * (size not in sizes)
            style = style._replace(size=size)
        even.append(replace(heading, style=style))
    return even


def _top_styles(headings: list[Found]) -> set[Style]:
    styled = [(heading.text, heading.style) for heading in headings if heading.style]
    votes = Counter(style for text, style in styled if is_main_name(text))
    votes = votes or Counter(style for text, style in styled if role_of(text) not in LEFT_OUT)
    if not votes:
        return set()
    first = max([style for style, count in votes.items() if count > 1] or votes, key=_prominence)
    # A long centred heading fills its line, and cannot be told from one that starts at the left.
    twins = (style for text, style in styled if len(text) > LONG_HEADING or not first.centred)
    return {first, *(style for style in twins if style._replace(centred=first.centred) == first)}


def _prominence(style: Style) -> tuple[float, bool, bool, bool]:
    return style.size + 2 * style.capitals, style.centred, style.face.bold, not style.face.italic
