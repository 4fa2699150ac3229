"""Highlights as the JATS element that goes into an article's `article-meta`."""

from collections.abc import Sequence

from lxml import etree


def highlights_element(highlights: Sequence[str]) -> etree._Element:
    abstract = etree.Element("abstract", {"abstract-type": "highlights"})
    etree.SubElement(abstract, "title").text = "Highlights"
    # JATS allows no list directly in an abstract.
    items = etree.SubElement(etree.SubElement(abstract, "p"), "list", {"list-type": "bullet"})
    for text in highlights:
        etree.SubElement(etree.SubElement(items, "list-item"), "p").text = text
    return abstract


def serialised(element: etree._Element) -> bytes:
    return etree.tostring(element, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def to_jats(highlights: Sequence[str]) -> bytes:
    return serialised(highlights_element(highlights))
