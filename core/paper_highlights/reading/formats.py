"""Recognising a file by its content, and handing it to its reader. A reader is imported when it is needed."""

import re
from pathlib import PurePath

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import limits
from paper_highlights.reading.archive import Archive
from paper_highlights.reading.corpus import XZ_SIGNATURE
from paper_highlights.reading.decoding import decode, looks_binary
from paper_highlights.reading.outline import Outline
from paper_highlights.reading.text import read_plain

SNIFFED_BYTES = 65_536

_MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".qmd", ".rmd")
_LATEX_ENDINGS = (".tex", ".ltx", ".latex")
_PACKED_ENDINGS = (".docx", ".pdf", ".xml", ".nxml", *_MARKDOWN_ENDINGS)
_DATA_ENDINGS = (".csv", ".tsv", ".bib", ".ris", ".py", ".r", ".sty", ".cls", ".log")
# Text under the name of a binary format is read if it could be a paper. Less is an error page or a stub.
_FEWEST_WORDS_IF_MISNAMED = 30
_SUPPORTED = "Use a PDF, Word (.docx), LaTeX, XML, Markdown or text file."
_SAVE_AS_DOCX = "Open it and save it as .docx."

_OLE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")
_PICTURE = "is a picture, with no text to read. " + _SUPPORTED
_OTHER_ARCHIVE = "is an archive of a kind that cannot be read. Pack the project as a .zip."
_REFUSED = {
    _OLE: f"is an old Word (.doc) or other Office file. {_SAVE_AS_DOCX}",
    b"{\\rtf": f"is an RTF file. {_SAVE_AS_DOCX}",
    b"%!PS": "is a PostScript file. Convert it to PDF.",
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\x00", b"MM\x00*"), _PICTURE),
    **dict.fromkeys((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"BZh9"), _OTHER_ARCHIVE),
}

_JSON_OBJECT = re.compile(r'\s*\{\s*"')
_JSON_LIST = re.compile(r'\s*\[\s*\{\s*"')
_PDF = re.compile(rb"%PDF-\d\.\d\s*(?:%|\d+ \d+ obj)")
_XML = re.compile(
    r"\s*(?:<\?xml|<!DOCTYPE|<(?:\w+:)?(?:article|TEI|pmc-articleset|full-text-retrieval-response)[\s>])",
    re.IGNORECASE,
)
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+)?html", re.IGNORECASE)
_LATEX = re.compile(r"^[ \t]*\\(?:documentclass|documentstyle|begin\{document\})", re.MULTILINE)
_LATEX_PART = re.compile(r"^[ \t]*\\(?:section\*?|title|begin)\{", re.MULTILINE)
_MARKDOWN = re.compile(r"\A\s*---\n\w+:|^#{1,3} \w", re.MULTILINE)


def is_corpus(data: bytes, *, name: str) -> bool:
    if data.startswith(XZ_SIGNATURE):
        return True
    start = decode(data[:SNIFFED_BYTES])
    # By its name too, so that a bad first line is reported as one and the other lines are read.
    return bool(_JSON_OBJECT.match(start)) or (
        _ending(name) in (".jsonl", ".ndjson") and "{" in start and not looks_binary(start)
    )


def read_outline(data: bytes, *, name: str) -> Outline:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_archive(Archive(data, name=name))
    if data.lstrip()[:5] == b"%PDF-" or _PDF.search(data[:1024]):
        from paper_highlights.reading.pdf import read_pdf

        return read_pdf(data, name=name)
    if data.startswith(_OLE) and _ENCRYPTED_OFFICE in data:
        raise UnreadableManuscript(
            f"{name} is password-protected. Save a copy without the password and use that."
        )
    for signature, refusal in _REFUSED.items():
        if data.startswith(signature):
            raise UnreadableManuscript(f"{name} {refusal}")
    return _read_text_format(data, name)


