"""What a Word style means, through the styles that it is based on."""

import re
from dataclasses import dataclass, field

from paper_highlights.reading.safe_xml import Element, attribute, child, children, tag_of
from paper_highlights.reading.words import alternatives

Properties = dict[str, str]

_HEADING = re.compile(alternatives("word", "heading_styles"))
_PURPOSES = {
    purpose: re.compile(alternatives("word", f"{purpose}_styles"))
    for purpose in ("title", "abstract", "keyword", "highlight", "left_out")
}
_WANTED = frozenset({"b", "i", "u", "sz", "vertAlign", "vanish", "strike", "dstrike", "jc", "outlineLvl"})
_OFF = ("", "0", "false", "off", "none")
_MAX_ANCESTORS = 20


@dataclass(frozen=True, slots=True)
class Style:
    properties: Properties = field(default_factory=dict)
    purpose: str = ""  # a key of _PURPOSES, where the style's name gives one


def properties_of(element: Element | None) -> Properties:
    """The settings that matter here, from a `pPr` or an `rPr`."""
    found = {}
    for setting in () if element is None else element:
        tag = tag_of(setting)
        if tag in _WANTED:
            found[tag] = attribute(setting, "val") or "1"
        elif tag == "rFonts" and (font := attribute(setting, "ascii")):
            found["font"] = font
        elif tag == "numPr":
            found |= {
                tag_of(part): attribute(part, "val") or "" for part in children(setting, "numId", "ilvl")
            }
    return found


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "") not in _OFF


def number(properties: Properties, name: str, default: int) -> int:
    value = properties.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 5 else default


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._elements = {attribute(style, "styleId"): style for style in children(root, "style")}
        self._resolved: dict[str | None, Style] = {}
        self.defaults = properties_of(child(root, "docDefaults", "rPrDefault", "rPr"))
        self.normal = next(
            (
                key
                for key, style in self._elements.items()
                if attribute(style, "default") == "1" and attribute(style, "type") == "paragraph"
            ),
            None,
        )

    def __getitem__(self, key: str | None) -> Style:
        if key not in self._resolved:
            self._resolved[key] = self._resolve(key, _MAX_ANCESTORS)
        return self._resolved[key]

    def _resolve(self, key: str | None, ancestors: int) -> Style:
        if key is None or not ancestors:
            return Style()
        element = self._elements.get(key)
        base = self._resolve(attribute(child(element, "basedOn"), "val"), ancestors - 1)
        properties = (
            base.properties | properties_of(child(element, "rPr")) | properties_of(child(element, "pPr"))
        )
        name = (attribute(child(element, "name"), "val") or key)[:60].lower().replace(" ", "")
        if heading := _HEADING.fullmatch(name):
            properties["outlineLvl"] = str(int(heading["level"]) - 1)
        # Not inherited: an author's style is often based on the title's, and a heading's on either.
        purpose = next((purpose for purpose, names in _PURPOSES.items() if names.fullmatch(name)), "")
        return Style(properties, "" if heading else purpose)
