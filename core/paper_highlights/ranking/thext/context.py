"""The part of a paper that the model reads beside each sentence."""

from dataclasses import dataclass
from enum import StrEnum

from paper_highlights.manuscript import Kind, Manuscript
from paper_highlights.ranking.summary import summary_indices


class ContextKind(StrEnum):
    NONE = "none"
    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    RESULTS = "results"
    CONCLUSION = "conclusion"
    FULL_TEXT = "full-text"


# Best first, as the paper's table 3 found them.
_STAND_INS = (Kind.ABSTRACT, Kind.INTRODUCTION, Kind.RESULTS, Kind.CONCLUSION)


@dataclass(frozen=True, slots=True)
class Context:
    """Sentence indices. A section's findings stand at its end, so a `closing` context is cut at the front."""

    indices: tuple[int, ...]
    closing: bool = False
    notice: str | None = None


def find_context(manuscript: Manuscript, wanted: ContextKind) -> Context:
    if wanted is ContextKind.NONE:
        return Context(())
    if wanted is ContextKind.FULL_TEXT:
        return Context(tuple(range(len(manuscript.sentences))))
    missing = f"No {wanted} section was found, so the sentences were weighed against "
    for kind in (Kind(wanted.value), *_STAND_INS):
        if indices := manuscript.indices_of(kind):
            notice = None if kind.value == wanted.value else f"{missing}the {kind} instead."
            return Context(tuple(indices), kind is not Kind.ABSTRACT, notice)
    return Context(tuple(summary_indices(manuscript)), notice=f"{missing}the opening of the text instead.")


def within(context: Context, lengths: list[int], budget: int) -> slice:
    """Which of the context's sentences, of the given lengths in tokens, fit the budget whole."""
    count = 0
    for length in reversed(lengths) if context.closing else lengths:
        if (budget := budget - length) < 0:
            break
        count += 1
    return slice(len(lengths) - count, None) if context.closing else slice(count)
