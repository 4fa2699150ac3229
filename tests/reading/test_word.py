import io

import docx
import pytest

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import read_bytes
from tests.reading.files import (
    ABSTRACT,
    PROSE,
    bold,
    headings,
    paragraph,
    run,
    sentences,
    structure,
    word_file,
)

RAISED = '<w:vertAlign w:val="superscript"/>'
LOWERED = '<w:vertAlign w:val="subscript"/>'


def read(*body, styles=""):
    return read_bytes(word_file(*body, styles=styles), name="paper.docx")


def style(key, name, rest=""):
    return f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>{rest}</w:style>'


def field(instruction, *result):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    return (
        mark("begin"),
        f"<w:r><w:instrText>{instruction}</w:instrText></w:r>",
        mark("separate"),
        *result,
        mark("end"),
    )


def table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def test_a_file_with_words_own_styles():
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Ferns in shade", 0)
    document.add_paragraph("Ada Okafor")
    for heading, level, text, paragraph_style in [
        ("Highlights", 1, "Lamps help", "List Bullet"),
        ("Abstract", 1, ABSTRACT, None),
        ("Results", 1, "Ferns in a row.", "Caption"),
        ("Height", 2, "Taller ferns", "List Number"),
    ]:
        document.add_heading(heading, level)
        document.add_paragraph(text, paragraph_style)
    document.add_table(1, 1).cell(0, 0).text = "A cell is not a sentence."
    document.sections[0].header.paragraphs[0].text = "Confidential draft."
    document.save(saved)
    paper = read_bytes(saved.getvalue(), name="no-ending")
    assert (paper.title, paper.highlights, paper.abstract) == ("Ferns in shade", ("Lamps help",), ABSTRACT)
    assert structure(paper)[1:] == [("Results", 1, "results"), ("Height", 2, "results")]
    assert sentences(paper)[4:] == ["Taller ferns"]


def test_tracked_changes_are_accepted():
    deleted = "<w:del><w:r><w:delText>did not grow</w:delText></w:r></w:del>"
    paper = read(
        paragraph("Ferns ", deleted, f"<w:ins>{run('grew')}</w:ins>", properties="<w:rPr><w:del/></w:rPr>"),
        paragraph(
            f"<w:moveFrom>{run(' slowly')}</w:moveFrom>",
            " in shade",
            f"<w:moveTo>{run(' slowly')}</w:moveTo>",
            ".",
        ),
    )
    assert sentences(paper) == ["Ferns grew in shade slowly."]


def test_formatting_that_was_tracked_away_does_not_count():
    once_raised = f"<w:rPrChange><w:rPr>{RAISED}</w:rPr></w:rPrChange>"
    assert sentences(read(paragraph("We had 1", run("2", once_raised), " ferns."))) == ["We had 12 ferns."]


def test_notes_text_boxes_and_hidden_text_stay_out():
    box = f"<w:r><w:pict><w:txbxContent>{paragraph('A box.')}</w:txbxContent></w:pict></w:r>"
    notes = '<w:r><w:footnoteReference w:id="1"/><w:commentReference w:id="2"/></w:r>'
    paper = read(
        paragraph(
            "Ferns", notes, box, run(" secretly", "<w:vanish/>"), run(" never", "<w:strike/>"), " grew."
        )
    )
    assert sentences(paper) == ["Ferns grew."]


def test_a_citation_field_gives_its_text_and_a_bibliography_field_nothing():
    *opening, end = field("ADDIN ZOTERO_BIBL {}", "Okafor wrote one book.")
    paper = read(
        paragraph("Ferns grow ", *field('ADDIN CSL_CITATION {"title": "Secret"}', "(Okafor, 2019)"), "."),
        paragraph(*opening),
        paragraph("Ferreira wrote another.", end),
        paragraph("Moss does too."),
    )
    assert sentences(paper) == ["Ferns grow (Okafor, 2019).", "Moss does too."]


def test_scripts_are_readable_and_raised_citations_go():
    paper = read(
        paragraph(
            *(
                "CO",
                run("2", LOWERED),
                " rose by 10",
                run("-", RAISED),
                run("3", RAISED),
                " per m",
                run("2", RAISED),
            ),
            *(
                " in ",
                run("13", RAISED),
                "C ferns",
                run("4", RAISED),
                ".",
                run("5,", RAISED),
                run("7", RAISED),
                " Moss died.",
            ),
        )
    )
    assert sentences(paper) == ["CO₂ rose by 10⁻³ per m² in ¹³C ferns.", "Moss died."]


def test_symbol_font_letters():
    sign = '<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>'
    paper = read(paragraph("TNF-", run("a", '<w:rFonts w:ascii="Symbol"/>'), " was 5 ", sign, " 1 \uf06dg."))
    assert sentences(paper) == ["TNF-α was 5 ± 1 μg."]


def test_inline_equations():
    def part(tag, text):
        return f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>"

    squared = f"<m:sSup>{part('e', 'R')}{part('sup', '2')}</m:sSup>"
    fraction = f"<m:f>{part('num', 'a+b')}{part('den', '2')}</m:f>"
    paper = read(
        paragraph("Here ", f"<m:oMath>{squared}<m:r><m:t>=</m:t></m:r>{fraction}</m:oMath>", " holds.")
    )
    assert sentences(paper) == ["Here R²=(a+b)/2 holds."]


