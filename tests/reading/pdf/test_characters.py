"""Hyphens, ligatures, symbols, and raised and lowered characters."""

import pytest

from paper_highlights.reading.pdf.glyphs import fragments_of
from paper_highlights.reading.pdf.layout import pages_of
from tests.reading.pdf.typesetting import ABSTRACT, Paper, own, read, with_font

FULL = (
    "On all of the roofs that we came to see in the course of these two years, whatever their age, we found"
)


def sentence(text):
    [found] = own(Paper().opening().write(text, indent=15).read())
    return found


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("evapo-\nration", "evaporation"),
        ("build-\nings", "buildings"),
        ("there-\nfore", "therefore"),
        ("self-\nwatering", "self-watering"),
        ("moss-\nbased", "moss-based"),
        ("roofs-\nsummer", "roofs-summer"),
        ("non-\nEuropean", "non-European"),
        ("type-\n2", "type-2"),
        ("water-\nand wind-proof", "water- and wind-proof"),
        ("2030–\n2031", "2030–2031"),
        ("example.\norg", "example.org"),
    ],
)
def test_the_end_of_a_line(printed, meant):
    assert sentence(f"{FULL} {printed} again.") == f"{FULL} {meant} again."


def test_the_paper_s_own_spelling_decides_a_hyphen():
    paper = Paper().opening().write(f"A co-op owns the rooftop. {FULL[:-30]} a co-\nop. {FULL} a roof-\ntop.")
    assert [text.split()[-1] for text in own(paper.read())] == ["rooftop.", "co-op.", "rooftop."]


def test_a_paper_that_breaks_no_words_keeps_every_hyphen():
    paper = Paper().opening()
    for number in range(9):
        paper.write(f"{FULL} {'abcdefghi'[number]}-tall-\ngrowing moss.", indent=15)
    assert all(text.endswith("tall-growing moss.") for text in own(paper.read()))
    assert len(own(paper.read())) == 9


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("Moss cools roofs<sup>12</sup> in summer.", "Moss cools roofs in summer."),
        ("Moss cools roofs.<sup>3,5–7</sup>", "Moss cools roofs."),
        ("Moss cools roofs,<sup>[4]</sup> they say.", "Moss cools roofs, they say."),
        ("Moss was sold in 2019<sup>8</sup> as well.", "Moss was sold in 2019 as well."),
        ("Moss cools roofs<sup>†</sup> and walls<sup>a</sup> alike.", "Moss cools roofs and walls alike."),
        ("Moss took up CO<sub>2</sub> at 5 g m<sup>−2</sup> a day.", "Moss took up CO₂ at 5 g m⁻² a day."),
        ("Moss covered 10<sup>4</sup> m<sup>2</sup> of the roofs.", "Moss covered 10⁴ m² of the roofs."),
        ("Moss was rich in <sup>13</sup>C and Ca<sup>2+</sup> too.", "Moss was rich in ¹³C and Ca²⁺ too."),
        ("Moss grew in the 19<sup>th</sup> week at 20<sup>o</sup>C.", "Moss grew in the 19th week at 20°C."),
        ("The ﬁrst roofs were ﬂat.", "The first roofs were flat."),
        ("The moss came from L´evy and from M¨uller.", "The moss came from Lévy and from Müller."),
    ],
)
def test_what_is_printed_is_written_as_plain_text(printed, meant):
    assert sentence(printed) == meant


@pytest.mark.parametrize(
    ("font", "differences", "code", "meant"),
    [
        ("AdvP4C4E74", "1/C14", r"\001", "°"),
        ("AdvP4C4E74", "1/C0", r"\001", "−"),
        ("AdvP4C4E74", "", r"\274", "="),
        ("AdvPSMP13", "", "l", "μ"),
        ("MathematicalPi-One", "", ",", "<"),
    ],
)
def test_a_symbol_font_s_wrong_character_is_mended(font, differences, code, meant):
    content = f"(The sign ) Tj /S 10 Tf ({code}) Tj /T 10 Tf ( was on the roof.) Tj"
    assert own(read(with_font(font, content, differences=differences))) == [
        f"The sign {meant} was on the roof."
    ]


def page_of(*runs, size=10):
    """A page as the worker sends it, for characters that no font at hand can print. A run is (text, font)."""
    line = [
        (text, (font, size, False, False, ""), 72 + 50 * at, 122 + 50 * at, 300)
        for at, (text, font) in enumerate(runs)
    ]
    return {"width": 595, "height": 842, "lines": [line], "encodings": {}}


@pytest.mark.parametrize(
    ("runs", "meant"),
    [
        (
            [("The \ue103rst \ue104ow was \ue103ne a\ue09der all", "Text")],
            "The first flow was fine after all",
        ),
        ([("a signi\x0ccant e\x1bect", "T3")], "a significant effect"),
        ([("5 ", "Text"), ("\uf06d", "SymbolMT"), ("m", "Text")], "5 μm"),
        ([("if ", "Text"), ("\U0001d465 = \ud44e", "STIXMath-Italic")], "if x = a"),
    ],
    ids=["private ligatures", "TeX's ligatures", "Word's Symbol font", "mathematical letters"],
)
def test_characters_without_a_meaning_get_one(runs, meant):
    [page] = pages_of([page_of(*runs)])
    assert [line.text for line in page.lines] == [meant]


def test_spaces_that_take_no_room_do_not_break_words():
    content = "(Our cr) Tj /S 6 Tf [( ) 500] TJ /T 10 Tf (iteria were met.) Tj"
    assert own(read(with_font("dummy-space", content))) == ["Our criteria were met."]


def test_a_character_from_another_font_that_is_printed_after_its_line_fills_its_hole():
    content = "[(Moss took up CO) -500 ( in the day.)] TJ 70 0 Td /S 10 Tf (2) Tj"
    assert own(read(with_font("Fallback", content))) == ["Moss took up CO2 in the day."]


def test_a_bitmap_font_gets_the_size_that_its_letters_have():
    page = page_of(("ten letters", "T3"), size=0.12)
    assert fragments_of(page)[0][0].size == 10


def test_a_scan_with_the_invisible_text_of_ocr_is_read():
    paper = Paper().opening()
    for at, (x, y, line) in enumerate(paper.pages[0][2:], start=2):
        paper.pages[0][at] = (x, y, [(text, face, size - at % 3 * 0.4, 0) for text, face, size, _ in line])
    manuscript = read(paper.document(render_mode=3))
    assert (manuscript.abstract, len(manuscript.sentences)) == (ABSTRACT, 12)
