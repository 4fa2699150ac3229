"""How often the draft checks warn about the highlights that authors really wrote.

python benchmarks/fitting_warnings.py CORPUS [--papers 400] [--show 50] [--kind faithfulness]
"""

import argparse
import random
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import median

from paper_highlights.fitting.checks import check_draft
from paper_highlights.journals import load_journal
from paper_highlights.reading import read_papers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--papers", type=int, default=400)
    parser.add_argument("--show", type=int, default=0, help="print this many warnings, drawn at random")
    parser.add_argument("--kind", default="faithfulness", help="the kind of warning to print")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    journal, total, shown, keystrokes = load_journal(), 0, [], []
    warned: Counter[str] = Counter()
    for paper in islice(read_papers(arguments.corpus), arguments.papers):
        manuscript, bullets = paper.manuscript, paper.manuscript.highlights
        if not bullets:
            continue
        checked = check_draft(bullets, manuscript=manuscript, journal=journal).bullets
        started = time.process_time()
        check_draft([bullets[0][:-1], *bullets[1:]], manuscript=manuscript, journal=journal)
        keystrokes.append(time.process_time() - started)
        total += len(bullets)
        for bullet, check in zip(bullets, checked, strict=True):
            warned.update({problem.kind for problem in check.problems})
            if messages := [problem.message for problem in check.problems if problem.kind == arguments.kind]:
                source = manuscript.sentences[check.support[0]].text if check.support else "(no sentence)"
                shown.append(f"{source}\n  -> {bullet}\n  !! {' '.join(messages)}")
    print(*random.Random(arguments.seed).sample(shown, min(arguments.show, len(shown))), sep="\n")
    for kind, count in warned.most_common():
        print(f"{kind:14} {count:5} of {total} highlights, {count / total:.1%}")
    print(f"One keystroke: median {1000 * median(keystrokes):.0f} ms of CPU")


if __name__ == "__main__":
    main()
