"""How long the app takes to answer in a real browser, and that no click ranks again.

    python -m benchmarks.clicks MANUSCRIPT [--corpus CORPUS] [--manuscripts 10000] [--ranker R] [--fit F]

A click is timed inside the page, from the click until its result is drawn. Meanwhile the active GBDT is a
model that does not exist, so a click that ranked would fail; an upload at the end shows that it would.
With a corpus, the queue is then filled and timed from the click on its link to its last row.
"""

import argparse
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path

import psutil
from playwright.sync_api import expect

from benchmarks.office import REAL_PAPERS, multiply, work_through
from paper_highlights.engine import load_engine
from paper_highlights.reading import read_papers
from paper_highlights.settings import Settings
from paper_highlights.store import open_database
from paper_highlights.workflow import people
from paper_highlights.workflow.manuscripts import Intake
from paper_highlights.workflow.queue import PAGE_SIZE
from tests.pages.browser import steps
from tests.pages.browser.serving import Server, chromium, new_window

BULLETS, SETTLED = ".st-key-draft textarea[aria-label^=Highlight]", "[class*=st-key-settled-]"
# A button, and what there is how many of once it has been answered. A round ends where it began.
ROUND = (
    ("Accept", BULLETS, 1),
    ("Accept", BULLETS, 2),
    ("Accept", BULLETS, 3),
    ("Reject", SETTLED, 4),
    ("Restore", SETTLED, 3),
    ("Remove", BULLETS, 2),
    ("Undo", BULLETS, 3),
    ("Remove", BULLETS, 2),
    ("Remove", BULLETS, 1),
    ("Remove", BULLETS, 0),
)
TIMED_CLICK = """(button, [selector, count]) => new Promise((resolve, reject) => {
  const started = performance.now()
  const look = () => {
    if (document.querySelectorAll(selector).length === count) resolve(performance.now() - started)
    else if (performance.now() - started > 60000) reject(new Error("No answer"))
    else requestAnimationFrame(look)
  }
  button.click()
  look()
})"""


def timed(tab, target, selector, count):
    milliseconds = target.evaluate(TIMED_CLICK, [selector, count])
    steps.settle(tab)
    return milliseconds


def report(name, times):
    print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, of {len(times)}")


def time_upload(tab, server, name, data):
    tab.goto(server.url)
    expect(steps.button(tab, "Try a sample paper")).to_be_visible()
    started = time.perf_counter()
    steps.upload(tab, name, data)
    expect(steps.button(tab, "Accept").first).to_be_visible()
    first = time.perf_counter() - started
    steps.settle(tab)
    expect(tab.locator(".hl-pulse")).to_have_count(0)
    return first, time.perf_counter() - started


def time_clicks(tab, server, rounds):
    active = server.home / "models" / "active.json"
    active.parent.mkdir(exist_ok=True)
    active.write_text('{"gbdt": "missing"}')
    times, process = {}, psutil.Process(server.process.pid)
    spent = sum(process.cpu_times()[:2])
    for label, selector, count in ROUND * rounds:
        times.setdefault(label, []).append(timed(tab, steps.button(tab, label).first, selector, count))
    for label, each in times.items():
        report(label, each)
    report("every click", [it for each in times.values() for it in each])
    spent = sum(process.cpu_times()[:2]) - spent
    print(f"the server's CPU time: {1000 * spent / (len(ROUND) * rounds):.0f} ms a click")

    tab.goto(server.url)
    steps.upload(tab, "control.txt", b"An upload has to be ranked.")
    expect(tab.get_by_role("alert")).to_contain_text("There is no model called 'missing'")
    print("no click ranked: all were answered while ranking was impossible")
    active.unlink()


def time_queue(tab, server, corpus, count):
    with open_database(Settings(home=server.home, database_url=None)) as db:
        intake = Intake(load_engine(ranker="gbdt", fit="rules"))
        for paper in islice(read_papers(corpus), REAL_PAPERS - 2):
            work_through(db, people.local_user(db), paper, intake, lambda seconds: None)
        total = multiply(db, -(-count // REAL_PAPERS))
    times = []
    for _ in range(5):
        tab.goto(f"{server.url}/imports")
        steps.button(tab, "Editors").click()
        steps.settle(tab)
        times.append(
            timed(tab, tab.get_by_role("menuitem", name="Queue"), "[class*=st-key-open-]", PAGE_SIZE)
        )
    report(f"the queue of {total:,} manuscripts", times)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("manuscript", type=Path, help="One that has no highlights of its own.")
    parser.add_argument("--corpus", help="A corpus file of full papers, to fill the queue from.")
    parser.add_argument("--manuscripts", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--ranker", default="auto")
    parser.add_argument("--fit", default="auto")
    options = parser.parse_args()

    models = {"HIGHLIGHTS_RANKER": options.ranker, "HIGHLIGHTS_FIT": options.fit}
    name, data = options.manuscript.name, options.manuscript.read_bytes()
    with tempfile.TemporaryDirectory() as home, Server(Path(home), **models) as server, chromium() as browser:
        tab = new_window(browser).new_page()
        sample = Path(__file__).parents[1] / "pages" / "author" / "sample.pdf"
        cold, _ = time_upload(tab, server, sample.name, sample.read_bytes())
        print(f"the first upload after a start: suggestions in {cold:.1f} s")
        first, complete = time_upload(tab, server, name, data)
        print(f"{name}: suggestions in {first:.1f} s, all wordings in {complete:.1f} s")
        time_clicks(tab, server, options.rounds)
        if options.corpus:
            time_queue(tab, server, options.corpus, options.manuscripts)


if __name__ == "__main__":
    main()
