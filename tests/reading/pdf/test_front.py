"""Title, abstract, keywords and highlights, on the first pages that publishers and authors make."""

import pytest

from tests.reading.pdf.typesetting import ABSTRACT, AUTHORS, TITLE, Paper, headings, own, read

HIGHLIGHTS = (
    "Moss kept roofs nine degrees cooler at noon",
    "Rooms under moss needed a fifth less cooling in both summers",
    "Old buildings gained the most",
)
BULLETS = "\n".join(f"• {highlight}" for highlight in HIGHLIGHTS)
ADDRESS = (
    "Department of Roofs and of the plants that grow on them, University of Nowhere, in the north of Nowhere"
)
PARTS = {
    "Background": "Flat roofs heat the rooms below them in the summer, and little is done about it.",
    "Methods": "We covered twelve roofs with moss and left twelve bare for two years.",
    "Results": "The covered roofs were nine degrees cooler at noon than the bare ones.",
    "Conclusions": "Moss is a cheap way to keep old buildings comfortable in the summer.",
}
STRUCTURED = " ".join(PARTS.values())


def is_whole(manuscript):
    return (manuscript.title, manuscript.abstract, own(manuscript)) == (TITLE, ABSTRACT, [])


def test_the_journal_s_name_is_not_the_title():
    paper = Paper().write("Annals of Roofing and Allied Trades", size=22, centred=True)
    paper.write("journal homepage: www.example.org", size=8, centred=True).skip(20).write("Research article")
    assert is_whole(paper.skip(6).front().sections().read())


def test_the_kind_of_article_in_the_title_s_type_is_not_part_of_it():
    assert is_whole(Paper().write("Article", face="b", size=17).front().sections().read())


def test_a_title_page_typed_in_one_size():
    paper = Paper(size=12, leading=2.3).write(
        "Moss cover cools city roofs\non summer afternoons", centred=True
    )
    paper.write(
        "Ada Example<sup>a</sup>, Ben Sample<sup>b</sup>, Cy Specimen<sup>a</sup>, Di Instance, Ed Case"
    )
    paper.write(f"<sup>a</sup> {ADDRESS}").write("Corresponding author: ada@example.org").new_page()
    paper.heading("Abstract", centred=True).write(ABSTRACT).write("<i>Keywords:</i> moss, roofs", indent=30)
    manuscript = paper.new_page().heading(TITLE, centred=True).text(9).sections("Method", centred=True).read()
    assert is_whole(manuscript)
    assert manuscript.keywords == ("moss", "roofs")
    assert headings(manuscript) == [(1, ""), (1, "Method")]


def test_a_title_after_its_label_loses_the_label_and_the_mark_of_its_note():
    paper = Paper().write(f"<b>Title:</b> {TITLE}*").skip(10).write(f"<b>Authors:</b> {AUTHORS}")
    assert is_whole(paper.heading("Abstract").write(ABSTRACT).sections().read())


def test_a_file_name_in_the_properties_is_not_the_title():
    document = Paper().opening().document()
    document.set_metadata({"title": "Microsoft Word - moss final v3.docx"})
    assert read(document).title == TITLE


def submission_sheet():
    paper = Paper().write("Manuscript Draft", face="mono", size=16).skip(20)
    paper.write("Manuscript Number: ROOF-31-0042\nTitle: An older name for the paper about moss", face="mono")
    paper.skip(10).write(
        "Abstract: An older abstract that the authors typed into the form long ago.", face="mono"
    )
    return paper.new_page().write("Dear Editor,").skip(10).write("We are glad to send you our paper. " * 9)


def test_a_submission_s_summary_sheet_and_letter_are_not_the_paper():
    assert is_whole(submission_sheet().new_page().front().sections().read())


def test_long_answers_to_the_reviewers_are_not_the_paper():
    paper = submission_sheet()
    for number in range(9):
        paper.new_page().heading(f"Reviewer {number}").write(
            f"We agree with point {'abcdefghi'[number]}. " * 40
        )
    assert is_whole(paper.new_page().front().sections().read())


