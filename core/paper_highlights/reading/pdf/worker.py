"""The only code that touches PyMuPDF. It runs as a script in a process of its own: see isolation.py.

It imports nothing from the package, so that it starts quickly. A request is a line of JSON followed by
the file. The answer is a series of messages, each a line of JSON followed by `size` bytes.
"""

import contextlib
import faulthandler
import gc
import json
import marshal
import os
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, BinaryIO

IMAGE_PIXELS = 1400  # along the longer side, whatever size the page claims to have
MARKER_INK, MARKER_PAPER = 0x000000, 0xFFE680
ROTATIONS = {(1, 0): 0, (0, -1): 90, (-1, 0): 180, (0, 1): 270}  # that make text of each direction level
ITALIC, BOLD = 2, 16  # in a span's flags

Message = tuple[dict[str, Any], bytes]


class Refusal(Exception):
    """Its one argument is the cause, as a word that isolation.py turns into a message."""


def opened(data: bytes) -> Any:
    import pymupdf

    document = pymupdf.open(stream=data, filetype="pdf")
    if document.needs_pass:
        raise Refusal("locked")
    if not document.is_pdf or not document.page_count:
        raise Refusal("damaged")
    return document


def upright_lines(page: Any, *, detail: str = "dict") -> list[Any]:
    """The page's level lines. A page that is shown sideways is first turned so that most text is level."""
    import pymupdf

    flags = (
        pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE
    )
    by_rotation: dict[int, list[Any]] = {0: [], 90: [], 180: [], 270: []}
    for block in page.get_text(detail, flags=flags)["blocks"]:
        for line in block.get("lines", ()):
            # A slant of a degree or two comes from a crooked scan; more is a watermark.
            direction = (round(line["dir"][0], 1), round(line["dir"][1], 1))
            if direction in ROTATIONS and line["spans"]:
                by_rotation[ROTATIONS[direction]].append(line)

    def length(rotation: int) -> int:
        return sum(len(span.get("text", "")) for line in by_rotation[rotation] for span in line["spans"])

    if page.rotation and length(0) > length(page.rotation):
        page.set_rotation(0)
    return by_rotation[page.rotation]


def rows_with_holes(lines: list[Any]) -> list[list[int]]:
    """The runs of lines on one baseline in which a later one stands among the earlier ones.

    LibreOffice leaves a hole for each character that the font lacks, and fills it from another font
    after the rest of the line. Only the places of single characters show where the holes are.
    """
    rows = []
    for _, grouped in groupby(range(len(lines)), key=lambda at: round(lines[at]["spans"][0]["origin"][1])):
        row = list(grouped)
        left, _, right, _ = lines[row[0]]["bbox"]
        for at in row[1:]:
            x0, _, x1, _ = lines[at]["bbox"]
            if left + 1 < x0 < right - 1:
                rows.append(row)
                break
            left, right = min(left, x0), max(right, x1)
    return rows


def with_holes_filled(lines: list[Any], rows: list[list[int]], detailed: list[Any]) -> list[Any]:
    filled = {at: [line] for at, line in enumerate(lines)}
    for row in rows:
        glyphs = [
            {**span, "text": glyph["c"], "bbox": glyph["bbox"], "origin": glyph["origin"]}
            for span in (span for at in row for span in detailed[at]["spans"])
            for glyph in span["chars"]
            if not glyph["synthetic"]
        ]
        glyphs.sort(key=lambda glyph: glyph["bbox"][0])
        # What overprints the line, such as an accent or a second impression, fills no hole.
        if any(gap(*pair) < -0.25 for pair in pairwise(glyph for glyph in glyphs if glyph["text"] != " ")):
            continue
        cuts = [at for at, pair in enumerate(pairwise(glyphs), start=1) if gap(*pair) > 0.8]
        filled |= {at: [] for at in row}
        filled[row[0]] = [{"spans": glyphs[start:end]} for start, end in pairwise([0, *cuts, len(glyphs)])]
    return [line for group in filled.values() for line in group]


def gap(before: dict[str, Any], after: dict[str, Any]) -> float:
    """In ems."""
    return float(after["bbox"][0] - before["bbox"][2]) / max(float(before["size"]), 1)


@lru_cache(maxsize=4096)
def look(font: str, size: float, flags: int, colour: int, alpha: int) -> tuple[str, float, bool, bool, str]:
    """Font, size, bold, italic, and the ink: "pale", "none" or ""."""
    pale = alpha < 128 or min((colour & 0xFFFFFF).to_bytes(3)) > 160
    ink = "none" if not alpha else "pale" if pale else ""
    return font, round(size, 2), bool(flags & BOLD), bool(flags & ITALIC), ink


