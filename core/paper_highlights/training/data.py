"""Reads corpora and feedback exports, and splits them into what is learned from and what is held out."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paper_highlights.errors import TrainingFailed
from paper_highlights.manuscript import Paper
from paper_highlights.reading import read_papers
from paper_highlights.training.holdout import identity, is_held_out
from paper_highlights.training.job import Report
from paper_highlights.training.labels import teaches

MIN_PAPERS = 10


@dataclass(frozen=True, slots=True)
class Data:
    train: list[Paper]
    val: list[Paper]

    def sources(self) -> dict[str, int]:
        return dict(Counter(source_of(paper) for paper in self.train).most_common())

    def fingerprint(self) -> str:
        """Of all that a trainer is shown, so that equal fingerprints mean equal data."""
        digest = hashlib.sha256()
        for paper in self.train:
            manuscript = paper.manuscript
            texts = [manuscript.title, *manuscript.keywords, *(each.text for each in manuscript.sentences)]
            pairs = [(pair.sentence, pair.action, pair.final) for pair in paper.pairs]
            digest.update(json.dumps([texts, manuscript.highlights, pairs]).encode())
        return digest.hexdigest()


def source_of(paper: Paper) -> str:
    return paper.source or ("feedback" if paper.pairs else "unnamed")


def load_data(paths: Sequence[Path], *, val: Path | None, hold_out: Sequence[str], report: Report) -> Data:
    """Holds out a fifth of the papers, by hash.

    With `val`, a corpus is learned from whole, but for the sources in `hold_out`, whose fifth joins `val`.
    Feedback's fifth stays out in any case, so that it can judge every later model fairly.
    """
    papers = _read(paths, report)
    if (found := _with_highlights(papers)) < MIN_PAPERS:
        raise TrainingFailed(
            f"Training needs at least {MIN_PAPERS} papers with highlights, and {', '.join(map(str, paths))} "
            f"has {found}. Review {MIN_PAPERS - found} more manuscripts or add a corpus; "
            "it takes several hundred to make a difference that can be measured."
        )
    if unknown := set(hold_out) - {paper.source for paper in papers}:
        raise TrainingFailed(f"No paper has the source {min(unknown)!r}, so none of it can be held out.")
    held = [p for p in papers if (val is None or p.pairs or p.source in hold_out) and is_held_out(p)]
    given = _read([val], report) if val else []
    if val and not given:
        raise TrainingFailed(f"{val} has no papers with highlights to validate on.")
    unseen = set(map(identity, held + given))
    train = [paper for paper in papers if identity(paper) not in unseen]
    if (left := _with_highlights(train)) < MIN_PAPERS // 2:
        raise TrainingFailed(
            f"Only {left} papers are left to learn from beside the validation papers, and at least "
            f"{MIN_PAPERS // 2} are needed. Add papers with other titles, or give another --val."
        )
    return Data(train, given + [paper for paper in held if val is None or paper.source in hold_out])


def _with_highlights(papers: Sequence[Paper]) -> int:
    return sum(bool(paper.manuscript.highlights) for paper in papers)


def _read(paths: Sequence[Path], report: Report) -> list[Paper]:
    """A paper that stands in several exports counts once, as the last one has it."""
    papers: dict[object, Paper] = {}
    for done, path in enumerate(paths):
        report("Reading papers", done, len(paths))
        for paper in filter(teaches, read_papers(path)):
            papers[paper.id if paper.pairs else (paper.id, identity(paper))] = paper
    return list(papers.values())
