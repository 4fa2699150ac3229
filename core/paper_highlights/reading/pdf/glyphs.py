"""Turns what the fonts claim into the characters and faces that a reader sees."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from statistics import median
from typing import Any

from paper_highlights.reading.pdf.page import Face, Fragment, Run
from paper_highlights.reading.words import table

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
    recognised = _recognised_sizes(page["lines"])
    sizes = recognised or _bitmap_sizes(page["lines"])
    fragments = []
    for line in page["lines"]:
        runs = []
        for text, font, size, bold, italic, ink, x0, x1, baseline in line:
            if (ink == "pale" and size > _MIN_WATERMARK_SIZE) or (ink == "none" and not recognised):
                continue
            face = _face(font, bold, italic)
            if text != " ":
                text = _mended(text.translate(codes[font]) if codes.get(font) else text, face.font)
            runs.append(Run(text, face, sizes.get((font, size), size), x0, x1, baseline))
        if runs := _trimmed(runs):
            fragments.append(_without_false_spaces(runs))
    return fragments


def _trimmed(runs: list[Run]) -> list[Run]:
    printed = [at for at, run in enumerate(runs) if run.text.strip()]
    if not printed:
        return []
    first, *others = runs[printed[0] : printed[-1] + 1]
    # Some people indent with the space bar.
    if spaces := len(first.text) - len(first.text.lstrip()):
        first = first._replace(text=first.text[spaces:], x0=min(first.x0 + spaces * first.size / 4, first.x1))
    return [first, *others]


def _without_false_spaces(runs: list[Run]) -> list[Run]:
    """Tagged PDFs put a space that takes no room after every change of font or kerning: "cr iter ia".

    The runs that such spaces part are joined here, which also saves every later step much work.
    """
    kept = runs[:1]
    spaced = False
    for run in runs[1:]:
        if run.text == " ":
            spaced = True
            continue
        last = kept[-1]
        gap = (run.x0 - last.x1) / max(run.size, last.size, 1)
        space = " " * (gap > (_MIN_SPACE if spaced else _MIN_UNMARKED_SPACE))
        if run.face == last.face and run.size == last.size and abs(run.baseline - last.baseline) < 0.5:
            kept[-1] = Run(last.text + space + run.text, last.face, last.size, last.x0, run.x1, last.baseline)
        else:
            kept += [last._replace(text=" "), run] if space else [run]
        spaced = False
    return kept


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


def _recognised_sizes(lines: list[list[list[Any]]]) -> dict[tuple[str, float], float]:
    """For a scan with the invisible text of OCR, which guesses each line's size anew: even sizes."""
    hidden = [run for line in lines for run in line if run[5] == "none"]
    if 2 * sum(len(run[0]) for run in hidden) <= sum(len(run[0]) for line in lines for run in line):
        return {}
    usual = max(round(median(run[2] for run in hidden)), 1)
    return {(font, size): usual if abs(size / usual - 1) < 0.2 else size or 1 for _, font, size, *_ in hidden}


def _bitmap_sizes(lines: list[list[list[Any]]]) -> dict[tuple[str, float], float]:
    """Bitmap fonts state sizes such as 0.12. The width of their letters tells the real one."""
    advances = defaultdict(list)
    for text, font, size, *_, x0, x1, _baseline in (run for line in lines for run in line):
        if size < _MIN_REAL_SIZE:
            advances[font, size].append((x1 - x0) / max(len(text), 1))
    return {key: max(round(median(found) * _CHARACTERS_PER_EM), 1) for key, found in advances.items()}


def with_accents(text: str) -> str:
    """TeX sets an accent as a glyph of its own beside the letter: "L´evy"."""

    def accented(letter: str, accent: str) -> str:
        return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])

    text = _ACCENT_FIRST.sub(lambda pair: accented(pair[2], pair[1]), text)
    return _ACCENT_LAST.sub(lambda pair: accented(pair[1], pair[2]), text)
