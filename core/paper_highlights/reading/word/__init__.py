"""Word files (.docx), read from their XML: headings depend on styles and formatting, run by run."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import labels, limits
from paper_highlights.reading.archive import Archive
from paper_highlights.reading.headings import (
    Role,
    is_abstract_part,
    is_named,
    role_of,
)
from paper_highlights.reading.headings import is_standard as is_standard
from paper_highlights.reading.outline import Outline
from paper_highlights.reading.safe_xml import Element, attribute, child, children, descendants, parse, tag_of
from paper_highlights.reading.typed import structure
from paper_highlights.reading.typed.levels import MAX_STOPPED_HEADING_WORDS
from paper_highlights.reading.typed.paragraph import Look, Typed
from paper_highlights.reading.word.runs import Run, Runs, text_of
from paper_highlights.reading.word.styles import Properties, Style, Styles, is_on, number, properties_of

_BODY_TEXT_LEVEL = 9
_RUN_IN_LEVEL = 6
_MOSTLY = 0.85
_LABEL_OF_STYLE = {"abstract": Role.ABSTRACT, "keyword": Role.KEYWORDS, "highlight": Role.HIGHLIGHTS}
_WRAPPERS = ("sdtContent", "customXml", "ins", "moveTo", "tr", "tc")
_GENERATED_PARTS = ("Table of Contents", "Bibliographies")


def read_word(archive: Archive) -> Outline:
    name = archive.name
    main = _main_part(archive)
    body = child(parse(archive.read(main), name=name), "body") if main in archive else None
    if body is None:
        raise UnreadableManuscript(
            f"{name} is damaged: its text is missing. Open it in Word and save it again."
        )
    styles_part = posixpath.join(posixpath.dirname(main), "styles.xml")
    styles = Styles(parse(archive.read(styles_part), name=name) if styles_part in archive else None)
    elements = list(_paragraph_elements(body, all_tables=False))
    # With no sentence outside them, the tables are the page's layout.
    if not any("." in (text.text or "") for element in elements for text in descendants(element, "t")):
        elements = list(_paragraph_elements(body, all_tables=True))
    limits.check_paragraphs(len(elements), name=name)
    limits.check_characters(sum(len(text.text or "") for text in body.iter("{*}t")), name=name)
    paragraphs = list(_paragraphs(elements, styles))
    if not any(p.text for p in paragraphs) and next(descendants(body, "drawing", "pict"), None) is not None:
        raise UnreadableManuscript(
            f"{name} holds only pictures or text boxes. Use a file with ordinary text, or paste it."
        )
    return structure(paragraphs)


def _main_part(archive: Archive) -> str:
    if "_rels/.rels" in archive:
        for link in parse(archive.read("_rels/.rels"), name=archive.name):
            if link.get("Type", "").endswith("/officeDocument"):
                return link.get("Target", "").lstrip("/")
    return "word/document.xml"


def _paragraph_elements(parent: Element, *, all_tables: bool) -> Iterator[Element]:
    for element in parent:
        tag = tag_of(element)
        if tag == "p":
            yield element
        elif tag == "tbl" and not all_tables:
            yield from _front_matter_cells(element)
        elif tag in ("tbl", *_WRAPPERS) or (tag == "sdt" and not _is_generated(element)):
            yield from _paragraph_elements(element, all_tables=all_tables)


def _is_generated(control: Element) -> bool:
    gallery = attribute(child(control, "sdtPr", "docPartObj", "docPartGallery"), "val")
    return gallery in _GENERATED_PARTS or child(control, "sdtPr", "bibliography") is not None


def _front_matter_cells(table: Element) -> list[Element]:
    """Journal templates set the abstract, keywords and highlights in a table. Other tables are data."""
    rows = [children(row, "tc") for row in children(table, "tr")]
    few_cells = 12
    if sum(map(len, rows)) > few_cells:
        return []
    for_columns = len(rows) > 1 and len(rows[0]) > 1 and all(len(row) == len(rows[0]) for row in rows)
    if for_columns and any(_is_front_label(p) for cell in rows[0][1:] for p in children(cell, "p")):
        rows = [list(column) for column in zip(*rows, strict=True)]
    paragraphs = [paragraph for row in rows for cell in row for paragraph in children(cell, "p")]
    return paragraphs if any(map(_is_front_label, paragraphs)) else []


def _is_front_label(paragraph: Element) -> bool:
    text = "".join(part.text or "" for part in descendants(paragraph, "t"))
    label = labels.run_in_label(text)
    return (label[0] if label else role_of(text)) in (Role.ABSTRACT, Role.HIGHLIGHTS)


def _paragraphs(elements: list[Element], styles: Styles) -> Iterator[Typed]:
    reader = Runs(styles)
    runs: list[Run] = []
    last_role = Role.BODY
    for element in elements:
        own = child(element, "pPr")
        style = styles[attribute(child(own, "pStyle"), "val") or styles.normal]
        properties = styles.defaults | style.properties | properties_of(own)
        runs += reader.of(element, properties)
        # A deleted paragraph mark joins this paragraph to the next, whose formatting both then have.
        if children(child(own, "rPr"), "del", "moveFrom") and element is not elements[-1]:
            continue
        for paragraph in _typed(runs, properties, style):
            label = labels.run_in_label(paragraph.text)
            role = label[0] if label else role_of(paragraph.text)
            styled = _LABEL_OF_STYLE.get(style.purpose, Role.BODY)
            if role is Role.BODY and styled not in (Role.BODY, last_role):
                yield Typed(styled.name.capitalize())
            last_role = styled if role is Role.BODY else role
            yield paragraph
        runs = []


def _typed(runs: list[Run], properties: Properties, style: Style) -> Iterator[Typed]:
    depth = number(properties, "outlineLvl", _BODY_TEXT_LEVEL)
    level = depth + 1 if depth < _BODY_TEXT_LEVEL and style.purpose != "title" else None
    list_level = number(properties, "ilvl", 0) + 1 if is_on(properties, "numId") else None
    for line in [runs] if level or style.purpose == "title" else map(_with_label_closed, _lines(runs)):
        lead = _run_in_heading(line)
        if lead:
            yield Typed(text_of(lead), level=_RUN_IN_LEVEL)
        rest = line[len(lead) :]
        text = text_of(rest)
        if text and (style.purpose != "left_out" or role_of(text) is not Role.BODY):
            yield Typed(text, _look(rest, properties), level, style.purpose == "title", list_level)


def _lines(runs: list[Run]) -> Iterator[list[Run]]:
    """A paragraph cut at the line breaks that stand for paragraph marks. The others only wrap a line."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        for at, piece in enumerate(run.text.split("\n")):
            if at:
                lines.append([])
            lines[-1].append(replace(run, text=piece))
    joined, before = lines[0], lines[0]
    for line in lines[1:]:
        if _is_break(before, line):
            yield joined
            joined = []
        joined += [Run(" ", {}), *line]
        before = line
    yield joined


