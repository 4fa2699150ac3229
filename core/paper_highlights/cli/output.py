"""Results go to standard output; progress, notices and refusals to standard error."""

import json
import re
import sys
from collections.abc import Mapping

# A terminal would obey these, and a manuscript may hold them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def emit(record: Mapping[str, object]) -> None:
    """One line of JSON, in ASCII so that no terminal's encoding can harm it."""
    print(json.dumps(record, allow_nan=False), flush=True)


def printable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROLS.sub("", text).encode(encoding, "backslashreplace").decode(encoding)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def notify(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def refuse(error: Exception) -> None:
    notify(f"Error: {error}")
