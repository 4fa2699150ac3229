"""Putting a backup back, into either kind of database.

The backup is unpacked, checked and migrated in a folder of its own first. Its rows then replace the
database's in one transaction, so a restore that fails or is killed leaves the old ones.
"""

import filecmp
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import delete, select, text
from sqlalchemy.orm import Session

from paper_highlights.errors import InvalidAction
from paper_highlights.settings import Settings
from paper_highlights.store import backup, schema
from paper_highlights.store.backup import ACTIVE, JOURNALS, MODELS, Manifest
from paper_highlights.store.columns import now
from paper_highlights.store.copying import copy_rows
from paper_highlights.store.database import Database
from paper_highlights.store.engines import FILE_NAME, database_url, file_url
from paper_highlights.store.erasure import erasing
from paper_highlights.store.failures import StoreDamaged, writing_to
from paper_highlights.store.opening import open_database
from paper_highlights.store.tables import ManuscriptRow, Row, UserRow


@dataclass(frozen=True, slots=True)
class Restored:
    """`replaced` is where the data that was there before has been kept, if there was any."""

    manifest: Manifest
    database: str
    replaced: Path | None


def restore(settings: Settings, path: Path, *, force: bool = False) -> Restored:
    manifest = backup.manifest_of(path)
    home = settings.home
    with writing_to(f"The data folder {home}"):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".restore-", dir=home) as folder:
            staged = Path(folder)
            with _unpack(path, staged) as source:
                target, replaced = _open_target(settings, force=force)
                with target:
                    kept = _replace_rows(source, target, home=home, staged=staged, force=force)
            _replace_files(staged, home)
    return Restored(manifest, target.name, replaced or kept)


def _unpack(path: Path, staged: Path) -> Database:
    source = Database(file_url(staged / FILE_NAME))
    source.subject = f"The backup {path}"
    try:
        with zipfile.ZipFile(path) as archive:
            # `extractall` checks each file's checksum, and keeps any name from leaving the folder.
            archive.extractall(staged)
        schema.require_sound(source)
        with source.alter() as session:
            if schema.revision_of(session.connection(), subject=source.subject) is None:
                raise backup.not_a_backup(path)
            schema.upgrade(session.connection())
    except (*backup.BAD_ARCHIVE, StoreDamaged):
        raise backup.not_a_backup(path) from None
    finally:
        source.close()
    return source


def _open_target(settings: Settings, *, force: bool) -> tuple[Database, Path | None]:
    try:
        target = open_database(settings)
        try:
            schema.require_sound(target)
        finally:
            target.close()
    except StoreDamaged:
        damaged = Database(database_url(settings)).path
        if not force or damaged is None:
            raise
        aside = damaged.with_name(f"{damaged.name}.damaged-{now():%Y%m%d-%H%M%S}")
        for ending in ("-wal", "-shm", ""):
            if (file := Path(f"{damaged}{ending}")).exists():
                file.rename(f"{aside}{ending}")
        return open_database(settings), aside
    return target, None


def _replace_rows(
    source: Database, target: Database, *, home: Path, staged: Path, force: bool
) -> Path | None:
    kept = None
    with erasing(target), target.write() as session, source.read() as saved:
        if target.path is None:
            session.execute(text(f"LOCK TABLE {', '.join(Row.metadata.tables)} IN EXCLUSIVE MODE"))
        if loss := _what_would_be_lost(session, target, home=home, staged=staged):
            if not force:
                raise InvalidAction(f"{loss}. Nothing was changed. Add --force to replace what is there.")
            kept = backup.safety_backup(target, home, reason="before-restore")
        for table in reversed(Row.metadata.sorted_tables):
            session.execute(delete(table))
        copy_rows(saved.connection(), session.connection())
    return kept


def _what_would_be_lost(session: Session, target: Database, *, home: Path, staged: Path) -> str | None:
    # Merely starting the app makes the local user, who has no address and is no loss.
    people = select(UserRow.id).where(UserRow.email.is_not(None))
    if any(session.scalar(query.limit(1)) for query in (select(ManuscriptRow.id), people)):
        return f"{target.subject} is not empty"
    saved = [file.relative_to(staged) for file in (staged / MODELS).rglob("*") if file.is_file()]
    for name in (*saved, Path(JOURNALS)):
        here, there = home / name, staged / name
        if here.exists() and there.exists() and not filecmp.cmp(here, there, shallow=False):
            return f"{here} differs from the backup's"
    if (home / ACTIVE).exists() and not (staged / ACTIVE).exists():
        return f"{home / ACTIVE} chooses models, and the backup does not"
    return None


def _replace_files(staged: Path, home: Path) -> None:
    """Models that the backup does not have are left where they are."""
    for number, model in enumerate(sorted((staged / MODELS).glob("*/"))):
        if model.is_dir():
            place = home / MODELS / model.name
            place.parent.mkdir(exist_ok=True)
            if place.exists():
                place.rename(staged / f"replaced-{number}")
            model.rename(place)
    if (staged / ACTIVE).exists():
        (home / MODELS).mkdir(exist_ok=True)
        (staged / ACTIVE).replace(home / ACTIVE)
    else:
        (home / ACTIVE).unlink(missing_ok=True)
    if (staged / JOURNALS).exists():
        (staged / JOURNALS).replace(home / JOURNALS)
