"""Working on a draft.

Every action names the `version` that the person saw and returns the new one. If the draft has moved
on since, it raises `Conflict` and changes nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import SequenceMatcher

from sqlalchemy.orm import Session

from paper_highlights.errors import InvalidAction, NotFound
from paper_highlights.store.database import Database
from paper_highlights.store.tables import DraftRow, ManuscriptRow
from paper_highlights.workflow import offers, readings, versions
from paper_highlights.workflow.history import continues, record
from paper_highlights.workflow.offers import Offer
from paper_highlights.workflow.policies import Action, manuscript_for
from paper_highlights.workflow.terms import Act, Outcome, State, User
from paper_highlights.workflow.versions import Entry, one_line


def accept(
    db: Database, user: User, manuscript_id: str, suggestion_id: int, *, version: int, text: str | None = None
) -> int:
    """Takes a suggestion into the draft, in its best wording or as `text`, even if that is too long."""
    with _editing(db, user, manuscript_id, version) as draft:
        offer = draft.offer(suggestion_id)
        if offer.outcome in (Outcome.ACCEPTED, Outcome.EDITED):
            raise InvalidAction("That suggestion is in the draft already. Edit it there.")
        earlier = draft.drop(suggestion_id)
        start = Entry(
            Outcome.ACCEPTED, suggestion_id=offer.id, author_text=earlier.author_text if earlier else None
        )
        entry = draft.worded(start, offer.wording if text is None else text)
        draft.entries.append(entry)
        return draft.save(Act.ACCEPTED, entry)


def reject(db: Database, user: User, manuscript_id: str, suggestion_id: int, *, version: int) -> int:
    """Turns a suggestion down, and takes it out of the draft if it is there."""
    with _editing(db, user, manuscript_id, version) as draft:
        offer = draft.offer(suggestion_id)
        if offer.outcome is Outcome.REJECTED:
            return version
        start = draft.drop(suggestion_id) or Entry(Outcome.REJECTED, None, offer.id, offer.wording)
        entry = draft.turned_down(start)
        draft.entries.append(entry)
        return draft.save(Act.REJECTED, entry, text=start.text or offer.wording)


def restore(db: Database, user: User, manuscript_id: str, suggestion_id: int, *, version: int) -> int:
    """Takes a rejection back, however long ago it was made."""
    with _editing(db, user, manuscript_id, version) as draft:
        offer = draft.offer(suggestion_id)
        if offer.outcome is Outcome.REJECTED and (entry := draft.drop(suggestion_id)):
            return draft.save(Act.RESTORED, entry, text=offer.wording)
        return version


def write(db: Database, user: User, manuscript_id: str, text: str, *, version: int) -> int:
    """Adds a bullet in the person's own words."""
    with _editing(db, user, manuscript_id, version) as draft:
        entry = draft.worded(Entry(Outcome.WRITTEN), text)
        draft.entries.append(entry)
        return draft.save(Act.WRITTEN, entry)


def edit(db: Database, user: User, manuscript_id: str, bullet_id: str, text: str, *, version: int) -> int:
    with _editing(db, user, manuscript_id, version) as draft:
        old = draft.bullet(bullet_id)
        new = draft.worded(old, text)
        if new.text == old.text:
            return version
        draft.entries[draft.entries.index(old)] = new
        return draft.save(Act.EDITED, new, before=old.text)


def move(db: Database, user: User, manuscript_id: str, bullet_id: str, *, to: int, version: int) -> int:
    """Puts a bullet at place `to`, counted from 0."""
    with _editing(db, user, manuscript_id, version) as draft:
        entry = draft.bullet(bullet_id)
        bullets = [it for it in draft.entries if it.text is not None]
        to = max(0, min(to, len(bullets) - 1))
        if bullets[to] is entry:
            return version
        bullets.remove(entry)
        bullets.insert(to, entry)
        draft.entries = bullets + [it for it in draft.entries if it.text is None]
        return draft.save(Act.MOVED, entry)


def remove(db: Database, user: User, manuscript_id: str, bullet_id: str, *, version: int) -> int:
    """Takes a bullet out. Its suggestion is open again, unless an editor strikes the author's bullet."""
    with _editing(db, user, manuscript_id, version) as draft:
        entry = draft.bullet(bullet_id)
        draft.entries.remove(entry)
        if draft.correcting and entry.author_text is not None:
            draft.entries.append(draft.turned_down(entry))
        return draft.save(Act.REMOVED, entry)


