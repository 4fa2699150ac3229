"""Sentences run on across columns, pages and floats, and nothing of the floats gets into them."""

import pytest

from tests.reading.pdf.typesetting import Paper, headings, own, texts

START = "The roofs that we covered with moss were far"
END = "cooler than the bare ones."
WHOLE = [f"{START} {END}"]


def two_columns():
    return Paper().front().columns(2).heading("1. Introduction").text(8)


def test_sentences_run_across_columns_and_pages():
    manuscript = two_columns().text(200).read()
    assert (own(manuscript), len(manuscript.sentences)) == ([], 212)


@pytest.mark.parametrize("order", ["right column first", "row by row"])
def test_columns_are_read_in_order_however_the_file_prints_them(order):
    paper = two_columns().write(START, indent=15).new_column()
    paper.write(f"{END} {paper.prose(10)}")
    expected = texts(paper.read())
    paper.pages[0].sort(key=lambda line: line[0] < 300 if order == "right column first" else line[1])
    assert WHOLE[0] in expected
    assert texts(paper.read()) == expected


def test_a_left_column_under_a_figure_comes_before_the_head_of_the_right_one():
    paper = two_columns().new_page().new_column()
    paper.write(f"{END} {paper.prose()}")
    paper.column, paper.y = 0, 600
    paper.text().write(START, indent=15)
    assert own(paper.read()) == WHOLE


@pytest.mark.parametrize(
    ("float_text", "look"),
    [
        ("Figure 2. The roofs from above. Each was photographed in the same week of the year.", {}),
        (
            "<b>Fig. 2</b> The roofs from above. Each was photographed in the same week of the year.",
            {"size": 8},
        ),
        ("Table 1\nThe roofs and their ages, as the owners gave them.", {}),
        ("<sup>1</sup> One roof was lost in a storm, and is left out of all that follows.", {"size": 8}),
        ("<sup>1</sup> One roof was lost in a storm, and is left out of all that follows.", {}),
        ("© 2031 The Authors. This text may be copied by anyone who names them.", {}),
        ("Moss is a plant without roots. This box tells more about it than anyone needs.", {"face": "sans"}),
    ],
    ids=["caption", "small caption", "table title", "footnote", "full-size footnote", "licence", "sidebar"],
)
def test_a_sentence_runs_round_what_stands_in_its_way(float_text, look):
    paper = two_columns().write(START, indent=15).skip(30).write(float_text, **look)
    assert own(paper.new_column().write(END).text().read()) == WHOLE


def test_a_list_of_symbols_inside_a_section_does_not_end_it():
    paper = two_columns().write(START, indent=15).new_page().heading("Nomenclature")
    paper.write("q heat lost by a roof\nT heat of the air", size=8).skip(80).write(END).text()
    manuscript = paper.read()
    assert (own(manuscript), len(manuscript.sentences)) == (WHOLE, 17)


def test_a_sentence_about_a_figure_is_not_a_caption():
    sentence = "Figure 2 shows that the moss grew back within a year."
    assert own(Paper().opening().write(sentence, indent=15).read()) == [sentence]


@pytest.mark.parametrize("note", ["Note: All were flat.", "* This one was lost in a storm."])
def test_table_cells_in_the_type_of_the_text_are_left_out(note):
    paper = Paper().opening().skip(20).write("Table 1. The roofs.").skip(10).write("Old roofs", face="b")
    for name in ("Slate", "Tile", "Felt", "Tin"):
        paper.skip(12).put(72, paper.y, name).put(200, paper.y, f"{name} was covered in moss.")
        paper.put(400, paper.y, "12.5")
    manuscript = paper.skip(12).write(note).skip(20).text().read()
    assert (own(manuscript), headings(manuscript)) == ([], [(1, "Introduction")])


def test_the_title_of_an_axis_is_not_a_heading():
    paper = Paper().opening().skip(120).write("Depth of moss", face="sans", size=12, centred=True)
    paper.skip(6).write("Figure 1. Moss by depth.").skip(14).text()
    assert headings(paper.read()) == [(1, "Introduction")]


def test_the_steps_of_an_algorithm_are_left_out():
    paper = two_columns().skip(20).write("<b>Algorithm 1</b> Watering").skip(3)
    paper.write(
        "<b>Require:</b> A roof that has moss on it.\nWater the roof when it is dry.\nWait for a day."
    )
    assert own(paper.skip(25).text().read()) == []