def _ending(name: str) -> str:
    return PurePath(name).suffix.lower()


def _read_text_format(data: bytes, name: str) -> Outline:
    start, ending = decode(data[:SNIFFED_BYTES]), _ending(name)
    if not start.strip() and not data[SNIFFED_BYTES:].strip():
        raise UnreadableManuscript(f"{name} is empty. Check that the manuscript was saved, and try again.")
    if ending in (".doc", ".odt", ".rtf") and (
        looks_binary(start) or start.lstrip().startswith(("<", "{", "MIME"))
    ):
        raise UnreadableManuscript(f"{name} is a {ending} file, which cannot be read. {_SAVE_AS_DOCX}")
    if looks_binary(start):
        raise UnreadableManuscript(f"{name} is damaged, or in a format that cannot be read. {_SUPPORTED}")
    if _JSON_LIST.match(start):
        raise UnreadableManuscript(
            f"{name} is a JSON list. Write a corpus with one paper's object on each line."
        )
    if _HTML.match(start):
        raise UnreadableManuscript(f"{name} is a web page. Use the paper's PDF, or paste its text.")
    is_markdown = ending in _MARKDOWN_ENDINGS
    if _XML.match(start) or (start.lstrip().startswith("<") and ending in (".xml", ".nxml", ".tei")):
        from paper_highlights.reading.xml import read_xml

        return read_xml(data, name=name)
    limits.check_encoded(len(data), name=name)
    if _is_latex(start, ending):
        from paper_highlights.reading.latex import read_latex

        return read_latex(data, name=name)
    if is_markdown or (ending != ".txt" and _MARKDOWN.search(start)):
        from paper_highlights.reading.markdown import read_markdown

        return read_markdown(decode(data), name=name)
    text = decode(data)
    if ending in (".pdf", ".docx", ".zip") and len(text.split()) < _FEWEST_WORDS_IF_MISNAMED:
        raise UnreadableManuscript(
            f"{name} is damaged: it is not a real {ending} file. Save or download it again."
        )
    if ending in _DATA_ENDINGS:
        raise UnreadableManuscript(f"{name} holds data or code, not a manuscript. {_SUPPORTED}")
    return read_plain(text, name=name)


def _is_latex(start: str, ending: str) -> bool:
    if ending in _LATEX_ENDINGS:
        return "\\" in start or start.lstrip().startswith("%")
    if ending in _MARKDOWN_ENDINGS:
        return start.lstrip().startswith("\\documentclass")
    return bool(_LATEX.search(start)) or (
        ending != ".txt" and bool(_LATEX_PART.search(start)) and not _MARKDOWN.search(start)
    )


def _read_archive(archive: Archive) -> Outline:
    name, paths = archive.name, archive.paths
    if any(path.startswith("word/") and path.endswith(".xml") for path in paths):
        from paper_highlights.reading.word import read_word

        return read_word(archive)
    if "content.xml" in archive and "mimetype" in archive:
        raise UnreadableManuscript(f"{name} is an OpenDocument (.odt) file. {_SAVE_AS_DOCX}")
    if "Index/Document.iwa" in archive:
        raise UnreadableManuscript(f"{name} is a Pages file. Export it as .docx.")
    if "[Content_Types].xml" in archive:
        raise UnreadableManuscript(f"{name} is a spreadsheet or presentation, not a manuscript. {_SUPPORTED}")
    if any(_ending(path) in _LATEX_ENDINGS for path in paths):
        from paper_highlights.reading.latex import read_latex_project

        return read_latex_project(archive)
    packed = [path for path in paths if _ending(path) in _PACKED_ENDINGS]
    if packed:
        raise UnreadableManuscript(
            f'{name} holds no LaTeX file. Unzip it and use the manuscript itself, such as "{packed[0]}".'
        )
    raise UnreadableManuscript(f"{name} is a zip file with no LaTeX (.tex) file in it. {_SUPPORTED}")
