"""Formulas as one line of Unicode: CO₂, 10⁻³, (a+b)/2. Shared by every format that marks them up."""

import re
import unicodedata

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_COMBINING = dict(zip("^ˆ¯‾~˜˙→", "\u0302\u0302\u0304\u0304\u0303\u0303\u0307\u20d7", strict=True))
_FIGURES = re.compile(r"[0-9+\-−–=()]+|n")
_ALREADY_RAISED = re.compile(r"[′″'*∗†‡§®™°,.]+|st|nd|rd|th|TM")
_NUMBER_LIST = re.compile(r"\d{1,3}(?:[,–−-]\d{1,3})+,?|,\d{1,3}")
_STRAY_SPACE = re.compile(r"(?<=[^\s.]) (?=[.,;](?!\S)|[)\]])|(?<=[(\[]) ")
_ONE_TERM = re.compile(r"[\w.′]*|\([^()]*\)")
# An exponent follows a number or a short unit, and an isotope's mass comes before a capital.
_CITATION_MARK = re.compile(
    r"(?:(?<=[a-z]{4})|(?<=[^\W\d][.,;:”])|(?<=\d[.,;])|(?<=[)\]%][.,;])|(?<=[A-Za-z]{2}\))|(?<=[A-Z]{3}))"
    r"[⁰¹²³⁴-⁹]{1,3}(?=[\s.,;:)]|$)"
)


def superscript(text: str) -> str:
    bare = "".join(text.split())
    after = " " if text[-1:].isspace() else ""
    if bare in ("∘", "◦", "o", "º"):
        return "°" + after
    if not bare or _ALREADY_RAISED.fullmatch(bare):
        return bare + after
    if _FIGURES.fullmatch(bare):
        return bare.translate(_RAISED) + after
    return f"^{grouped(bare)}{after}"


def subscript(text: str, *, in_formula: bool = False) -> str:
    bare = "".join(text.split())
    after = " " if text[-1:].isspace() else ""
    if bare != "n" and _FIGURES.fullmatch(bare):
        return bare.translate(_LOWERED) + after
    # In running text, "Vmax" and "PM2.5" are how authors themselves type these.
    return f"_{grouped(bare)}{after}" if in_formula and bare else bare + after


def raised_text(text: str) -> str:
    """A superscript outside a formula, where "3,7" and "[4]" are citations."""
    bare = "".join(text.split())
    if _NUMBER_LIST.fullmatch(bare):
        return " " if text[-1:].isspace() else ""
    return text if bare.startswith("[") else superscript(text)


def without_citation_marks(text: str) -> str:
    return text if text.isascii() else _CITATION_MARK.sub("", text)


def tidy(text: str) -> str:
    """Single spaces, and none where markup or a dropped citation left one: "as shown ( Table 2 ) ."."""
    return _STRAY_SPACE.sub("", " ".join(text.split()))


def fraction(numerator: str, denominator: str) -> str:
    return f"{grouped(numerator)}/{grouped(denominator)}"


def root(radicand: str, degree: str = "") -> str:
    return f"{superscript(degree)}√{grouped(radicand)}"


def grouped(term: str) -> str:
    term = term.strip()
    return term if _ONE_TERM.fullmatch(term) else f"({term})"


def accented(base: str, accent: str) -> str:
    """A letter under a hat, bar, tilde, dot or arrow."""
    combining = _COMBINING.get(accent, accent)
    return base + combining if len(combining) == 1 and unicodedata.combining(combining) else base
