"""How well and how fast real manuscripts are read.

    python benchmarks/reading.py FOLDER [--format pdf] [--file NAME] [--misses] [--quality-only]

FOLDER holds the manuscripts and `truth.jsonl`, a line for each: file, title, abstract, headings,
back_matter_headings, sentences and highlights. Texts are compared after NFKD, in lower case, by their
letters and digits alone. An abstract counts when the F1 of its set of adjacent word pairs is 0.9 or more.
"""

import argparse
import difflib
import json
import time
import tracemalloc
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import Any

import psutil
import pymupdf

from paper_highlights.engine import load_engine
from paper_highlights.errors import HighlightsError
from paper_highlights.journals import load_journal
from paper_highlights.manuscript import Manuscript
from paper_highlights.pipeline import suggest
from paper_highlights.reading import read_bytes

FIGURES = ("read", "titles", "abstracts", "headings", "sentences", "highlights", "back matter out")
MIN_ABSTRACT_F1 = 0.9
MIN_SAME_SENTENCE_F1 = 0.8  # PDF and XML write citations and formulae differently
TOP = 5
SCALE = 10

Truth = dict[str, Any]


@dataclass(frozen=True)
class Check:
    file: str
    figure: str
    passed: bool
    wanted: str = ""
    found: str = ""


def key(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).lower()))


def pair_f1(one: str, other: str) -> float:
    ours, theirs = (set(pairwise(filter(None, map(key, text.split())))) for text in (one, other))
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


def format_of(file: str) -> str:
    return Path(file).parts[0].split("-")[0]


def checks(truth: Truth, paper: Manuscript) -> Iterator[Check]:
    file = truth["file"]
    if truth["title"]:
        yield Check(file, "titles", key(truth["title"]) == key(paper.title), truth["title"], paper.title)
    if truth["abstract"]:
        f1 = pair_f1(truth["abstract"], paper.abstract)
        yield Check(
            file, "abstracts", f1 >= MIN_ABSTRACT_F1, truth["abstract"], f"F1 {f1:.2f}: {paper.abstract}"
        )
    for figure, texts in (
        ("headings", [section.heading for section in paper.sections]),
        ("sentences", [sentence.text for sentence in paper.sentences]),
        ("highlights", paper.highlights),
    ):
        keys = set(map(key, texts))
        for wanted in truth[figure] or ():
            passed = key(wanted) in keys
            yield Check(file, figure, passed, wanted, "" if passed else nearest(wanted, texts))
    for heading in truth["back_matter_headings"] or ():
        leaks = [
            s.text for part in paper.sections if key(part.heading) == key(heading) for s in part.sentences
        ]
        yield Check(file, "back matter out", not leaks, heading, " ".join(leaks))


def nearest(wanted: str, texts: list[str] | tuple[str, ...]) -> str:
    shortlist = sorted(texts, key=lambda text: -pair_f1(wanted, text))[:40]
    return "".join(difflib.get_close_matches(wanted, shortlist, n=1, cutoff=0.3))


def print_quality(results: list[Check]) -> None:
    print(f"{'':8}" + "".join(f"{figure:>18}" for figure in FIGURES))
    for group in (*sorted({format_of(check.file) for check in results}), "all"):
        cells = []
        for figure in FIGURES:
            marks = [c.passed for c in results if c.figure == figure and group in ("all", format_of(c.file))]
            cells.append(f"{sum(marks)}/{len(marks)} {mean(marks):6.1%}" if marks else "-")
        print(f"{group:8}" + "".join(f"{cell:>18}" for cell in cells))


