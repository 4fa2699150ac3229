"""From fragments to the lines that a reader sees."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile

from paper_highlights.reading import labels
from paper_highlights.reading.pdf.glyphs import with_accents
from paper_highlights.reading.pdf.page import Face, Fragment, Line, Run, same_size
from paper_highlights.reading.pdf.scripts import MAX_SCRIPT_SIZE, with_scripts

# In ems.
SPACE = 0.15
MIN_GUTTER = 0.9
MAX_GAP = 4.5
MAX_STRAY_GAP = 0.6
MAX_SHIFT = 0.62
MIN_ALIGNED = 4  # so many fragments that start at one x make a column

MAX_RUNS = 400
MIN_INITIAL_SIZE = 17.0  # points
MAX_INITIALS = 8  # on a page

Row = tuple[list[Run], float]  # with its widest gap

_INITIAL = re.compile(r"[A-Z] ?")
_NOTE_MARK = re.compile(r"(?<=[.,;])[†‡§]+(?= |$)")
_ISOTOPE = re.compile("[⁰¹²³⁴-⁹]")
_LABEL = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*|[IVX]{1,4}|[A-Z])\.? *\|?|\W|\[\d+\]")
_MATHS_FONT = re.compile(r"(?i)math|symbol|^CM(?:MI|SY|EX)|^MT(?:MI|SY|EX)|^tx(?:mi|sy|ex)|^AdvP4C4E")
_INNER_SOFT_HYPHEN = re.compile("\xad(?!$)|(?<=-)\xad|^\xad")
_UNIFORM_SHARE = 0.85


def lines_of(fragments: list[Fragment], *, page: int) -> tuple[Line, ...]:
    rows = _with_strays(list(_rows(_with_initials(_printed_once(fragments)))))
    lines = (_line(runs, gap, page) for runs, gap in rows)
    return tuple(line for line in lines if line.text)


def _with_strays(rows: list[Row]) -> list[Row]:
    """Some programs print a line's links, italics or symbols after all else. They go back into their line."""
    levels: dict[int, list[int]] = defaultdict(list)
    for at, (runs, _) in enumerate(rows):
        levels[round(runs[0].baseline)].append(at)
    merged = dict(enumerate(rows))
    for level in levels.values():
        home, *others = sorted(level, key=lambda at: rows[at][0][0].x0)
        for at in others:
            runs, widest = merged[home]
            if joined := _with_stray(runs, merged[at][0]):
                del merged[max(home, at)]
                home = min(home, at)
                merged[home] = (joined, widest)
            else:
                home = at
    return list(merged.values())


def _with_stray(runs: list[Run], stray: list[Run]) -> list[Run] | None:
    """The runs with the stray ones at their end or in a hole among them, if that is where they stand."""
    em = stray[0].size
    if len(runs) > MAX_RUNS:
        return None
    before = [run for run in runs if run.x0 < stray[0].x0]
    after = runs[len(before) :]
    if not before or not same_size(em, before[-1].size):
        return None
    left = (stray[0].x0 - before[-1].x1) / em
    right = (after[0].x0 - stray[-1].x1) / em if after else 0
    if not (-SPACE < left < MAX_STRAY_GAP and right > -SPACE):
        return None
    spaces = [
        [run._replace(text=" ")] * (gap > SPACE) for run, gap in ((before[-1], left), (stray[-1], right))
    ]
    return [*before, *spaces[0], *stray, *spaces[1], *after]


def _printed_once(fragments: list[Fragment]) -> list[Fragment]:
    """Shadows and poor man's bold print the same text twice, almost in the same place."""
    seen: dict[str, Run] = {}
    kept = []
    for runs in fragments:
        text, first = "".join(run.text for run in runs), runs[0]
        twin = seen.get(text)
        if not twin or abs(twin.x0 - first.x0) + abs(twin.baseline - first.baseline) > 2:
            kept.append(runs)
        seen[text] = first
    return kept


def _with_initials(fragments: list[Fragment]) -> list[Fragment]:
    """A drop capital stands beside several lines, and belongs to the first of them."""
    fragments = list(fragments)
    letters = (at for at, runs in enumerate(fragments) if _INITIAL.fullmatch(runs[0].text))
    for at in [at for at in letters if fragments[at][0].size > MIN_INITIAL_SIZE][:MAX_INITIALS]:
        initial, *rest = fragments[at]
        fragments[at] = list(dropwhile(lambda run: run.text == " ", rest))
        beside = [
            (runs[0].baseline, index)
            for index, runs in enumerate(fragments)
            if runs and 1.8 * runs[0].size < initial.size and abs(runs[0].x0 - initial.x1) < runs[0].size
            if -2 < initial.baseline - runs[0].baseline < 0.8 * initial.size
        ]
        if len(beside) < 2:
            fragments[at] = [initial, *rest]
            continue
        _, top = min(beside)
        first, *others = fragments[top]
        fragments[top] = [first._replace(text=initial.text.strip() + first.text, x0=initial.x0), *others]
    return [runs for runs in fragments if runs]


