"""The files of a LaTeX project. They all come from the upload itself, never from the disk."""

import posixpath
import re
from collections.abc import Callable, Mapping
from itertools import accumulate

from paper_highlights.reading import limits
from paper_highlights.reading.decoding import decode
from paper_highlights.reading.words import word_set

SOURCE_ENDINGS = (".tex", ".ltx", ".latex")

_NOT_TEXT = word_set("latex", "not_text")
_COMMENT = re.compile(r"(?<!\\)%.*")
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\]]{0,2000}\])?\s*\{(\w*)")
_INCLUDE = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}]{1,200})\}")
_SIDE_CLASSES = ("standalone", "subfiles", "letter", "beamer")
_SIDE_NAME = re.compile(
    r"diff|cover|letter|respon|reply|rebuttal|supp|append|highlight|title|poster|slides|(?<![a-z])(?:si|esi|old|backup)(?![a-z])"
)
_MAIN_NAME = re.compile(r"(?:main|manuscript|paper|article|ms)\.tex")
_TEMPLATE_NAME = re.compile(r"template|sample|example|guide|doc/|howto")
_MAX_SEARCHED_BYTES = 20 * limits.MEGABYTE


class Project:
    def __init__(
        self, sizes: Mapping[str, int], read: Callable[[str], bytes], *, name: str, zipped: bool
    ) -> None:
        self.name = name
        self._read = read
        self._zipped = zipped
        # Projects made on Windows and macOS spell their own file names in any case.
        self._paths = {path.lower(): path for path in sizes}
        self._sizes = sizes
        self._bytes_read = 0

    def with_ending(self, *endings: str) -> list[str]:
        return sorted(path for key, path in self._paths.items() if key.endswith(endings))

    def source(self, path: str) -> str:
        limits.check_encoded(self._sizes[path], name=self.name)
        text = self._text(path)
        limits.check_characters(len(text), name=self.name)
        return text

    def bibliography(self) -> str:
        """The .bib files, short of a whole field's: the authors' names are not worth that wait."""
        return "\n".join(map(self._text, self._smallest(self.with_ending(".bib"))))

    def _smallest(self, paths: list[str]) -> list[str]:
        """As many of the files as are worth searching."""
        paths = sorted(paths, key=self._sizes.__getitem__)
        totals = accumulate(self._sizes[path] for path in paths)
        return [path for path, total in zip(paths, totals, strict=True) if total <= _MAX_SEARCHED_BYTES]

    def _text(self, path: str) -> str:
        # A file counts each time that it is included.
        self._bytes_read += self._sizes[path]
        limits.check_bytes(self._bytes_read, name=f"{self.name}, unpacked,")
        return decode(self._read(path))

    @staticmethod
    def could_be_text(wanted: str) -> bool:
        return (
            bool(wanted) and wanted.rpartition(".")[2].lower() not in _NOT_TEXT and wanted != "glyphtounicode"
        )

    def find(self, wanted: str, *, beside: list[str]) -> str | None:
        """An included file, looked for from the main file's folder, then from the open files' folders."""
        for opened in beside:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(opened), wanted.strip('" '))).lower()
            if found := self._paths.get(f"{path}.tex") or self._paths.get(path):
                return found
        return None

    def missing(self, wanted: str) -> str:
        advice = "Add it to the zip." if self._zipped else "Zip the whole project to have it read."
        return f'The included file "{wanted}" is missing, so its text was not read. {advice}'

    def main_files(self) -> list[str]:
        """The documents that could be the paper, likeliest first: no cover letter, supplement or diff."""
        paths = self.with_ending(*SOURCE_ENDINGS)
        sources = {path: _COMMENT.sub("", self._text(path)) for path in self._smallest(paths)}
        if not sources:
            return paths[:1]
        with_sections = {path for path, text in sources.items() if "\\section" in text or "\\chapter" in text}
        includes = {
            path: {
                found for wanted in _INCLUDE.findall(source) if (found := self.find(wanted, beside=[path]))
            }
            for path, source in sources.items()
        }

        def rank(path: str) -> tuple[bool, bool, bool, bool, bool, int]:
            files = includes[path] | {path}
            document_class = _CLASS.search(sources[path])
            file_name = posixpath.basename(path).lower()
            side = bool(_SIDE_NAME.search(file_name)) or "\\DIFadd" in sources[path]
            return (
                "\\begin{document}" in sources[path]
                and not (document_class and document_class[1] in _SIDE_CLASSES),
                not side,
                not with_sections.isdisjoint(files),
                not _TEMPLATE_NAME.search(path.lower()),
                bool(_MAIN_NAME.fullmatch(file_name)),
                sum(len(sources.get(file, "")) for file in files),
            )

        ranks = {path: rank(path) for path in sources}
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        return [path for path in ranked if ranks[path][:4] == ranks[ranked[0]][:4]]
