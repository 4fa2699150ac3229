"""Joins lines into text that still knows where each line stands."""

from collections.abc import Iterable
from itertools import pairwise

from paper_highlights.reading.hyphens import Hyphens
from paper_highlights.reading.outline import Paragraph, Span
from paper_highlights.reading.pdf.page import Line


class Joiner:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.hyphens = Hyphens([line.text for line in lines])

    def text(self, lines: Iterable[Line]) -> str:
        return "".join(self._pieces(list(lines)))

    def paragraph(self, lines: list[Line], *, item: bool = False) -> Paragraph:
        pieces, spans, start = self._pieces(lines), [], 0
        for line, piece in zip(lines, pieces, strict=True):
            spans.append(Span(start, start + len(piece.rstrip()), line.box))
            start += len(piece)
        return Paragraph("".join(pieces), tuple(spans), item=item)

    def _pieces(self, lines: list[Line]) -> list[str]:
        endings = [self.hyphens.ending(line.text, following.text) for line, following in pairwise(lines)]
        return endings + [line.text for line in lines[-1:]]