def test_a_publisher_s_cover_is_not_the_paper():
    paper = Paper().write("Journal Pre-proof", size=20).skip(30).write(TITLE, size=13).skip(30)
    paper.write(
        "This is a PDF file of an article that will be changed in many ways before it is printed. " * 2
    )
    assert is_whole(paper.new_page().front().sections().read())


def test_a_first_page_that_says_how_to_cite_it_is_no_cover():
    paper = Paper().front().skip(20).write("To cite this article: Example and others (2031).", size=8)
    assert is_whole(paper.new_page().sections().read())


@pytest.mark.parametrize("label", ["<b>Abstract</b> ", "<b>ABSTRACT:</b> ", "<i>Abstract</i>—", "Summary. "])
def test_an_abstract_after_a_run_in_label(label):
    assert is_whole(Paper().title().write(label + ABSTRACT, size=9).sections().read())


@pytest.mark.parametrize("look", [{"face": "b"}, {"size": 9}, {"face": "sans"}, {}])
def test_an_abstract_without_a_label(look):
    paper = Paper().title().write(ADDRESS, size=8).skip(14).write(ABSTRACT, **look)
    assert is_whole(paper.sections().read())


def test_an_abstract_and_an_introduction_that_both_lack_a_heading():
    manuscript = Paper().title().write(ABSTRACT, face="b").columns(2).text(12).sections("Results").read()
    assert is_whole(manuscript)
    assert [len(section.sentences) for section in manuscript.sections] == [4, 12, 6]


def test_a_paper_without_an_abstract_gets_a_warning_and_no_false_one():
    manuscript = Paper().title().sections().read()
    assert manuscript.abstract == ""
    assert "No abstract" in manuscript.warnings[0]


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("form", ["<b>{}:</b> {}", "<b>{}</b> {}", "<b>{}</b>\n{}"])
def test_a_structured_abstract_ends_at_the_body_s_first_heading(form, labelled):
    paper = Paper().title()
    if labelled:
        paper.heading("Abstract", size=12)
    for label, text in PARTS.items():
        paper.skip(4).write(form.format(label, text))
    manuscript = paper.sections("Background", "Methods", "Results", size=12).read()
    assert manuscript.abstract == STRUCTURED
    assert headings(manuscript) == [(1, "Background"), (1, "Methods"), (1, "Results")]


def test_a_structured_abstract_may_coin_its_own_labels():
    paper = Paper().title().heading("Abstract", size=12)
    for label, text in zip(
        ["Objective", "Roofs examined", "Results", "Conclusions"], PARTS.values(), strict=True
    ):
        paper.skip(4).write(f"<b>{label}</b>\n{text}")
    assert paper.sections().read().abstract == STRUCTURED


def test_an_abstract_runs_over_the_page_past_the_notes_at_its_foot():
    start, end = ABSTRACT.split(" and the rooms")
    paper = Paper().title().heading("Abstract").write(start).put(72, 760, "Printed in Nowhere.", size=7)
    assert is_whole(paper.new_page().write(f"and the rooms{end}").sections().read())


def test_the_copyright_line_and_the_notices_after_an_abstract_are_left_out():
    paper = Paper().title().heading("Abstract").write(f"{ABSTRACT} © 2031 The Authors. All rights reserved.")
    paper.heading("ACM Reference Format:").write(
        f"{AUTHORS}. 2031. {TITLE}. In the papers of a meeting on roofs."
    )
    assert is_whole(paper.sections().read())


def test_a_box_beside_the_introduction_is_left_out():
    paper = Paper().front().columns(2).heading("Introduction").text(8).new_column().text(4)
    paper.heading("Significance").write(
        "Roofs matter to all who live under them, and so does moss. " * 3, face="sans"
    )
    manuscript = paper.new_page().text(4).read()
    assert is_whole(manuscript)
    assert headings(manuscript) == [(1, "Introduction")]


def test_a_first_heading_under_a_margin_of_addresses_comes_after_the_abstract():
    paper = (
        Paper()
        .title()
        .box(72, 150, 110, f"{ADDRESS}\n{ADDRESS}", size=7)
        .put(72, 275, "Introduction", face="b", size=12)
    )
    paper.put(200, 150, "Abstract", face="b").box(200, 165, 320, ABSTRACT)
    paper.y = 270
    manuscript = paper.columns(2).text(10).read()
    assert is_whole(manuscript)
    assert headings(manuscript) == [(1, "Introduction")]


