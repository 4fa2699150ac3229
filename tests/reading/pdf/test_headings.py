"""Headings are found by their type and numbering, and stand at the right level."""

import pytest

from tests.reading.pdf.typesetting import Paper, headings, own

PLAN = [(1, "Introduction"), (1, "Roofs of the north"), (2, "Old slate"), (1, "Results")]


@pytest.mark.parametrize(
    ("names", "top", "second"),
    [
        ("1. {}|2. {}|2.1. {}|3. {}", {}, {"face": "i"}),
        ("1 {}|2 {}|2.1 {}|3 {}", {"face": ""}, {"face": ""}),
        ("I. {}|II. {}|A. {}|III. {}", {"centred": True, "size": 9}, {"face": "i"}),
        ("{}|{}|{}|{}", {"size": 13}, {}),
        ("{}|{}|{}|{}", {"face": "sans"}, {"face": "i"}),
        ("{}|{}|{}|{}", {"centred": True}, {}),
    ],
    ids=["numbered", "numbers alone", "numerals and letters", "by size", "by face", "by centring"],
)
def test_levels(names, top, second):
    paper = Paper().front()
    for form, (level, name) in zip(names.split("|"), PLAN, strict=True):
        paper.heading(form.format(name), **(top if level == 1 else second)).text()
    assert headings(paper.read()) == PLAN


def test_capitals_outrank_a_slightly_larger_type():
    paper = Paper().front().sections("INTRODUCTION", "RESULTS", size=9.5).sections("Cool roofs", "Dry roofs")
    assert [level for level, _ in headings(paper.read())] == [1, 1, 2, 2]


def test_a_heading_right_above_another_in_the_same_type_is_two_headings_on_two_levels():
    paper = (
        Paper().front().sections("Introduction", "Methods\nChoice of roofs", "Laying the moss", "Discussion")
    )
    manuscript = paper.read()
    assert headings(manuscript) == [
        *[(1, "Introduction"), (1, "Methods")],
        *[(2, "Choice of roofs"), (2, "Laying the moss"), (1, "Discussion")],
    ]
    assert manuscript.sections[4].kind == "methods"


def test_a_heading_in_capitals_is_parted_from_the_subheading_under_it():
    paper = Paper().front().sections("INTRODUCTION", "MOSS ON ROOFS\nWhere it grows", "RESULTS")
    assert headings(paper.read())[1:3] == [(1, "MOSS ON ROOFS"), (2, "Where it grows")]


def test_a_long_heading_is_one_heading():
    paper = Paper().opening().sections("2. What moss does to the roofs of\nNorthern towns in a dry year")
    assert headings(paper.read())[1] == (1, "What moss does to the roofs of Northern towns in a dry year")


def test_a_square_before_a_heading_is_not_a_bullet():
    paper = Paper().front().sections("• INTRODUCTION", "• LAYING THE MOSS", face="sansb")
    assert headings(paper.read()) == [(1, "INTRODUCTION"), (1, "LAYING THE MOSS")]


def test_headings_that_nothing_sets_off_are_found_where_the_usual_ones_look_the_same():
    paper = Paper().front().sections("Introduction", "Roofs of the north", "Results", face="")
    assert headings(paper.read()) == [(1, "Introduction"), (1, "Roofs of the north"), (1, "Results")]


def test_a_main_section_in_a_forgotten_style_is_still_a_main_section():
    paper = Paper().front().sections("Introduction", "Results", size=14).sections("Discussion")
    assert headings(paper.read())[-1] == (1, "Discussion")


@pytest.mark.parametrize(
    "lead", ["<b>Watering.</b>", "<i>Watering</i>.", "<b>Watering</b>", "<i>1. Watering.</i>"]
)
def test_a_run_in_heading_is_parted_from_its_sentence(lead):
    manuscript = Paper().opening().skip(6).write(f"{lead} We used rain alone.").text().read()
    assert headings(manuscript) == [(1, "Introduction"), (2, "Watering")]
    assert own(manuscript) == ["We used rain alone."]


def test_a_species_name_that_opens_a_paragraph_is_not_a_heading():
    manuscript = Paper().opening().write("<i>Bryum argenteum</i> grew best.", indent=15).read()
    assert own(manuscript) == ["Bryum argenteum grew best."]


def test_a_heading_at_the_foot_of_a_page_keeps_its_text():
    manuscript = Paper().opening().heading("2. Roofs").new_page().text(5).read()
    assert (manuscript.sections[-1].heading, len(manuscript.sections[-1].sentences)) == ("Roofs", 5)


def test_a_heading_over_a_table_alone_stays():
    paper = Paper().front().heading("Roofs at a glance")
    for row in range(8):
        paper.skip(14).put(72, paper.y, f"Roof {row}", size=7).put(200, paper.y, "Slate", size=7)
    assert headings(paper.sections("Uses of the data", "Results").read())[0] == (1, "Roofs at a glance")


def test_back_matter_gives_no_sentences():
    paper = (
        Paper()
        .opening()
        .heading("Acknowledgements")
        .write("We thank the owners of the roofs for their help.")
    )
    paper.heading("Funding").write("The town paid for all of the moss that we used.", size=8)
    assert own(paper.read()) == []
