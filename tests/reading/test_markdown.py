import pytest

from paper_highlights.reading import read_bytes
from tests.reading.files import ABSTRACT, PROSE, headings, sentences, structure


def read(text, name="paper.md"):
    return read_bytes(text.encode(), name=name)


@pytest.mark.parametrize("name", ["paper.qmd", "paper.Rmd", "paper"])
def test_front_matter(name):
    front = "title: 'Ferns in *shade*'\nabstract: |\n  Ferns\n  grow.\n"
    front += "keywords: [ferns, no]\nhighlights:\n  - Lamps help"
    paper = read(f"---\n{front}\n---\n\n# Results {{#sec-results}}\n\n{PROSE}", name)
    assert (paper.title, paper.abstract, paper.keywords) == ("Ferns in shade", "Ferns grow.", ("ferns", "no"))
    assert (paper.highlights, headings(paper)) == (("Lamps help",), ["Abstract", "Results"])


def test_a_colon_in_an_unquoted_title_loses_nothing():
    paper = read(f"---\ntitle: Ferns: a study\nabstract: >\n  Ferns grow.\n---\n{PROSE}")
    assert (paper.title, paper.abstract) == ("Ferns: a study", "Ferns grow.")
    assert "not valid YAML" in paper.warnings[0]


def test_a_highlight_with_a_colon_is_kept():
    assert read(f"---\nhighlights:\n  - Lamps: they help\n---\n{PROSE}").highlights == ("Lamps: they help",)


@pytest.mark.parametrize(
    "title", ["!!python/object/apply:os.getcwd []", "[" * 5000, "&a [*a, *a]"], ids=["tag", "deep", "alias"]
)
def test_odd_front_matter_is_only_data(title):
    assert sentences(read(f"---\ntitle: {title}\n---\n{PROSE}")) == [PROSE]


@pytest.mark.parametrize("mark", ["#", "##"])
def test_the_first_heading_is_the_title(mark):
    paper = read(
        f"# Ferns in shade\n\nAda Okafor\n\n"
        f"{mark} Abstract\n{ABSTRACT}\n{mark} Results\n{mark}# Height\n{PROSE}"
    )
    assert paper.title == "Ferns in shade"
    assert structure(paper) == [
        ("Abstract", 1, "abstract"),
        ("Results", 1, "results"),
        ("Height", 2, "results"),
    ]


def test_a_first_section_is_not_the_title():
    paper = read(f"# Shade\n{PROSE}\n# Light\n{PROSE}")
    assert (paper.title, headings(paper)) == ("", ["Shade", "Light"])


def test_bold_lines_are_headings():
    assert headings(read(f"**Introduction**\n\n{PROSE}\n\n**Ferns under lamps**\n\n{PROSE}")) == [
        "Introduction",
        "Ferns under lamps",
    ]


@pytest.mark.parametrize(
    "block",
    [
        "```{r setup}\n# A comment.\n\nplot(x)\n```",
        "    total = sum(heights)",
        "<!-- An old draft.\n\n# Old -->",
        "| Lamp | Days |\n|---|---|\n| It is red. | 3 |\n\n: Lamps and days.",
        "![A fern in a pot.](fern.png){width=50%}",
        "::: {#fig-fern}\n![](fern.png)\n\nA fern in a pot.\n:::",
        "$$\nx = \\text{the height}\n$$",
        "\\begin{table}\nA cell.\n\nAnother.\n\\end{table}",
        "[^1]: A footnote\n    that runs on.",
        "**Figure 1:** A fern in a pot.",
        "<table><tr><td>A cell.</td></tr></table>",
    ],
)
def test_blocks_that_are_left_out(block):
    assert sentences(read(f"# Results\n\nFerns grow.\n\n{block}\n\nMoss grows.")) == [
        "Ferns grow.",
        "Moss grows.",
    ]


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("See [the **site**](http://a.org) and `a_b*`.", "See the site and a_b*."),
        ("Ferns grow [@b; @a, p. 3], says @a.", "Ferns grow [1, 2], says Ref. [2]."),
        ("Write to ada@example.org for $5 or $10.", "Write to ada@example.org for $5 or $10."),
        ("CO~2~ and H<sub>2</sub>O per m^2^ at $\\alpha_1 < 2$.", "CO₂ and H₂O per m² at α₁ < 2."),
        ("Ferns[^1] ~~never~~ grow^[A [long] note.] [*well*]{.smallcaps}.", "Ferns grow well."),
        ("See @fig-a and Table \\@ref(tab:b).", "See Figure 1 and Table 1."),
        ("::: {.callout-note}\nFerns grow.\n:::", "Ferns grow."),
        ("$$\nx\n$$ Ferns grow.", "Ferns grow."),
        ("> Ferns\n> grow.", "Ferns grow."),
    ],
)
def test_inline_markup(written, printed):
    assert sentences(read(written)) == [printed]


def test_a_list_item_is_a_sentence():
    assert sentences(read("We saw:\n\n- taller ferns\n- less moss\n  1. In shade")) == [
        "We saw:",
        "taller ferns",
        "less moss",
        "In shade",
    ]


def test_inline_code_is_not_run_and_that_is_said():
    paper = read("We grew `r nrow(ferns)` ferns.")
    assert sentences(paper) == ["We grew [value] ferns."]
    assert "Inline code was not run" in paper.warnings[0]
