"""Time and memory of the main job without a neural model: read a PDF, rank it, trim five sentences.

    python benchmarks/main_job.py PDF [--runs 5]

Memory is the command's and its PDF worker's together.
"""

import argparse
import contextlib
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import psutil
import pymupdf

import paper_highlights


def cold(pdf: str, *, watch: bool) -> tuple[float, float]:
    """Seconds, and with `watch` the peak megabytes. Watching costs time, so the two are taken apart."""
    command = [
        Path(sys.executable).with_name("highlights"),
        "suggest",
        pdf,
        "--ranker",
        "gbdt",
        "--fit",
        "rules",
    ]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while watch and process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(
                peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
            )
        time.sleep(0.005)
    if process.wait():
        raise SystemExit(f"The command failed on {pdf}.")
    return time.perf_counter() - started, peak / 2**20


def warm(pdf: str) -> float:
    started = time.perf_counter()
    paper_highlights.suggest(pdf, ranker="gbdt", fit="rules")
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pdf")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    pdf, runs = arguments.pdf, range(arguments.runs)
    print(f"{Path(pdf).name}: {len(pymupdf.open(pdf))} pages")
    print(f"peak memory {cold(pdf, watch=True)[1]:.0f} MB")
    print(f"cold command {median(cold(pdf, watch=False)[0] for _ in runs):.2f} s")
    warm(pdf)
    print(f"warm {median(warm(pdf) for _ in runs):.2f} s")


if __name__ == "__main__":
    main()
