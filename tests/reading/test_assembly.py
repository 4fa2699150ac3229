import pytest

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Box
from paper_highlights.reading.assembly import assemble
from paper_highlights.reading.doubts import NO_ABSTRACT, NO_HEADINGS, NOT_ENGLISH
from paper_highlights.reading.outline import Heading, Outline, Paragraph, Span
from tests.reading.files import ABSTRACT, PROSE, headings, sentences, structure


def read(*lines, **front):
    """A line that starts with hashes is a heading of that level."""
    blocks = [
        Heading(line.lstrip("# "), line.count("#")) if line.startswith("#") else Paragraph(line)
        for line in lines
    ]
    return assemble(Outline(blocks=blocks, **front), name="paper")


def test_a_subsection_takes_its_parents_kind_and_an_empty_parent_stays():
    paper = read("## 2. Methods", "### 2.1 Results of a pilot", PROSE, "## 3. Results", PROSE)
    assert structure(paper) == [
        ("Methods", 1, "methods"),
        ("Results of a pilot", 2, "methods"),
        ("Results", 1, "results"),
    ]


def test_back_matter_goes_with_its_subsections_and_whatever_follows_the_references():
    paper = read(
        *("# Introduction", "Ferns grow.", "# Declarations", "## Our patents", "We hold none."),
        *("# References", "Okafor wrote a book.", "# Meet the team", "Ada likes ferns."),
        *("# Methods", "We measured.", "# Appendix A", "# Results", "More numbers."),
    )
    assert sentences(paper) == ["Ferns grow.", "We measured."]


def test_a_statement_under_an_unknown_heading_after_the_acknowledgements_is_back_matter():
    paper = read(
        "# Introduction", PROSE, "# Conclusion", "It works.", "# Funding", "None.", "# Permits", "We had one."
    )
    assert headings(paper) == ["Introduction", "Conclusion"]


def test_a_stray_appendix_heading_does_not_cost_the_results():
    paper = read("# Methods", PROSE, "# Appendices", "A label in a chart.", "# Results", "They grew.")
    assert sentences(paper) == [PROSE, "They grew."]


def test_back_matter_on_the_title_page_does_not_end_the_paper():
    paper = read("# Acknowledgements", "We thank Ada.", "# Shade", PROSE, "# Light", "It helps.")
    assert sentences(paper) == [PROSE, "It helps."]


def test_a_subsection_about_peer_review_is_kept():
    assert headings(read("# Results", "## Peer review", PROSE)) == ["Results", "Peer review"]


def test_a_run_in_statement_drops_only_its_own_paragraph():
    paper = read(
        "# Results", "Funding: A trust paid.", "Funding fell by half.", "Supplementary Table 2 lists them."
    )
    assert sentences(paper) == ["Funding fell by half.", "Supplementary Table 2 lists them."]


def test_run_in_labels_give_the_front_matter_and_the_authors_go():
    paper = read(
        "Ada Okafor, Fern Institute",
        "Abstract—Ferns grow.",
        "Index Terms—ferns, shade.",
        "# I. Introduction",
        PROSE,
    )
    assert (paper.abstract, paper.keywords) == ("Ferns grow.", ("ferns", "shade"))
    assert sentences(paper) == ["Ferns grow.", PROSE]


def test_a_structured_abstract_loses_its_labels():
    paper = read(
        "# Abstract",
        "Background: Ferns grow. METHODS: We looked.",
        "ResultsThey grew.",
        "Conclusions. Results vary.",
    )
    assert paper.abstract == "Ferns grow. We looked. They grew. Results vary."


def test_a_structured_abstracts_headings_are_not_the_papers():
    parts = ("# Background", "Ferns grow.", "# Results", "They grew.", "# Conclusions", "Use lamps.")
    paper = read("# Abstract", *parts, "# Background", PROSE)
    assert paper.abstract == "Ferns grow. They grew. Use lamps."
    assert headings(paper) == ["Abstract", "Background"]