def test_heading_styles_in_any_language_and_styles_based_on_them():
    styles = (
        style("berschrift1", "heading 1")
        + style("Mine", "Kapitel", '<w:basedOn w:val="berschrift1"/>')
        + style("a3", "Мой стиль", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr>')
        + style("Loop", "Loop", '<w:basedOn w:val="Loop"/>')
    )
    text = paragraph(PROSE, style="Loop")
    body = [
        paragraph("Shade", style="berschrift1"),
        text,
        paragraph("Light", style="Mine"),
        paragraph("Lamps", style="a3"),
        text,
    ]
    assert structure(read(*body, styles=styles)) == [
        ("Shade", 1, "other"),
        ("Light", 1, "other"),
        ("Lamps", 2, "other"),
    ]


def test_a_templates_styles_mark_the_front_matter():
    styles = style("T", "Paper Title") + style("A", "Abstract") + style("K", "Keywords")
    body = [
        paragraph("Ferns", style="T"),
        paragraph(ABSTRACT, style="A"),
        paragraph("ferns, shade", style="K"),
    ]
    paper = read(*body, bold("Results"), paragraph(PROSE), styles=styles)
    assert (paper.title, paper.abstract, paper.keywords) == ("Ferns", ABSTRACT, ("ferns", "shade"))


def test_without_styles_bold_and_italic_lines_are_headings():
    text = paragraph(PROSE)
    paper = read(
        *(
            bold("Green light and the growth of"),
            bold("ferns in shade"),
            bold("Ada Okafor"),
            bold("Abstract"),
            text,
        ),
        *(bold("Introduction"), text, bold("Methods:"), bold("Study area"), text),
        *(bold("Results"), paragraph(run("Height of ferns", "<w:i/>")), text, bold("Table 1. Heights")),
        *(paragraph("Conclusions"), text),
    )
    assert paper.title == "Green light and the growth of ferns in shade"
    assert [(heading, level) for heading, level, _ in structure(paper)] == [
        *(("Abstract", 1), ("Introduction", 1), ("Methods", 1), ("Study area", 2)),
        *(("Results", 1), ("Height of ferns", 2), ("Conclusions", 1)),
    ]


def test_automatic_numbers_give_the_levels():
    def numbered(text, depth):
        return bold(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>')

    paper = read(
        numbered("Shade", 0), numbered("Lamps", 1), paragraph(PROSE), numbered("Light", 0), paragraph(PROSE)
    )
    assert [(section.heading, section.level) for section in paper.sections] == [
        ("Shade", 1),
        ("Lamps", 2),
        ("Light", 1),
    ]


def test_line_breaks_and_bold_lead_ins_part_headings_from_text():
    line_break = "<w:r><w:br/></w:r>"
    paper = read(
        paragraph(run("Methods", "<w:b/>"), line_break, "Ferns were grown under", line_break, "LED lamps."),
        paragraph(run("Study area.", "<w:b/>"), " The wood is old."),
    )
    assert (headings(paper), sentences(paper)) == (
        ["Methods", "Study area"],
        ["Ferns were grown under LED lamps.", "The wood is old."],
    )


def test_front_matter_in_a_templates_table_is_read():
    labels = [paragraph("ARTICLE INFO"), paragraph("ABSTRACT")]
    paper = read(
        table(labels, [paragraph("Keywords: ferns; shade"), paragraph(ABSTRACT)]),
        bold("Results"),
        paragraph(PROSE),
    )
    assert (paper.abstract, paper.keywords) == (ABSTRACT, ("ferns", "shade"))


def test_a_paper_laid_out_in_one_big_table_is_read():
    assert (
        sentences(read(bold("Ferns in shade"), table([bold("Results") + paragraph(PROSE) * 9])))
        == [PROSE] * 9
    )


def test_an_apa_papers_repeated_title_ends_its_abstract():
    title = bold("Ferns in shade")
    paper = read(
        title,
        bold("Abstract"),
        paragraph("Ferns grow."),
        title,
        paragraph(PROSE),
        bold("Method"),
        paragraph(PROSE),
    )
    assert (paper.abstract, headings(paper)) == ("Ferns grow.", ["Abstract", "", "Method"])


def test_bold_highlights_are_neither_title_nor_headings():
    paper = read(
        *map(bold, ["Highlights", "Lamps help ferns", "Shade harms them", "Abstract"]), paragraph(ABSTRACT)
    )
    assert (paper.title, paper.highlights) == ("", ("Lamps help ferns", "Shade harms them"))


def test_a_cover_letter_above_the_title_is_left_out():
    letter = paragraph("Dear Editor,"), paragraph("Please consider our paper.")
    paper = read(*letter, bold("Ferns in shade"), bold("Abstract"), paragraph(ABSTRACT))
    assert (paper.title, headings(paper)) == ("Ferns in shade", ["Abstract"])


def test_a_bold_label_needs_no_colon():
    statement = paragraph(run("Data availability", "<w:b/>"), " Ask us for them.")
    assert sentences(read(bold("Results"), paragraph(PROSE), statement)) == [PROSE]


def test_a_file_of_pictures_is_refused():
    with pytest.raises(UnreadableManuscript, match="only pictures"):
        read(paragraph("<w:r><w:drawing/></w:r>"))
