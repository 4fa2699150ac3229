"""Labels and marks at the start of a paragraph: "Keywords:", "Results:", "Fig. 2.", a bullet."""

import re
from dataclasses import replace

from paper_highlights.reading.headings import Role, role_of
from paper_highlights.reading.outline import Paragraph, Span
from paper_highlights.reading.words import alternatives

BULLET = re.compile(
    r"\s*(?:[•●▪■◦‣⁃∙·►▶➢➤✓\uf0b7\uf0a7]\s*|"
    r"[-*+–—]\s+|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)]\s+)"
)

_RUN_IN = re.compile(
    r"\s*(?P<label>[^\W\d_][\w'’&,/ -]{1,70}?)"
    r"(?:\s*\([^()]{1,40}\))?\s*(?P<mark>[:：.—–]|\s-\s|--+)\s*"
)
# Bold type sets these off on the page, so they often have no punctuation after them.
_BARE = re.compile(r"\s*(?P<label>Abstract|ABSTRACT|Key ?[Ww]ords|KEY ?WORDS|Acknowledge?ments?)\s+(?=[A-Z])")
_PART = alternatives("headings", "abstract_parts")
_ABSTRACT_PART = re.compile(
    rf"(?=[A-Z])(?i:{_PART})(?:\s*(?:[:：]|\.?—)\s*|\s?[.–](?:\s+|$)|\s-\s"
    r"|(?=[A-Z][a-z ])|\s(?=(?:The|We|This|A|An|To|In|Our)\s))"
)
_CAPTION = re.compile(
    r"(?i:(?:supplementa(?:ry|l) |extended data )?(?:fig(?:ure|\.)?|table|tab\.|scheme|listing|chart|plate))"
    r"\s*(?:[A-Z]\.?)?(?:\d{1,3}(?:[.-]\d{1,2})?|[IVX]{1,5})"
    r"(?:\s*[:|—]|\s?\.(?!\d|\s+[a-z]{3})|\s[–-]\s|\s*$|\s+(?=[A-Z][a-z]))"
    r"|Notes?\.\s|[\[<(*]*(?i:(?:insert |place )?(?:table|fig(?:ure|\.)?)s? [\w, ]{1,20}here)\W*$"
)
_KEYWORD_SEPARATORS = (r"[;；·•|∙⋅\n]", r"[,，、]", r"\s[–—-]\s|\t|\s{2,}")


def rest_of(paragraph: Paragraph, start: int) -> Paragraph:
    """A paragraph without its first characters, still knowing where the others stand."""
    spans = tuple(
        Span(max(span.start - start, 0), span.end - start, span.box)
        for span in paragraph.spans
        if span.end > start
    )
    return replace(paragraph, text=paragraph.text[start:], spans=spans)


def run_in_label(text: str) -> tuple[Role, int] | None:
    """The role of a label such as "Funding:" that opens a paragraph, and where the rest starts."""
    for pattern in (_RUN_IN, _BARE):
        if (label := pattern.match(text)) and (role := role_of(label["label"])) is not Role.BODY:
            # "Appendix A. ..." and "Supplementary Table 2 shows ..." open ordinary paragraphs.
            # So does "Peer review—the step that ...".
            goes_on = role is Role.APPENDIX or (
                role is Role.BACK_MATTER and text[label.end() :][:1].islower()
            )
            is_label = not goes_on or label[0].rstrip().endswith(":")
            return (role, label.end()) if is_label else None
    return None


def abstract_label_length(sentence: str) -> int:
    """How much of a sentence is a structured abstract's label, such as "Results: "."""
    label = _ABSTRACT_PART.match(sentence)
    return label.end() if label else 0


def is_caption(text: str) -> bool:
    return bool(_CAPTION.match(text))


def without_bullet(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def split_keywords(text: str) -> list[str]:
    for separator in _KEYWORD_SEPARATORS:
        if len(parts := re.split(separator, text.strip())) > 1:
            break
    return [keyword for part in parts if (keyword := part.strip(" .,;"))]
