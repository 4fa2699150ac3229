"""Finished highlights in the forms that journals ask for. Everything here takes plain values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from paper_highlights.exporting.approved import Approved, approved_csv, approved_jats
from paper_highlights.exporting.jats import to_jats
from paper_highlights.exporting.latex import to_latex
from paper_highlights.exporting.lines import one_line
from paper_highlights.exporting.plain import to_markdown, to_text
from paper_highlights.exporting.word import to_word

__all__ = ["DECLARATION", "FORMATS", "Approved", "Format", "approved_csv", "approved_jats"]

DECLARATION = (
    "First versions of the highlights came from paper-highlights, machine-learning software that picks and "
    "shortens sentences of the manuscript itself; we checked each one against the paper and answer for its "
    "final wording."
)


@dataclass(frozen=True, slots=True)
class Format:
    """`file_name` is fixed: no title or uploaded name ever becomes part of one."""

    title: str
    file_name: str
    media_type: str
    _write: Callable[[Sequence[str]], bytes]

    def write(self, highlights: Sequence[str]) -> bytes:
        return self._write([line for line in map(one_line, highlights) if line])


_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

FORMATS = {
    "word": Format("Word", "Highlights.docx", _WORD, to_word),
    "latex": Format("LaTeX", "highlights.tex", "application/x-tex", to_latex),
    "jats": Format("JATS", "highlights.xml", "application/xml", to_jats),
    "markdown": Format("Markdown", "highlights.md", "text/markdown", to_markdown),
    "text": Format("Text", "highlights.txt", "text/plain", to_text),
}