def test_a_displayed_equation_is_left_out_and_ends_the_sentence():
    paper = Paper().opening().write("The heat that a roof sheds is given by", indent=15)
    paper.skip(10).write("<i>q</i> = <i>h</i> (<i>T</i> − <i>t</i>) + 4", centred=True).put(
        505, paper.y, "(1)"
    )
    paper.skip(10).write("where the last term is small.")
    assert own(paper.read()) == ["The heat that a roof sheds is given by", "where the last term is small."]


def test_a_new_sentence_after_a_displayed_equation_is_not_joined_to_the_last():
    paper = two_columns().write(START, indent=15).skip(8).write("<i>q</i> = <i>h</i> + 4", centred=True)
    assert own(paper.skip(8).write("We then dried them.").read()) == [START, "We then dried them."]


@pytest.mark.parametrize("words", ["received 10 litres a day.", "correspondence analysis showed."])
def test_a_column_may_open_with_the_words_of_a_notice(words):
    paper = two_columns().write(START, indent=15).new_column().write(words).text()
    assert own(paper.read()) == [f"{START} {words}"]


def test_each_item_of_a_list_is_a_sentence_without_its_bullet():
    paper = Paper().opening().write("We found three things:", indent=15)
    paper.write("• moss cools roofs\n• moss holds water\n• moss is cheap").text()
    assert own(paper.read()) == [
        "We found three things:",
        "moss cools roofs",
        "moss holds water",
        "moss is cheap",
    ]


@pytest.mark.parametrize(
    "rest", ["(7) and the sheds (3) were dry.", "(<b>Figure 2</b>).", "3.2 times as many sheds were dry."]
)
def test_a_line_that_starts_with_a_number_or_a_bracket_carries_on_its_sentence(rest):
    paper = two_columns().write(f"{START}\n{rest}", indent=15).text()
    assert own(paper.read()) == [f"{START} {rest}".replace("<b>", "").replace("</b>", "")]


def test_a_line_that_ends_in_et_al_ends_no_paragraph():
    start = "The same was seen on barns by Sample <i>et al.</i>"
    paper = two_columns().write(f"{start}\n(2029) in the north.", indent=15)
    assert own(paper.read()) == ["The same was seen on barns by Sample et al. (2029) in the north."]


def test_a_line_of_code_in_smaller_type_stays_in_its_sentence():
    paper = two_columns()
    paper.write(
        "We wanted to water all the roofs at the same time, so\n"
        "we then ran the command that is known to users as"
    )
    paper.write("water --all --roofs --daily", face="mono", size=8.5, leading=12 / 8.5).write("on each day.")
    assert own(paper.read())[0].endswith("known to users as water --all --roofs --daily on each day.")


def test_methods_in_small_type_are_read_and_references_in_it_are_not():
    paper = Paper().opening().text(12).heading("2. Methods").write("We laid the moss by hand. " * 6, size=8)
    paper.heading("References").write("Sample wrote a long book about the roofs of the north. " * 4, size=8)
    assert own(paper.read()) == ["We laid the moss by hand."] * 6


def test_references_without_a_heading_are_left_out():
    paper = (
        Paper().opening().skip(20).write("[1] B. Sample, Roofs of the north and what grows on them (2029).")
    )
    paper.skip(6).write("Specimen, C. (2030). A short history of moss on roofs. The roofing press.")
    assert own(paper.read()) == []


def test_a_reference_list_longer_than_the_paper_does_not_pass_for_its_text():
    paper = Paper().opening().text(12).heading("References").text(90, size=8)
    assert len(paper.read().sentences) == 24


def test_a_drop_capital_joins_its_word():
    paper = Paper().front().heading("1. Introduction").skip(12)
    paper.put(72, paper.y + 12, "M", size=28).box(99, paper.y, 420, "oss grows on roofs\nwherever it rains.")
    assert own(paper.skip(12).text(8).read()) == ["Moss grows on roofs wherever it rains."]


def test_words_printed_after_the_rest_of_their_page_go_back_into_their_line():
    paper = Paper().opening().skip(12)
    y = paper.y
    paper.put(87, y, "We planted").put(168, y, "on every roof.").text().put(134, y, "Bryums", face="i")
    assert own(paper.read()) == ["We planted Bryums on every roof."]


def test_a_sentence_knows_its_page_and_the_boxes_of_its_lines():
    paper = two_columns().new_column().text().write(START, indent=15)
    y = paper.y
    [sentence] = [s for s in paper.new_page().write(END).text().read().sentences if s.text == WHOLE[0]]
    first, second = sentence.boxes
    assert (sentence.page, first.page, second.page) == (1, 1, 2)
    assert first.x0 == pytest.approx(322.5, abs=1)
    assert first.y0 < y - 5 < y < first.y1
    assert (second.x0, second.x1) == pytest.approx((72, 176), abs=4)
