"""LaTeX, as one file or a zipped project.

`tokens` cuts the source up, `macros` expands it, and `document` and `inline` say what it prints. pylatexenc
gives the table of symbols. Its parser is not used: it expands no macros, and one stray brace derails it.
"""

import posixpath

from paper_highlights.reading.archive import Archive
from paper_highlights.reading.latex.document import Document
from paper_highlights.reading.latex.inline import Inline
from paper_highlights.reading.latex.macros import Expander
from paper_highlights.reading.latex.project import SOURCE_ENDINGS, Project
from paper_highlights.reading.latex.references import References
from paper_highlights.reading.latex.tokens import tokenize
from paper_highlights.reading.outline import Outline, Paragraph

_MAX_WARNINGS = 10


def read_latex(data: bytes, *, name: str) -> Outline:
    return _read(Project({name: len(data)}, lambda _: data, name=name, zipped=False), name)


def read_latex_project(archive: Archive) -> Outline:
    project = Project(archive.sizes, archive.read, name=archive.name, zipped=True)
    main, *rivals = project.main_files()
    outline = _read(project, main)
    if rivals:
        outline.warnings.append(f'The archive holds several documents. "{main}" was read as the paper.')
    if not outline.highlights:
        outline.highlights = _separate_highlights(project, main)
    return outline


def formula_text(source: str) -> str:
    """Inline maths as Unicode, for the formats that borrow LaTeX's."""
    return Inline(References()).formula(tokenize(source))


def _read(project: Project, path: str) -> Outline:
    expander = Expander(project)
    references = References(project.bibliography)
    outline = Document(references).read(expander.expand(path))
    outline.warnings += list(dict.fromkeys(expander.warnings))[:_MAX_WARNINGS]
    return outline


def _separate_highlights(project: Project, main: str) -> list[str]:
    """Journals ask for the highlights as a file of their own, which the paper does not include."""
    paths = [
        path
        for path in project.with_ending(*SOURCE_ENDINGS)
        if "highlight" in posixpath.basename(path).lower()
    ]
    if not paths or (path := min(paths, key=len)) == main:
        return []
    outline = _read(project, path)
    return outline.highlights or [
        block.text for block in outline.blocks if isinstance(block, Paragraph) and block.item
    ]
