"""Turns what the fonts claim into the characters and faces that a reader sees."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from statistics import median
from typing import Any

from paper_highlights.reading.pdf.page import Face, Fragment, Run
from paper_highlights.reading.words import table

Look = tuple[str, float, bool, bool, str]  # font, size, bold, italic and ink, as worker.py sends them

_FAMILIES = (
    *("tex_symbols", "tex_italics", "mathematical_pi", "mathematical_pi_four"),
    *("symbol", "symbol_greek", "alphabetical_greek"),
)
_SYMBOL_FONTS = [
    (re.compile(family["fonts"]), str.maketrans(family["says"], family["means"]))
    for family in (table("pdf", name) for name in _FAMILIES)
]
_SYMBOL = str.maketrans(table("word", "symbol_font")["keys"], table("word", "symbol_font")["signs"])
# Where TeX's two text encodings keep their ligatures, for fonts that name no glyphs.
_TEX_TEXT = {11: "ff", 12: "fi", 14: "ffi", 27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}
_TEX_LIGATURE = re.compile(r"(?<=[a-z])[\x0b\x0c\x0e\x1b-\x1f]|[\x0b\x0c\x0e\x1b-\x1f](?=[a-z]{2})")
_SUBSET = re.compile(r"^[A-Z]{6}\+|^[A-Z][a-z]{5}(?=Adv)|\+[0-9a-f]{2}$")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi)|[.-](?:B|BI|Bd\w*|Medi\w*)$|^(?:CM|SF)(?:SS)?BX|^Lin\w+[TO]B")
_ITALIC = re.compile(r"(?i:ital|obliq)|[.-]B?I$|It$|^(?:CM|SF)(?:BX)?TI|^Lin\w+[TO]B?I")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_ZERO_WIDTH = re.compile("[\u200b-\u200f\u2060\ufeff]")
_HANGUL = re.compile("[\ud400-\ud7ff]")
_MATHS_LETTER = re.compile("[\U0001d400-\U0001d7ffℎﬀ-ﬆ]")
_SYMBOL_CODE = re.compile("[\uf020-\uf0ff]")
_ACCENTS = dict(zip("´`¨ˆ˜ˇ˘˙˚", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a", strict=True))
_ACCENT_FIRST = re.compile(r"([´¨ˆ˜ˇ˘˙˚]|(?<=\w)`)([aeiouyıncszrgAEIOUYNCSZ])")
_ACCENT_LAST = re.compile(r"([aeiouyıAEIOU])([´¨]) ?")
_MIN_SPACE, _MIN_UNMARKED_SPACE = 0.09, 0.18  # ems; MuPDF marks no space after a symbol
_MIN_REAL_SIZE = 3.0
_MIN_WATERMARK_SIZE = 20.0
_CHARACTERS_PER_EM = 2.1


def fragments_of(page: dict[str, Any]) -> list[Fragment]:
    """The fragments of a page as the worker sends it, without watermarks and hidden text."""
    codes = {font: _original_codes(names) for font, names in page["encodings"].items()}
    types = _types([run for line in page["lines"] for run in line if run])
    fragments = []
    for line in page["lines"]:
        runs: list[Run] = []
        spaced = False
        for sent in line:
            if not sent:
                spaced = True
            elif found := types[sent[1]]:
                text, (font, *_), x0, x1, baseline = sent
                text = _mended(text.translate(codes[font]) if codes.get(font) else text, found[0].font)
                if text.strip():
                    _append(runs, Run(text, *found, x0, x1, baseline), spaced=spaced)
                spaced = text.isspace()
        if runs:
            fragments.append(runs)
    return fragments


def _append(runs: list[Run], run: Run, *, spaced: bool) -> None:
    """Tagged PDFs put a space that takes no room after every change of font or kerning: "cr iter ia"."""
    if not runs:
        # Some people indent with the space bar.
        if spaces := len(run.text) - len(run.text.lstrip()):
            run = run._replace(text=run.text[spaces:], x0=min(run.x0 + spaces * run.size / 4, run.x1))
        runs.append(run)
        return
    last = runs[-1]
    wide = run.x0 - last.x1 > (_MIN_SPACE if spaced else _MIN_UNMARKED_SPACE) * max(run.size, last.size)
    if run.face == last.face and run.size == last.size and -0.5 < run.baseline - last.baseline < 0.5:
        runs[-1] = Run(
            last.text + " " * wide + run.text, last.face, last.size, last.x0, run.x1, last.baseline
        )
    else:
        runs += [Run(" ", *last[1:]), run] if wide else [run]


def _types(runs: list[Any]) -> dict[Look, tuple[Face, float] | None]:
    """The face and the real size of each look on a page, or None for what is not to be read."""
    by_look: dict[Look, list[Any]] = defaultdict(list)
    for run in runs:
        by_look[run[1]].append(run)
    hidden = [run[1][1] for look, found in by_look.items() if look[4] == "none" for run in found]
    # A page that is mostly invisible text is a scan under its OCR, which guesses each line's size anew.
    scanned = max(round(median(hidden)), 1) if 2 * len(hidden) > len(runs) else None
    types: dict[Look, tuple[Face, float] | None] = dict.fromkeys(by_look)
    for look, found in by_look.items():
        font, size, bold, italic, ink = look
        if (ink == "pale" and size > _MIN_WATERMARK_SIZE) or (ink == "none" and not scanned):
            continue
        if scanned and abs(size / scanned - 1) < 0.2:
            size = scanned
        elif size < _MIN_REAL_SIZE:  # bitmap fonts state sizes such as 0.12
            advance = median((x1 - x0) / max(len(text), 1) for text, _, x0, x1, _ in found)
            size = max(round(advance * _CHARACTERS_PER_EM), 1)
        types[look] = _face(font, bold, italic), size
    return types


@lru_cache(maxsize=1024)
def _face(font: str, bold: bool, italic: bool) -> Face:
    name = _SUBSET.sub("", font)
    return Face(name, bold or bool(_BOLD.search(name)), italic or bool(_ITALIC.search(name)))


@lru_cache(maxsize=1024)
def _symbols(font: str) -> dict[int, int] | None:
    return next((meanings for names, meanings in _SYMBOL_FONTS if names.search(font)), None)


def _mended(text: str, font: str) -> str:
    if meanings := _symbols(font):
        return _CONTROL.sub("", text.translate(meanings))
    if not text.isascii():
        if "Math" in font:  # some files keep only the last four digits of U+1D44E, which makes it Hangul
            text = _HANGUL.sub(lambda letter: chr(ord(letter[0]) + 0x10000), text)
        text = _MATHS_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
        text = _SYMBOL_CODE.sub(lambda code: _from_symbol_font(code[0], font), _ZERO_WIDTH.sub("", text))
    if text.isprintable():
        return text
    text = _TEX_LIGATURE.sub(lambda code: code[0].translate(_TEX_TEXT), text)
    return _CONTROL.sub("", re.sub(r"\s", " ", text))


def _from_symbol_font(code: str, font: str) -> str:
    """Word keeps the Symbol font's letters and Wingdings' bullets among the private-use characters."""
    return chr(ord(code) - 0xF000).translate(_SYMBOL) if "Symbol" in font else "•"


def _original_codes(differences: str) -> dict[int, int]:
    """A subset font renumbers its glyphs, but may name each after its place in the whole font: "[1/C14]"."""
    codes, code = {}, 0
    for number, name in re.findall(r"(\d{1,3})|/([^\s/\]]+)", differences):
        if number:
            code = int(number)
            continue
        if code < ord(" ") and re.fullmatch(r"C\d{1,3}", name):
            codes[code] = int(name[1:])
        code += 1
    return codes


def with_accents(text: str) -> str:
    """TeX sets an accent as a glyph of its own beside the letter: "L´evy"."""

    def accented(letter: str, accent: str) -> str:
        return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])

    text = _ACCENT_FIRST.sub(lambda pair: accented(pair[2], pair[1]), text)
    return _ACCENT_LAST.sub(lambda pair: accented(pair[1], pair[2]), text)
