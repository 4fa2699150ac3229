import pytest

from paper_highlights.reading import read_bytes
from tests.reading.files import headings, sentences, structure, zipped


def source(body, preamble=""):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\nLeft over."
    )


def read(body, preamble=""):
    return read_bytes(source(body, preamble).encode(), name="paper.tex")


def read_project(files):
    return read_bytes(zipped(files), name="project.zip")


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        (r"Half (50\%) grew. % The rest died.", "Half (50%) grew."),
        ("Ferns gr% a comment\n  ew.", "Ferns grew."),
        (r"``Caf\'e'' --- na\"{\i}ve Stra\ss e, 3--5 \& more.", "“Café” — naïve Straße, 3–5 & more."),
        (
            r"Ferns \emph{do {\bf not}} grow\footnote{Mostly.\par Or so.} \textcolor{red}{here}.",
            "Ferns do not grow here.",
        ),
        (r"Ferns grow~\cite{b,a} slowly \citep[see][p.~3]{a}.", "Ferns grow [1, 2] slowly [2]."),
        (
            r"See \href{http://a.org/%20}{the site} or \url{http://a.org/a_b%20}.",
            "See the site or http://a.org/a_b%20.",
        ),
        (r"Here $\alpha \leq 10^{-3}$ and \(x_1^2\).", "Here α ≤ 10⁻³ and x₁²."),
        (r"Here $a \ne b$, $c\not\in D$ and \textalpha{} hold.", "Here a ≠ b, c∉D and α hold."),
        (r"It is $\frac{a+b}{2}\pm\sqrt{n}$ at $25^\circ$C.", "It is (a+b)/2 ± √n at 25°C."),
        (r"We had $n=50,000$ in CO$_2$ at $p<0.05$.", "We had n = 50,000 in CO₂ at p < 0.05."),
        (r"Add \SI{5}{\milli\gram\per\kilo\gram} at \qty{37}{\degreeCelsius}.", "Add 5 mg/kg at 37 °C."),
        (r"Use \SIrange{1}{2}{\percent} or \num{3e-4} \si{m.s^{-1}}.", "Use 1 to 2% or 3 × 10⁻⁴ m s⁻¹."),
        (r"Both \ce{H2SO4} and \ce{Ca^2+} harm.", "Both H₂SO₄ and Ca²⁺ harm."),
        (r"Call \verb|a_b%| now\vspace{2mm}\unknown[x]{ please}.", "Call a_b% now please."),
        (r"Ferns \replaced{grew}{died}\deleted{ fast}\todo[inline]{Check}.", "Ferns grew."),
        ("Ferns grew\n\\begin{figure}\\caption{A fern.}\n\n\\end{figure}\nslowly.", "Ferns grew slowly."),
        (r"Ferns \iffalse died\ifx\a\b\fi \else grew\fi.", "Ferns grew."),
        ("Ferns \\begin{comment}\n{ never \\end{comment} grew.", "Ferns grew."),
    ],
)
def test_inline_markup(written, printed):
    assert sentences(read(written)) == [printed]


def test_the_authors_macros():
    preamble = r"""
        \newcommand{\tool}{\textsc{Frond}\xspace} \def\twice#1{#1 and #1} \let\name\tool
        \newcommand\dose[2][mg]{#2\,#1} \newcommand{\hide}[1]{} \newacronym{led}{LED}{light-emitting diode}
        \newcommand{\be}{\begin{equation}} \newcommand{\ee}{\end{equation}}
        \newif\iflong \longfalse \renewcommand{\section}[1]{\textbf{#1}}"""
    body = r"""\section{Results} \name gave \twice{\dose{5}} or \dose[g]{1}\hide{ Oops}\iflong too\fi\ by
        \glspl{led}. \be x \ee"""
    paper = read(body, preamble)
    assert (headings(paper), sentences(paper)) == (["Results"], ["Frond gave 5 mg and 5 mg or 1 g by LEDs."])


