"""Markdown, Quarto and R Markdown: CommonMark, with Pandoc's front matter, citations, maths and divs."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from paper_highlights.reading import labels, limits, notation
from paper_highlights.reading.markdown.pandoc import COMPUTED, add_pandoc_rules, without_pandoc_blocks
from paper_highlights.reading.outline import Outline, Paragraph
from paper_highlights.reading.parts import is_prose
from paper_highlights.reading.typed import structure
from paper_highlights.reading.typed.levels import MAX_STOPPED_HEADING_WORDS as MAX_STOPPED_HEADING_WORDS
from paper_highlights.reading.typed.paragraph import Look, Typed

# Each of these makes the parser stop and look around.
_MARKS = "[]*_<>`!@&#~^$|\\"
_MAX_FRONT_MATTER = 100_000
_FRONT_MATTER = re.compile(
    rf"\s*---[ \t]*\n(?=\s*[\w#\"'])((?s:.{{0,{_MAX_FRONT_MATTER}}}?))\n(?:---|\.\.\.)[ \t]*(?:\n|$)"
)
_SIMPLE_FIELD = re.compile(r"^(\w+):[ \t]*[|>]?-?(.*(?:\n[ \t]+.*)*)", re.MULTILINE)
_TITLE_BLOCK = re.compile(r"% (.+)\n(?:%.*\n)*")
_ATTRIBUTES = re.compile(r"\{(?:[#.-]|\w+=)[^{}]{0,300}\}")
_TAG = re.compile(r"<[^<>]{0,2000}>")
_HTML_TEXT = re.compile(
    r"\s*<(?:p|div|center|h([1-6]))\b(?!.*<(?:table|figure|img|script|style))", re.DOTALL | re.IGNORECASE
)
_SCRIPT_TAGS = {"</sup>": notation.raised_text, "</sub>": notation.subscript}
_UNRUN_CODE = f"Inline code was not run, so its values read {COMPUTED}. Use the rendered file to have them."
_BAD_FRONT_MATTER = "The front matter is not valid YAML, so the title or abstract may be misread."


def read_markdown(text: str, *, name: str) -> Outline:
    limits.check_characters(len(text), name=name)
    limits.check_paragraphs(text.count("\n") // 2, name=name)
    if sum(map(without_pandoc_blocks(text).count, _MARKS)) > limits.MAX_MARKDOWN_MARKS:
        raise limits.too_large(name, f"{limits.MAX_MARKDOWN_MARKS:,} Markdown marks")
    fields, text, warnings = _front_matter(text.replace("\x00", ""))
    parser = add_pandoc_rules(MarkdownIt("commonmark").enable(["table", "strikethrough"]))
    citations: dict[str, Any] = {}

    def paragraphs(source: object) -> list[Typed]:
        tokens = parser.parse(without_pandoc_blocks(source), citations) if isinstance(source, str) else []
        return list(_paragraphs(tokens))

    def texts(value: object) -> list[str]:
        items = value[:100] if isinstance(value, list) else [value]
        return [paragraph.text for item in items for paragraph in paragraphs(_as_written(item))]

    title = " ".join(texts(fields.get("title")))
    abstract = [Paragraph(paragraph) for paragraph in texts(fields.get("abstract"))]
    outline = structure([Typed(title, is_title=True), *paragraphs(text)])
    keywords = texts(fields.get("keywords") or fields.get("keyword") or fields.get("tags"))
    outline.abstract = abstract
    outline.keywords = labels.split_keywords(keywords[0]) if len(keywords) == 1 else keywords
    outline.highlights = texts(
        fields.get("highlights") or fields.get("keypoints") or fields.get("key-points")
    )
    outline.warnings += warnings
    if any(COMPUTED in block.text for block in (*abstract, *outline.blocks)):
        outline.warnings.append(_UNRUN_CODE)
    return outline


def _front_matter(text: str) -> tuple[dict[str, object], str, list[str]]:
    """The fields, the text after them, and any warning."""
    if title := _TITLE_BLOCK.match(text):
        return {"title": title[1]}, text[title.end() :], []
    found = _FRONT_MATTER.match(text)
    if not found or not _SIMPLE_FIELD.search(found[1]):
        return {}, text, []
    warnings = []
    try:
        # The base loader builds only strings, lists and dictionaries, whatever the tags ask for.
        fields = yaml.load(found[1], Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        fields = {key: " ".join(value.split()).strip("\"'") for key, value in _SIMPLE_FIELD.findall(found[1])}
        warnings.append(_BAD_FRONT_MATTER)
    if not isinstance(fields, dict):
        return {}, text, []
    # Quarto's journal formats keep the highlights one level down.
    journal = fields.get("journal")
    fields = (journal if isinstance(journal, dict) else {}) | fields
    return {key.lower(): value for key, value in fields.items()}, text[found.end() :], warnings


def _as_written(value: object) -> object:
    """YAML takes an unquoted "Lamps: they help" for a key and its value."""
    if isinstance(value, dict) and all(isinstance(rest, str) for rest in value.values()):
        return " ".join(f"{key}: {rest}" for key, rest in islice(value.items(), 1))
    return value


def _paragraphs(tokens: Sequence[Token]) -> Iterator[Typed]:
    lists = 0
    for at, token in enumerate(tokens):
        lists += (token.type == "list_item_open") - (token.type == "list_item_close")
        if token.type == "inline" and tokens[at - 1].type in ("heading_open", "paragraph_open"):
            opener, parts = (
                tokens[at - 1],
                [part for part in token.children or () if part.type != "text" or part.content],
            )
            level = int(opener.tag[1]) if opener.type == "heading_open" else None
            text = _text(parts)
            if not text.startswith(("Table: ", ": ", "|", "+--")):
                yield Typed(text, _look(parts), level, list_level=lists or None)
        elif token.type == "html_block" and (block := _HTML_TEXT.match(token.content)):
            text = " ".join(html.unescape(_TAG.sub("", token.content)).split())
            yield Typed(text, level=int(block[1]) if block[1] else None)
        elif token.type == "code_block" and is_prose(Paragraph(token.content)) and "=" not in token.content:
            yield Typed(" ".join(token.content.split()))  # an indented paragraph, not code


def _look(parts: list[Token]) -> Look:
    def wholly(mark: str) -> bool:
        closers = [at for at, part in enumerate(parts) if part.type == f"{mark}_close"]
        return bool(parts) and parts[0].type == f"{mark}_open" and closers == [len(parts) - 1]

    return Look(bold=wholly("strong"), italic=wholly("em"))


def _text(parts: list[Token]) -> str:
    pieces: list[str] = []
    opened = 0  # where the latest <sup>, <sub> or struck-out text began
    for part in parts:
        tag = part.content.lower() if part.type == "html_inline" else ""
        if part.type == "text":
            pieces.append(_ATTRIBUTES.sub("", part.content))
        elif part.type in ("code_inline", "literal"):
            pieces.append(part.content)
        elif part.type in ("softbreak", "hardbreak") or tag.startswith("<br"):
            pieces.append(" ")
        elif tag in ("<sup>", "<sub>") or part.type == "s_open":
            opened = len(pieces)
        elif tag in _SCRIPT_TAGS:
            pieces[opened:] = [_SCRIPT_TAGS[tag]("".join(pieces[opened:]))]
            opened = len(pieces)
        elif part.type == "s_close":
            del pieces[opened:]
    return notation.without_citation_marks(notation.tidy("".join(pieces)))
