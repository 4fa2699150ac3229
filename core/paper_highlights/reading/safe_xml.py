"""Parsing XML from strangers: no DTD is loaded, no entity expanded, no connection opened."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import limits
from paper_highlights.reading.decoding import decode, wide_encoding

Element: TypeAlias = etree._Element

# libxml2's own limit, which also keeps our recursive walks within Python's.
MAX_DEPTH = 256

_LARGE = limits.MAX_CHARACTERS
_TAG = re.compile(rb"<[^<>]*>")
_DECLARATION = re.compile(r"\s*<\?xml[^>]{0,200}>")
_LEGACY_ENCODING = re.compile(
    rb"""\s*<\?xml[^>]{0,80}encoding=["']((?:iso-8859-(?:[2-9]|1[0-6])|windows-125[013-8]|shift_jis|gbk|koi8-r))["']""",
    re.IGNORECASE,
)
_AMPERSAND = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)(?:([\w.-]{1,40});)?")
_PLAIN_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]{1,40})\s+(["'])((?:[^<&%"']|&#\w{1,7};){0,100})\2\s*>""")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse(data: bytes, *, name: str) -> Element:
    marks = (
        data.count(b"<") - data.count(b"</") + data.count(b"&") + (data.count(b'="') + data.count(b"='")) // 2
    )
    if marks > limits.MAX_XML_ELEMENTS:
        raise limits.too_large(name, f"{limits.MAX_XML_ELEMENTS:,} XML elements")
    markup = sum(tag.end() - tag.start() for tag in _TAG.finditer(data)) if len(data) > _LARGE else 0
    limits.check_encoded(len(data) - markup, name=name)
    # Recovery forgives an undeclared namespace prefix. Worse faults are still in the log.
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        recover=True,
        remove_comments=True,
        remove_pis=True,
        encoding="utf-8",
    )
    try:
        root = etree.fromstring(_without_entities(_text(data), name).encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError:
        root = None
    for fault in parser.error_log.filter_from_fatals():
        if "depth" in fault.message:
            raise limits.too_large(name, f"{MAX_DEPTH} levels of nested XML")
        if "HUGE" in fault.message.upper():
            limits.check_characters(len(data), name=name)
        raise UnreadableManuscript(
            f"{name} is damaged: its XML breaks off or is malformed at line {fault.line}. Export it again."
        )
    if root is None:
        raise UnreadableManuscript(f"{name} is damaged: it holds no XML. Save or export it again.")
    return root


def _text(data: bytes) -> str:
    declared = None if wide_encoding(data) else _LEGACY_ENCODING.match(data)
    text = data.decode(declared[1].decode(), "replace") if declared else decode(data)
    if declaration := _DECLARATION.match(text):
        text = text[declaration.end() :]
    return _CONTROLS.sub("", text)


def _without_entities(text: str, name: str) -> str:
    """Named characters become numbered ones, and every other reference goes before the parser sees it."""
    own = {entity[1]: entity[3] for entity in _PLAIN_ENTITY.finditer(text)} if "<!ENTITY" in text else {}
    added = 0

    def replacement(reference: re.Match[str]) -> str:
        nonlocal added
        if not reference[1]:
            return "&amp;"
        known = "".join(f"&#{ord(character)};" for character in html5.get(f"{reference[1]};", ""))
        value = known or own.get(reference[1], "")
        added += len(value)
        limits.check_characters(added, name=name)
        return value

    # What a CDATA section holds is literal already.
    first, *rest = text.split("<![CDATA[")
    pieces = [_AMPERSAND.sub(replacement, first)]
    for piece in rest:
        literal, end, after = piece.partition("]]>")
        pieces.append(literal + end + _AMPERSAND.sub(replacement, after))
    return "<![CDATA[".join(pieces)


def tag_of(element: Element) -> str:
    """The element's name without its namespace or prefix."""
    tag = element.tag
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def children(element: Element | None, *tags: str) -> list[Element]:
    return [] if element is None else [child for child in element if tag_of(child) in tags]


def child(element: Element | None, *path: str) -> Element | None:
    """The first element down a path of names."""
    for tag in path:
        element = next(iter(children(element, tag)), None)
    return element


def descendants(element: Element | None, *tags: str) -> Iterator[Element]:
    """The elements with one of these names, the element itself included."""
    return (found for found in (() if element is None else element.iter()) if tag_of(found) in tags)


def attribute(element: Element | None, name: str) -> str | None:
    """An attribute's value, in whichever namespace."""
    for key, value in () if element is None else element.items():
        if str(key).rpartition("}")[2] == name:
            return str(value)
    return None
