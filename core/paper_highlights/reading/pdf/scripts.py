"""Raised and lowered characters: powers and indices stay, citation and footnote marks go."""

import re
from itertools import groupby

from paper_highlights.reading import notation
from paper_highlights.reading.pdf.page import Run
from paper_highlights.reading.words import word_set

MAX_SCRIPT_SIZE = 0.86  # of the line's size
MIN_RAISE, MIN_DROP = 0.17, 0.07  # in ems

_UNITS = word_set("pdf", "units")
_NUMERIC = re.compile(r"[\d+\-−– ]+")
_CITATION = re.compile(r"[,–-]?[(\[]?\d{1,3}[a-z]?(?:[,;–—−\-e ]+(?:\d{1,3}[a-z]?|[a-z]))*[,–-]?[)\]]?[,.]?")
_NOTE_MARK = re.compile(r"[*∗⁎†‡§¶#☆★✩⋆, ]+")
_LETTER_MARK = re.compile(r"[a-h]\)?(?:, ?[a-h\d*∗†])*,?")
_WORD_END = re.compile(r"[a-z]{3}[.,]? ?$")
_ELEMENT = re.compile(r"(?!(?:A[nst]?|I[fnt]|We|To|O[fn]|By|No) )[A-Z][a-z]?(?![a-z])")
_LAST_TOKEN = re.compile(r"(?:[^\W\d_]+|[\d.]*\d)$")


def with_scripts(runs: list[Run], *, size: float, baseline: float) -> list[Run]:
    """The runs of a line with each sub- or superscript as one run, written the way plain text can."""

    def position(run: Run) -> int:
        if run.size > MAX_SCRIPT_SIZE * size:
            return 0
        rise = (baseline - run.baseline) / size
        return 1 if rise > MIN_RAISE else -1 if rise < -MIN_DROP else 0

    groups = [(place, list(group)) for place, group in groupby(runs, key=position)]
    written: list[Run] = []
    for at, (place, group) in enumerate(groups):
        text = "".join(run.text for run in group)
        if not place or not (script := text.strip()):
            written += group
            continue
        if place < 0:
            script = notation.subscript(script) if _NUMERIC.fullmatch(script) else script
        else:
            before = "".join(run.text for run in written[-3:]) + text[: -len(text.lstrip())]
            after = text[len(text.rstrip()) :] + (groups[at + 1][1][0].text if at + 1 < len(groups) else "")
            script = _raised(script, before, after)
        written.append(group[0]._replace(text=text.replace(text.strip(), script)))
    return written


def _raised(script: str, before: str, after: str) -> str:
    if _NOTE_MARK.fullmatch(script):
        return script if _takes_power(before) else ""
    if _LETTER_MARK.fullmatch(script) and (not before or _WORD_END.search(before)):
        return ""
    if script in ("◦", "∘", "o", "°") and before.rstrip()[-1:].isdigit():
        return "°"
    if _CITATION.fullmatch(script) and script[0] not in "–-":
        isotope = _ELEMENT.match(after) and before[-1:] not in (".", ",")
        if not (script.isdigit() and (isotope or _takes_power(before))):
            return " " if after[:1].isalpha() else script[-1] * (script[-1] == ".")
    return notation.superscript(script) if _NUMERIC.fullmatch(script) else script


def _takes_power(before: str) -> bool:
    token = _LAST_TOKEN.search(before[-12:])
    if not token:
        return False
    if token[0][0].isdigit():
        # "10" and "2" do; a year, or the end of a name such as "COVID-19", does not.
        return len(token[0]) <= 2 and not re.search(r"[^\W\d_]-?\d+$", before[-12:])
    return len(token[0]) == 1 or token[0] in _UNITS
