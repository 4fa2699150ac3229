"""The main job: rank a manuscript's sentences, select distinct ones, and fit them to the limit."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from paper_highlights.engine import Engine
from paper_highlights.fitting.base import Fit, Fitter, Wording
from paper_highlights.journals import Journal
from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking.base import Ranking
from paper_highlights.ranking.selection import best_distinct


@dataclass(frozen=True, slots=True)
class Suggestion:
    """One of the paper's sentences, where it stands, and ways to say it within the limit."""

    rank: int
    score: float
    index: int
    sentence: str
    section: str
    page: int | None
    options: tuple[Wording, ...]
    highlight: str | None
    reason: str | None


@dataclass(frozen=True, slots=True)
class Result:
    """`too_long` holds higher sentences that were passed over for want of a wording that fits."""

    ranking: Ranking
    suggestions: tuple[Suggestion, ...]
    too_long: tuple[Suggestion, ...]
    notices: tuple[str, ...]


def suggest(manuscript: Manuscript, *, engine: Engine, journal: Journal, k: int = 5) -> Result:
    ranking = engine.ranker.score(manuscript)
    return suggest_from(manuscript, ranking, fitter=engine.fitter, journal=journal, k=k)


def suggest_from(
    manuscript: Manuscript,
    ranking: Ranking,
    *,
    fitter: Fitter | None,
    journal: Journal,
    k: int = 5,
    among: Collection[int] | None = None,
) -> Result:
    """Suggests from scores that exist already. `among` limits the choice to those sentence indices."""
    chosen = list(islice(best_distinct(manuscript, ranking.scores, among=among), k))
    texts = [manuscript.sentences[index].text for index in chosen]
    if fitter is None:
        fits = [Fit(text) for text in texts]
    else:
        fits = fitter.fit(texts, limit=journal.max_length, manuscript=manuscript)
    suggestions = tuple(
        Suggestion(
            rank=rank,
            score=ranking.scores[index],
            index=index,
            sentence=fit.sentence,
            section=manuscript.section_of(index).label,
            page=manuscript.sentences[index].page,
            options=fit.options,
            highlight=fit.highlight,
            reason=fit.reason,
        )
        for rank, (index, fit) in enumerate(zip(chosen, fits, strict=True), start=1)
    )
    return Result(ranking, suggestions, (), ranking.notices + (fitter.notices if fitter else ()))
