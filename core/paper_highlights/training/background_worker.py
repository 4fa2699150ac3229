"""The process that `background.Retraining.start` runs: train, compare with the active model, report."""

import os
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

from paper_highlights.errors import HighlightsError
from paper_highlights.models.registry import Registry
from paper_highlights.training.background import Retraining, Status

_REPORT_SECONDS = 0.3


class Worker:
    def __init__(self, retraining: Retraining, status: Status) -> None:
        self._retraining, self._status = retraining, replace(status, state="running")
        self._outcome: Status | None = None

    def run(self) -> None:
        """The work has a thread to itself, so that a cancel is obeyed at once, even inside a library."""
        work = threading.Thread(target=self._work, daemon=True)
        work.start()
        while work.is_alive():
            if self._retraining.cancel_flag.exists():
                self._retraining.end(replace(self._status, state="cancelled"))
                os._exit(0)
            self._retraining.write(self._status)
            time.sleep(_REPORT_SECONDS)
        fault = "The training stopped on an unexpected error, which is in the server's log."
        self._retraining.end(self._outcome or replace(self._status, state="failed", error=fault))

    def _report(self, stage: str, done: float, total: float) -> None:
        self._status = replace(self._status, stage=stage, done=done, total=total)

    def _work(self) -> None:
        from paper_highlights.training.data import load_data
        from paper_highlights.training.gate import judge
        from paper_highlights.training.run import Order, train

        kind, name = self._status.kind, self._status.name
        try:
            active = Registry().active(kind)
            data = load_data([self._retraining.feedback], val=None, hold_out=(), report=self._report)
            command = f"highlights train {kind} feedback.jsonl --name {name} --from {active.name}"
            model = train(Order(kind, name, active, command=command), data, report=self._report)
            verdict = judge(model, active, data.val, report=self._report)
            self._outcome = replace(self._status, state="finished", verdict=verdict)
        except HighlightsError as error:
            message = str(error).replace(str(self._retraining.feedback), "the feedback")
            self._outcome = replace(self._status, state="failed", error=message)


def main(home: str) -> None:
    os.environ["HIGHLIGHTS_HOME"] = home
    if hasattr(os, "nice"):
        os.nice(10)  # The people who are working in the app come first.
    retraining = Retraining(Path(home))
    with retraining.running:
        if (status := retraining.read()) and status.state == "starting":
            Worker(retraining, status).run()


if __name__ == "__main__":
    main(sys.argv[1])
