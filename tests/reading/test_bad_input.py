import contextlib
import lzma
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import limits, read_bytes, read_papers, read_text
from tests.reading.files import PROSE, bold, paragraph, sentences, word_file, zipped

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100)
WORD = word_file(bold("Results"), paragraph(PROSE))
LATEX = "\\documentclass{article}\\begin{document}\\section{Results}" + PROSE + "\\end{document}"
XML = f"<article><front/><body><sec><title>Results</title><p>{PROSE}</p></sec></body></article>"


def with_password(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


REFUSED = {
    "empty.pdf": (b"", "is empty"),
    "blank.txt": (" \r\n".encode("utf-16"), "is empty"),
    "old.doc": (OLE, "save it as .docx"),
    "blank.docx": (word_file(paragraph()), "is empty"),
    "web.doc": (b"<html><p>Ferns grow.", "save it as .docx"),
    "renamed.docx": (b"{\\rtf1 Ferns grow.}", "save it as .docx"),
    "open.odt": (zipped({"mimetype": "text", "content.xml": ""}), "save it as .docx"),
    "locked.docx": (OLE + "EncryptedPackage".encode("utf-16-le"), "password-protected"),
    "locked.zip": (with_password(zipped({"a.tex": LATEX})), "password-protected"),
    "cut.docx": (WORD[:-40], "damaged"),
    "stub.pdf": (b"Access denied.", "not a real .pdf"),
    "noise.bin": (bytes(range(256)), "format that cannot be read"),
    "scan.png": (b"\x89PNG\r\n", "is a picture"),
    "data.xlsx": (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "spreadsheet"),
    "data.csv": (b"lamp,height\nred,3\n", "data or code"),
    "packed.zip": (zipped({"paper.docx": WORD}), "Unzip it"),
    "odd.zip": (zipped({"a.tex": LATEX}, zipfile.ZIP_BZIP2), "compression method"),
    "project.tar.gz": (b"\x1f\x8b\x08", "as a .zip"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(UnreadableManuscript) as refusal:
        read_bytes(data, name=name)
    assert str(refusal.value).startswith(name)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("name", ["paper", "paper.txt", "paper.pdf", "paper.docx", "paper.md"])
@pytest.mark.parametrize(
    "data",
    [WORD, LATEX.encode(), XML.encode(), zipped({"a.tex": LATEX})],
    ids=["Word", "LaTeX", "XML", "zip"],
)
def test_content_decides_the_format(data, name):
    assert sentences(read_bytes(data, name=name)) == [PROSE]


@pytest.mark.parametrize(
    ("limit", "data", "named"),
    [
        ("MAX_FILE_BYTES", WORD, "MB"),
        ("MAX_UNPACKED_BYTES", WORD, "MB when unpacked"),
        ("MAX_ARCHIVE_FILES", WORD, "files in an archive"),
        ("MAX_CHARACTERS", WORD, "million characters"),
        ("MAX_CHARACTERS", XML.encode(), "million characters"),
        ("MAX_CHARACTERS", LATEX.encode(), "million characters"),
        ("MAX_PARAGRAPHS", WORD, "paragraphs"),
        ("MAX_SENTENCES", b"Ferns grow. Moss grows.", "sentences"),
        ("MAX_XML_ELEMENTS", XML.encode(), "XML elements"),
        ("MAX_MARKDOWN_MARKS", b"# Ferns *grow*.", "Markdown marks"),
        ("MAX_LATEX_TOKENS", LATEX.encode(), "LaTeX commands"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused_with_its_name(monkeypatch, limit, data, named):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UnreadableManuscript, match=rf"over the limit of \d {named}"):
        read_bytes(data, name="paper")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(UnreadableManuscript, match="100 MB"):
        list(read_papers(tmp_path / "huge.pdf"))


def test_too_much_pasted_text_is_refused():
    with pytest.raises(UnreadableManuscript, match="5 million characters"):
        read_text("a" * 5_000_001)


def test_a_path_that_is_no_file_is_refused(tmp_path):
    errors = []
    for path in (tmp_path, tmp_path / "absent.pdf"):
        assert list(read_papers(path, on_error=errors.append)) == []
    assert "is a folder" in str(errors[0])
    assert "does not exist" in str(errors[1])


def reads_or_refuses(data, name):
    with contextlib.suppress(UnreadableManuscript):
        manuscript = read_bytes(data, name=name)
        assert manuscript.sentences
        assert all(sentence.text.encode() for sentence in manuscript.sentences)


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"<?xml ", b'{"', b"\xfd7zXZ\x00"]), st.binary())
def test_no_bytes_raise_anything_but_a_refusal(start, rest):
    for name in ("a.txt", "a.md", "a.tex", "a.xml", "a.jsonl"):
        reads_or_refuses(start + rest, name)


@settings(max_examples=300)
@given(
    st.sampled_from(
        [WORD, XML.encode(), zipped({"a.tex": LATEX}), lzma.compress(b'{"abstract": "Ferns grow."}')]
    ),
    st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), min_size=1, max_size=4),
)
def test_no_damage_to_a_good_file_raises_anything_but_a_refusal(data, changes):
    damaged = bytearray(data)
    for place, byte in changes:
        damaged[int(place * len(data))] = byte
    reads_or_refuses(bytes(damaged), "paper")


COMMON = [
    *"\n \t.:-1²•()[]{}",
    "\n\n",
    "Abstract",
    "Highlights",
    "Keywords",
    "Results",
    "References",
    "Title",
    "Ferns grow. ",
    PROSE,
]
LATEX_WORDS = r"""
\def \a #1 \let \newcommand \newenvironment \begin \end {abstract} {document} {figure} {itemize} \item
\section \title \input \ifx \iffalse \else \fi \newif \cite \citet \ref \label \SI \ce \frac \sqrt \verb \'
\( \[ \gls \acro \keywords \href \usepackage \NewDocumentCommand \endinput \import \vskip \Large
"""
MARKUP = {
    "a.txt": ["=====", "2.1 ", "# ", "well-\n"],
    "a.md": [
        *"#*`$^~@|>\\",
        "---\n",
        "title: ",
        ":::",
        "```",
        "<sup>",
        "</sup>",
        "<!--",
        "<p>",
        "[^",
        "@fig-a",
        "% ",
    ],
    "a.tex": [
        *"\\$^_%#&~",
        *[
            r"\def",
            r"\a",
            r"#1",
            r"\let",
            r"\newcommand",
            r"\newenvironment",
            r"\begin",
            r"\end",
            r"{abstract}",
            r"{document}",
            r"{figure}",
            r"{itemize}",
            r"\item",
            r"\section",
            r"\title",
            r"\input",
            r"\ifx",
            r"\iffalse",
            r"\else",
            r"\fi",
            r"\newif",
            r"\cite",
            r"\citet",
            r"\ref",
            r"\label",
            r"\SI",
            r"\ce",
            r"\frac",
            r"\sqrt",
            r"\verb",
            r"\'",
            r"\(",
            r"\[",
            r"\gls",
            r"\acro",
            r"\keywords",
            r"\href",
            r"\usepackage",
            r"\NewDocumentCommand",
            r"\endinput",
            r"\import",
            r"\vskip",
        ],
    ],
}


@pytest.mark.parametrize("name", MARKUP)
@settings(max_examples=200)
@given(data=st.data())
def test_no_jumble_of_markup_raises_anything_but_a_refusal(name, data):
    pieces = data.draw(st.lists(st.sampled_from(COMMON + MARKUP[name]), max_size=40))
    reads_or_refuses("".join(pieces).encode(), name)
