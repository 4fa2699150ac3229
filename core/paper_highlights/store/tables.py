"""The schema. Every change here needs a migration in `migrations/versions`.

Only `users` and `manuscripts` are ever updated. The database refuses to update any other table, so
what a model offered and what a person did stay as they were until their manuscript is deleted.
"""

from datetime import datetime
from typing import Annotated, Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    LargeBinary,
    MetaData,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry

from paper_highlights.store.columns import AnyText, Moment, now

Id = Annotated[int, mapped_column(primary_key=True)]
OfManuscript = Annotated[str, mapped_column(ForeignKey("manuscripts.id", ondelete="CASCADE"), index=True)]
OfSuggestion = Annotated[int, mapped_column(ForeignKey("suggestions.id", ondelete="CASCADE"), index=True)]
OfUser = Annotated[int, mapped_column(ForeignKey("users.id"))]
Created = Annotated[datetime, mapped_column(default=now)]
Json = Annotated[Any, mapped_column(JSON, nullable=False)]


class Row(DeclarativeBase):
    # Alembic can only alter a constraint on SQLite if it has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        }
    )
    registry = registry(
        metadata=metadata, type_annotation_map={str: AnyText, datetime: Moment, float: Double}
    )


class UserRow(Row):
    __tablename__ = "users"

    id: Mapped[Id]
    # Who the sign-in provider says this is. Null for someone who was named but has never signed in.
    subject: Mapped[str | None] = mapped_column(unique=True)
    email: Mapped[str | None] = mapped_column(index=True)
    name: Mapped[str]
    role: Mapped[str]
    created_at: Mapped[Created]


class ManuscriptRow(Row):
    """Where a manuscript stands now: all that the queue needs, and none of its text but the title."""

    __tablename__ = "manuscripts"
    __table_args__ = (UniqueConstraint("owner_id", "fingerprint"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    owner_id: Mapped[OfUser]
    assignee_id: Mapped[OfUser | None]
    fingerprint: Mapped[str]
    title: Mapped[str]
    file_name: Mapped[str]
    # Title and file name, case-folded here because SQLite folds only ASCII.
    search_text: Mapped[str]
    journal: Mapped[str]
    state: Mapped[str] = mapped_column(index=True)
    consent: Mapped[bool]
    version: Mapped[int]
    bullets: Mapped[int]
    failed_checks: Mapped[int]
    created_at: Mapped[Created]
    updated_at: Mapped[Created]
    submitted_at: Mapped[datetime | None]
    approved_at: Mapped[datetime | None]


class FileRow(Row):
    """A file as it was uploaded. A manuscript's newest one is its current one."""

    __tablename__ = "files"

    id: Mapped[Id]
    manuscript_id: Mapped[OfManuscript]
    name: Mapped[str]
    fingerprint: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[Created]
    data: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)


class ReadingRow(Row):
    """What was read, and every sentence's score. A revised file or a correction adds a newer one."""

    __tablename__ = "readings"

    id: Mapped[Id]
    manuscript_id: Mapped[OfManuscript]
    file_id: Mapped[int] = mapped_column(ForeignKey("files.id", ondelete="CASCADE"), index=True)
    ranker: Mapped[str]
    model: Mapped[str]
    notices: Mapped[Json]
    created_at: Mapped[Created]
    scores: Mapped[Json]
    content: Mapped[Json]


class SuggestionRow(Row):
    """A sentence as it was offered."""

    __tablename__ = "suggestions"
    __table_args__ = (UniqueConstraint("reading_id", "sentence_index"),)

    id: Mapped[Id]
    manuscript_id: Mapped[OfManuscript]
    reading_id: Mapped[int] = mapped_column(ForeignKey("readings.id", ondelete="CASCADE"))
    sentence_index: Mapped[int]
    origin: Mapped[str]
    # Null for a sentence that a person found for themselves.
    rank: Mapped[int | None]
    score: Mapped[float]
    model: Mapped[str]
    kind: Mapped[str]
    section: Mapped[str]
    page: Mapped[int | None]
    sentence: Mapped[str]


class FittingRow(Row):
    """One attempt to fit a suggestion to a limit. The rewriter's attempt comes after the rules'."""

    __tablename__ = "fittings"

    id: Mapped[Id]
    suggestion_id: Mapped[OfSuggestion]
    max_length: Mapped[int]
    late: Mapped[bool]
    reason: Mapped[str | None]


class WordingRow(Row):
    __tablename__ = "wordings"

    fitting_id: Mapped[int] = mapped_column(ForeignKey("fittings.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    method: Mapped[str]
    warnings: Mapped[Json]


class EventRow(Row):
    """The history: who did what, and when."""

    __tablename__ = "events"

    id: Mapped[Id]
    manuscript_id: Mapped[OfManuscript]
    user_id: Mapped[OfUser]
    action: Mapped[str]
    at: Mapped[Created]
    suggestion_id: Mapped[OfSuggestion | None]
    bullet: Mapped[str | None]
    before: Mapped[str | None]
    text: Mapped[str | None]


class DraftRow(Row):
    """One version of a draft. Undoing adds a version that is a copy of `undo_to`."""

    __tablename__ = "drafts"

    manuscript_id: Mapped[str] = mapped_column(
        ForeignKey("manuscripts.id", ondelete="CASCADE"), primary_key=True
    )
    version: Mapped[int] = mapped_column(primary_key=True)
    # The action that gave this content. Null for the draft that a manuscript starts with.
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), index=True)
    undo_to: Mapped[int | None]


class EntryRow(Row):
    """A bullet of one version of a draft, or something that was turned down in it."""

    __tablename__ = "entries"
    __table_args__ = (
        ForeignKeyConstraint(
            ["manuscript_id", "version"], ["drafts.manuscript_id", "drafts.version"], ondelete="CASCADE"
        ),
    )

    manuscript_id: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    bullet: Mapped[str]
    outcome: Mapped[str]
    from_file: Mapped[bool]
    suggestion_id: Mapped[OfSuggestion | None]
    text: Mapped[str | None]
    suggested: Mapped[str | None]
    author_text: Mapped[str | None]

    @classmethod
    def is_current(cls) -> ColumnElement[bool]:
        """The condition that joins a manuscript to the entries of its draft as it is now."""
        return (cls.manuscript_id == ManuscriptRow.id) & (cls.version == ManuscriptRow.version)
