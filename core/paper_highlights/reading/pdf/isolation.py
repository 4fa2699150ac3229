"""Runs PyMuPDF in worker processes, one file at a time in each.

The library is not thread-safe, and a hostile file can hang it, crash it or fill the memory. In a process
of its own, such a file fails alone. Workers are plain subprocesses, because multiprocessing would import
the caller's script again, and they are kept between files, because one takes longer to start than a paper
takes to read.
"""

import atexit
import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

SCRIPT = Path(__file__).with_name("worker.py")
MEMORY_BYTES = 2 * 1024**3
PAGE_SECONDS = 20.0
FILE_SECONDS = 180.0
MAX_BUSY = 4
MAX_IDLE = 2

Message = tuple[dict[str, Any], bytes]


class JobFailed(Exception):
    """`cause` is one of locked, damaged, pages, lines, characters, no page, slow, crashed, no worker."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Worker:
    def __init__(self) -> None:
        # -P keeps the script's folder off the path, where our modules could hide the standard ones.
        command = [sys.executable, "-P", str(SCRIPT), str(MEMORY_BYTES), *map(str, sys.path)]
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise JobFailed("no worker") from error
        assert self.process.stdin and self.process.stdout
        self.requests, self.answers = self.process.stdin, self.process.stdout
        # Whatever comes before the greeting was printed by a start-up hook of the environment.
        if not any(b'"ready"' in line for line in self.answers):
            self.stop()
            raise JobFailed("no worker")

    def ask(self, job: str, data: bytes, options: dict[str, Any]) -> Iterator[Message]:
        request = {"job": job, "options": options, "patience": PAGE_SECONDS, "size": len(data)}
        started = heard = time.monotonic()
        try:
            self.requests.write(json.dumps(request).encode() + b"\n")
            self.requests.write(data)
            self.requests.flush()
            while "end" not in (header := json.loads(self.answers.readline())):
                if len(body := self.answers.read(header["size"])) < header["size"]:
                    raise JobFailed("crashed")
                yield header, body
                heard = time.monotonic()
                if heard - started > FILE_SECONDS:
                    raise JobFailed("slow")
        except (OSError, ValueError) as error:  # the pipe broke or fell silent: the worker is gone
            raise JobFailed("slow" if time.monotonic() - heard > 0.9 * PAGE_SECONDS else "crashed") from error
        if header["end"] != "done":
            raise JobFailed(header["end"])

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self.requests, self.answers):
            with contextlib.suppress(OSError):
                pipe.close()


class Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """Start empty. A forked child does so too, or it would talk into its parent's pipes."""
        self.idle: list[Worker] = []
        self.lock = threading.Lock()
        self.places = threading.BoundedSemaphore(MAX_BUSY)

    def run(self, job: str, data: bytes, **options: Any) -> list[Message]:
        """Do one of worker.py's jobs on a file, or raise `JobFailed`."""
        return list(self.stream(job, data, **options))

    def stream(self, job: str, data: bytes, **options: Any) -> Generator[Message, None, None]:
        """The same, message by message, so that the caller can work on a page while the next is read."""
        with self.places:
            worker = self._take()
            try:
                yield from worker.ask(job, data, options)
            except BaseException as error:
                answered = isinstance(error, JobFailed) and error.cause not in ("slow", "crashed")
                self._release(worker, reusable=answered)
                raise
            self._release(worker, reusable=True)

    def _take(self) -> Worker:
        with self.lock:
            while self.idle:
                worker = self.idle.pop()
                if worker.process.poll() is None:
                    return worker
                worker.stop()
        return Worker()

    def _release(self, worker: Worker, *, reusable: bool) -> None:
        with self.lock:
            if reusable and len(self.idle) < MAX_IDLE:
                self.idle.append(worker)
                return
        worker.stop()

    def close(self) -> None:
        with self.lock:
            while self.idle:
                self.idle.pop().stop()


POOL = Pool()
atexit.register(POOL.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=POOL.forget)
