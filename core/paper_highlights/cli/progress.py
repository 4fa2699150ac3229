"""Progress and time left on standard error: one line that is rewritten, or a line now and then in a log."""

import sys
import time
from datetime import timedelta

from paper_highlights.cli.output import notify

_TERMINAL_SECONDS = 0.2
_LOG_SECONDS = 30.0


class Progress:
    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._stage = ""
        self._start = (0.0, 0.0)
        self._shown = 0.0

    def __call__(self, stage: str, done: float, total: float) -> None:
        now = time.monotonic()
        if stage != self._stage:
            self.close()
            # A resumed run has work behind it that says nothing about its speed.
            self._stage, self._start, self._shown = stage, (now, done), -_LOG_SECONDS
        if now - self._shown < (_TERMINAL_SECONDS if self._terminal else _LOG_SECONDS):
            return
        self._shown, (started, first) = now, self._start
        line = f"{stage}: {done:.0f} of {total:.0f}" if total > 1 else stage
        if done > first:
            line += f", {timedelta(seconds=round((now - started) / (done - first) * (total - done)))} left"
        if self._terminal:
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
        else:
            notify(line)

    def close(self) -> None:
        if self._terminal and self._stage:
            print(f"\r{self._stage}\x1b[K", file=sys.stderr, flush=True)
        self._stage = ""
