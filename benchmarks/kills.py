"""Kills writing processes at random moments, then looks for every action that they acknowledged.

    python benchmarks/kills.py [--kills 200] [--writers 4] [--database-url URL]

The writers upload manuscripts and work on a few shared drafts. Give only an empty, throw-away database.
"""

import argparse
import json
import os
import random
import signal
import tempfile
import time
import traceback
from dataclasses import dataclass
from pathlib import Path

from paper_highlights.engine import load_engine
from paper_highlights.errors import Conflict
from paper_highlights.settings import Settings
from paper_highlights.store import open_database, schema
from paper_highlights.workflow import drafts, history, manuscripts, people, reviews, workspace
from paper_highlights.workflow.manuscripts import Intake
from paper_highlights.workflow.terms import Act

SHARED_DRAFTS = 2
MAX_BULLETS = 5
MAX_PAUSE_SECONDS = 0.15
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Findings:
    acknowledged: int
    lost: int
    half_done: int
    crashes: int


def run(settings, *, kills, writers, seed=0):
    chance = random.Random(seed)
    intake = Intake(load_engine(ranker="abstract-end", fit="rules"))
    with open_database(settings) as db:
        user = people.local_user(db)
        shared = [manuscripts.add_text(db, user, _text(n), intake=intake).id for n in range(SHARED_DRAFTS)]
        # Once here, so that no writer spends its short life loading the checks.
        drafts.write(db, user, shared[0], "Moss grew", version=workspace.view(db, user, shared[0]).version)
    with tempfile.TemporaryDirectory() as folder:

        def start(number):
            log = Path(folder, f"{number}.jsonl")
            log.touch()
            if pid := os.fork():
                return pid, log
            try:
                _work(settings, intake, shared, log, random.Random(f"{seed} {number}"))
            except BaseException:
                traceback.print_exc()
            os._exit(1)

        running, crashes = [start(number) for number in range(writers)], 0
        try:
            for number in range(writers, writers + kills):
                victim = running[chance.randrange(writers)]
                _wait_until_writing(victim[1])
                time.sleep(chance.uniform(0, MAX_PAUSE_SECONDS))
                running.remove(victim)
                crashes += not _kill(victim[0])
                running.append(start(number))
        finally:
            crashes += sum(not _kill(pid) for pid, _ in running)
        told = [
            json.loads(line) for log in Path(folder).iterdir() for line in log.read_text().split("\n")[:-1]
        ]
    return _examine(settings, told, crashes)


def _text(label):
    return f"Moss grew on roof {label}. It held back the rain. The roof stayed cool. Birds nested there."


def _work(settings, intake, shared, log, chance):
    deadline = time.monotonic() + PATIENCE_SECONDS * 10
    with open_database(settings) as db, log.open("a", buffering=1) as acknowledge:
        user = people.local_user(db)
        while time.monotonic() < deadline:
            try:
                done = _act(db, user, intake, chance.choice(shared), chance)
            except Conflict:
                continue
            print(json.dumps(done), file=acknowledge)


def _act(db, user, intake, manuscript_id, chance):
    """Does one thing, and says what the history must hold for it."""
    label, roll = f"{chance.getrandbits(48):x}", chance.random()
    if roll < 0.15:
        added = manuscripts.add_file(db, user, _text(label).encode(), name=label, intake=intake)
        return added.id, Act.ADDED, label
    if roll < 0.3:
        reviews.comment(db, user, manuscript_id, label)
        return manuscript_id, Act.COMMENTED, label
    view = workspace.view(db, user, manuscript_id)
    if len(view.bullets) >= MAX_BULLETS:
        bullet = chance.choice(view.bullets)
        drafts.remove(db, user, view.id, bullet.id, version=view.version)
        return view.id, Act.REMOVED, bullet.text
    offer = chance.choice(view.suggestions)
    if any(bullet.source == offer for bullet in view.bullets):
        drafts.write(db, user, view.id, label, version=view.version)
        return view.id, Act.WRITTEN, label
    drafts.accept(db, user, view.id, offer.id, text=label, version=view.version)
    return view.id, Act.ACCEPTED, label


def _wait_until_writing(log):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not log.stat().st_size and time.monotonic() < deadline:
        time.sleep(0.02)


def _kill(pid):
    """Whether it was still alive."""
    os.kill(pid, signal.SIGKILL)
    return os.WIFSIGNALED(os.waitpid(pid, 0)[1])


def _examine(settings, told, crashes):
    stored, half_done = set(), 0
    with open_database(settings) as db:
        schema.require_sound(db)
        user = people.local_user(db)
        for summary in manuscripts.mine(db, user):
            view, events = workspace.view(db, user, summary.id), history.of(db, user, summary.id)
            stored |= {(summary.id, event.act, event.text) for event in events}
            added = [it.text for it in events if it.act in (Act.WRITTEN, Act.ACCEPTED)]
            removed = {it.text for it in events if it.act is Act.REMOVED}
            replayed = [text for text in added if text not in removed]
            half_done += view.highlights != replayed or not view.suggestions or not events
    return Findings(len(told), sum(tuple(it) not in stored for it in told), half_done, crashes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--writers", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--database-url", help="By default, an SQLite file in a temporary folder.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), database_url=options.database_url)
        found = run(settings, kills=options.kills, writers=options.writers, seed=options.seed)
    print(f"{options.kills} kills among {options.writers} writers")
    print(f"acknowledged actions: {found.acknowledged}, lost: {found.lost}")
    print(f"drafts at odds with their history: {found.half_done}, writers that failed: {found.crashes}")
    raise SystemExit(bool(found.lost or found.half_done or found.crashes))


if __name__ == "__main__":
    main()
