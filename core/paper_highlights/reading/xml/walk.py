"""The sections, paragraphs and inline markup of an XML article."""

import re
from collections.abc import Iterator

from paper_highlights.reading import notation
from paper_highlights.reading.outline import Block, Heading, Paragraph
from paper_highlights.reading.safe_xml import Element, child, children, descendants, tag_of
from paper_highlights.reading.words import word_set
from paper_highlights.reading.xml.mathml import mathml_text

_SECTIONS = word_set("xml", "sections")
_HEADINGS = word_set("xml", "headings")
_PARAGRAPHS = word_set("xml", "paragraphs")
_ITEMS = word_set("xml", "items")
_DISPLAYS = word_set("xml", "displays")
_LEFT_OUT = word_set("xml", "left_out")
_SUPERSCRIPTS = word_set("xml", "superscripts")
_SUBSCRIPTS = word_set("xml", "subscripts")
_SPACES = word_set("xml", "spaces")
_BACK_TYPES = word_set("xml", "back_types")
_BLOCKS = _SECTIONS | _PARAGRAPHS | _ITEMS | _DISPLAYS | word_set("xml", "containers")
_LINKS = ("xref", "cross-ref", "cross-refs", "ref")
_NOTE_LINKS = ("fn", "foot", "table-fn", "author-notes", "aff", "corresp")

# Stand around a numbered citation until it is known whether the publisher put brackets around it.
_OPEN, _CLOSE = "\x02", "\x03"
# Stands for a raised citation until the commas and brackets around it can go too.
_DROPPED = "\x04"
_DROPPED_RUN = rf"{_DROPPED}(?:[,–\-\s]{{0,3}}{_DROPPED})*"
_DROPPED_MARKS = re.compile(rf" ?(?:\[{_DROPPED_RUN}\]|\({_DROPPED_RUN}\)|{_DROPPED_RUN})")
_NUMBERS = re.compile(r"[\d,–\- ]+")
_CITATIONS = re.compile(
    rf"(?P<before>(?:[\[(]|[Rr]efs?\.?|references?)\s?)?(?:{_OPEN}[^{_CLOSE}]*{_CLOSE}(?:[,–\-\s]{{1,3}}(?={_OPEN}))?)+"
)


def blocks_in(element: Element, *, level: int = 0, item: bool = False) -> Iterator[Block]:
    """Everything under an element. `level` is that of the section that it stands in."""
    pending = [element.text or ""]
    for inner in element:
        tag = tag_of(inner)
        if tag in _BLOCKS and not _is_inline_formula(inner):
            yield from _paragraph(pending, item)
            pending = []
            if tag in _SECTIONS:
                yield from _section(inner, level)
            elif tag not in _DISPLAYS:
                yield from blocks_in(inner, level=level, item=item or tag in _ITEMS)
        elif tag not in _HEADINGS or tag_of(element) in _PARAGRAPHS:
            pending.append(_inline(inner))
        pending.append(inner.tail or "")
    yield from _paragraph(pending, item)


def text_of(element: Element | None) -> str:
    return "" if element is None else _finished(_content(element))


def heading_of(element: Element) -> Element | None:
    return next(iter(children(element, *_HEADINGS)), None)


def _section(section: Element, level: int) -> Iterator[Block]:
    if any(section.get(key, "").lower() in _BACK_TYPES for key in ("sec-type", "role", "type")):
        return
    heading = heading_of(section)
    if heading is not None and (text := text_of(heading)):
        # GROBID's divisions are flat: only their numbers tell a subsection.
        level = max(level, heading.get("n", "").rstrip(".").count(".")) + 1
        yield Heading(text, level)
    yield from blocks_in(section, level=level)


def _is_inline_formula(element: Element) -> bool:
    return tag_of(element) == "formula" and "inline" in (element.get("rend"), element.get("type"))


def _paragraph(pieces: list[str], item: bool) -> Iterator[Paragraph]:
    if text := _finished("".join(pieces)):
        yield Paragraph(text, item=item)


def _finished(text: str) -> str:
    text = notation.tidy(text)
    if _OPEN in text or _DROPPED in text:
        text = notation.tidy(_DROPPED_MARKS.sub("", _CITATIONS.sub(_bracketed, text)))
    return notation.without_citation_marks(text)


def _bracketed(citations: re.Match[str]) -> str:
    numbers = citations[0].replace(_OPEN, "").replace(_CLOSE, "")
    before = citations.string[max(citations.start() - 2, 0) : citations.start()]
    if citations["before"] or before in ("; ", ", "):
        return numbers
    # With no space before it, the publisher's style sheet raises it.
    return f"[{numbers}]" if before.endswith(" ") else ""


def _content(element: Element) -> str:
    return (element.text or "") + "".join([_inline(inner) + (inner.tail or "") for inner in element])


def _inline(element: Element) -> str:
    tag = tag_of(element)
    if not tag or tag in _LEFT_OUT:
        return ""
    if tag in _SPACES:
        return " "
    if tag == "math":
        return mathml_text(element)
    if tag == "alternatives":
        return next((text for tag in ("math", "tex-math") if (text := _first(element, tag))), "")
    if tag == "tex-math" or tag == "formula":
        return _tex(element.text or "")
    if tag in _LINKS and (element.get("ref-type") or element.get("type")) in _NOTE_LINKS:
        return ""
    if _is_raised_link(element):
        return _DROPPED
    text = _content(element)
    if (
        tag in _LINKS
        and "bibr" in (element.get("ref-type"), element.get("type"))
        and _NUMBERS.fullmatch(text)
    ):
        return f"{_OPEN}{text}{_CLOSE}"
    if tag in _SUPERSCRIPTS or element.get("rend") == "superscript":
        before = element.getprevious()
        if text.strip() in ("–", "-") and before is not None and _is_raised_link(before):
            return _DROPPED
        if next(descendants(element, *_LINKS), None) is not None:
            return _DROPPED
        return _DROPPED if text.strip() in (",", "[", "]") else notation.raised_text(text)
    if tag in _SUBSCRIPTS or element.get("rend") == "subscript":
        return notation.subscript(text)
    return f" {text} " if tag in ("s", *_PARAGRAPHS) else text


def _first(element: Element, tag: str) -> str:
    found = child(element, tag)
    return "" if found is None else _inline(found)


def _is_raised_link(link: Element) -> bool:
    raised = len(link) == 1 and tag_of(link[0]) in _SUPERSCRIPTS and not (link.text or "").strip()
    return raised and tag_of(link) in _LINKS


def _tex(source: str) -> str:
    from paper_highlights.reading.latex import formula_text

    # Some publishers wrap each formula in a whole LaTeX document.
    body = source.partition("\\begin{document}")[2].partition("\\end{document}")[0]
    return formula_text((body or source).strip().strip("$"))
