"""The workflow's vocabulary. These values are stored, so none may be renamed."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    """Each role may do all that the one before it may."""

    AUTHOR = "author"
    EDITOR = "editor"
    ADMIN = "admin"


class State(StrEnum):
    # Nobody has acted on the suggestions yet.
    SUGGESTED = "suggested"
    DRAFT = "draft"
    SUBMITTED = "submitted"
    RETURNED = "returned"
    APPROVED = "approved"


class Origin(StrEnum):
    """How a sentence came to be a suggestion."""

    RANKED = "ranked"
    # Ranked high, but passed over for want of a wording that fits.
    TOO_LONG = "too_long"
    # Found in the paper by a person.
    PICKED = "picked"


class Outcome(StrEnum):
    """What became of a suggestion or a bullet."""

    # An offered wording, unchanged.
    ACCEPTED = "accepted"
    EDITED = "edited"
    WRITTEN = "written"
    REJECTED = "rejected"
    # Shown, and neither taken nor rejected.
    IGNORED = "ignored"


class Act(StrEnum):
    """What the history records."""

    ADDED = "added"
    REVISED = "revised"
    CORRECTED = "corrected"
    RANKED_AGAIN = "asked_for_new_suggestions"
    JOURNAL_CHOSEN = "journal_chosen"
    SHOWN = "shown"
    ACCEPTED = "accepted"
    EDITED = "edited"
    REJECTED = "rejected"
    RESTORED = "restored"
    WRITTEN = "written"
    MOVED = "moved"
    REMOVED = "removed"
    UNDONE = "undone"
    SUBMITTED = "submitted"
    RETURNED = "returned"
    APPROVED = "approved"
    REOPENED = "reopened"
    COMMENTED = "commented"
    ASSIGNED = "assigned"
    HANDED_OVER = "handed_over"
    CONSENT_GIVEN = "consent_given"
    CONSENT_WITHDRAWN = "consent_withdrawn"


# The subject of the one user of a machine without sign-in. A provider's subjects are stored with a
# space in them, so none can equal it.
LOCAL_SUBJECT = "local"


@dataclass(frozen=True, slots=True)
class User:
    """`role` is for display. The policies look it up afresh, so taking a role away works at once."""

    id: int
    name: str
    email: str | None
    role: Role
    is_local: bool = False
    has_signed_in: bool = True
