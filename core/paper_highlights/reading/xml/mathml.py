"""Presentation MathML as one line of Unicode."""

from paper_highlights.reading import notation
from paper_highlights.reading.safe_xml import Element, tag_of

_UNSEEN = frozenset({"annotation", "annotation-xml", "mphantom"})
_RELATIONS = frozenset("=<>≤≥≈∼≃≠∈→±×")


def mathml_text(element: Element) -> str:
    tag = tag_of(element)
    if tag in _UNSEEN:
        return ""
    if not len(element):
        text = element.text or ""
        if tag == "mo" and text.strip() in _RELATIONS:
            return f" {text.strip()} " if element.getprevious() is not None else text.strip()
        return " " if tag == "mspace" else text if tag == "mtext" else text.strip()
    parts = [mathml_text(part) for part in element]
    first, second, third = [*parts, "", ""][:3]
    match tag:
        case "msup":
            return first + notation.superscript(second)
        case "msub" | "munder":
            return first + notation.subscript(second, in_formula=True)
        case "msubsup" | "munderover":
            return first + notation.subscript(second, in_formula=True) + notation.superscript(third)
        case "mover":
            return notation.accented(first, second)
        case "mfrac":
            return notation.fraction(first, second)
        case "msqrt":
            return notation.root("".join(parts))
        case "mroot":
            return notation.root(first, second)
        case "mfenced":
            return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
        case "mtable" | "mtr":
            return " ".join(parts)
    return "".join(parts)
