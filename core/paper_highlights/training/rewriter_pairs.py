"""What the rewriter learns from: sentences, and faithful highlights that people made of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paper_highlights.fitting.faithfulness import find_faults
from paper_highlights.fitting.syntax import Parse, parse
from paper_highlights.manuscript import Paper
from paper_highlights.training.alignment import MAX_SENTENCE_LENGTH, Aligned, align

MIN_COVERAGE = 0.8
MAX_DOUBTS = 1
LENGTHS = range(30, 121)
MIN_SAVING = 10
# An edit shows what the active rewriter got wrong, so it is seen this many times.
EDIT_REPEATS = 3
_BATCH = 32


@dataclass(frozen=True, slots=True)
class Shortening:
    sentence: str
    highlight: str


def shortenings(papers: Sequence[Paper]) -> list[Shortening]:
    edits = [
        Shortening(pair.sentence, pair.final.strip().rstrip("."))
        for paper in papers
        for pair in paper.pairs
        if pair.action == "edited"
        and pair.sentence
        and pair.final
        and len(pair.sentence) <= MAX_SENTENCE_LENGTH
    ]
    edits = [
        edit
        for edit, source, wording in _parsed(edits)
        if not any(f.sure for f in find_faults(source, wording))
    ]
    edited = {edit.highlight for edit in edits}
    aligned = (pair for paper in papers for pair in align(paper.manuscript) if pair.highlight not in edited)
    return edits * EDIT_REPEATS + faithful(aligned)


def faithful(aligned: Iterable[Aligned]) -> list[Shortening]:
    """Authors add facts, drop hedges and write fragments, and a rewriter would learn all three."""
    candidates = [
        Shortening(pair.sentence, pair.highlight)
        for pair in aligned
        if pair.coverage >= MIN_COVERAGE and len(pair.highlight) in LENGTHS
        if len(pair.sentence) - len(pair.highlight) >= MIN_SAVING
    ]
    return [pair for pair, source, wording in _parsed(candidates) if _is_worth_learning(source, wording)]


def _is_worth_learning(source: Parse, wording: Parse) -> bool:
    if wording.main_verb is None or wording.word(0) in ("it", "they", "this", "these"):
        return False
    faults = find_faults(source, wording)
    return len(faults) <= MAX_DOUBTS and not any(fault.sure for fault in faults)


def _parsed(pairs: Sequence[Shortening]) -> Iterator[tuple[Shortening, Parse, Parse]]:
    for start in range(0, len(pairs), _BATCH):
        batch = pairs[start : start + _BATCH]
        yield from zip(
            batch, parse([p.sentence for p in batch]), parse([p.highlight for p in batch]), strict=True
        )
