"""Draws random bullets with their sources, to be read side by side.

    python benchmarks/fitting_draw.py CORPUS [--count 100] [--seed 0] [--ranker R] [--fit F] > draw.jsonl

Papers are taken in random order, and one of the top four highlights at random from each.
"""

import argparse
import json
import random
import sys
from itertools import islice
from pathlib import Path

from paper_highlights.engine import load_engine
from paper_highlights.journals import load_journal
from paper_highlights.pipeline import suggest
from paper_highlights.reading import read_papers

K = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--per-paper", type=int, default=1, help="more is quicker, and covers fewer papers")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--ranker", default="auto")
    parser.add_argument("--fit", choices=("auto", "rules"), default="auto")
    arguments = parser.parse_args()
    engine, journal = load_engine(ranker=arguments.ranker, fit=arguments.fit), load_journal()
    shuffler, papers = random.Random(arguments.seed), list(read_papers(arguments.corpus))
    shuffler.shuffle(papers)
    results = ((paper, suggest(paper.manuscript, engine=engine, journal=journal, k=K)) for paper in papers)
    drawn = (
        (paper, result, suggestion)
        for paper, result in results
        for filled in [[each for each in result.suggestions if each.highlight]]
        for suggestion in shuffler.sample(filled, min(arguments.per_paper, len(filled)))
    )
    notices: set[str] = set()
    for paper, result, suggestion in islice(drawn, arguments.count):
        notices.update(result.notices)
        record = {
            "paper": paper.id,
            "title": paper.manuscript.title,
            "section": suggestion.section,
            "before": paper.manuscript.sentences[suggestion.index - 1].text if suggestion.index else "",
            "sentence": suggestion.sentence,
            "bullet": suggestion.highlight,
            "method": suggestion.options[0].method,
            "warnings": suggestion.options[0].warnings,
        }
        print(json.dumps(record, ensure_ascii=False), flush=True)
    print(*notices, sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main()
