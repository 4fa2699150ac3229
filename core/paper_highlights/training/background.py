"""Retrains in a process of its own, for the app. All that the two share is files in the data folder.

So any visitor, and an app that was restarted meanwhile, sees the same run and can cancel it.
"""

import json
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from paper_highlights.errors import TrainingFailed
from paper_highlights.models.card import ModelKind
from paper_highlights.models.registry import Registry
from paper_highlights.training.verdict import Verdict

State = Literal["starting", "running", "finished", "failed", "cancelled"]
_START_SECONDS = 60.0


@dataclass(frozen=True, slots=True)
class Status:
    """`name` is the new model's. It is registered once the run has `finished`, and never activated by it."""

    kind: ModelKind
    name: str
    state: State = "starting"
    stage: str = "Starting"
    done: float = 0.0
    total: float = 1.0
    error: str | None = None
    verdict: Verdict | None = None

    @property
    def busy(self) -> bool:
        return self.state in ("starting", "running")


class Retraining:
    def __init__(self, home: Path | None = None) -> None:
        self.home = Registry(home).home
        # No model's name begins with a dot, so no model's workspace can be this folder.
        folder = self.home / "training" / ".background"
        self.feedback, self.cancel_flag = folder / "feedback.jsonl", folder / "cancel"
        self.running = FileLock(folder / "running.lock")
        self._starting, self._status = FileLock(folder / "starting.lock"), folder / "status.json"

    def start(self, kind: ModelKind, *, write_feedback: Callable[[Path], object]) -> Status:
        """Continues the active model of a kind on the export that `write_feedback` puts at a path."""
        try:
            self._status.parent.mkdir(parents=True, exist_ok=True)
            with self._starting:
                if (current := self.status()) and current.busy:
                    raise TrainingFailed(f"{current.name} is still being trained. Wait for it, or cancel it.")
                self.cancel_flag.unlink(missing_ok=True)
                self.feedback.unlink(missing_ok=True)
                write_feedback(self.feedback)
                status = Status(kind, f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S}")
                self.write(status)
                worker = [sys.executable, "-m", "paper_highlights.training.background_worker", str(self.home)]
                process = subprocess.Popen(worker, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        except OSError as error:
            raise TrainingFailed(f"The training cannot start ({error}). Check the data folder.") from error
        threading.Thread(target=process.wait, daemon=True).start()
        return status

    def status(self) -> Status | None:
        """The run that is under way, or else the last one."""
        status = self.read()
        if status is None or not status.busy:
            return status
        if status.state == "starting" and time.time() < self._status.stat().st_mtime + _START_SECONDS:
            return status
        try:
            with self.running.acquire(timeout=0):
                # It may have ended in good order since it was read.
                if (status := self.read()) and status.busy:
                    error = "The training process was killed. The active model is as it was."
                    self.end(status := replace(status, state="failed", error=error))
        except Timeout:
            pass
        return status

    def cancel(self) -> None:
        if (status := self.status()) and status.busy:
            self.cancel_flag.touch()

    def read(self) -> Status | None:
        try:
            record = json.loads(self._status.read_text(encoding="utf-8"))
            return Status(**record | {"verdict": record["verdict"] and Verdict(**record["verdict"])})
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def write(self, status: Status) -> None:
        draft = self._status.with_suffix(".tmp")
        draft.write_text(json.dumps(asdict(status)), encoding="utf-8")
        draft.replace(self._status)

    def end(self, status: Status) -> None:
        """Removes the manuscripts' text and the checkpoints, which no later run will look for."""
        for export in self.feedback.parent.glob("feedback*"):
            export.unlink(missing_ok=True)
        shutil.rmtree(self.home / "training" / status.name, ignore_errors=True)
        self.write(status)
