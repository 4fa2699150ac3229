"""Scores the faithfulness check, and the wordings offered, on a file of traps.

    python benchmarks/fitting_traps.py tests/fitting/traps.jsonl [--fit rules] [--misses]

A trap is a line of JSON: `kind`, `sentence`, a `good` and a `bad` wording, and `rules`. A wording breaks a
rule if it matches its `when` and not its `then`.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from paper_highlights.engine import load_fitter_by_name
from paper_highlights.fitting.base import Fit
from paper_highlights.fitting.faithfulness import find_faults
from paper_highlights.fitting.syntax import parse

LIMIT = 85


def breaks(trap: dict[str, Any], text: str) -> bool:
    return any(
        re.search(rule["when"], text, re.IGNORECASE) and not re.search(rule["then"], text, re.IGNORECASE)
        for rule in trap["rules"]
    )


def outcomes(trap: dict[str, Any], fit: Fit) -> dict[str, tuple[bool, str]]:
    """Each figure's result on one trap, and what to show if it is a miss."""
    sentence, good, bad = parse([trap["sentence"], trap["good"], trap["bad"]])
    alarms = [fault.message for fault in find_faults(sentence, good) if fault.sure]
    faults = find_faults(sentence, bad)
    broken = [option.text for option in fit.options if breaks(trap, option.text)]
    return {
        "good wording draws no warning": (not alarms, f"{trap['good']} {alarms}"),
        "bad wording draws a warning": (any(fault.sure for fault in faults), trap["bad"]),
        "bad wording would not be offered": (bool(faults), trap["bad"]),
        "no offered wording breaks a rule": (not broken, str(broken)),
        "a wording fits": (fit.highlight is not None, fit.reason or ""),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("traps", type=Path)
    parser.add_argument("--fit", choices=("auto", "rules"), default="auto")
    parser.add_argument("--misses", action="store_true", help="show each miss")
    arguments = parser.parse_args()
    traps = [json.loads(line) for line in arguments.traps.read_text(encoding="utf-8").splitlines() if line]
    fitter = load_fitter_by_name(arguments.fit)
    assert fitter is not None
    fits = fitter.fit([trap["sentence"] for trap in traps], limit=LIMIT)
    passed: Counter[str] = Counter()
    for trap, fit in zip(traps, fits, strict=True):
        for figure, (met, detail) in outcomes(trap, fit).items():
            passed[figure] += met
            if arguments.misses and not met:
                print(f"[{trap['kind']}] missed: {figure}\n  {trap['sentence']}\n  {detail}")
    print(*fitter.notices, sep="\n")
    for figure, count in passed.items():
        print(f"{figure:36} {count} of {len(traps)}")


if __name__ == "__main__":
    main()
