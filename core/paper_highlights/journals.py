"""A journal's rule for highlights, and the one way that length is counted."""

import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from paper_highlights.errors import InvalidSetting

DEFAULT_JOURNAL = "elsevier"


def length_of(text: str) -> int:
    """Characters with spaces, after NFC and without outer white space."""
    return len(unicodedata.normalize("NFC", text).strip())


@dataclass(frozen=True, slots=True)
class Journal:
    name: str
    title: str
    min_count: int
    max_count: int
    max_length: int
    source: str = ""


def all_journals() -> list[Journal]:
    profiles = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Journal(name, **profile) for name, profile in profiles.items()]


def load_journal(name: str = DEFAULT_JOURNAL) -> Journal:
    journals = {journal.name: journal for journal in all_journals()}
    if name not in journals:
        raise InvalidSetting(f"There is no journal called {name!r}. Choose one of: {', '.join(journals)}.")
    return journals[name]