def test_short_sections_after_a_short_abstract_stay_sections():
    paper = read("# Abstract", "Ferns grow.", "# Methods", "We looked.", "# Results", "They grew.")
    assert headings(paper) == ["Abstract", "Methods", "Results"]


def test_an_introduction_without_a_heading_is_not_part_of_the_abstract():
    paper = read("# Abstract", ABSTRACT, *[PROSE] * 40, "# Results", "They grew.")
    assert (paper.abstract, headings(paper)) == (ABSTRACT, ["Abstract", "", "Results"])


def test_an_abstract_without_a_label_is_found_under_the_authors():
    paper = read("# Ada Okafor", "Fern Institute, Lagos", ABSTRACT, "# Introduction", PROSE, title="Ferns")
    assert (paper.abstract, headings(paper)) == (ABSTRACT, ["Abstract", "Introduction"])


def test_a_summary_is_the_abstract_at_the_start_and_a_conclusion_at_the_end():
    paper = read("# Summary", ABSTRACT, "# Results", PROSE, "# Summary", "Use lamps.")
    assert [section.kind for section in paper.sections] == ["abstract", "results", "conclusion"]


def test_a_closing_summary_is_not_the_abstract_of_a_paper_with_unusual_headings():
    paper = read("# Shade", PROSE, "# Light", PROSE, "# Summary", "Use lamps.")
    assert (paper.abstract, headings(paper)) == ("", ["Shade", "Light", "Summary"])


@pytest.mark.parametrize(
    "opening", ["Abstract Syntax Notation was used.", "Peer review—a slow step—came next."]
)
def test_a_sentence_that_opens_like_a_label_is_kept(opening):
    assert sentences(read("# Abstract", "Ferns grow.", "# Methods", opening)) == ["Ferns grow.", opening]


def test_a_repeated_abstract_is_read_once():
    paper = read("# Abstract", "Ferns grow.", "# Abstract", "Ferns grow.", "# Results", PROSE)
    assert sentences(paper) == ["Ferns grow.", PROSE]


@pytest.mark.parametrize(
    "block",
    [
        ("# Highlights", "Ferns grow", "Lamps help"),
        ("# Highlights", "Ferns in shade", "Ada Okafor", "• Ferns grow", "• Lamps help"),
        ("Highlights: • Ferns grow • Lamps help",),
    ],
)
@pytest.mark.parametrize("at_the_end", [False, True])
def test_highlights_are_never_candidates(block, at_the_end):
    body = ("# Introduction", PROSE, "# References", "Okafor wrote a book.")
    paper = read(*body, *block) if at_the_end else read(*block, *body)
    assert (paper.highlights, sentences(paper)) == (("Ferns grow", "Lamps help"), [PROSE])


def test_a_sentence_has_the_page_where_it_starts_and_its_share_of_each_line():
    spans = (Span(0, 20, Box(1, 0, 700, 200, 710)), Span(21, 31, Box(2, 0, 50, 100, 60)))
    paper = assemble(Outline(blocks=[Paragraph("Ferns grow. Moss did not do so.", spans)]), name="paper")
    first, second = paper.sentences
    assert first.boxes == (Box(1, 0, 700, 110, 710),)
    assert (second.page, second.boxes) == (1, (Box(1, 120, 700, 200, 710), Box(2, 0, 50, 100, 60)))


def test_text_is_composed_and_has_nothing_invisible():
    assert sentences(read("Cafe\u0301 \ufb01elds gr\xadow\u200b\x1b[0m in\xa0 shade.")) == [
        "Café fields grow in shade."
    ]


def test_doubts_are_reported():
    german = "Die Farne wachsen im Schatten nur langsam und brauchen dabei sehr viel Wasser. " * 3
    assert read(german).warnings == (NO_ABSTRACT, NO_HEADINGS, NOT_ENGLISH)
    assert read("# Abstract", ABSTRACT, "# Results", PROSE).warnings == ()


def test_a_file_with_nothing_to_choose_from_is_refused():
    with pytest.raises(UnreadableManuscript, match="paper has no sentences"):
        read("# References", "Okafor wrote a book.")
