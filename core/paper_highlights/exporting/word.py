"""Highlights as the Word file that submission systems ask for."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime

from docx import Document


def to_word(highlights: Sequence[str]) -> bytes:
    document = Document()
    # Review is often anonymous, so the file names no author, not even the template's.
    properties = document.core_properties
    properties.title, properties.author, properties.comments = "Highlights", "", ""
    properties.created = properties.modified = datetime.now(UTC)

    document.add_paragraph().add_run("Highlights").bold = True
    for text in highlights:
        document.add_paragraph(text, style="List Bullet")

    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
