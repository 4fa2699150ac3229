"""A small typesetter, so that a test can say what a page looks like.

Text may hold <b>, <i>, <sans>, <sup> and <sub>, and a line break ends a line where it stands.
"""

import re
from functools import cache
from itertools import groupby

import pymupdf

from paper_highlights.reading import read_bytes

WIDTH, HEIGHT, MARGIN, GUTTER = 595, 842, 72, 20
FONTS = {"": "tiro", "b": "tibo", "i": "tiit", "sans": "helv", "sansb": "hebo", "mono": "cour"}

TITLE = "Moss cover cools city roofs on summer afternoons"
AUTHORS = "Ada Example, Ben Sample and Cy Specimen"
ABSTRACT = (
    "Flat roofs heat the rooms below them in summer. We covered twelve roofs with moss and left twelve "
    "bare for two years. The covered roofs were nine degrees cooler at noon, and the rooms below them "
    "needed a fifth less cooling. Moss is therefore a cheap way to keep old buildings comfortable."
)
_SUBJECTS = [
    "The northern roofs",
    "Our second survey",
    "The older plots",
    "Each wooden frame",
    "The dry season",
]
_DEEDS = ["showed a slow change in", "gave no reason to doubt", "helped us to explain", "seemed to depend on"]
_OBJECTS = ["the depth of the moss", "the loss of water at night", "the colour of the tiles"]
_TIMES = ["spring", "summer", "autumn", "winter", "the first year", "the second year", "both years"]


@cache
def font(face):
    return pymupdf.Font(FONTS[face])


def pieces(text, face, size):
    """Each stretch of the text with its face, its size and how far it is raised."""
    for tag, inner, plain in re.findall(r"<(\w+)>(.*?)</\1>|((?:(?!<\w+>).)+)", text, re.DOTALL):
        if tag in ("sup", "sub"):
            yield inner, face, 0.65 * size, (0.35 if tag == "sup" else -0.15) * size
        else:
            yield inner or plain, tag or face, size, 0


@cache
def width_of(text, face):
    return font(face).text_length(text, 1)


def length(line):
    return sum(width_of(text, face) * size for text, face, size, _ in line)


