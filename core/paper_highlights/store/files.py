"""Writing a file so that it is either whole or not there."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paper_highlights.errors import StoreUnavailable
from paper_highlights.store.failures import writing_to


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write, which takes the place of `path` if the block ends well.

    Only its owner can read it, as befits manuscripts. Its folder is free for scratch files.
    """
    with writing_to(str(path)):
        if path.exists() and not path.is_file():
            raise StoreUnavailable(f"{path} is a folder or a device. Give the name of a file to write.")
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".highlights-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
