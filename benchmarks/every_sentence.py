"""Whether `auto` ranks as well the GPU's way, every sentence scored, as the CPU's way, with a shortlist.

python benchmarks/every_sentence.py CORPUS [--papers 100]
"""

import argparse
from dataclasses import replace

from paper_highlights.engine import Engine, load_engine
from paper_highlights.evaluation.metrics import ROUGES
from paper_highlights.evaluation.scoring import Question, Scores
from paper_highlights.evaluation.statistics import paired_test
from paper_highlights.journals import load_journal
from paper_highlights.reading import read_papers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--papers", type=int, default=100)
    arguments = parser.parse_args()
    papers = list(read_papers(arguments.corpus))
    auto = load_engine(fit="none").ranker
    shortlist, every = (
        Scores(Engine(replace(auto, every_sentence=each), None), load_journal(), 3) for each in (False, True)
    )
    for paper in papers[:: max(1, len(papers) // arguments.papers)][: arguments.papers]:
        for scores in (shortlist, every):
            scores.add(Question(paper.manuscript, paper.manuscript.highlights))

    print(f"{every.papers} papers, ranked by {', '.join(every.ran)}")
    for name in ROUGES:
        test = paired_test(every.figures[name], shortlist.figures[name])
        print(
            f"{name:10} shortlist {shortlist.mean(name):.4f}  every {every.mean(name):.4f}  p = {test.p:.2f}"
        )


if __name__ == "__main__":
    main()
