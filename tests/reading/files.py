"""Small files for the readers' tests, and short ways to look at what was read."""

import io
import zipfile
from xml.sax.saxutils import escape

ABSTRACT = (
    "Ferns grow slowly in deep shade, and little is known about why they do. We raised two hundred of them "
    "under lamps of four colours for one year. Green light doubled their growth, and red light had no "
    "effect on it at all. Growers could save a season by changing their lamps."
)
PROSE = "The fronds were measured every week by two people who did not know the treatment."

_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return packed.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*runs, style="", properties=""):
    """A Word paragraph. A run is XML, or else plain text."""
    content = "".join(text if text.startswith("<") else run(text) for text in runs)
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{content}</w:p>"


def bold(text, properties=""):
    return paragraph(run(text, "<w:b/>"), properties=properties)


def word_file(*body, styles=""):
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<w:document {_NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {_NAMESPACES}>{styles}</w:styles>",
        }
    )


def sentences(manuscript):
    return [sentence.text for sentence in manuscript.sentences]


def headings(manuscript):
    return [section.heading for section in manuscript.sections]


def structure(manuscript):
    return [(section.heading, section.level, section.kind.value) for section in manuscript.sections]
