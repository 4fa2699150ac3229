"""The real `highlights app` in a process of its own, and a Chromium that can reach nothing else."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

# Generous, for a loaded machine. Every wait ends as soon as its condition holds.
PATIENCE_SECONDS = 120
LAPTOP = {"width": 1366, "height": 800}
# With this ranker the tests know what will be suggested, however the shipped models are retrained.
QUICK_MODELS = {"HIGHLIGHTS_RANKER": "abstract-end", "HIGHLIGHTS_FIT": "rules"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """`home` is the data folder, and the working directory so that nothing depends on the checkout's."""

    def __init__(self, home, **environment):
        self.home = home
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home / "server.log"
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("HIGHLIGHTS_")},
            **QUICK_MODELS,
            "HIGHLIGHTS_HOME": str(home),
            "STREAMLIT_SECRETS_FILES": str(home / "secrets.toml"),
            "HF_HUB_OFFLINE": "1",
            **environment,
        }
        home.mkdir(parents=True, exist_ok=True)

    def start(self):
        command = [sys.executable, "-c", "from paper_highlights.cli import main; main()"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "app", "--port", str(self.port), "--no-browser"],
                cwd=self.home,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The app did not start:\n{self.log.read_text()}")
            time.sleep(0.2)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            without_proxy.open(f"{self.url}/_stcore/health", timeout=5).close()
        except OSError:
            return False
        return True

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()


def chromium_path():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=[only_loopback, "--no-proxy-server"]
        )
        yield browser
        browser.close()


def new_window(browser, **options):
    """A window with cookies of its own, like another person's."""
    window = browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce", **options})
    window.set_default_timeout(PATIENCE_SECONDS * 1000)
    return window
