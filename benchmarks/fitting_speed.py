"""How long five sentences take to fit, and a manuscript from its bytes to its bullets.

python benchmarks/fitting_speed.py MANUSCRIPT [--ranker auto] [--runs 5]
"""

import argparse
import resource
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from paper_highlights.engine import Engine, load_engine
from paper_highlights.journals import load_journal
from paper_highlights.pipeline import Result, suggest
from paper_highlights.reading import read_bytes


def seconds(job: Callable[[], object], runs: int) -> float:
    """The median, after one run to warm up."""
    times = []
    for _ in range(runs + 1):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return median(times[1:])


def whole_job(file: Path, engine: Engine) -> Result:
    return suggest(read_bytes(file.read_bytes(), name=file.name), engine=engine, journal=load_journal())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manuscript", type=Path)
    parser.add_argument("--ranker", default="auto")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    top = whole_job(arguments.manuscript, load_engine(ranker=arguments.ranker, fit="none")).suggestions
    sentences = [suggestion.sentence for suggestion in top]
    for fit in ("rules", "auto"):
        engine = load_engine(ranker=arguments.ranker, fit=fit)
        assert engine.fitter is not None
        five = seconds(partial(engine.fitter.fit, sentences, limit=load_journal().max_length), arguments.runs)
        whole = seconds(partial(whole_job, arguments.manuscript, engine), arguments.runs)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"--fit {fit:5}  {len(sentences)} sentences {five:.3f} s  "
            f"file to bullets {whole:.2f} s  peak {peak:.0f} MB"
        )
        print(*whole_job(arguments.manuscript, engine).notices, sep="\n")


if __name__ == "__main__":
    main()
