"""Highlights as plain text and as Markdown."""

import re
from collections.abc import Sequence

# Markup anywhere in a line: CommonMark's, and the maths, citations, scripts and links of its dialects.
_INLINE = re.compile(r"[\\`*_\[\]<>&~|$^@{}]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
# Markup only at the start of an item, where it would open a heading or another list.
_OPENING = re.compile(r"^(\d*)((?<=\d)[.)](?=\s|$)|(?<!\d)[-+#])")


def to_text(highlights: Sequence[str]) -> bytes:
    return "".join(f"• {text}\n" for text in highlights).encode()


def to_markdown(highlights: Sequence[str]) -> bytes:
    items = (_OPENING.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", text)) for text in highlights)
    return ("## Highlights\n\n" + "".join(f"- {item}\n" for item in items)).encode()
