"""Plain and pasted text."""

import re

from paper_highlights.reading.headings import Role, is_abstract_part, role_of
from paper_highlights.reading.outline import Heading, Outline, Paragraph


def read_plain(text: str, *, name: str) -> Outline:
    outline = Outline()
    for chunk in re.split(r"\n\s*\n", text):
        known = role_of(chunk) is not Role.BODY or is_abstract_part(chunk)
        outline.blocks.append(Heading(chunk) if known else Paragraph(chunk))
    return outline
