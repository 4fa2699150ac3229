import textwrap

import pytest

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import read_bytes, read_text
from tests.reading.files import ABSTRACT, PROSE, headings, sentences, structure

TITLE = "Green light and the growth of ferns"
FINDING = "Growth rose by 20 ± 3 µm a day in the café’s “green” room, which is more than we had hoped for."
LINES = [
    *(TITLE, "Ada Okafor and Jo Ferreira", "Abstract", ABSTRACT, "Keywords: ferns; shade"),
    *("1. Introduction", f"{PROSE} {FINDING}", "2. Materials and methods", "2.1 Lamps", PROSE),
    *("3. Results", FINDING, "References", "Okafor A. Ferns of the world and how they grow. 2019."),
]


def check(paper):
    assert (paper.title, paper.abstract, paper.keywords) == (TITLE, ABSTRACT, ("ferns", "shade"))
    assert structure(paper)[1:] == [
        ("Introduction", 1, "introduction"),
        ("Materials and methods", 1, "methods"),
        ("Lamps", 2, "methods"),
        ("Results", 1, "results"),
    ]
    assert sentences(paper)[4:] == [PROSE, FINDING, PROSE, FINDING]


@pytest.mark.parametrize("width", [40, 60, 72, 80, 100, 1000])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_wrapping_and_empty_lines_change_nothing(width, between):
    check(read_text(between.join(textwrap.fill(line, width) for line in LINES)))


def test_a_running_head_copied_from_a_pdf_leaves_the_sentence_whole():
    lines = textwrap.wrap(f"{PROSE} " * 60, 60)
    pages = [["Fern Journal 12 (2024)", *lines[at : at + 21], str(at)] for at in range(0, len(lines), 21)]
    text = "\n".join(["Results", *[line for page in pages for line in page][1:]])
    assert sentences(read_text(text)) == [PROSE] * 60


def test_double_spaced_text():
    check(read_text("\n\n".join(textwrap.fill(line, 60) for line in LINES).replace("\n", "\n\n")))


@pytest.mark.parametrize("layout", ["{number} {line}", "{line} {number}", "{number}\n{line}"])
def test_line_numbers_copied_from_a_review_pdf_go(layout):
    lines = [line for paragraph in LINES for line in textwrap.wrap(paragraph, 70)]
    check(read_text("\n".join(layout.format(number=at, line=line) for at, line in enumerate(lines, start=1))))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    check(read_bytes(line_end.join(LINES).encode(encoding), name="paper.txt"))


def test_a_windows_quote_pasted_into_utf8_is_read():
    assert sentences(read_bytes("It is 5 µm".encode() + b" \x93wide\x94.", name="a.txt")) == [
        "It is 5 µm “wide”."
    ]


def test_text_is_literal():
    text = "Use *stars*, <b>tags</b>, $x$ and [links](http://example.org) as_they_are."
    assert sentences(read_text(text)) == [text]
    assert sentences(read_bytes(f"# 1 of them died.\n\n{text}".encode(), name="a.txt")) == [
        "# 1 of them died.",
        text,
    ]


@pytest.mark.parametrize("width", [60, 1000])
def test_a_pasted_abstract_keeps_every_sentence(width):
    paper = read_text(textwrap.fill(ABSTRACT, width))
    assert (paper.title, " ".join(sentences(paper)), paper.sections[0].label) == ("", ABSTRACT, "Text")


def test_one_sentence_to_a_line_has_no_title_and_no_headings():
    lines = ["Ferns grow in shade.", "Lamps help.", PROSE]
    assert sentences(read_text("\n".join(lines))) == lines


def test_a_broken_word_is_joined_and_a_compound_keeps_its_hyphen():
    text = "The ferns in this room were in an experi-\nment that was as simple and as well-\nknown as any."
    assert sentences(read_text(text)) == [
        "The ferns in this room were in an experiment that was as simple and as well-known as any."
    ]


