"""A backup: one zip file with a manifest, the database as an SQLite file, the models and own journals.

SQLite is the format whichever database was backed up, so any backup can be restored to either.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from sqlalchemy import text

from paper_highlights.errors import StoreUnavailable
from paper_highlights.store import schema
from paper_highlights.store.columns import now
from paper_highlights.store.copying import copy_rows
from paper_highlights.store.database import Database
from paper_highlights.store.engines import FILE_NAME, file_url
from paper_highlights.store.files import replacing

FORMAT = 1
MANIFEST = "manifest.json"
MODELS = "models"
ACTIVE = f"{MODELS}/active.json"
JOURNALS = "journals.toml"
SAFETY_FOLDER = "backups"
BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


@dataclass(frozen=True, slots=True)
class Manifest:
    created: str
    manuscripts: int
    models: int


def back_up(db: Database, home: Path, path: Path, *, force: bool = False) -> Manifest:
    """Saves one consistent moment, while others go on working."""
    if db.path and path.resolve() == db.path.resolve():
        raise StoreUnavailable(f"{path} is the database itself. Choose another name for the backup.")
    with replacing(path) as draft:
        snapshot = draft.with_name(FILE_NAME)
        manuscripts = _snapshot(db, snapshot)
        if not force:
            _require_replaceable(path, manuscripts=manuscripts)
        names = list(_kept_files(home))
        models = {name.split("/")[1] for name in names if name.count("/") > 1}
        manifest = Manifest(now().isoformat(timespec="seconds"), manuscripts, len(models))
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, **asdict(manifest)}))
            archive.write(snapshot, FILE_NAME)
            for name in names:
                archive.write(home / name, name)
    return manifest


def safety_backup(db: Database, home: Path, *, reason: str) -> Path:
    """A backup in the data folder, made unasked before something that cannot be taken back."""
    path = home / SAFETY_FOLDER / f"{reason}-{now():%Y%m%d-%H%M%S-%f}.zip"
    back_up(db, home, path)
    return path


def manifest_of(path: Path) -> Manifest:
    try:
        with zipfile.ZipFile(path) as archive:
            record = json.loads(archive.read(MANIFEST))
        if record["format"] > FORMAT:
            raise StoreUnavailable(f"{path} was made by a newer version of paper-highlights. Upgrade first.")
        return Manifest(record["created"], record["manuscripts"], record["models"])
    except OSError as error:
        raise StoreUnavailable(f"{path} cannot be opened: {error.strerror}. Check the path.") from None
    except (*BAD_ARCHIVE, ValueError, KeyError, TypeError):
        raise not_a_backup(path) from None


def not_a_backup(path: Path) -> StoreUnavailable:
    return StoreUnavailable(
        f"{path} is damaged, or was not made by `highlights backup`. Nothing was changed. Try another copy."
    )


def _snapshot(db: Database, path: Path) -> int:
    """Copies the database to a new SQLite file, and says how many manuscripts that has."""
    with Database(file_url(path)) as copy:
        copy.subject = "The backup"
        if db.path:
            with db.outside_transaction() as connection:
                connection.execute(text("VACUUM INTO :path"), {"path": str(path)})
        else:
            with db.read() as source, copy.write() as target:
                revision = schema.revision_of(source.connection(), subject=db.subject)
                schema.upgrade(target.connection(), revision or "head")
                copy_rows(source.connection(), target.connection())
        with copy.read() as session:
            return int(session.execute(text("SELECT count(*) FROM manuscripts")).scalar_one())


def _require_replaceable(path: Path, *, manuscripts: int) -> None:
    """A nightly backup may replace the last one. A slip of `backup` for `restore` must not."""
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        earlier = manifest_of(path)
    except StoreUnavailable:
        raise StoreUnavailable(
            f"{path} exists and is not a backup. Choose another name, or replace it with --force."
        ) from None
    if earlier.manuscripts and not manuscripts:
        raise StoreUnavailable(
            f"{path} is a backup with manuscripts in it, and this database has none. "
            "Use `highlights restore` to load it, or replace it with --force."
        )


def _kept_files(home: Path) -> Iterator[str]:
    yield from (name for name in (JOURNALS, ACTIVE) if (home / name).is_file())
    for model in sorted((home / MODELS).glob("*/")):
        yield from (file.relative_to(home).as_posix() for file in sorted(model.rglob("*")) if file.is_file())