def test_cross_references_get_their_numbers():
    paper = read(
        r"""\section{Shade} See Fig.~\ref{b}, \cref{s} and \eqref{e}.
        \begin{figure}\label{a}\end{figure} \begin{figure*}\label{b}\end{figure*}
        \subsection{Lamps}\label{s} \begin{equation}x\label{e}\end{equation}"""
    )
    assert sentences(paper) == ["See Fig. 2, Section 1.1 and (1)."]


@pytest.mark.parametrize(
    "front",
    [
        r"""\begin{frontmatter}\title{Ferns in\\ shade\tnoteref{t}}\author[a]{Ada}
        \affiliation[a]{organization={Lab}}
        \begin{abstract}Ferns grow.\end{abstract}\begin{keyword}ferns \sep shade \PACS 01.30\end{keyword}
        \end{frontmatter}""",
        r"""\shorttitle{Ferns}\title [mode = title]{Ferns in shade}\title[mode=sub]{A note}
        \author[1]{Ada}[orcid=0]
        \begin{abstract}[S U M M A R Y]Ferns grow.\end{abstract}
        \begin{keywords}ferns \sep shade\end{keywords}\maketitle""",
        r"""\title[Ferns]{Ferns in shade}\author{Ada}\affiliation{\institution{Lab}}
        \begin{abstract}Ferns grow.\end{abstract}
        \begin{CCSXML}<a>50%</a>\end{CCSXML}\ccsdesc[500]{Botany}\keywords{ferns, shade}\maketitle""",
        r"""\title{Ferns in shade\thanks{A trust paid.}}\author{\IEEEauthorblockN{Ada}}\markboth{A}{B}
        \maketitle
        \begin{abstract}Ferns grow.\end{abstract}\begin{IEEEkeywords}ferns, shade.\end{IEEEkeywords}
        \IEEEpeerreviewmaketitle""",
        r"\title{Ferns in shade}\author*[1]{\fnm{Ada}}"
        r"\abstract{Ferns grow.}\keywords{ferns \and shade}\maketitle",
        "\\title{Ferns in shade}\\maketitle\\section*{Abstract}Ferns grow.\n\n"
        "\\noindent\\textbf{Keywords:} ferns; shade",
        "\\begin{center}{\\Large\\bf Ferns in shade}\\\\[2mm] Ada Okafor\\end{center}\n\n"
        "\\textbf{Abstract}\n\nFerns grow.\n\nKeywords: ferns; shade",
    ],
    ids=["elsarticle", "cas", "acmart", "IEEEtran", "springer", "article", "by hand"],
)
def test_front_matter(front):
    paper = read(front + r"\section{Introduction}\IEEEPARstart{L}{amps} help.")
    assert (paper.title, paper.abstract, paper.keywords) == (
        "Ferns in shade",
        "Ferns grow.",
        ("ferns", "shade"),
    )
    assert sentences(paper) == ["Ferns grow.", "Lamps help."]


def test_sections_lists_displays_and_back_matter():
    paper = read(
        r"""\begin{highlights}\item Lamps help \item Shade harms\end{highlights}
        \section{Results}\subsection*{Height} We saw this: \begin{itemize}
        \item Taller ferns \item[b)] Less moss\end{itemize}
        It obeys \[ x = 1. \] Ferns agree. \begin{acks}We thank Ada.\end{acks}
        \appendix\section{More results} Nothing new. \bibliography{refs}"""
    )
    assert paper.highlights == ("Lamps help", "Shade harms")
    assert structure(paper) == [("Results", 1, "results"), ("Height", 2, "results")]
    assert sentences(paper) == ["We saw this:", "Taller ferns", "Less moss", "It obeys", "Ferns agree."]


@pytest.mark.parametrize(
    "fault",
    [
        r"\textbf{open",
        "closed}",
        r"\footnote{open",
        "$ open",
        r"\begin{figure}",
        r"\cite{open",
        r"\[ x",
        r"\( x",
    ],
)
def test_a_stray_brace_costs_at_most_its_paragraph(fault):
    paper = read(f"\\section{{Shade}}Ferns grow.\n\nSo {fault}\n\nMoss grows.\n\\section{{Light\nLamps help.")
    assert headings(paper) == ["Shade", "Light"]
    assert (sentences(paper)[0], sentences(paper)[-2:]) == ("Ferns grow.", ["Moss grows.", "Lamps help."])


