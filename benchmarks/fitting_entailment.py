"""Would an entailment model earn its time on top of the faithfulness rules?

python benchmarks/fitting_entailment.py tests/fitting/traps.jsonl [--model NAME] [--count 30]
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from transformers import pipeline

from paper_highlights.fitting.faithfulness import find_faults
from paper_highlights.fitting.syntax import parse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("traps", type=Path)
    parser.add_argument("--model", default="cross-encoder/nli-MiniLM2-L6-H768")
    parser.add_argument("--count", type=int, default=30)
    arguments = parser.parse_args()
    lines = arguments.traps.read_text(encoding="utf-8").splitlines()[: arguments.count]
    classifier = pipeline("text-classification", model=arguments.model, device="cpu")
    refused: Counter[tuple[str, str]] = Counter()
    spent = 0.0
    for trap in map(json.loads, lines):
        for which in ("good", "bad"):
            started = time.process_time()
            verdict = classifier({"text": trap["sentence"], "text_pair": trap[which] + "."})
            spent += time.process_time() - started
            refused["model", which] += verdict["label"].lower() != "entailment"
            refused["rules", which] += any(
                f.sure for f in find_faults(*parse([trap["sentence"], trap[which]]))
            )
    for judge in ("rules", "model"):
        print(f"{judge} refuse {refused[judge, 'bad']} bad, {refused[judge, 'good']} good, of {len(lines)}")
    print(f"The model takes {spent / (2 * len(lines)):.2f} s of CPU a wording")


if __name__ == "__main__":
    main()
