"""All that a page shows of one manuscript, read at one moment."""

from dataclasses import dataclass

from paper_highlights.fitting.checks import BulletCheck, DraftCheck
from paper_highlights.journals import Journal
from paper_highlights.manuscript import Manuscript
from paper_highlights.ranking.base import Ranking
from paper_highlights.store.database import Database
from paper_highlights.store.tables import EventRow
from paper_highlights.workflow import history, offers, policies, readings, versions
from paper_highlights.workflow.history import Event
from paper_highlights.workflow.offers import Offer
from paper_highlights.workflow.policies import Action
from paper_highlights.workflow.summaries import Summary, summary
from paper_highlights.workflow.terms import Act, Outcome, User


@dataclass(frozen=True, slots=True)
class Bullet:
    """A highlight of the draft. Its `id` lasts through edits, moves and undoing.

    `source` is the suggestion that it came from, perhaps in an earlier reading, and `suggested` the
    wording that it began as. `author_text` is None where an editor began it.
    """

    id: str
    text: str
    outcome: Outcome
    source: Offer | None
    suggested: str | None
    author_text: str | None
    from_file: bool
    check: BulletCheck

    @property
    def changed_by_editor(self) -> bool:
        return self.text != self.author_text


@dataclass(frozen=True, slots=True)
class Workspace:
    """`suggestions` are the current reading's, in the order in which they were made.

    `struck` holds the author's bullets that an editor took out. `undoable` is what undo would take back.
    """

    summary: Summary
    journal: Journal
    reading: int
    manuscript: Manuscript
    ranking: Ranking
    suggestions: tuple[Offer, ...]
    bullets: tuple[Bullet, ...]
    struck: tuple[str, ...]
    check: DraftCheck
    comments: tuple[Event, ...]
    allowed: frozenset[Action]
    undoable: Act | None

    @property
    def id(self) -> str:
        return self.summary.id

    @property
    def version(self) -> int:
        return self.summary.version

    @property
    def highlights(self) -> list[str]:
        return [bullet.text for bullet in self.bullets]


def view(db: Database, user: User, manuscript_id: str) -> Workspace:
    with db.read() as session:
        row = policies.manuscript_for(session, user, Action.VIEW, manuscript_id)
        journal, read, entries = (
            readings.journal_of(row),
            readings.current(session, row),
            versions.load(session, row),
        )
        known: dict[int | None, Offer] = {
            it.id: it for it in offers.load(session, row, entries, limit=journal.max_length)
        }
        check = versions.check(session, row, entries, read.manuscript)
        checks = iter(check.bullets)
        allowed = policies.allowed(session, user, row)
        _, last = versions.last_step(session, row)
        with_comment = EventRow.action.in_([Act.COMMENTED, Act.RETURNED, Act.APPROVED, Act.SUBMITTED])
        return Workspace(
            summary=summary(session, row),
            journal=journal,
            reading=read.id,
            manuscript=read.manuscript,
            ranking=read.ranking,
            suggestions=tuple(it for it in known.values() if it.reading == read.id),
            bullets=tuple(
                Bullet(
                    id=it.bullet,
                    text=it.text,
                    outcome=it.outcome,
                    source=known.get(it.suggestion_id),
                    suggested=it.suggested,
                    author_text=it.author_text,
                    from_file=it.from_file,
                    check=next(checks),
                )
                for it in entries
                if it.text is not None
            ),
            struck=tuple(it.author_text for it in entries if it.text is None and it.author_text),
            check=check,
            comments=tuple(history.events(session, row, with_comment, EventRow.text.is_not(None))),
            allowed=allowed,
            undoable=Act(last.action)
            if last and last.user_id == user.id and Action.EDIT in allowed
            else None,
        )
