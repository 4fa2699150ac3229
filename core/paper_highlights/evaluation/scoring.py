"""Scores what an engine suggests against known highlights, paper by paper."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from paper_highlights.engine import Engine
from paper_highlights.evaluation.metrics import ROUGES, reciprocal_rank, rouge
from paper_highlights.journals import Journal
from paper_highlights.manuscript import Manuscript
from paper_highlights.pipeline import suggest_from
from paper_highlights.ranking.baselines import BASELINES


@dataclass(frozen=True, slots=True)
class Question:
    """A manuscript and the highlights to come close to. `among` limits the sentences that may be picked."""

    manuscript: Manuscript
    highlights: Sequence[str]
    among: Collection[int] | None = None


@dataclass(slots=True)
class Scores:
    """Each figure's value for each paper so far, and what really ran."""

    engine: Engine
    journal: Journal
    k: int
    figures: dict[str, list[float]] = field(default_factory=dict)
    ran: Counter[str] = field(default_factory=Counter)
    notices: Counter[str] = field(default_factory=Counter)

    @property
    def papers(self) -> int:
        return self.ran.total()

    def mean(self, name: str) -> float:
        return fmean(self.figures[name])

    def overall(self) -> list[float]:
        """For each paper, the mean of its three ROUGE F scores."""
        return [fmean(values) for values in zip(*(self.figures[name] for name in ROUGES), strict=True)]

    def add(self, question: Question) -> None:
        manuscript, fitter = question.manuscript, self.engine.fitter
        ranking = self.engine.ranker.score(manuscript)
        figures = {}
        if ranking.ranker in BASELINES and not fitter:
            # A baseline is its plain top K, as in the literature: the abstract's last three, repeats and all.
            picks = sorted(range(len(ranking.scores)), key=lambda index: -ranking.scores[index])[: self.k]
            texts = [manuscript.sentences[index].text for index in picks]
        else:
            result = suggest_from(
                manuscript, ranking, fitter=fitter, journal=self.journal, k=self.k, among=question.among
            )
            picks = [each.index for each in result.suggestions]
            texts = [
                text for each in result.suggestions if (text := each.highlight if fitter else each.sentence)
            ]
            self.notices.update(result.notices)
        if fitter:
            figures["filled"] = len(texts) / self.k
        figures |= rouge(texts, question.highlights)
        figures["mrr"] = reciprocal_rank(manuscript, picks, question.highlights)
        for name, value in figures.items():
            self.figures.setdefault(name, []).append(value)
        self.ran[ranking.ranker] += 1
