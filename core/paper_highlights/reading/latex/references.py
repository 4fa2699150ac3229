r"""The numbers and names that `\cite`, `\ref` and `\gls` stand for."""

import re
from collections import Counter
from collections.abc import Callable

# Stand around a label until the whole document is read, since a reference may come before its target.
_OPEN, _CLOSE = "\x02", "\x03"
_PENDING = re.compile(f"{_OPEN}([nb])([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_ENTRY = re.compile(r"@\w{1,20}\s*\{\s*([^,\s]{1,200})\s*,")
_AUTHORS = re.compile(r"(?i)\bauthor\s*=\s*[{\"](.{1,600}?)[}\"]\s*(?:,\s*\w+\s*=|,?\s*\}\s*$)", re.DOTALL)
_UNKNOWN = "?"


class References:
    def __init__(self, bibliography: Callable[[], str] = str) -> None:
        self.acronyms: dict[str, tuple[str, str]] = {}
        self._bibliography = bibliography
        self._entries: dict[str, str] | None = None
        self._cited: dict[str, int] = {}
        self._counts: Counter[str] = Counter()
        self._sections: list[int] = []
        self._latest = ("Section", _UNKNOWN)
        self._labels: dict[str, tuple[str, str]] = {}

    def citation(self, keys: list[str]) -> str:
        """ "[1, 4]", numbered in the order of first citation, whatever the journal's style."""
        numbers = sorted({self._cited.setdefault(key, len(self._cited) + 1) for key in keys})
        return f"[{', '.join(map(str, numbers))}]"

    def authors(self, key: str) -> str | None:
        """ "Okafor et al.", as LaTeX source, where the bibliography has the entry."""
        if self._entries is None:
            pieces = _ENTRY.split(self._bibliography())
            self._entries = dict(zip(pieces[1::2], pieces[2::2], strict=True))
        field = _AUTHORS.search(self._entries.get(key, "")[:5000])
        if not field or not field[1].strip():
            return None
        names = [_surname(name) for name in re.split(r"\sand\s", field[1]) if name.strip()]
        return f"{names[0]} et al." if len(names) > 2 or "others" in names else " and ".join(names)

    def count(self, kind: str) -> None:
        """One more figure, table, equation or theorem, which the next label names."""
        self._counts[kind] += 1
        self._latest = (kind, str(self._counts[kind]))

    def count_section(self, depth: int) -> None:
        self._sections = [*self._sections, *[0] * depth][:depth]
        self._sections[-1] += 1
        self._latest = ("Section", ".".join(str(number) for number in self._sections if number))

    def numbered(self, kind: str, key: str) -> str:
        """The number of a figure or table, where only the order of first mention is known."""
        if key not in self._labels:
            self.count(kind)
            self.label(key)
        return self._labels[key][1]

    def label(self, key: str) -> None:
        self._labels[key] = self._latest

    @staticmethod
    def pending(key: str, *, named: bool) -> str:
        return f"{_OPEN}{'n' if named else 'b'}{key}{_CLOSE}"

    def resolved(self, text: str) -> str:
        def target(reference: re.Match[str]) -> str:
            kind, number = self._labels.get(reference[2], ("Section", _UNKNOWN))
            return f"{kind} {number}" if reference[1] == "n" else number

        return _PENDING.sub(target, text)


def _surname(name: str) -> str:
    name = name.strip()
    if name.startswith("{") and name.endswith("}") and "," not in name:
        return name
    return name.partition(",")[0] if "," in name else name.split()[-1]