def runs_of(page: Any) -> list[list[Any]]:
    """Each line as its runs: text, look, left, right and baseline. Half of them are spaces, sent as None."""
    lines = upright_lines(page)
    matrix = page.rotation_matrix if page.rotation else None
    if matrix is None and (rows := rows_with_holes(lines)):
        lines = with_holes_filled(lines, rows, upright_lines(page, detail="rawdict"))

    def run(span: dict[str, Any]) -> tuple[Any, ...]:
        (x0, y0, x1, y1), (x, y) = span["bbox"], span["origin"]
        if matrix is not None:
            a, b, c, d, e, f = matrix
            x0, x1 = sorted((a * x0 + c * y0 + e, a * x1 + c * y1 + e))
            y = b * x + d * y + f
        return (
            span["text"],
            look(span["font"], span["size"], span["flags"], span["color"], span["alpha"]),
            x0,
            x1,
            y,
        )

    return [[None if span["text"] == " " else run(span) for span in line["spans"]] for line in lines]


def encodings_of(page: Any) -> dict[str, str]:
    """The glyph names of fonts that may have no Unicode for them, as the PDF lists them."""
    fonts = {font[3].rpartition("+")[2]: font[0] for font in page.get_fonts() if font[0]}
    return {name: page.parent.xref_get_key(xref, "Encoding/Differences")[1] for name, xref in fonts.items()}


def text_of(page: Any) -> dict[str, Any]:
    lines = runs_of(page)
    printable = all(run[0].isprintable() for line in lines for run in line if run)
    encodings = {} if printable else encodings_of(page)
    return {"width": page.rect.width, "height": page.rect.height, "lines": lines, "encodings": encodings}


def extract(data: bytes, *, max_pages: int, max_lines: int, max_characters: int) -> Iterator[Message]:
    """The file's properties, then each page's text, marshalled: JSON is slow with so many numbers."""
    with opened(data) as document:
        if document.page_count > max_pages:
            raise Refusal("pages")
        title = (document.metadata or {}).get("title") or ""
        yield {"title": title, "repaired": bool(document.is_repaired)}, b""
        lines = characters = 0
        for number in range(document.page_count):
            try:
                found = text_of(document[number])
            except Exception as error:  # one broken page need not cost the others
                if is_out_of_memory(error):
                    raise
                found = {"width": 0, "height": 0, "lines": [], "encodings": {}}
            lines += len(found["lines"])
            characters += sum(len(run[0]) if run else 1 for line in found["lines"] for run in line)
            if characters > max_characters or lines > max_lines:
                raise Refusal("characters" if characters > max_characters else "lines")
            yield {}, marshal.dumps(found)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or "alloc" in str(error)


def render(data: bytes, *, number: int, boxes: list[list[float]]) -> Iterator[Message]:
    import pymupdf

    with opened(data) as document:
        if not 1 <= number <= document.page_count:
            raise Refusal("no page")
        page = document[number - 1]
        if page.rotation:
            upright_lines(page)
        zoom = IMAGE_PIXELS / max(page.rect.width, page.rect.height)
        image = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
        # Tinting pixels leaves the letters black and is blind to how the page is turned or cropped.
        tinted = pymupdf.Pixmap(image, 0)
        tinted.tint_with(MARKER_INK, MARKER_PAPER)
        for box in boxes:
            image.copy(tinted, (pymupdf.Rect(box) * zoom).irect)
        yield {}, image.tobytes("png")


def limit_memory(size: int) -> None:
    # Windows has no such limit and macOS may reject it; there the time limit ends a runaway alone.
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the manuscript
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def send(answers: BinaryIO, header: dict[str, Any], body: bytes = b"") -> None:
    answers.write(json.dumps({**header, "size": len(body)}).encode() + b"\n" + body)
    answers.flush()


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    """Answer until the pipe closes, which it does when the parent ends, however it ends."""
    import pymupdf

    pymupdf.TOOLS.mupdf_display_errors(False)
    gc.freeze()  # or each collection walks the whole library again
    send(answers, {"end": "ready"})
    while line := requests.readline():
        request = json.loads(line)
        data = requests.read(request["size"])
        job = extract if request["job"] == "extract" else render
        # This timer is a C thread, so it ends the process even while MuPDF spins holding the GIL.
        faulthandler.dump_traceback_later(request["patience"], exit=True)
        try:
            for header, body in job(data, **request["options"]):
                send(answers, header, body)
                faulthandler.dump_traceback_later(request["patience"], exit=True)
            end = "done"
        except Refusal as refusal:
            end = refusal.args[0]
        except Exception as error:
            end = "crashed" if is_out_of_memory(error) else "damaged"
        del data
        pymupdf.TOOLS.store_shrink(100)
        pymupdf.TOOLS.reset_mupdf_warnings()
        faulthandler.cancel_dump_traceback_later()
        send(answers, {"end": end})


if __name__ == "__main__":
    limit_memory(int(sys.argv[1]))
    sys.path[:] = sys.argv[2:]
    # MuPDF prints to standard output, so the answers move to a descriptor that it does not know.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    serve(sys.stdin.buffer, pipe)
