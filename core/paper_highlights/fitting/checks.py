"""The checks that an editor would make on a draft."""

from collections.abc import Sequence
from dataclasses import dataclass

from paper_highlights.journals import Journal, length_of
from paper_highlights.manuscript import Manuscript


@dataclass(frozen=True, slots=True)
class Problem:
    """`blocking` marks a breach of the journal's own rule. Every other problem is only advice."""

    kind: str
    message: str
    blocking: bool = False


@dataclass(frozen=True, slots=True)
class BulletCheck:
    """`support` holds the indices of the sentences that bear the bullet out, best first."""

    problems: tuple[Problem, ...] = ()
    support: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class DraftCheck:
    """`problems` are those of the draft as a whole; `bullets` is in the draft's order."""

    problems: tuple[Problem, ...]
    bullets: tuple[BulletCheck, ...]

    @property
    def blocking(self) -> tuple[Problem, ...]:
        every = [*self.problems, *(problem for bullet in self.bullets for problem in bullet.problems)]
        return tuple(problem for problem in every if problem.blocking)


def check_draft(
    bullets: Sequence[str],
    *,
    manuscript: Manuscript,
    journal: Journal,
    sources: Sequence[int | None] | None = None,
) -> DraftCheck:
    """`sources` gives the index of the sentence that each bullet began as, or None for a written one."""
    problems = []
    if not journal.min_count <= len(bullets) <= journal.max_count:
        problems.append(
            Problem("count", f"{journal.title} asks for {journal.min_count} to {journal.max_count}.", True)
        )
    checked = []
    for bullet, source in zip(bullets, sources or [None] * len(bullets), strict=True):
        over = length_of(bullet) - journal.max_length
        found = (Problem("length", f"{over} over the limit.", True),) if over > 0 else ()
        checked.append(BulletCheck(found, () if source is None else (source,)))
    return DraftCheck(tuple(problems), tuple(checked))