def _rows(fragments: list[Fragment]) -> Iterator[Row]:
    """Joins what loose justification, a tab or an index broke apart, but not the cells of a table."""
    starts = Counter(round(runs[0].x0) for runs in fragments)
    row: list[Run] = []
    widest = right = 0.0
    for runs in fragments:
        if row and runs[0].x0 > row[0].x0:
            main, anchor = max(runs, key=_weight), max(row[-8:], key=_weight)
            em, gap = max(anchor.size, main.size), runs[0].x0 - right
            level = abs(main.baseline - anchor.baseline) < MAX_SHIFT * em
            new_column = gap > MIN_GUTTER * em and starts[round(runs[0].x0)] >= MIN_ALIGNED
            if level and -2 * em < gap < MAX_GAP * em and (not new_column or _is_label(row)):
                if gap > SPACE * em:
                    row.append(row[-1]._replace(text=" "))
                if not _is_label(row):
                    widest = max(widest, gap / em)
                row += runs
                right = max(right, runs[-1].x1)
                continue
        if row:
            yield row, widest
        row, widest, right = list(runs), 0.0, runs[-1].x1
    if row:
        yield row, widest


def _weight(run: Run) -> tuple[bool, float]:
    return not run.text.isspace(), run.size


def _is_label(row: list[Run]) -> bool:
    """A bullet or a section number, which a tab parts from its text."""
    if len(row) > 5:
        return False
    text = "".join(run.text for run in row).strip()
    return bool(_LABEL.fullmatch(text) or labels.BULLET.fullmatch(text + " "))


def _line(runs: list[Run], widest_gap: float, page: int) -> Line:
    x0, x1 = runs[0].x0, max(run.x1 for run in runs)
    main = _main_run(runs)
    small = MAX_SCRIPT_SIZE * main.size
    raised = runs[0].size < small and runs[0].baseline < main.baseline - 1
    if len(runs) > 1 and any(run.size < small and run.text != " " for run in runs):
        runs = with_scripts(runs, size=main.size, baseline=main.baseline)
    text = _text(runs)
    lettered = (len(runs) > 1 and [run for run in runs if _shows_face(run)]) or [main]
    face, uniform, lead = lettered[0].face, True, len(text)
    if change := next((run for run in lettered if run.face != face), None):
        faces: Counter[Face] = Counter()
        for run in lettered:
            faces[run.face] += len(run.text)
        face = max(faces, key=faces.__getitem__)
        uniform, lead = faces[face] >= _UNIFORM_SHARE * faces.total(), len(_text(runs[: runs.index(change)]))
    return Line(
        text=text,
        page=page,
        x0=x0,
        x1=x1,
        baseline=main.baseline,
        size=main.size,
        face=face,
        first_face=lettered[0].face,
        last_face=lettered[-1].face,
        lead=lead,
        uniform=uniform,
        marked=raised and not _ISOTOPE.match(text),
        widest_gap=widest_gap,
    )


def _main_run(runs: list[Run]) -> Run:
    """The run that gives the line its size and baseline."""
    if all(run.size == runs[0].size for run in runs):
        return max(runs, key=lambda run: len(run.text))
    printed = [run for run in runs if run.text != " "] or runs
    sizes: Counter[float] = Counter()
    for run in printed:
        sizes[run.size] += len(run.text)
    size = sizes.most_common(1)[0][0]
    # Small capitals and long indices outnumber the letters that have the line's real size.
    larger = [run for run in printed if size < run.size < 1.7 * size and _shows_face(run)]
    main = next(run for run in printed if run.size == size)
    if larger and (abs(larger[0].baseline - main.baseline) > 1 or "".join(r.text for r in printed).isupper()):
        return larger[0]
    return main


def _shows_face(run: Run) -> bool:
    return run.text != " " and any(map(str.isalpha, run.text)) and not _is_maths(run.face.font)


@lru_cache(maxsize=1024)
def _is_maths(font: str) -> bool:
    return bool(_MATHS_FONT.search(font))


def _text(runs: list[Run]) -> str:
    text = " ".join("".join(run.text for run in runs).split())
    return text if text.isascii() else with_accents(_NOTE_MARK.sub("", _INNER_SOFT_HYPHEN.sub("", text)))
