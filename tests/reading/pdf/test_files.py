"""Bad files get one plain refusal, odd ones are read, and pages are drawn."""

import contextlib

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import limits, pdf, read_bytes
from paper_highlights.reading.assembly import assemble
from paper_highlights.reading.pdf import read_pdf, render_page
from paper_highlights.reading.pdf.layout import outline_of, pages_of
from tests.reading.pdf.typesetting import ABSTRACT, TITLE, Paper, read

SAMPLE = Paper().opening().bytes()


def scan(document):
    page = document.new_page()
    page.insert_image(page.rect, pixmap=pymupdf.open(stream=SAMPLE)[0].get_pixmap(dpi=30))
    return document


def locked(**passwords):
    return Paper().opening().document().tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, **passwords)


def refusal(data):
    with pytest.raises(UnreadableManuscript, match=r"^paper\.pdf ") as caught:
        read_pdf(data, name="paper.pdf")
    return str(caught.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"%PDF-1.7\nnothing more", "damaged"), (SAMPLE[:400], "damaged")],
    ids=["empty", "header only", "cut short"],
)
def test_a_broken_file_is_refused(data, cause):
    assert cause in refusal(data)


def test_a_file_that_needs_a_password_is_refused():
    assert "password" in refusal(locked(user_pw="open", owner_pw="own"))


def test_a_file_that_only_forbids_editing_is_read():
    assert read_pdf(locked(owner_pw="own", permissions=0), name="paper.pdf").title == TITLE


def test_a_scan_is_refused_even_with_a_stamp_on_each_page():
    document = scan(scan(scan(pymupdf.open())))
    for page in document:
        page.insert_text((72, 30), "Downloaded from the archive of the society of roofers")
    assert "scan" in refusal(document.tobytes())


def test_fonts_that_hide_their_letters_are_refused():
    assert "fonts" in refusal(Paper().write("!\"# $%&' ()*+ ,-./ 01 2 34!$ " * 40).bytes())


def test_pages_of_data_do_not_make_a_paper_illegible():
    paper = Paper().opening().new_page().write(" ".join(str(number**2) for number in range(900)), size=7)
    assert paper.read().abstract == ABSTRACT


def test_a_page_without_text_is_reported():
    assert read(scan(Paper().opening().document())).warnings == (
        "Page 2 has no text. If it is a scan and not a figure, what it says was not read.",
    )


def test_a_file_that_had_to_be_repaired_is_read_with_a_warning():
    manuscript = read_bytes(SAMPLE[: SAMPLE.rindex(b"\nxref")], name="paper.pdf")
    assert manuscript.abstract == ABSTRACT
    assert "repaired" in manuscript.warnings[0]


def test_too_many_pages_are_refused():
    document = pymupdf.open()
    for _ in range(1001):
        document.new_page()
    assert "1,000 pages" in refusal(document.tobytes())


@pytest.mark.parametrize(
    ("module", "limit", "words"), [(limits, "MAX_CHARACTERS", "characters"), (pdf, "MAX_LINES", "10 lines")]
)
def test_too_much_text_is_refused(monkeypatch, module, limit, words):
    monkeypatch.setattr(module, limit, 10)
    assert words in refusal(SAMPLE)


@given(st.lists(st.tuples(st.integers(0, 6000), st.binary(max_size=8)), max_size=12), st.integers(0, 2000))
def test_no_bytes_raise_anything_but_the_refusal(changes, cut):
    data = bytearray(small_file())
    for at, new in changes:
        at %= len(data)
        data[at : at + len(new)] = new
    with contextlib.suppress(UnreadableManuscript):
        assert read_bytes(bytes(data[: len(data) - cut]), name="paper.pdf").sentences


def small_file():
    """No font is embedded and nothing is compressed, so that a changed byte hits structure or text."""
    document = pymupdf.open()
    page = document.new_page()
    page.insert_text((72, 72), TITLE, fontsize=17)
    page.insert_textbox((72, 100, 500, 700), f"Abstract\n{ABSTRACT}\n\n1. Introduction\n{ABSTRACT}\n" * 2)
    return document.tobytes(expand=255, no_new_id=True)


WORDS = (
    "Abstract|Keywords:|Highlights|1. Introduction|References|Results|Fig. 1.|•|1|2|3|-|\xad|.|A|é|\ue103|(| "
)
TEXTS = st.lists(st.sampled_from([*WORDS.split("|"), ABSTRACT[:90], TITLE]), min_size=1, max_size=3).map(
    " ".join
)
RUNS = st.tuples(
    TEXTS,
    st.sampled_from(["Times", "Times-Bold", "AdvP4C4E74", ""]),
    st.sampled_from([0, 0.1, 6, 10, 10, 10, 30]),
    st.sampled_from([0, 50, 400]),
    st.sampled_from([0, 0, -4]),
)
LINES = st.tuples(
    st.sampled_from([30, 72, 72, 300]), st.sampled_from([-30, 0, 12, 12, 30]), st.lists(RUNS, max_size=3)
)


@given(st.lists(st.lists(LINES, max_size=14), min_size=1, max_size=3))
def test_no_arrangement_of_text_raises_anything_but_the_refusal(sheets):
    extracted = []
    for sheet in sheets:
        y, lines = 200, []
        for x, step, runs in sheet:
            y += step
            lines.append(
                [
                    (text, (font, size, False, False, ""), x, x + width, y + rise)
                    for text, font, size, width, rise in runs
                ]
            )
        extracted.append({"width": 595, "height": 842, "lines": lines, "encodings": {}})
    pages = pages_of(extracted)
    with contextlib.suppress(UnreadableManuscript):
        if any(page.lines for page in pages):
            assert assemble(outline_of(pages, stated_title=""), name="paper.pdf").sentences


def turned(rotation):
    """The sample drawn sideways on a page that is shown turned back."""
    document = pymupdf.open()
    page = document.new_page(width=842, height=595) if rotation % 180 else document.new_page()
    page.show_pdf_page(page.rect, pymupdf.open(stream=SAMPLE), rotate=rotation)
    page.set_rotation(rotation)
    return document


def cropped():
    document = pymupdf.open(stream=SAMPLE)
    document[0].set_cropbox(pymupdf.Rect(50, 60, 560, 600))
    return document


def shown_sideways():
    document = pymupdf.open(stream=SAMPLE)
    document[0].set_rotation(90)
    return document


@pytest.mark.parametrize(
    "document",
    [turned(0), turned(90), turned(180), turned(270), cropped(), shown_sideways()],
    ids=["plain", "90", "180", "270", "cropped", "shown sideways"],
)
def test_the_mark_lies_on_the_sentence(document):
    manuscript = read(document)
    [box] = manuscript.sentences[0].boxes
    image = pymupdf.Pixmap(render_page(document.tobytes(), page=1, boxes=[box]))
    zoom = image.width / (510 if document[0].rect.width == 510 else 595)
    area = (pymupdf.Rect(box.x0, box.y0, box.x1, box.y1) * zoom).irect
    row = [image.pixel(x, (area.y0 + area.y1) // 2) for x in range(area.x0 + 2, area.x1 - 2)]
    assert manuscript.abstract == ABSTRACT
    assert (255, 255, 255) not in row
    assert sum(red < 100 for red, _, _ in row) > len(row) / 10
    assert image.pixel(area.x0 - 6, area.y0 + 3) == (255, 255, 255)


def test_a_page_that_the_file_lacks_is_refused():
    with pytest.raises(UnreadableManuscript, match="no such page"):
        render_page(SAMPLE, page=2, boxes=[])
