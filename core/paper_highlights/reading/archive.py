"""A zip file, read in memory. Nothing is unpacked to disk, so no path in it can lead anywhere."""

import io
import struct
import zipfile
import zlib

from paper_highlights.errors import UnreadableManuscript
from paper_highlights.reading import limits

_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED = 0x1
# zipfile bounds what these two give at a time; bzip2 and LZMA can fill the memory from a few bytes.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
)


class Archive:
    def __init__(self, data: bytes, *, name: str) -> None:
        self.name = name
        if data.count(_ENTRY_SIGNATURE) > limits.MAX_ARCHIVE_FILES:
            raise limits.too_large(name, f"{limits.MAX_ARCHIVE_FILES:,} files in an archive")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged() from error
        entries = self._zip.infolist()
        if sum(entry.file_size for entry in entries) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large(name, f"{limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB when unpacked")
        paths = ((entry.filename.replace("\\", "/").removeprefix("./"), entry) for entry in entries)
        self._entries = {path: entry for path, entry in paths if _is_content(path)}

    @property
    def paths(self) -> list[str]:
        return list(self._entries)

    @property
    def sizes(self) -> dict[str, int]:
        return {path: entry.file_size for path, entry in self._entries.items()}

    def __contains__(self, path: str) -> bool:
        return path in self._entries

    def read(self, path: str) -> bytes:
        entry = self._entries[path]
        if entry.flag_bits & _ENCRYPTED:
            raise UnreadableManuscript(f"{self.name} is password-protected. Zip it again without a password.")
        if entry.compress_type not in _SAFE_METHODS:
            raise UnreadableManuscript(
                f"{self.name} uses an unusual compression method. Zip it again with the standard one."
            )
        limits.check_bytes(entry.file_size, name=f"{self.name}, unpacked,")
        try:
            with self._zip.open(entry) as file:
                # With a size given, an entry that understates its own is cut off, not inflated.
                return file.read(entry.file_size + 1)
        except _DAMAGE as error:
            raise self._damaged() from error

    def _damaged(self) -> UnreadableManuscript:
        return UnreadableManuscript(
            f"{self.name} is damaged or cut short. Save it again and use the new copy."
        )


def _is_content(path: str) -> bool:
    """Not a folder, a path out of the archive, or what macOS and editors leave behind."""
    parts = path.split("/")
    return all(
        part not in ("", "..", "__MACOSX", ".git") and not part.startswith(("._", "~$")) for part in parts
    )
