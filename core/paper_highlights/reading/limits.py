"""How large a manuscript may be. Each limit is far above what people bring, and is checked early."""

from paper_highlights.errors import UnreadableManuscript

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_PAGES = 1_000
MAX_CHARACTERS = 5_000_000
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ARCHIVE_FILES = 20_000
# Paragraphs, sentences and elements cost memory each, however short they are.
MAX_PARAGRAPHS = 100_000
MAX_SENTENCES = 150_000
MAX_XML_ELEMENTS = 1_500_000
MAX_MARKDOWN_MARKS = 250_000
MAX_LATEX_TOKENS = 2_000_000


def too_large(name: str, limit: str) -> UnreadableManuscript:
    """The refusal for a file past a limit, given in words such as "1,000 pages"."""
    return UnreadableManuscript(
        f"{name} is over the limit of {limit}. Leave out figures, data and supplements, and try again."
    )


def check_bytes(count: int, *, name: str) -> None:
    if count > MAX_FILE_BYTES:
        raise too_large(name, f"{MAX_FILE_BYTES // MEGABYTE} MB")


def check_characters(count: int, *, name: str) -> None:
    if count > MAX_CHARACTERS:
        raise too_large(name, f"{MAX_CHARACTERS // 1_000_000} million characters")


def check_encoded(byte_count: int, *, name: str) -> None:
    """Refuses text before it is decoded: no encoding takes more than four bytes for a character."""
    check_characters(byte_count // 4, name=name)


def check_paragraphs(count: int, *, name: str) -> None:
    if count > MAX_PARAGRAPHS:
        raise too_large(name, f"{MAX_PARAGRAPHS:,} paragraphs")