def print_overlap(papers: dict[str, Manuscript]) -> None:
    twins = [
        (file, xml)
        for file in papers
        if (xml := f"xml/{Path(file).stem}.xml") in papers and file.endswith(".pdf")
    ]
    if not twins:
        return
    engine, journal = load_engine(ranker="gbdt", fit="none"), load_journal()

    def top(file: str) -> list[str]:
        return [s.sentence for s in suggest(papers[file], engine=engine, journal=journal, k=TOP).suggestions]

    shared = []
    for pdf, xml in twins:
        theirs = top(xml)
        same = (
            any(key(a) == key(b) or pair_f1(a, b) >= MIN_SAME_SENTENCE_F1 for b in theirs) for a in top(pdf)
        )
        shared.append(sum(same))
    spread = ", ".join(f"{shared.count(count)} share {count}" for count in sorted(set(shared), reverse=True))
    print(f"\nTop {TOP} of PDF and XML: {mean(shared):.2f} in common over {len(twins)} papers ({spread})")


def timed(data: bytes) -> tuple[float, float]:
    """Wall and CPU seconds to read a file, the PDF worker's included."""

    def cpu() -> float:
        return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())

    wall_before, cpu_before = time.perf_counter(), cpu()
    read_bytes(data, name="paper.pdf")
    return time.perf_counter() - wall_before, cpu() - cpu_before


def print_speed(files: list[Path]) -> None:
    pages = {file: pymupdf.open(file).page_count for file in files}
    times = {file: timed(file.read_bytes()) for file in files}
    wall, cpu = (sum(column) / sum(pages.values()) for column in zip(*times.values(), strict=True))
    slowest = max(files, key=lambda file: times[file][0] / pages[file])
    print(f"\nSeconds a PDF page, over {sum(pages.values())} pages: {wall:.4f} ({cpu:.4f} of CPU)")
    print(f"Slowest file: {times[slowest][0] / pages[slowest]:.4f} ({slowest.name})")
    print_scaling(min(files, key=lambda file: abs(pages[file] - 20)))


def print_scaling(file: Path) -> None:
    print(
        f"\n{file.name}, repeated\n{'pages':>8}{'seconds':>10}{'CPU':>8}{'peak MB here':>15}{'worker MB':>12}"
    )
    for copies in (1, SCALE):
        document = pymupdf.open()
        for _ in range(copies):
            document.insert_pdf(pymupdf.open(file))
        data = document.tobytes()
        wall, cpu = min(timed(data) for _ in range(2))
        tracemalloc.start()
        read_bytes(data, name=file.name)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        worker = sum(child.memory_info().rss for child in psutil.Process().children())
        print(f"{document.page_count:8}{wall:10.2f}{cpu:8.2f}{peak / 1e6:15.1f}{worker / 1e6:12.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--format", action="append", help="only pdf, xml, latex, docx or md; may be repeated")
    parser.add_argument("--file", action="append", help="only files with this in their name; may be repeated")
    parser.add_argument("--misses", action="store_true", help="list each miss with the nearest text read")
    parser.add_argument(
        "--quality-only", action="store_true", help="skip the overlap, the speed and the memory"
    )
    options = parser.parse_args()

    results: list[Check] = []
    papers: dict[str, Manuscript] = {}
    for line in (options.folder / "truth.jsonl").read_text(encoding="utf-8").splitlines():
        truth = json.loads(line)
        file = truth["file"]
        if options.format and format_of(file) not in options.format:
            continue
        if options.file and not any(part in file for part in options.file):
            continue
        try:
            papers[file] = read_bytes((options.folder / file).read_bytes(), name=file)
            results.append(Check(file, "read", True))
        except HighlightsError as error:
            results.append(Check(file, "read", False, found=str(error)))
        results += checks(truth, papers.get(file, Manuscript()))
    if not results:
        parser.error("no file matches")

    for check in results:
        if options.misses and not check.passed:
            print(
                f"{check.file}: {check.figure}\n  wanted {check.wanted[:400]}\n  found  {check.found[:400]}"
            )
    print_quality(results)
    if not options.quality_only:
        print_overlap(papers)
        if pdfs := [options.folder / file for file in papers if file.endswith(".pdf")]:
            print_speed(pdfs)


if __name__ == "__main__":
    main()
