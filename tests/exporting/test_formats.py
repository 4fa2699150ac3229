import io

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from markdown_it import MarkdownIt

from paper_highlights.exporting import FORMATS

MARKUP = [
    "**Bold** and _slanted_ ![x](http://pictures.invalid/x.png) `code` ~~gone~~",
    "<script>alert(1)</script> &amp; ]]> <!-- note -->",
    r"\input{secret} costs $5 & 10% #1 a_b ~ ^",
    "1. Not a list",
    "- nor this",
    "# nor a heading",
]


def read_word(file):
    return [p.text for p in docx.Document(io.BytesIO(file)).paragraphs if p.style.name == "List Bullet"]


def read_jats(file):
    return [p.text for p in etree.fromstring(file).findall("p/list/list-item/p")]


def read_markdown(file):
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(file.decode())
    items = [token for token in tokens if token.type == "inline"][1:]
    assert {child.type for item in items for child in item.children} <= {"text"}
    return ["".join(child.content for child in item.children) for item in items]


def read_text(file):
    return [line.removeprefix("• ") for line in file.decode().splitlines()]


READERS = {"word": read_word, "jats": read_jats, "markdown": read_markdown, "text": read_text}


@pytest.mark.parametrize("name", READERS)
def test_markup_comes_back_as_the_text_that_it_was(name):
    assert READERS[name](FORMATS[name].write(MARKUP)) == MARKUP


@pytest.mark.parametrize("name", READERS)
def test_line_breaks_and_control_characters_do_not_reach_the_file(name):
    written = FORMATS[name].write(["Two\nlines\x00 of\x0b5\u00a0mg", "  "])
    assert READERS[name](written) == ["Two lines of 5\u00a0mg"]


@given(st.text(alphabet="ab1 \\`*_[]()<>&~|$^@{}:.#+-=!w/", min_size=1).map(lambda t: " ".join(t.split())))
def test_no_text_becomes_markdown(text):
    assert read_markdown(FORMATS["markdown"].write([text])) == ([text] if text else [])


def test_markdown_leaves_ordinary_text_readable():
    written = FORMATS["markdown"].write(["2.5-fold gain: 31% (n = 12)"])
    assert written == b"## Highlights\n\n- 2.5-fold gain: 31% (n = 12)\n"


def test_word_has_real_bullets_and_names_no_author():
    document = docx.Document(io.BytesIO(FORMATS["word"].write(["Moss cools roofs"])))
    heading, bullet = document.paragraphs
    assert (heading.text, bullet.text) == ("Highlights", "Moss cools roofs")
    assert bullet.style.element.pPr.numPr is not None
    assert document.core_properties.author == ""


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Costs $5 & 10% of a_b #1", r"Costs \$5 \& 10\% of a\_b \#1"),
        (r"\end{highlights}", r"{\textbackslash}end\{highlights\}"),
        ("[Ca] rose", "{[}Ca{]} rose"),
        ("α ⩽ 5", r"\ensuremath{\alpha} \ensuremath{\leq} 5"),
        ("--fast", "-{}-{}fast"),
    ],
)
def test_latex_is_escaped(text, item):
    expected = f"\\begin{{highlights}}\n\\item {item}\n\\end{{highlights}}\n"
    assert FORMATS["latex"].write([text]).decode() == expected
