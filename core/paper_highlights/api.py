"""The functions that other programs may rely on. The package offers them under its own name."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from paper_highlights import pipeline
from paper_highlights.engine import load_engine, load_fitter_by_name
from paper_highlights.errors import InvalidSetting, UnreadableManuscript
from paper_highlights.fitting.base import Fit
from paper_highlights.journals import DEFAULT_JOURNAL, load_journal
from paper_highlights.manuscript import Manuscript
from paper_highlights.reading import read_papers


def read(path: str | os.PathLike[str]) -> Manuscript:
    """Reads one manuscript in any supported format."""
    papers = read_papers(path)
    first = next(papers, None)
    if first is None or next(papers, None):
        raise UnreadableManuscript(f"{Path(path).name} does not hold exactly one paper. Give one manuscript.")
    return first.manuscript


def suggest(
    manuscript: Manuscript | str | os.PathLike[str],
    *,
    k: int = 5,
    ranker: str = "auto",
    fit: str = "auto",
    journal: str = DEFAULT_JOURNAL,
    model: str | None = None,
) -> pipeline.Result:
    """Suggests `k` highlights for a manuscript or the file at a path. The options are the command's."""
    if k < 1:
        raise InvalidSetting(f"k is {k}, and must be at least 1.")
    if not isinstance(manuscript, Manuscript):
        manuscript = read(manuscript)
    engine = load_engine(ranker=ranker, fit=fit, model=model)
    return pipeline.suggest(manuscript, engine=engine, journal=load_journal(journal), k=k)


def fit(sentences: str | Iterable[str], *, fit: str = "auto", journal: str = DEFAULT_JOURNAL) -> list[Fit]:
    """Shortens a sentence, or each of several, to the journal's limit. Warns if the rules had to do alone."""
    texts = [sentences] if isinstance(sentences, str) else list(sentences)
    fitter = load_fitter_by_name(fit)
    fits = fitter.fit(texts, limit=load_journal(journal).max_length)
    for notice in fitter.notices:
        warnings.warn(notice, stacklevel=2)
    return fits
