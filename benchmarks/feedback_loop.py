"""Whether feedback from a new field makes a better ranker. The feedback is simulated.

    python benchmarks/feedback_loop.py --train CORPUS... --field SOURCE --test CORPUS... [--sizes 50 200 800]

A GBDT is trained without the papers whose `source` is the field. Those then go through the real workflow,
worked on by a simulated author who knows the paper's true highlights. At each size the feedback is
exported, the first model is continued on it by the real command, and the result is scored on the tests.
Last, the gate is tried with a model trained on junk, and with a good model against a poor one.
"""

import argparse
import json
import lzma
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from paper_highlights.engine import load_engine
from paper_highlights.manuscript import Paper
from paper_highlights.ranking.overlap import best_rouge2
from paper_highlights.ranking.terms import Terms
from paper_highlights.reading import read_papers
from paper_highlights.store import open_database
from paper_highlights.workflow import drafts, feedback, manuscripts, people, suggestions, workspace

# How close a suggestion must come to a true highlight, in ROUGE-2 F, to be taken as it is or edited into it.
GOOD_AS_IT_IS = 0.5
WORTH_EDITING = 0.15
REJECTED_SHARE = 0.5


def highlights(*arguments: object) -> str:
    command = [Path(sys.executable).with_name("highlights"), *map(str, arguments)]
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ).stdout


class Office:
    def __init__(self, database: Path) -> None:
        os.environ["HIGHLIGHTS_DATABASE_URL"] = f"sqlite:///{database}"
        self.db = open_database()
        self.user = people.local_user(self.db)
        self.intake = manuscripts.Intake(load_engine(ranker="gbdt", fit="rules", model="start"))
        self.random = random.Random(0)

    def work_on(self, paper: Paper, wanted: Sequence[str]) -> None:
        added = manuscripts.add_paper(self.db, self.user, without_highlights(paper), intake=self.intake)
        here = (self.db, self.user, added.id)
        view = workspace.view(*here)
        offers, version = list(view.suggestions), view.version
        suggestions.mark_shown(*here, [offer.id for offer in offers])
        for highlight in wanted:
            closeness = best_rouge2(Terms([offer.sentence for offer in offers]), [highlight])
            if closeness.max(initial=0) < WORTH_EDITING:
                version = drafts.write(*here, highlight, version=version)
                continue
            offer = offers.pop(closeness.argmax())
            as_it_is = (
                offer.highlight and best_rouge2(Terms([offer.highlight]), [highlight])[0] >= GOOD_AS_IT_IS
            )
            version = drafts.accept(*here, offer.id, version=version, text=None if as_it_is else highlight)
        for offer in offers:
            if self.random.random() < REJECTED_SHARE:
                version = drafts.reject(*here, offer.id, version=version)

    def export(self, path: Path) -> Path:
        card = feedback.export(self.db, self.user, path)
        print(f"\n{card.manuscripts} manuscripts exported: {dict(card.actions)}")
        return path


def without_highlights(paper: Paper) -> Paper:
    return replace(paper, manuscript=replace(paper.manuscript, highlights=()))


def split(corpora: Sequence[str], field: str, folder: Path) -> tuple[Path, Path]:
    others, own = folder / "others.jsonl", folder / "field.jsonl"
    with others.open("w", encoding="utf-8") as to_others, own.open("w", encoding="utf-8") as to_own:
        for corpus in corpora:
            opener: Callable = lzma.open if corpus.endswith(".xz") else open
            with opener(corpus, "rt", encoding="utf-8") as lines:
                for line in lines:
                    (to_own if json.loads(line).get("source") == field else to_others).write(line)
    return others, own


def report(model: str, tests: Sequence[str]) -> None:
    for line in highlights(
        "evaluate", *tests, "--ranker", "gbdt", "--model", model, "-k", 3, "--json"
    ).splitlines():
        row = json.loads(line)
        figures = " / ".join(f"{row[name]:.4f}" for name in ("rouge1", "rouge2", "rougeLsum"))
        print(f"  {model:10} {Path(row['corpus']).name:32} {figures}", flush=True)


def retrain(export: Path, name: str, *options: object, active: str = "start") -> None:
    highlights("models", "use", active)
    started = time.perf_counter()
    verdict = highlights("train", "gbdt", export, "--name", name, "--promote", *options).splitlines()[-1]
    print(f"  {name} trained and judged in {time.perf_counter() - started:.0f} s. {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--train", nargs="+", required=True)
    parser.add_argument("--field", required=True)
    parser.add_argument("--test", nargs="+", required=True)
    parser.add_argument("--start", help="The folder of a first model, named start, to use again.")
    parser.add_argument("--sizes", nargs="+", type=int, default=[50, 200, 800])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["HIGHLIGHTS_HOME"] = str(folder / "home")
        others, own = split(arguments.train, arguments.field, folder)
        if arguments.start:
            shutil.copytree(arguments.start, folder / "home" / "models" / "start")
        else:
            highlights("train", "gbdt", others, "--name", "start")
        report("start", arguments.test)

        papers, office, done = list(read_papers(own)), Office(folder / "office.db"), 0
        for size in sorted(arguments.sizes):
            for paper in papers[done:size]:
                office.work_on(paper, paper.manuscript.highlights)
            export, done = office.export(folder / f"{size}.jsonl"), size
            retrain(export, f"after-{size}", "--from", "start")
            report(f"after-{size}", arguments.test)

        print("\nA poor active model, trained on the smallest export alone, against the last one:")
        highlights("train", "gbdt", folder / f"{min(arguments.sizes)}.jsonl", "--name", "poor")
        retrain(export, "better", "--from", "start", active="poor")

        print("\nJunk: an author who writes out three of the paper's sentences at random.", end="")
        careless = Office(folder / "careless.db")
        for paper in papers[:200]:
            texts = [sentence.text for sentence in paper.manuscript.sentences]
            careless.work_on(paper, careless.random.sample(texts, min(3, len(texts))))
        retrain(careless.export(folder / "junk.jsonl"), "junk", "--from", "start")
        report("junk", arguments.test)


if __name__ == "__main__":
    main()