def _is_break(before: list[Run], after: list[Run]) -> bool:
    first, second = text_of(before), text_of(after)
    if not first or not second or labels.BULLET.match(second) or labels.run_in_label(second):
        return True
    named = any(is_named(text) for text in (first, second))
    return named or first.endswith((".", "?", ":")) or _look(before, {}).bold != _look(after, {}).bold


def _bold_lead(runs: list[Run]) -> list[Run]:
    return list(takewhile(lambda run: is_on(run.properties, "b") or not run.text.strip(), runs))


def _with_label_closed(runs: list[Run]) -> list[Run]:
    """A colon after a label such as "Funding" that only its bold type sets off."""
    lead = _bold_lead(runs)
    label, rest = text_of(lead), runs[len(lead) :]
    if label[-1:].isalpha() and text_of(rest)[:1].isupper() and role_of(label) is not Role.BODY:
        return [*lead, Run(": ", {}), *rest]
    return runs


def _run_in_heading(runs: list[Run]) -> list[Run]:
    """The bold "Study area." that opens a paragraph of ordinary type."""
    lead = _bold_lead(runs)
    text = text_of(lead)
    short = text.endswith(".") and len(text.split()) <= MAX_STOPPED_HEADING_WORDS and text[0].isalnum()
    if not short or not text_of(runs[len(lead) :])[:1].isupper() or not any(map(str.isalpha, text)):
        return []
    special = labels.is_caption(text) or role_of(text) is not Role.BODY or is_abstract_part(text)
    return [] if special else lead


def _look(runs: list[Run], paragraph: Properties) -> Look:
    sizes: Counter[int] = Counter()
    marks: Counter[str] = Counter()
    for run in runs:
        # Numbers and punctuation are often left out of a heading's formatting.
        letters = sum(map(str.isalpha, run.text[:500]))
        sizes[number(run.properties, "sz", 0)] += letters
        marks.update({name: letters for name in "biu" if is_on(run.properties, name)})
    most = max(_MOSTLY * sizes.total(), 1)
    return Look(
        size=max(sizes, key=sizes.__getitem__, default=0) / 2,
        bold=marks["b"] >= most,
        centred=paragraph.get("jc") == "center",
        underlined=marks["u"] >= most,
        italic=marks["i"] >= most,
    )
