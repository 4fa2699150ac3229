"""The files of a LaTeX project. They all come from the upload itself, never from the disk."""

import posixpath
import re
from collections.abc import Callable, Iterable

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
# All the sources that are read, counting a file each time that it is.
_MAX_SOURCE_CHARACTERS = 10 * limits.MAX_CHARACTERS


class Project:
    def __init__(
        self, paths: Iterable[str], read: Callable[[str], bytes], *, name: str, zipped: bool
    ) -> None:
        self.name = name
        self._read = read
        self._zipped = zipped
        # Projects made on Windows and macOS spell their own file names in any case.
        self._paths = {path.lower(): path for path in paths}
        self._characters = 0

    def with_ending(self, *endings: str) -> list[str]:
        return sorted(path for key, path in self._paths.items() if key.endswith(endings))

    def text(self, path: str) -> str:
        text = decode(self._read(path))
        self._characters += len(text)
        if self._characters > _MAX_SOURCE_CHARACTERS:
            limits.check_characters(self._characters, name=self.name)
        return text

    def source(self, path: str) -> str:
        text = self.text(path)
        limits.check_characters(len(text), name=self.name)
        return text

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
        sources = {path: _COMMENT.sub("", self.text(path)) for path in self.with_ending(*SOURCE_ENDINGS)}
        includes = {
            path: {
                found for wanted in _INCLUDE.findall(source) if (found := self.find(wanted, beside=[path]))
            }
            for path, source in sources.items()
        }

        def rank(path: str) -> tuple[bool, bool, bool, bool, bool, int]:
            texts = [sources[path], *(sources.get(included, "") for included in includes[path] - {path})]
            document_class = _CLASS.search(sources[path])
            file_name = posixpath.basename(path).lower()
            side = bool(_SIDE_NAME.search(file_name)) or "\\DIFadd" in sources[path]
            return (
                "\\begin{document}" in sources[path]
                and not (document_class and document_class[1] in _SIDE_CLASSES),
                not side,
                any("\\section" in text or "\\chapter" in text for text in texts),
                not _TEMPLATE_NAME.search(path.lower()),
                bool(_MAIN_NAME.fullmatch(file_name)),
                sum(map(len, texts)),
            )

        ranks = {path: rank(path) for path in sources}
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        return [path for path in ranked if ranks[path][:4] == ranks[ranked[0]][:4]]
