"""A journal's rule for highlights, and the one way that length is counted.

The shipped profiles stand beside this file. The user's own are in a file of the same name and form in
the data folder, where a profile replaces a shipped one of the same name.
"""

import json
import re
import tomllib
import unicodedata
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock

from paper_highlights.errors import InvalidSetting
from paper_highlights.settings import load_settings

DEFAULT_JOURNAL = "elsevier"
COUNTS = range(1, 21)
LENGTHS = range(20, 1001)
MAX_TITLE_LENGTH = 100
_SHIPPED = Path(__file__).with_suffix(".toml")


def length_of(text: str) -> int:
    """Characters with spaces, after NFC and without outer white space."""
    return len(unicodedata.normalize("NFC", text).strip())


@dataclass(frozen=True, slots=True)
class Journal:
    """`source` says where the rule was found, so that people can check it against today's guide."""

    name: str
    title: str
    min_count: int
    max_count: int
    max_length: int
    source: str = ""


def all_journals() -> list[Journal]:
    """The shipped profiles, then the user's own."""
    journals = [*_read(_SHIPPED), *_read(_own_file())]
    return list({_key(journal.name): journal for journal in journals}.values())


def load_journal(name: str = DEFAULT_JOURNAL) -> Journal:
    """By its name or title, whatever the case and spacing, or by a beginning that only one has."""
    journals, wanted = all_journals(), _key(name)
    found = (
        [journal for journal in journals if _key(journal.name) == wanted]
        or [journal for journal in journals if _key(journal.title) == wanted]
        or [journal for journal in journals if wanted and _key(journal.name).startswith(wanted)]
    )
    if len(found) != 1:
        raise InvalidSetting(
            f"There is no journal called {name!r}. Choose one of: "
            f"{', '.join(journal.name for journal in journals)}, or add your own to {_own_file()}."
        )
    return found[0]


def add_journal(title: str, *, min_count: int, max_count: int, max_length: int, source: str = "") -> Journal:
    """Saves a new profile in the data folder. Its name is its title in lower case, with hyphens."""
    title = " ".join(title.split())
    name = "-".join(re.findall(r"[^\W_]+", title.casefold()))
    journal = Journal(name, title, min_count, max_count, max_length, " ".join(source.split()))
    if fault := _fault(journal):
        raise InvalidSetting(f"The journal cannot be saved: {fault}.")
    # JSON's strings and numbers are also TOML's.
    values = {key: json.dumps(value, ensure_ascii=False) for key, value in asdict(journal).items()}
    table = f"[{values.pop('name')}]\n" + "".join(f"{key} = {value}\n" for key, value in values.items())
    file = _own_file()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock")):
            if any(_key(name) in (_key(other.name), _key(other.title)) for other in all_journals()):
                raise InvalidSetting(f"There is already a journal called {title!r}. Choose another title.")
            # Appended as text, so that the user's comments in the file stay.
            before = file.read_text(encoding="utf-8-sig").rstrip() + "\n\n" if file.exists() else ""
            draft = file.with_suffix(".tmp")
            draft.write_text(before + table, encoding="utf-8")
            draft.replace(file)
    except OSError as error:
        raise InvalidSetting(f"{file} cannot be written ({error.strerror}). Check the folder.") from error
    return journal


def _own_file() -> Path:
    return load_settings().home / _SHIPPED.name


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _read(file: Path) -> list[Journal]:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError) as error:
        raise InvalidSetting(f"{file} cannot be read ({error}). Mend it or remove it.") from error
    journals = []
    for name, table in tables.items():
        try:
            journal = Journal(name, **{"title": name, "min_count": 1, **table})
        except TypeError:
            raise InvalidSetting(
                f"In {file}, [{name}] needs max_count and max_length, "
                "and may have title, min_count and source, but nothing else."
            ) from None
        if fault := _fault(journal):
            raise InvalidSetting(f"In {file}, [{name}] cannot be used: {fault}.")
        journals.append(journal)
    return journals


def _fault(journal: Journal) -> str | None:
    if not all(isinstance(text, str) and text.isprintable() for text in (journal.title, journal.source)):
        return "its title and source must be one line of text each"
    if not _key(journal.name) or not 0 < len(journal.title) <= MAX_TITLE_LENGTH:
        return f"it needs a title of up to {MAX_TITLE_LENGTH} characters, with a letter or digit in it"
    for key, allowed in (("min_count", COUNTS), ("max_count", COUNTS), ("max_length", LENGTHS)):
        value = getattr(journal, key)
        if type(value) is not int or value not in allowed:
            return f"{key} must be a whole number from {allowed[0]} to {allowed[-1]}"
    if journal.min_count > journal.max_count:
        return "min_count is above max_count"
    return None
