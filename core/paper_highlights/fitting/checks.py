"""The checks that an editor would make on a draft."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from paper_highlights.fitting.acronyms import acronyms_in, expansion
from paper_highlights.fitting.choosing import repeats
from paper_highlights.fitting.faithfulness import Fault, find_faults
from paper_highlights.fitting.faithfulness.terms import is_numeric, senses_of
from paper_highlights.fitting.screening import MAX_LENGTH
from paper_highlights.fitting.standalone import warnings_for
from paper_highlights.fitting.support import Evidence, Support, evidence_of, numbers_in
from paper_highlights.fitting.syntax import Parse, parse
from paper_highlights.fitting.trims.tidying import normalised, tidied
from paper_highlights.journals import Journal, length_of
from paper_highlights.manuscript import Manuscript

# A bullet is held against a sentence only if this share of it comes from there.
MIN_SHARE_TO_COMPARE = 0.75
# Another sentence clears the bullet if it has no fault there and its share is within this of the best.
CLEARING_MARGIN = 0.1
MAX_FAULTS = 2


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
    evidence = evidence_of(manuscript)
    texts = [normalised(bullet)[:MAX_LENGTH] for bullet in bullets]
    senses = [senses_of(text) for text in texts]
    checked = []
    for place, source in enumerate(sources or [None] * len(bullets)):
        content = _check_content(texts[place], source, manuscript, evidence)
        twin = next((other for other in range(place) if repeats(senses[place], senses[other])), None)
        duplicate = (
            []
            if twin is None
            else [Problem("duplicate", f"This says much the same as highlight {twin + 1}.")]
        )
        checked.append(
            BulletCheck((*_length(bullets[place], journal), *content.problems, *duplicate), content.support)
        )
    return DraftCheck(tuple(_count(sum(map(bool, texts)), journal)), tuple(checked))


def _count(count: int, journal: Journal) -> Iterator[Problem]:
    if count < journal.min_count:
        yield Problem(
            "count",
            f"{journal.title} asks for at least {journal.min_count}: add {journal.min_count - count}.",
            blocking=True,
        )
    elif count > journal.max_count:
        yield Problem(
            "count",
            f"{journal.title} allows at most {journal.max_count}: remove {count - journal.max_count}.",
            blocking=True,
        )


def _length(bullet: str, journal: Journal) -> Iterator[Problem]:
    if (over := length_of(bullet) - journal.max_length) > 0:
        characters = "character" if over == 1 else "characters"
        yield Problem("length", f"{over} {characters} over the limit of {journal.max_length}.", blocking=True)


# While one bullet is being typed, the others are checked again and again.
@lru_cache(maxsize=64)
def _check_content(text: str, source: int | None, manuscript: Manuscript, evidence: Evidence) -> BulletCheck:
    if not text:
        return BulletCheck()
    bullet = parse([text])[0]
    support = evidence.support(text, source=source)
    numbers = {
        written: value
        for word in bullet.words
        if is_numeric(word.text)
        for written, value in numbers_in(word.text).items()
    }
    unknown = [written for written, value in numbers.items() if not evidence.has_number(written, value)]
    problems = [
        Problem("number", f"The number {written} is nowhere in the manuscript's text.") for written in unknown
    ]
    faults = _faults(bullet, support, source, manuscript, evidence)
    problems += [
        Problem("faithfulness", fault.message) for fault in faults if not (unknown and fault.kind == "number")
    ][:MAX_FAULTS]
    if not support:
        problems.append(Problem("unsupported", "No sentence of the manuscript says this."))
    problems += [Problem("standalone", warning) for warning in warnings_for(bullet)]
    for acronym in acronyms_in(text):
        meaning = expansion(acronym, evidence.text)
        advice = f" The paper has “{meaning}”." if meaning else ""
        problems.append(Problem("acronym", f"“{acronym}” is an acronym, which readers may not know.{advice}"))
    return BulletCheck(tuple(problems), tuple(each.index for each in support))


def _faults(
    bullet: Parse, support: Sequence[Support], source: int | None, manuscript: Manuscript, evidence: Evidence
) -> list[Fault]:
    """Against the bullet's best sentence, unless another says it as well and as the bullet does."""
    if not support or (support[0].share < MIN_SHARE_TO_COMPARE and support[0].index != source):
        return []
    rivals = [each for each in support if each.share >= support[0].share - CLEARING_MARGIN]
    sentences = parse(
        [tidied(normalised(manuscript.sentences[each.index].text)[:MAX_LENGTH]) for each in rivals]
    )
    found = [
        [fault for fault in find_faults(each, bullet, known=evidence.senses) if fault.sure]
        for each in sentences
    ]
    return list({each.kind: each for each in reversed(found[0])}.values())[::-1] if all(found) else []
