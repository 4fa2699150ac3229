"""Typesets paper.md as the app's sample PDF: `python docs/sample/typeset.py`."""

import io
from pathlib import Path

import pymupdf
from markdown_it import MarkdownIt

SOURCE = Path(__file__).with_name("paper.md")
TARGET = Path(__file__).parents[2] / "pages" / "author" / "sample.pdf"

RUNNING_HEAD = "SAMPLE PAPER. The study and all its figures are invented."
PAGE = pymupdf.paper_rect("a4")
TEXT_AREA = pymupdf.Rect(72, 84, PAGE.width - 72, PAGE.height - 72)
STYLE = """
body { font-family: serif; font-size: 11pt; line-height: 1.35 }
h1 { font-size: 19pt; line-height: 1.15; margin: 0 0 14pt }
h2 { font-size: 13pt; margin: 14pt 0 4pt }
h3 { font-size: 11pt; margin: 10pt 0 3pt }
p { margin: 0 0 7pt; text-align: justify }
"""


def typeset() -> bytes:
    file = io.BytesIO()
    writer = pymupdf.DocumentWriter(file)
    story = pymupdf.Story(MarkdownIt().render(SOURCE.read_text(encoding="utf-8")), user_css=STYLE)
    story.write(writer, lambda *_: (PAGE, TEXT_AREA, None))
    writer.close()

    document = pymupdf.open(stream=file)
    for number, page in enumerate(document, start=1):
        page.insert_text((TEXT_AREA.x0, 48), RUNNING_HEAD, fontsize=8.5, color=(0.6, 0.2, 0.1))
        page.insert_text((PAGE.width / 2, PAGE.height - 40), str(number), fontsize=8.5)
    document.subset_fonts()
    return document.tobytes(garbage=4, deflate=True, no_new_id=True)


if __name__ == "__main__":
    TARGET.write_bytes(typeset())
