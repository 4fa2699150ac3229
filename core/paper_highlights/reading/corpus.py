"""Corpus files and feedback exports: JSON Lines, one paper to a line, plain or compressed with xz."""

import io
import json
import lzma
import re
from collections.abc import Callable, Iterator
from typing import IO, Any

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Kind, Pair, Paper
from paper_highlights.reading import limits
from paper_highlights.reading.assembly import build, check_size, clean
from paper_highlights.reading.decoding import decode, looks_binary, wide_encoding
from paper_highlights.reading.headings import LEFT_OUT, Role, role_of
from paper_highlights.reading.labels import split_keywords
from paper_highlights.reading.outline import Heading, Outline, Paragraph

XZ_SIGNATURE = b"\xfd7zXZ\x00"
OnError = Callable[[UnreadableManuscript], None]

# A character may be written as a six-byte escape.
_MAX_LINE_BYTES = 6 * limits.MAX_CHARACTERS
_SNIFFED_BYTES = 2000
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_ABSTRACT_LABEL = re.compile(r"^\s*(?:Abstract|ABSTRACT)[:.]?\s*(?=[A-Z])")
_SUBSECTION = " > "
_KINDS = {kind.value: kind for kind in Kind}


def read_corpus(file: IO[bytes], *, name: str, on_error: OnError | None = None) -> Iterator[Paper]:
    """Streams the papers. With `on_error`, a bad line is reported there and the rest go on."""
    empty = True
    for number, text in _records(file, name):
        empty = False
        try:
            paper = _paper(text, name=f"{name}, line {number},", fallback_id=f"{name}:{number}")
        except UnreadableManuscript as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield paper
    if empty:
        raise UnreadableManuscript(f"{name} is empty. Give a corpus file with one paper on each line.")


def _records(file: IO[bytes], name: str) -> Iterator[tuple[int, str]]:
    """Each object's first line number, and its text. An indented one runs from a lone "{" to a lone "}"."""
    pending: list[str] = []
    start = size = 0
    for number, encoded in enumerate(_lines(file, name), start=1):
        line = decode(encoded).rstrip()
        limits.check_paragraphs(number - start, name=f"A paper in {name}")
        if pending:
            pending.append(line)
            size += len(line)
            limits.check_encoded(size, name=f"A paper in {name}")
            if line == "}":
                yield start, "".join(pending)
                pending = []
        elif line == "{":
            pending, start, size = [line], number, 0
        elif line:
            start = number
            yield number, line
    if pending:
        yield start, "".join(pending)


def _lines(file: IO[bytes], name: str) -> Iterator[bytes]:
    try:
        compressed = file.read(len(XZ_SIGNATURE)) == XZ_SIGNATURE
        file.seek(0)
        stream = lzma.open(file) if compressed else file  # noqa: SIM115 (the caller closes the file)
        opening = stream.read(_SNIFFED_BYTES)
        if looks_binary(decode(opening)):
            raise UnreadableManuscript(
                f"{name} is not a corpus file. Unpack it, or pack a project as a .zip."
            )
        encoding = wide_encoding(opening) or "utf-8"
        stream.seek(0)
        # Latin-1 passes bytes through, so that each line is decoded by itself whatever its line end.
        wide = not encoding.startswith("utf-8")
        lines = io.TextIOWrapper(stream, encoding if wide else "latin-1", errors="replace")
        while line := lines.readline(_MAX_LINE_BYTES + 1):
            if len(line) > _MAX_LINE_BYTES:
                limits.check_characters(len(line), name=f"A paper in {name}")
            yield line.encode("utf-8" if wide else "latin-1")
    except (lzma.LZMAError, EOFError, UnicodeError) as error:
        raise UnreadableManuscript(f"{name} is damaged or cut short. Copy or compress it again.") from error


def _paper(line: str, *, name: str, fallback_id: str) -> Paper:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        raise UnreadableManuscript(
            f"{name} is not valid JSON. A corpus file has one whole JSON object on each line."
        ) from error
    if not isinstance(record, dict):
        raise UnreadableManuscript(f"{name} is not a paper. Each line must be one JSON object.")
    keywords = record.get("keywords")
    abstract = _ABSTRACT_LABEL.sub("", _text(record, "abstract", name))
    outline = Outline(
        title=_text(record, "title", name),
        abstract=_paragraphs(abstract),
        keywords=split_keywords(keywords) if isinstance(keywords, str) else _texts(record, "keywords", name),
        highlights=_texts(record, "highlights", name),
    )
    _add_sections(outline, _objects(record, "sections", name), name)
    check_size(outline, name=name)
    identifier = record.get("id")
    return Paper(
        id=fallback_id if identifier in (None, "") else clean(str(identifier)),
        manuscript=build(outline, name=name),
        source=str(record.get("source") or ""),
        domain=str(record.get("domain") or ""),
        pairs=tuple(_pair(pair, name) for pair in _objects(record, "pairs", name)),
    )


def _add_sections(outline: Outline, sections: list[dict[str, Any]], name: str) -> None:
    opened: list[str] = []
    for section in sections:
        path = _text(section, "heading", name).split(_SUBSECTION)
        text = _text(section, "text", name)
        # A feedback export gives the kinds as its authors left them, and one sentence to a line.
        kind = _KINDS.get(_text(section, "kind", name))
        paragraphs = _paragraphs(text.replace("\n", "\n\n") if kind else text)
        roles = [Role.BODY] if kind else [role_of(heading) for heading in path]
        if kind is Kind.ABSTRACT or roles[0] is Role.ABSTRACT:
            outline.abstract = outline.abstract or paragraphs
        elif LEFT_OUT.isdisjoint(roles) and roles[0] not in (Role.HIGHLIGHTS, Role.KEYWORDS):
            shared = 0
            while shared < min(len(opened), len(path) - 1) and opened[shared] == path[shared]:
                shared += 1
            outline.blocks += [Heading(part, at + 1, kind) for at, part in enumerate(path) if at >= shared]
            outline.blocks += paragraphs
            opened = path


def _paragraphs(text: str) -> list[Paragraph]:
    return [Paragraph(paragraph) for paragraph in _PARAGRAPH_BREAK.split(text) if paragraph.strip()]


def _pair(record: dict[str, Any], name: str) -> Pair:
    return Pair(
        sentence=_text(record, "sentence", name) or None,
        action=_text(record, "action", name),
        suggested=_text(record, "suggested", name) or None,
        final=_text(record, "final", name) or None,
    )


def _text(record: dict[str, Any], key: str, name: str) -> str:
    value = record.get(key) or ""
    if not isinstance(value, str):
        raise _wrong_type(name, key, "a string")
    return value


def _texts(record: dict[str, Any], key: str, name: str) -> list[str]:
    values = record.get(key) or []
    if isinstance(values, str):
        return values.splitlines()
    if not isinstance(values, list) or not all(isinstance(value, str | None) for value in values):
        raise _wrong_type(name, key, "a list of strings")
    return [value for value in values if value]


def _objects(record: dict[str, Any], key: str, name: str) -> list[dict[str, Any]]:
    values = record.get(key) or []
    if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
        raise _wrong_type(name, key, "a list of objects")
    return values


def _wrong_type(name: str, key: str, expected: str) -> UnreadableManuscript:
    return UnreadableManuscript(f'{name} has the wrong kind of value for "{key}". Make it {expected}.')
