"""Fetches base models from the Hugging Face hub, once. This is the product's only use of the network.

A download runs in a thread of its own, so that the app can answer meanwhile and a command can stop
waiting for a hub that never replies.
"""

import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paper_highlights.errors import ModelUnavailable

REPLY_SECONDS = 5.0
STALL_SECONDS = 30.0
RETRY_SECONDS = 300.0
# Never code: only settings, vocabularies and weights are fetched.
_SUPPORT_FILES = (".json", ".txt", ".model")
_WEIGHT_FILES = (".safetensors", ".bin")


@dataclass(frozen=True, slots=True)
class Base:
    """A hub name at a revision, or a folder."""

    name: str
    revision: str | None = None


class StillFetching(ModelUnavailable):
    """The base is on its way, and the caller chose not to wait."""


@dataclass(slots=True)
class Download:
    """`received` and `total` are the bytes of the file in transit."""

    base: Base
    received: int = 0
    total: int = 0
    folder: Path | None = None
    failure: str | None = None
    deadline: float = field(default_factory=lambda: time.monotonic() + REPLY_SECONDS)
    done: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        return not self.done.is_set() and time.monotonic() < self.deadline

    def note_progress(self) -> None:
        self.deadline = time.monotonic() + STALL_SECONDS


_downloads: dict[Base, Download] = {}
_lock = threading.Lock()


def downloads() -> list[Download]:
    """The downloads that are under way in this process."""
    with _lock:
        return [download for download in _downloads.values() if download.running]


def cached(base: Base) -> Path | None:
    """The base's folder, if it is on this machine, whole. Never uses the network."""
    if Path(base.name).is_dir():
        return Path(base.name)
    from huggingface_hub import try_to_load_from_cache

    try:
        # The configuration is fetched last, so it stands for all the files.
        config = try_to_load_from_cache(base.name, "config.json", revision=base.revision)
    except (ValueError, OSError):
        return None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    names = [path.name for path in folder.iterdir()]
    has_vocabulary = any(name.startswith(("tokenizer.json", "vocab.", "spiece.")) for name in names)
    return folder if has_vocabulary and any(name.endswith(_WEIGHT_FILES) for name in names) else None


def fetch(base: Base, *, wait: bool = True) -> Path:
    """The base's folder. Without `wait`, raises `StillFetching` until the download is over."""
    if folder := cached(base):
        return folder
    with _lock:
        download = _downloads.get(base)
        if download is None or time.monotonic() > download.deadline + RETRY_SECONDS:
            download = _downloads[base] = Download(base)
            threading.Thread(target=_run, args=(download,), daemon=True).start()
    while wait and download.running:
        download.done.wait(0.1)
    if download.folder:
        return download.folder
    if download.running:
        raise StillFetching(f"{base.name} is being downloaded, which happens only once.")
    raise ModelUnavailable(
        f"{base.name} is not on this machine and could not be downloaded: "
        f"{download.failure or 'the model hub does not answer'}. "
        "With a connection, `highlights doctor --fetch` gets the base models."
    )


def _run(download: Download) -> None:
    try:
        download.folder = _download(download)
    except Exception as error:  # The hub's client raises whatever its HTTP library does.
        download.failure = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
    finally:
        download.done.set()


def _download(download: Download) -> Path:
    from huggingface_hub import hf_hub_download, model_info
    from huggingface_hub.utils import tqdm  # type: ignore[attr-defined]

    class Progress(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            download.received, download.total = options.get("initial") or 0, options.get("total") or 0
            super().__init__(*args, **options)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            download.received += int(n or 0)
            download.note_progress()
            super().update(n)

    base = download.base
    listing = model_info(base.name, revision=base.revision, timeout=REPLY_SECONDS)
    for name in _wanted([file.rfilename for file in listing.siblings or ()]):
        download.note_progress()
        path = hf_hub_download(base.name, name, revision=base.revision, tqdm_class=Progress)
    return Path(path).parent


def _wanted(names: list[str]) -> list[str]:
    names = [name for name in names if "/" not in name]
    weights = [name for name in names if name.endswith(".safetensors")] or [
        name for name in names if name.startswith("pytorch_model") and name.endswith(".bin")
    ]
    if "config.json" not in names or not weights:
        raise ModelUnavailable("it holds no transformers model")
    support = [name for name in names if name.endswith(_SUPPORT_FILES) and name != "config.json"]
    return [*support, *weights, "config.json"]