def test_a_project_is_read_from_its_main_file():
    paper = read_project(
        {
            "paper/cover_letter.tex": source("Dear editor, please take it. " * 50),
            "paper/supplement.tex": source(r"\section{More}" + "Extra words here. " * 50),
            "paper/ferns.tex": source(
                r"\input{parts/One} \include{parts/two.tex} \input three", r"\usepackage{mine}"
            ),
            "paper/mine.sty": r"\newcommand{\plant}{Ferns}",
            "paper/parts/one.tex": r"\section{Shade} \plant{} grow, say \citet{ok}. \endinput Unused.",
            "paper/parts/two.tex": source("Moss grows.")
            .replace("article", "subfiles")
            .removesuffix("Left over."),
            "paper/three.tex": "Lamps help.".encode("utf-16"),
            "paper/refs.bib": "@book{ok,\n author = {Okafor, Ada and Jo Ferreira},\n year = 2019}",
            "paper/highlights.tex": source(r"\begin{itemize}\item Lamps work\end{itemize}"),
            "__MACOSX/paper/._ferns.tex": b"\x00\x05",
        }
    )
    assert sentences(paper) == ["Ferns grow, say Okafor and Ferreira [1].", "Moss grows.", "Lamps help."]
    assert (paper.highlights, len(paper.warnings)) == (("Lamps work",), 1)


def test_sections_within_a_revisions_colour_and_bold_lines_are_headings():
    paper = read("\\textcolor{blue}{\\section{Shade} Ferns grow.\n\n\\textbf{Study area}\n\nIt was cold.}")
    assert (headings(paper), sentences(paper)) == (["Shade", "Study area"], ["Ferns grow.", "It was cold."])


def test_an_opening_paragraph_full_of_maths_is_not_taken_for_an_address():
    paper = read(r"We use $T = 5$ K, $B = 2$ T and $N = 9$. \section{Results} It works.")
    assert len(paper.sentences) == 2


def test_a_missing_included_file_is_reported():
    assert 'The included file "results" is missing' in read(r"Ferns grow. \input{results}").warnings[0]


def test_no_file_outside_the_upload_is_read(tmp_path, monkeypatch):
    (tmp_path / "secret.tex").write_text("A secret.")
    monkeypatch.chdir(tmp_path)
    body = rf"Ferns grow. \input{{secret}} \input{{{tmp_path}/secret}} \input{{../secret}} \write18{{}}"
    assert "secret" not in " ".join(sentences(read(body)))
    assert "secret" not in " ".join(
        sentences(read_project({"main.tex": source(body), "../secret.tex": "A secret."}))
    )


def test_files_that_include_each_other_are_read_once():
    paper = read_project(
        {"main.tex": source(r"\input{a}"), "a.tex": r"Ferns grow. \input{b}", "b.tex": r"\input{a}"}
    )
    assert sentences(paper) == ["Ferns grow."]
    assert "includes itself" in paper.warnings[0]


_DOUBLING = "".join(
    rf"\def\{a}x{{\{b}x\{b}x\{b}x}}"
    for a, b in zip("abcdefghijklmnopqrs", "bcdefghijklmnopqrst", strict=True)
)


@pytest.mark.parametrize(
    "preamble", [r"\def\ax{\ax}", r"\def\ax{ha\ax\ax}", r"\def\ax{\bx{x}}\def\bx#1{\bx{#1#1}}", _DOUBLING]
)
def test_an_endless_macro_is_left_out(preamble):
    paper = read(r"Ferns \ax grow.", preamble)
    assert sentences(paper) == ["Ferns grow."]
    assert r"\ax expands without end" in paper.warnings[0]


@pytest.mark.parametrize("opener", ["{", r"\textcolor{red}{", r"\sqrt{", r"\enquote{", r"\num{"])
def test_deep_nesting_is_harmless(opener):
    assert (
        sentences(read("Ferns grow.\n\n" + opener * 3000 + "}" * 3000 + "\n\nMoss grows."))[-1]
        == "Moss grows."
    )
