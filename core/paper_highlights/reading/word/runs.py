"""The text of a Word paragraph as it would print with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from paper_highlights.reading import notation
from paper_highlights.reading.safe_xml import Element, attribute, child, tag_of
from paper_highlights.reading.word.equations import equation_text
from paper_highlights.reading.word.styles import Properties, Styles, is_on, properties_of
from paper_highlights.reading.words import table

_SYMBOL_KEYS = table("word", "symbol_font")
_SYMBOL = str.maketrans(_SYMBOL_KEYS["keys"], _SYMBOL_KEYS["signs"])
# Symbol fonts are also addressed through a private block of Unicode, key for key.
_PRIVATE = {0xF000 + key: _SYMBOL.get(key, key) for key in range(0x20, 0x100)}

_UNSEEN = frozenset({"del", "moveFrom", "pPr", "sdtPr", "drawing", "pict", "txbxContent", "Fallback", "rt"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Fields whose result is a list of references or contents.
_LIST_FIELD = re.compile(r"\s*(?:TOC|INDEX|BIBLIOGRAPHY|ADDIN.{0,40}(?:REFLIST|_BIBL|Bibliography))")
_MAX_INSTRUCTION = 80
_MAX_OPEN_FIELDS = 20


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    properties: Properties


class Runs:
    """Reads one document's paragraphs in order, since a field may run over many of them."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._fields: list[str] = []  # the instruction of each open field

    def of(self, element: Element, inherited: Properties) -> Iterator[Run]:
        for inner in element:
            tag = tag_of(inner)
            if tag == "r":
                yield from self._run(inner, inherited)
            elif tag == "oMath":
                yield Run(equation_text(inner), inherited)
            elif tag == "oMathPara":
                yield Run("\n\n", inherited)
            elif tag not in _UNSEEN:
                yield from self.of(inner, inherited)

    def _run(self, run: Element, inherited: Properties) -> Iterator[Run]:
        own = child(run, "rPr")
        style = self._styles[attribute(child(own, "rStyle"), "val")]
        properties = inherited | style.properties | properties_of(own)
        text = "".join([self._content(inner, properties) for inner in run])
        if text and not any(is_on(properties, name) for name in ("vanish", "strike", "dstrike")):
            yield Run(text, properties)

    def _content(self, element: Element, properties: Properties) -> str:
        tag = tag_of(element)
        if tag == "fldChar":
            self._mark_field(attribute(element, "fldCharType"))
        elif tag == "instrText" and self._fields:
            self._fields[-1] = (self._fields[-1] + (element.text or ""))[:_MAX_INSTRUCTION]
        elif any(map(_LIST_FIELD.match, self._fields)):
            return ""
        elif tag == "t":
            text = (element.text or "").replace("\n", " ")
            return (text.translate(_SYMBOL) if properties.get("font") == "Symbol" else text).translate(
                _PRIVATE
            )
        elif tag == "sym":
            return _symbol(attribute(element, "font") or "", attribute(element, "char") or "")
        return _CHARACTERS.get(tag, "")

    def _mark_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields = [*self._fields[-_MAX_OPEN_FIELDS:], ""]
        elif mark == "end" and self._fields:
            self._fields.pop()


def _symbol(font: str, code: str) -> str:
    if not re.fullmatch("[0-9A-Fa-f]{2,4}", code) or "dings" in font:
        return ""
    character = chr(int(code, 16))
    return (character.translate(_SYMBOL) if font == "Symbol" and character < "Ā" else character).translate(
        _PRIVATE
    )


def text_of(runs: list[Run]) -> str:
    pieces = []
    for position, group in groupby(runs, key=lambda run: run.properties.get("vertAlign")):
        text = "".join(run.text for run in group)
        if text.strip() and position in ("superscript", "subscript"):
            space = " " if text[0].isspace() else ""
            text = space + (
                notation.raised_text(text) if position == "superscript" else notation.subscript(text)
            )
        pieces.append(text)
    return notation.without_citation_marks(notation.tidy("".join(pieces)))
