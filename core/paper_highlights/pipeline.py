"""The main job: rank a manuscript's sentences, select distinct ones, and fit them to the limit."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

from paper_highlights.engine import Engine
from paper_highlights.fitting.base import Fit, Fitter, Wording
from paper_highlights.fitting.sets import Entry, choose_set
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
    """`too_long` holds higher sentences that were passed over for want of a wording that fits.

    Each of the two lists is ranked from 1, by score.
    """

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
    order = best_distinct(manuscript, ranking.scores, among=among)
    if fitter is None:
        top = enumerate(islice(order, k))
        chosen = [Entry(place, index, Fit(manuscript.sentences[index].text)) for place, index in top]
        return Result(ranking, _ranked(chosen, manuscript, ranking), (), ranking.notices)
    chosen, too_long = choose_set(manuscript, order, fitter=fitter, limit=journal.max_length, k=k)
    return Result(
        ranking,
        _ranked(chosen, manuscript, ranking),
        _ranked(too_long, manuscript, ranking),
        ranking.notices + fitter.notices,
    )


def _ranked(entries: Sequence[Entry], manuscript: Manuscript, ranking: Ranking) -> tuple[Suggestion, ...]:
    by_score = sorted(entries, key=lambda entry: (-ranking.scores[entry.index], entry.place))
    return tuple(
        Suggestion(
            rank=rank,
            score=ranking.scores[entry.index],
            index=entry.index,
            sentence=entry.fit.sentence,
            section=manuscript.section_of(entry.index).label,
            page=manuscript.sentences[entry.index].page,
            options=entry.fit.options,
            highlight=entry.fit.highlight,
            reason=entry.fit.reason,
        )
        for rank, entry in enumerate(by_score, start=1)
    )