class Paper:
    def __init__(self, *, columns=1, size=10, leading=1.2, numbered=False):
        self.size, self.leading, self.numbered = size, leading, numbered
        self.pages = []
        self.written = self.line_number = 0
        self.count = columns
        self.new_page()

    def new_page(self):
        self.pages.append([])
        self.column, self.top, self.y = 0, MARGIN, MARGIN
        return self

    def columns(self, count):
        """From here down, the page has so many columns."""
        self.count, self.column, self.top = count, 0, self.y + self.size
        self.y = self.top
        return self

    def new_column(self):
        if self.column + 1 == self.count:
            return self.new_page()
        self.column, self.y = self.column + 1, self.top
        return self

    @property
    def measure(self):
        return (WIDTH - 2 * MARGIN - GUTTER * (self.count - 1)) / self.count

    def skip(self, points):
        self.y += points
        return self

    def put(self, x, y, text, *, face="", size=None, page=-1):
        self.pages[page].append((x, y, list(pieces(text, face, size or self.size))))
        return self

    def box(self, x, y, width, text, *, face="", size=None):
        """Text that is wrapped in a place of its own, outside the columns."""
        size = size or self.size
        for at, line in enumerate(self._wrap(text, face, size, width, 0)):
            self.pages[-1].append((x, y + 1.2 * size * at, line))
        return self

    def write(self, text, *, face="", size=None, indent=0, centred=False, leading=None):
        size = size or self.size
        for at, line in enumerate(self._wrap(text, face, size, self.measure, indent)):
            if self.y > HEIGHT - MARGIN - size:
                self.new_column()
            self.y += size * (leading or self.leading)
            left = MARGIN + self.column * (self.measure + GUTTER)
            x = left + ((self.measure - length(line)) / 2 if centred else indent * (not at))
            if self.numbered:
                self.line_number += 1
                self.put(left - 35, self.y, str(self.line_number), face="sans", size=8)
            self.pages[-1].append((x, self.y, line))
        return self

    def _wrap(self, text, face, size, width, indent):
        line, room = [], width - indent
        for stretch, *look in pieces(text, face, size):
            for word in re.findall(r"\n|[^ \n]+ *| +", stretch):
                may_break = line and line[-1][0].endswith(" ")
                if word == "\n" or (may_break and length([*line, (word.rstrip(), *look)]) > room):
                    yield line
                    line, room = [], width
                if word != "\n":
                    line.append((word, *look))
        yield line

    def heading(self, text, *, face="b", size=None, centred=False):
        return self.skip(self.size).write(text, face=face, size=size, centred=centred).skip(2)

    def prose(self, count=4):
        """So many sentences that the paper has not had yet."""
        numbers = range(self.written, self.written + count)
        self.written += count
        return " ".join(
            f"{_SUBJECTS[n % 5]} {_DEEDS[n % 4]} {_OBJECTS[n % 3]} in {_TIMES[n % 7]}." for n in numbers
        )

    def text(self, count=4, **look):
        return self.write(self.prose(count), indent=15, **look)

    def title(self):
        return self.write(TITLE, face="b", size=17).skip(8).write(AUTHORS, size=11).skip(12)

    def front(self):
        return self.title().heading("Abstract").write(ABSTRACT)

    def opening(self):
        """All that comes before the text that a test is about."""
        return self.front().heading("1. Introduction").text(8)

    def sections(self, *headings, count=6, **look):
        for heading in headings or ("1. Introduction", "2. Results"):
            self.heading(heading, **look).text(count)
        return self

    def document(self, **ink):
        document = pymupdf.open()
        for lines in self.pages:
            page = document.new_page(width=WIDTH, height=HEIGHT)
            writer = pymupdf.TextWriter(page.rect)
            for x, y, line in lines:
                for (face, size, rise), grouped in groupby(line, key=lambda word: word[1:]):
                    words = list(grouped)
                    text = "".join(word[0] for word in words)
                    writer.append((x, y - rise), text, font=font(face), fontsize=size)
                    x += length(words)
            writer.write_text(page, **ink)
        return document

    def bytes(self):
        return self.document().tobytes()

    def read(self):
        return read(self.document())


def read(document):
    return read_bytes(document.tobytes(), name="paper.pdf")


def texts(manuscript):
    return [sentence.text for sentence in manuscript.sentences]


def own(manuscript):
    """The body's sentences, but for those that `Paper.prose` wrote."""
    filler = "(?:{}) (?:{}) (?:{}) in (?:{})[.]".format(*map("|".join, (_SUBJECTS, _DEEDS, _OBJECTS, _TIMES)))
    body = [section for section in manuscript.sections if section.kind != "abstract"]
    return [s.text for section in body for s in section.sentences if not re.fullmatch(filler, s.text)]


def headings(manuscript):
    return [(section.level, section.heading) for section in manuscript.sections if section.kind != "abstract"]


def with_font(name, content, *, differences=""):
    """A paper whose last line is drawn by `content`, with /T for Times and /S for the font called `name`."""
    paper = Paper().opening()
    document = paper.document()
    page = document[0]
    page.insert_font("T", fontbuffer=font("").buffer, set_simple=True)
    xref = document.get_new_xref()
    widths = " ".join(["500"] * 256)
    document.update_object(
        xref,
        f"<</Type/Font/Subtype/Type1/BaseFont/{name}/FirstChar 0/LastChar 255/Widths[{widths}]"
        f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[{differences}]>>>>",
    )
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, "Font/S", f"{xref} 0 R")
    stream = page.get_contents()[-1]
    line = f"\nBT /T 10 Tf {MARGIN + 15} {HEIGHT - paper.y - 12} Td {content} ET"
    document.update_stream(stream, document.xref_stream(stream) + line.encode("latin-1"))
    return document
