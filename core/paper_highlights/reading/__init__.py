"""Bytes to `Manuscript`.

`formats` recognises a file and hands it to its reader, which gives an `Outline` of headings and
paragraphs. `assembly` turns any outline into sections and sentences, the same way for every format.
"""

import io
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.manuscript import Manuscript, Paper
from paper_highlights.reading import formats, limits
from paper_highlights.reading.assembly import assemble
from paper_highlights.reading.corpus import OnError, read_corpus
from paper_highlights.reading.decoding import unify_line_ends
from paper_highlights.reading.sentences import split_sentences
from paper_highlights.reading.text import read_plain

__all__ = ["read_bytes", "read_papers", "read_text", "split_sentences"]

_PASTED = "The pasted text"


def read_bytes(data: bytes, *, name: str) -> Manuscript:
    """One manuscript in any format. The content decides the format; `name` is a hint, and is in messages."""
    limits.check_bytes(len(data), name=name)
    if not formats.is_corpus(data, name=name):
        return assemble(formats.read_outline(data, name=name), name=name)
    first, *others = islice(read_corpus(io.BytesIO(data), name=name), 2)
    if others:
        raise UnreadableManuscript(
            f"{name} holds several papers. Give one manuscript, or store them all with `highlights import`."
        )
    return first.manuscript


def read_text(text: str) -> Manuscript:
    """Pasted text, taken literally."""
    limits.check_characters(len(text), name=_PASTED)
    if not text.strip():
        raise UnreadableManuscript(f"{_PASTED} is empty. Paste the paper's abstract or its full text.")
    return assemble(read_plain(unify_line_ends(text), name=_PASTED), name=_PASTED)


def read_papers(path: str | os.PathLike[str], *, on_error: OnError | None = None) -> Iterator[Paper]:
    """The paper in a file, or every paper of a corpus file, one at a time.

    With `on_error` nothing is raised: a bad file or line is reported there, and other lines go on.
    """
    try:
        yield from _papers(os.fspath(path), on_error)
    except UnreadableManuscript as error:
        if on_error is None:
            raise
        on_error(error)


def _papers(name: str, on_error: OnError | None) -> Iterator[Paper]:
    path = Path(name)
    try:
        if path.is_dir():
            raise UnreadableManuscript(f"{name} is a folder. Name a file in it, or zip a LaTeX project.")
        with path.open("rb") as opened:
            file = opened if opened.seekable() else _drained(opened, name)
            is_corpus = formats.is_corpus(file.read(formats.SNIFFED_BYTES), name=name)
            size = file.seek(0, os.SEEK_END)
            file.seek(0)
            if is_corpus:
                yield from read_corpus(file, name=name, on_error=on_error)
                return
            limits.check_bytes(size, name=name)
            data = file.read(limits.MAX_FILE_BYTES + 1)
    except FileNotFoundError as error:
        raise UnreadableManuscript(f"{name} does not exist. Check the path.") from error
    except OSError as error:
        raise UnreadableManuscript(
            f"{name} cannot be opened ({error.strerror}). Check the path and its permissions."
        ) from error
    limits.check_bytes(len(data), name=name)
    yield Paper(name, assemble(formats.read_outline(data, name=name), name=name))


def _drained(pipe: IO[bytes], name: str) -> IO[bytes]:
    data = pipe.read(limits.MAX_FILE_BYTES + 1)
    limits.check_bytes(len(data), name=name)
    return io.BytesIO(data)
