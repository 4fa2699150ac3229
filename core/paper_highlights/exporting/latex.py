"""Highlights in the `highlights` environment of the elsarticle class."""

from collections.abc import Sequence

from pylatexenc.latexencode import RULE_DICT, UnicodeToLatexConversionRule, UnicodeToLatexEncoder

_OWN_SPELLINGS = {
    # A bracket straight after \item would be read as the item's label.
    "[": "{[}",
    "]": "{]}",
    # LaTeX's default font encoding has a dash in this place.
    "|": r"\textbar{}",
    # The library's \leqslant and \geqslant need a package that the paper may not load.
    "⩽": r"\ensuremath{\leq}",
    "⩾": r"\ensuremath{\geq}",
}

_ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[
        UnicodeToLatexConversionRule(RULE_DICT, {ord(sign): code for sign, code in _OWN_SPELLINGS.items()}),
        "defaults",
    ],
    unknown_char_warning=False,
)


def to_latex(highlights: Sequence[str]) -> bytes:
    # Two hyphens would be set as one dash.
    items = (_ENCODER.unicode_to_latex(text).replace("--", "-{}-{}") for text in highlights)
    lines = [r"\begin{highlights}", *(rf"\item {item}" for item in items), r"\end{highlights}", ""]
    return "\n".join(lines).encode()