def test_a_journal_s_first_page_with_highlights_and_keywords_beside_the_abstract():
    paper = Paper(size=8).title().put(72, 160, "H I G H L I G H T S").box(72, 178, 150, BULLETS, size=7)
    paper.put(240, 160, "G R A P H I C A L  A B S T R A C T").put(
        300, 200, "Moss makes the roof cooler", size=7
    )
    paper.put(72, 270, "A R T I C L E  I N F O").box(
        72, 288, 150, "<i>Keywords:</i>\nGreen roofs\nMoss\nUrban heat", size=6.4
    )
    paper.put(240, 270, "A B S T R A C T").box(240, 288, 283, ABSTRACT, size=7.2)
    paper.y = 350
    manuscript = paper.columns(2).sections().read()
    assert is_whole(manuscript)
    assert (manuscript.highlights, manuscript.keywords) == (HIGHLIGHTS, ("Green roofs", "Moss", "Urban heat"))


@pytest.mark.parametrize(
    "items",
    [
        BULLETS,
        BULLETS.replace("\n", " "),
        "\n".join(HIGHLIGHTS),
        "\n".join(f"{number}. {text}" for number, text in enumerate(HIGHLIGHTS, 1)),
        "\n".join(f"- {text}" for text in HIGHLIGHTS),
        "\n".join(f"<sans>d</sans> {text}" for text in HIGHLIGHTS),
    ],
    ids=["bullets", "run together", "bare", "numbered", "dashes", "dingbats"],
)
@pytest.mark.parametrize("place", ["before", "after the abstract", "last"])
def test_highlights_are_read_and_are_no_candidates(items, place):
    paper = Paper()
    if place == "before":
        paper.heading("Highlights").write(items).new_page()
    paper.front()
    if place == "after the abstract":
        paper.heading("Highlights").write(items)
    paper.sections()
    if place == "last":
        paper.new_page().text().new_page().text().new_page().heading("Highlights").write(items)
    manuscript = paper.read()
    assert manuscript.highlights == HIGHLIGHTS
    assert is_whole(manuscript)


def test_highlights_run_over_the_page():
    first, rest = BULLETS.split("\n", 1)
    paper = Paper().front().heading("Highlights").write(first).new_page().write(rest)
    assert paper.sections().read().highlights == HIGHLIGHTS


def test_a_highlights_page_repeats_the_title_and_the_authors():
    paper = (
        Paper().write("Highlights", size=14).skip(10).write(TITLE, face="b").skip(6).write(AUTHORS).skip(10)
    )
    manuscript = paper.write(BULLETS).new_page().front().sections().read()
    assert manuscript.highlights == HIGHLIGHTS
    assert is_whole(manuscript)


def test_highlights_in_a_narrow_margin_are_parted_by_their_gaps():
    paper = Paper().title().put(440, 200, "Highlights", face="sansb")
    for at, text in enumerate(HIGHLIGHTS):
        paper.box(440, 215 + 50 * at, 100, text, face="sans", size=8)
    assert paper.new_page().front().sections().read().highlights == HIGHLIGHTS


def test_a_page_with_no_type_or_spacing_of_its_own_for_anything():
    items = "\n".join(f"- {text}" for text in HIGHLIGHTS)
    paper = Paper().write(f"{TITLE}\nHighlights\n{items}\nAbstract\n{ABSTRACT}\nIntroduction")
    manuscript = paper.write(paper.prose(9)).read()
    assert is_whole(manuscript)
    assert manuscript.highlights == HIGHLIGHTS


def test_a_few_sentences_alone_are_all_kept():
    lines = ["Moss cools roofs in summer.", "We covered twelve roofs with it for two whole years.", ABSTRACT]
    manuscript = Paper().write("\n".join(lines)).read()
    assert (manuscript.title, manuscript.abstract, len(manuscript.sentences)) == ("", "", 6)