def undo(db: Database, user: User, manuscript_id: str, *, version: int) -> int:
    """Takes back the last action on the draft, which must be the person's own. Can be repeated."""
    with _editing(db, user, manuscript_id, version) as draft:
        session, row = draft.session, draft.row
        last, event = versions.last_step(session, row)
        if event is None:
            raise InvalidAction("There is nothing to undo.")
        if event.user_id != user.id:
            raise InvalidAction("The last change was someone else's, so you cannot undo it. Edit it instead.")
        target = session.get_one(DraftRow, (row.id, last.undo_to))
        if target.event_id is None and row.state == State.DRAFT:
            row.state = State.SUGGESTED
        record(session, user, row, Act.UNDONE, event.text, bullet=event.bullet)
        entries = versions.load(session, row, target.version)
        return versions.save(session, row, entries, event_id=target.event_id, undo_to=target.undo_to)


class _Draft:
    """The current version while one action changes it."""

    def __init__(self, session: Session, user: User, row: ManuscriptRow) -> None:
        self.session, self.user, self.row = session, user, row
        self.entries = versions.load(session, row)
        # Only an editor can change a submitted draft, so whoever does is one, even on their own paper.
        self.correcting = row.owner_id != user.id or row.state == State.SUBMITTED

    def offer(self, suggestion_id: int) -> Offer:
        limit = readings.journal_of(self.row).max_length
        for offer in offers.load(self.session, self.row, self.entries, limit=limit):
            if offer.id == suggestion_id:
                return offer
        raise NotFound("That suggestion is not one of this manuscript's. Reload the page.")

    def bullet(self, bullet_id: str) -> Entry:
        for entry in self.entries:
            if entry.bullet == bullet_id and entry.text is not None:
                return entry
        raise NotFound("That highlight is no longer in the draft. Reload the page.")

    def drop(self, suggestion_id: int) -> Entry | None:
        dropped = next((it for it in self.entries if it.suggestion_id == suggestion_id), None)
        self.entries = [it for it in self.entries if it is not dropped]
        return dropped

    def worded(self, entry: Entry, text: str) -> Entry:
        if not (text := one_line(text)):
            raise InvalidAction("A highlight cannot be empty. Type something, or remove it.")
        entry = replace(entry, text=text, author_text=entry.author_text if self.correcting else text)
        if entry.suggestion_id is None:
            return entry
        offer = self.offer(entry.suggestion_id)
        if text in map(one_line, offer.ever_offered):
            return replace(entry, outcome=Outcome.ACCEPTED, suggested=text)
        return replace(entry, outcome=Outcome.EDITED, suggested=entry.suggested or _nearest(offer, text))

    def turned_down(self, entry: Entry) -> Entry:
        author_text = entry.author_text if self.correcting else None
        return replace(entry, outcome=Outcome.REJECTED, text=None, author_text=author_text)

    def save(self, act: Act, entry: Entry, *, text: str | None = None, before: str | None = None) -> int:
        session, row = self.session, self.row
        last, earlier = versions.last_step(session, row)
        last_touched = row.updated_at
        event = record(
            session,
            self.user,
            row,
            act,
            text or entry.text,
            before=before,
            bullet=entry.bullet,
            suggestion_id=entry.suggestion_id,
        )
        if row.state == State.SUGGESTED:
            row.state = State.DRAFT
        # One undo takes back a whole run of typing, unless something else happened in between.
        typing_on = earlier is not None and continues(earlier, event) and earlier.at == last_touched
        undo_to = last.undo_to if typing_on else last.version
        return versions.save(session, row, self.entries, event_id=event.id, undo_to=undo_to)


@contextmanager
def _editing(db: Database, user: User, manuscript_id: str, version: int) -> Iterator[_Draft]:
    with db.write() as session:
        row = manuscript_for(session, user, Action.EDIT, manuscript_id, lock=True)
        versions.require_seen(session, user, row, version)
        yield _Draft(session, user, row)


def _nearest(offer: Offer, text: str) -> str:
    """The wording that a person most likely started from, when they edited before accepting."""
    wordings = [option.text for option in offer.options] or [offer.sentence]
    return max(wordings, key=lambda wording: SequenceMatcher(None, wording, text).ratio())
