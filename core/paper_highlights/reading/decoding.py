"""Bytes to text, in whichever encoding an editor saved them."""

import codecs
import re

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_BYTES = 65_536
_MAX_CONTROL_SHARE = 0.02
# Western languages keep well under this share of letters outside ASCII; other scripts are far above it.
_MAX_WESTERN_SHARE = 0.2
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile("\r\r\n|\r\n?|[\x0b\x85\u2028]")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_MULTIBYTE = re.compile("[\x80-\ud7ff\ue000-\U0010ffff]")


def decode(data: bytes) -> str:
    """The text, with "\\n" for every kind of line end."""
    return unify_line_ends(_decode(data).lstrip("\ufeff").rstrip("\x00\x1a"))


def unify_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text).replace("\u2029", "\n\n").replace("\x0c", "\n")


def looks_binary(text: str) -> bool:
    return len(_CONTROLS.findall(text)) > max(_MAX_CONTROL_SHARE * len(text), 1)


def wide_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark names, or UTF-16 where every other byte is zero."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:2000]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode(data: bytes) -> str:
    encoding = wide_encoding(data)
    if encoding and encoding != "utf-8-sig":
        return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("utf-8", "surrogateescape")
    sample = text[:_SAMPLE_BYTES]
    stray = len(_ESCAPED_BYTE.findall(sample))
    if stray > _MAX_WESTERN_SHARE * len(sample) and stray > 20:
        from charset_normalizer import from_bytes

        if guess := from_bytes(data[:_SAMPLE_BYTES]).best():
            return data.decode(guess.encoding, "replace")
    if len(_MULTIBYTE.findall(sample)) * 4 > stray:
        # UTF-8 with a few characters pasted in from a Windows file.
        return _ESCAPED_BYTE.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text)
    return data.decode("cp1252", "replace")
