"""The word lists that reading goes by. Each file in this folder says what it is for."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _load(file: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{file}.toml").read_text(encoding="utf-8"))


def word_set(file: str, key: str) -> frozenset[str]:
    """The words of one entry, which are separated by white space."""
    return frozenset(_load(file)[key].split())


def alternatives(file: str, key: str) -> str:
    """A regular expression that matches any line of one entry."""
    lines = _load(file)[key].strip().splitlines()
    return "(?:" + "|".join(line.strip() for line in lines) + ")"


def table(file: str, key: str) -> dict[str, str]:
    return dict(_load(file)[key])
