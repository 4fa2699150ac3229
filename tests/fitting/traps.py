"""Sentences whose meaning a careless shortening changes."""

import json
import re
from pathlib import Path

HERE = Path(__file__).parent
TRAPS = [json.loads(line) for line in (HERE / "traps.jsonl").read_text(encoding="utf-8").splitlines()]


def _cases():
    """Kind, sentence, wording, and whether the wording is faithful."""
    for trap in TRAPS:
        yield trap["kind"], trap["sentence"], trap["good"], True
        yield trap["kind"], trap["sentence"], trap["bad"], False
    for block in (HERE / "more_traps.txt").read_text(encoding="utf-8").strip().split("\n\n")[1:]:
        heading, *wordings = block.splitlines()
        kind, sentence = heading.split(": ", 1)
        for wording in wordings:
            yield kind, sentence, wording[2:], wording[0] == "+"


CASES = list(_cases())


def breaks(trap, text):
    return any(
        re.search(rule["when"], text, re.I) and not re.search(rule["then"], text, re.I)
        for rule in trap["rules"]
    )