def test_a_numbered_list_is_not_a_run_of_headings():
    paper = read_text(
        f"Methods\nWe did three things:\n1. Washed the ferns\n2. Dried them\n3. Weighed them\n{PROSE}"
    )
    assert headings(paper) == ["Methods"]
    assert sentences(paper)[1:4] == ["Washed the ferns", "Dried them", "Weighed them"]


@pytest.mark.parametrize("bullet", ["", "• ", "- ", "{}. "])
def test_highlights_with_any_bullet(bullet):
    bullets = ["Green light doubles growth", "Red light does nothing", "Growers can save a season"]
    listed = "\n".join(bullet.format(at) + text for at, text in enumerate(bullets, start=1))
    paper = read_text(f"{TITLE}\n\nHighlights\n{listed}\n\nAbstract\n{ABSTRACT}\n\nResults\n{PROSE}")
    assert (paper.title, list(paper.highlights), len(paper.sentences)) == (TITLE, bullets, 5)


def test_unnumbered_and_underlined_headings():
    paper = read_text(f"{TITLE}\n=====\n\nIntroduction\n-----\n{PROSE}\n\nFerns under lamps\n-----\n{PROSE}")
    assert (paper.title, headings(paper)) == (TITLE, ["Introduction", "Ferns under lamps"])


def test_a_plain_heading_may_stand_directly_above_its_first_subheading():
    paper = read_text(
        f"Introduction\n{PROSE}\nFerns under lamps\nGreen light\n{PROSE}\nThe rate is given by\n{PROSE}"
    )
    assert headings(paper) == ["Introduction", "Ferns under lamps", "Green light"]


def test_highlights_as_long_as_a_wrapped_line_stay_apart():
    bullets = ("Green light doubles the growth of ferns within a single year", "Red light does nothing")
    text = "\n".join(["Highlights", *bullets, "Abstract", textwrap.fill(ABSTRACT, 62)])
    assert read_text(text).highlights == bullets


def test_captions_and_tables_are_left_out():
    paper = read_text(
        f"Results\n{PROSE}\n\nFig. 1. Ferns in a row.\n\nLamp\tDays\tHeight\n\nFigure 1 shows ferns."
    )
    assert sentences(paper) == [PROSE, "Figure 1 shows ferns."]


def test_the_title_is_not_the_article_type_or_the_running_head():
    assert read_text(f"Original Article\nRunning head: FERNS\n{TITLE}\nAbstract\n{ABSTRACT}").title == TITLE
    assert read_text(f"Fern Journal\nTitle: {TITLE}\nAbstract\n{ABSTRACT}").title == TITLE


@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_pasted_structured_abstract_is_the_abstract(between):
    paper = read_text(between.join(["Background: Ferns grow.", "Methods: We looked.", "Results: They grew."]))
    assert (paper.abstract, paper.warnings) == ("Ferns grow. We looked. They grew.", ())


def test_run_in_headings_of_a_letter():
    paper = read_text(f"Abstract: {ABSTRACT}\nIntroduction.—{PROSE}\nResults: They grew.")
    assert (headings(paper), sentences(paper)[4:]) == (
        ["Abstract", "Introduction", "Results"],
        [PROSE, "They grew."],
    )


def test_tables_their_notes_and_references_without_a_heading_are_left_out():
    apparatus = "Table 1\nHeights by lamp\nRed   3.2   10\nNote. In mm.\n[Insert Figure 1 about here]"
    paper = read_text(f"Results\n{PROSE}\n{apparatus}\n{PROSE}\n[1] Okafor A. Ferns. 2019.")
    assert sentences(paper) == [PROSE, PROSE]


def test_highlights_in_one_paragraph():
    paper = read_text(f"Highlights: Lamps help. Shade harms.\nAbstract: {ABSTRACT}")
    assert paper.highlights == ("Lamps help.", "Shade harms.")


def test_empty_text_is_refused():
    with pytest.raises(UnreadableManuscript, match="The pasted text is empty"):
        read_text(" \n")
