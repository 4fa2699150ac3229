"""A large office: the queue, twenty people at once, the feedback export and a backup.

    python benchmarks/office.py CORPUS [--manuscripts 10000] [--people 20] [--database-url URL]

The first papers of CORPUS are taken through the real workflow, and their rows are then copied up to the
number of manuscripts asked for. Times are those of the workflow's calls, without drawing a page.
Give only an empty, throw-away database.
"""

import argparse
import os
import random
import statistics as averages
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sqlalchemy import func, literal, select

from paper_highlights.engine import load_engine
from paper_highlights.errors import Conflict
from paper_highlights.reading import read_papers
from paper_highlights.settings import Settings
from paper_highlights.store import open_database
from paper_highlights.store.copying import resume_ids
from paper_highlights.store.tables import ManuscriptRow, Row
from paper_highlights.workflow import (
    drafts,
    history,
    manuscripts,
    people,
    queue,
    reviews,
    statistics,
    suggestions,
    workspace,
)
from paper_highlights.workflow.manuscripts import Intake
from paper_highlights.workflow.terms import Act, Role, State

REAL_PAPERS = 40
ID_STEP = 10_000
ROUNDS = 3


def work_through(db, user, paper, intake, click):
    """An author's visit. Returns the manuscript and the acts that were acknowledged."""
    paper = replace(paper, manuscript=replace(paper.manuscript, highlights=()))
    view = workspace.view(db, user, manuscripts.add_paper(db, user, paper, intake=intake).id)
    first, second, third, fourth, *_ = ids = [it.id for it in view.suggestions]
    suggestions.mark_shown(db, user, view.id, ids)
    steps = [
        (Act.ACCEPTED, lambda: drafts.accept(db, user, view.id, first, version=view.version)),
        (Act.ACCEPTED, lambda: drafts.accept(db, user, view.id, second, version=view.version)),
        (Act.REJECTED, lambda: drafts.reject(db, user, view.id, fourth, version=view.version)),
        (Act.ACCEPTED, lambda: drafts.accept(db, user, view.id, third, version=view.version)),
        (
            Act.EDITED,
            lambda: drafts.edit(db, user, view.id, view.bullets[0].id, "It works", version=view.version),
        ),
        (Act.SUBMITTED, lambda: reviews.submit(db, user, view.id, version=view.version)),
    ]
    for _, step in steps:
        started = time.perf_counter()
        step()
        view = workspace.view(db, user, view.id)
        click(time.perf_counter() - started)
    return view, [Act.ADDED, *(act for act, _ in steps)]


def multiply(db, times):
    """Copies every manuscript's rows under new ids, inside the database."""
    with db.write() as session:
        originals = list(session.scalars(select(ManuscriptRow.id)))
    for copy in range(1, times):
        with db.write() as session:
            for table in Row.metadata.sorted_tables:
                if table.name != "users":
                    columns = [_copied(column, copy) for column in table.columns]
                    query = select(*columns).where(_is_original(table, originals))
                    session.execute(table.insert().from_select(table.columns.keys(), query))
    with db.write() as session:
        for table in Row.metadata.sorted_tables:
            resume_ids(session.connection(), table)
        return session.scalar(select(func.count()).select_from(ManuscriptRow))


def _copied(column, copy):
    if column.name in ("manuscript_id", "fingerprint") or column is ManuscriptRow.__table__.c.id:
        return column + literal(f"-{copy}")
    if column.name in ("id", "file_id", "reading_id", "suggestion_id", "fitting_id", "event_id"):
        return column + copy * ID_STEP
    return column


def _is_original(table, originals):
    key = next(iter(table.primary_key))
    return key.in_(originals) if table.name in ("manuscripts", "drafts", "entries") else key < ID_STEP


def time_the_desk(db, editor):
    waiting = queue.Filters(states=[State.SUBMITTED], failed_checks=True, journal="elsevier")
    calls = {
        "queue, first page": lambda: queue.page(db, editor),
        "queue, last page": lambda: queue.page(db, editor, number=10**6),
        "queue, filtered": lambda: queue.page(db, editor, waiting),
        "queue, searched": lambda: queue.page(db, editor, queue.Filters(search="of an")),
        "next manuscript": lambda: queue.following(db, editor, waiting),
        "approved highlights": lambda: queue.approved(db, editor),
        "figures for the charts": lambda: statistics.of_work(db, editor),
    }
    for name, call in calls.items():
        started = time.perf_counter()
        call()
        print(f"{name}: {(time.perf_counter() - started) * 1000:.0f} ms")


