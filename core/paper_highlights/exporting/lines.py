"""What every format needs of a text before its own escaping."""

import re
import unicodedata

# XML, and so Word, cannot hold these even escaped. They come with text pasted from a PDF.
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
# All white space but the no-break kinds, which an author puts between a number and its unit.
_BREAKS = re.compile(r"[^\S\u00a0\u202f]+")


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", _UNWRITABLE.sub("", unicodedata.normalize("NFC", text))).strip()
