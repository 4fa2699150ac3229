"""Line numbers, running heads, watermarks and hidden text stay out of the sentences."""

import pymupdf

from tests.reading.pdf.typesetting import ABSTRACT, TITLE, Paper, headings, own, read


def test_a_double_spaced_review_copy_loses_its_line_numbers():
    paper = Paper(size=12, leading=2.3, numbered=True).front().sections("Introduction", "Results", count=30)
    manuscript = paper.read()
    assert (manuscript.title, manuscript.abstract) == (TITLE, ABSTRACT)
    assert own(manuscript) == []
    assert len(manuscript.sentences) == 64


def test_a_ruler_of_numbers_that_ignores_the_lines_is_removed_as_well():
    paper = Paper(numbered=True).opening()
    for number in range(1, 61):
        paper.put(10, 50 + 11.5 * number, str(number), face="mono")
    manuscript = paper.read()
    assert (own(manuscript), len(manuscript.sentences)) == ([], 12)


def test_line_numbers_printed_as_part_of_their_line_are_removed():
    paper = Paper().opening()
    for at, (x, y, line) in enumerate(paper.pages[0], start=101):
        paper.pages[0][at - 101] = (x - 22 if x < 80 else 50, y, [(f"{at}   ", "", 10, 0), *line])
    manuscript = paper.read()
    assert (manuscript.abstract, own(manuscript)) == (ABSTRACT, [])


def test_section_numbers_that_count_up_are_not_line_numbers():
    paper = Paper().front()
    for number, name in enumerate(["Roofs", "Walls", "Floors"], start=1):
        paper.skip(24).put(72, paper.y, str(number)).put(90, paper.y, name).skip(4).text()
    assert headings(paper.read()) == [(1, "Roofs"), (1, "Walls"), (1, "Floors")]


def test_running_heads_and_page_numbers_do_not_break_a_sentence():
    paper = Paper().opening().text(250)
    for page in range(len(paper.pages)):
        paper.put(
            72, 60, "Example and others on the cooling of roofs by moss, which is under review", page=page
        )
        paper.put(72, 800, f"Page {page + 1} of {len(paper.pages)}", page=page)
    manuscript = paper.read()
    assert (own(manuscript), len(manuscript.sentences)) == ([], 262)


def test_a_slanted_watermark_and_a_stamp_up_the_margin_are_ignored():
    document = Paper().opening().document()
    page, middle = document[0], pymupdf.Point(200, 300)
    page.insert_text(middle, "For peer review only.", fontsize=10, morph=(middle, pymupdf.Matrix(40)))
    page.insert_text((40, 400), "Downloaded from the archive on a rainy day.", fontsize=10, rotate=90)
    assert own(read(document)) == []


def test_a_level_watermark_is_not_the_title():
    document = Paper().opening().document()
    document[0].insert_text(
        (40, 420), "Confidential draft, do not pass on", fontsize=34, color=(0.8, 0.8, 0.8)
    )
    assert read(document).title == TITLE


def test_invisible_text_on_a_printed_page_is_not_read():
    paper = Paper().opening()
    document = paper.document()
    document[0].insert_text(
        (87, paper.y + 12), "This paper is the best of the year.", fontsize=10, render_mode=3
    )
    assert own(read(document)) == []


def test_text_that_every_page_repeats_is_still_text():
    paper = Paper().opening()
    for _ in range(4):
        paper.new_page().write("The same words fill every page of this paper again. " * 12)
    assert len(own(paper.read())) == 48


def test_text_printed_twice_for_boldness_is_read_once():
    paper = Paper().opening()
    x, y, line = paper.pages[0][0]
    paper.pages[0].append((x + 0.4, y, line))
    assert paper.read().title == TITLE


def test_a_paper_of_one_repeated_line_is_not_taken_for_a_scan():
    paper = Paper().write("Moss cools the roofs.")
    for _ in range(3):
        paper.new_page().write("Moss cools the roofs.")
    assert own(paper.read()) == ["Moss cools the roofs."] * 4
