"""Recognising a file by its content, and handing it to its reader. A reader is imported when it is needed."""

import re

from paper_highlights.reading.corpus import XZ_SIGNATURE
from paper_highlights.reading.decoding import decode
from paper_highlights.reading.outline import Outline
from paper_highlights.reading.text import read_plain

SNIFFED_BYTES = 4096
_JSON_OBJECT = re.compile(r'\s*\{\s*"')


def is_corpus(data: bytes, *, name: str) -> bool:
    return data.startswith(XZ_SIGNATURE) or bool(_JSON_OBJECT.match(decode(data[:SNIFFED_BYTES])))


def read_outline(data: bytes, *, name: str) -> Outline:
    if b"%PDF-" in data[:1024]:
        from paper_highlights.reading.pdf import read_pdf

        return read_pdf(data, name=name)
    return read_plain(decode(data), name=name)