def crowd(db, papers, intake, *, count, pause):
    """Everyone takes manuscripts of their own to review, and also writes into one draft that all share."""
    admin, clicks = people.local_user(db), []
    shared = manuscripts.add_text(db, admin, "Moss holds rain. Roofs stay cool.", intake=intake).id

    def visit(number):
        chance, lost, conflicts = random.Random(number), 0, 0
        user = people.sign_in(db, issuer="benchmark", subject=str(number))
        people.grant(db, admin, user.id, Role.EDITOR)

        def click(seconds):
            clicks.append(seconds)
            time.sleep(chance.uniform(0, 2 * pause))

        for paper in chance.sample(papers, ROUNDS):
            time.sleep(chance.uniform(0, 2 * pause))
            view, acts = work_through(db, user, paper, intake, click)
            lost += [event.act for event in history.of(db, user, view.id)] != [
                acts[0],
                Act.CONSENT_GIVEN,
                *acts[1:],
            ]
            queue.page(db, user)
        while True:
            try:
                drafts.write(
                    db, user, shared, f"From {number}", version=workspace.view(db, user, shared).version
                )
                return lost, conflicts
            except Conflict:
                conflicts += 1

    with ThreadPoolExecutor(count) as pool:
        visits = [pool.submit(visit, number) for number in range(count)]
    errors = [it.exception() for it in visits if it.exception()]
    done = [it.result() for it in visits if not it.exception()]
    lost = sum(lost for lost, _ in done) + len(done) - len(workspace.view(db, admin, shared).bullets)
    print(f"{count} people, a click every {pause} s each: {_spread(clicks)}")
    print(f"errors: {errors or 0}, lost: {lost}, conflicts told and retried: {sum(it for _, it in done)}")
    return bool(errors or lost)


def _spread(seconds):
    cuts = averages.quantiles(seconds, n=20)
    return f"{len(seconds)} clicks, median {cuts[9] * 1000:.0f} ms, 95th percentile {cuts[18] * 1000:.0f} ms"


def command(settings, name, file):
    """Runs in a process of its own, so that the peak of memory is the command's."""
    variables = {
        "HIGHLIGHTS_HOME": str(settings.home),
        "HIGHLIGHTS_DATABASE_URL": settings.database_url or "",
    }
    # A child's own figure would start from this process's, which it inherits until it is replaced.
    report = (
        "atexit.register(lambda: print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1]))"
    )
    code = f"import atexit, re; {report}; from paper_highlights.cli import main; main()"
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", code, name, file],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        check=True,
    )
    print(
        f"highlights {name} {file.name}: {time.perf_counter() - started:.0f} s, "
        f"peak {int(done.stdout) / 1024:.0f} MB, file {file.stat().st_size / 1e6:.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", help="A corpus file of full papers.")
    parser.add_argument("--manuscripts", type=int, default=10_000)
    parser.add_argument("--people", type=int, default=20)
    parser.add_argument("--pause", type=float, default=3.0, help="Mean seconds between one person's clicks.")
    parser.add_argument("--database-url", help="By default, an SQLite file in a temporary folder.")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    papers = list(islice(read_papers(options.corpus), REAL_PAPERS))
    intake = Intake(load_engine(ranker="gbdt", fit="rules"), consent=True)
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(home=Path(folder), database_url=options.database_url)
        with open_database(settings) as db:
            editor, clicks = people.local_user(db), []
            for number, paper in enumerate(papers):
                view, _ = work_through(db, editor, paper, intake, clicks.append)
                if number % 2:
                    reviews.approve(db, editor, view.id, version=view.version)
            print(f"one person: {_spread(clicks)}")
            print(f"manuscripts: {multiply(db, -(-options.manuscripts // len(papers)))}")
            time_the_desk(db, editor)
            failed = crowd(db, papers, intake, count=options.people, pause=options.pause)
        command(settings, "export", settings.home / "feedback.jsonl")
        command(settings, "backup", settings.home / "backup.zip")
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
