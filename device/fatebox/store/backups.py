"""Copies of the campaigns' database, and setting a damaged one aside."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.files import set_aside, sync_folder
from fatebox.store.database import BACKUPS, DATABASE_FILE, Damaged, StoreError, connect, explained

DATABASE_FILES = tuple(DATABASE_FILE + end for end in ("", "-wal", "-shm", "-journal"))
KEPT = 10


def backups(folder: Path) -> list[Path]:
    """Newest first. They are numbered, since a Pi's clock cannot order them."""
    return sorted((folder / BACKUPS).glob("[0-9]" * 6 + ".sqlite"), reverse=True)


def snapshot(folder: Path, target: Path) -> None:
    """Write a checked copy of the database; a referee may be playing meanwhile."""
    part = target.with_name(f".{target.name}.part")
    with disk_trouble(), explained(), closing(connect(folder / DATABASE_FILE, writing=False)) as db:
        target.parent.mkdir(exist_ok=True)
        part.unlink(missing_ok=True)
        try:
            db.execute("VACUUM INTO ?", (str(part),))
            check(part)
            put_in_place(part, target)
        finally:
            part.unlink(missing_ok=True)


def make_backup(folder: Path, changes: int = 1) -> None:
    """Add a backup, unless the last one lacks fewer than these changes; drop the oldest."""
    kept = backups(folder)
    with suppress(Damaged):
        if kept and 0 <= _entries(folder / DATABASE_FILE) - _entries(kept[0]) < changes:
            return
    snapshot(folder, folder / BACKUPS / f"{int(kept[0].stem) + 1 if kept else 1:06}.sqlite")
    with disk_trouble():
        for old in kept[KEPT - 1 :]:
            old.unlink()


def check(path: Path) -> None:
    """Read every page. Raises Damaged, or says that a newer Fatebox wrote it."""
    with explained(), closing(connect(path, writing=False)) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",) or not path.stat().st_size:
            raise Damaged


def newest_good(folder: Path) -> Path | None:
    for backup in backups(folder):
        with suppress(FateboxError):
            check(backup)
            return backup
    return None


def restore(folder: Path, backup: Path | None) -> Path:
    """Set the database aside, and put a backup in its place; returns where it went.

    With no backup the box starts empty, and the backups go too, or new ones would push them out.
    The caller holds the folder's lock.
    """
    part = folder / f".{DATABASE_FILE}.part"
    with disk_trouble():
        if backup:
            shutil.copyfile(backup, part)
        aside = set_aside(folder, *DATABASE_FILES, *([] if backup else [BACKUPS]))
        if backup:
            put_in_place(part, folder / DATABASE_FILE)
    return aside


def put_in_place(part: Path, target: Path) -> None:
    with part.open("rb") as file:
        os.fsync(file.fileno())
    part.replace(target)
    sync_folder(target.parent)


@contextmanager
def disk_trouble() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" ({error.filename})" if error.filename else ""
        raise StoreError(f"Not stored: {error.strerror}{where}. Check the disk.") from error


def _entries(path: Path) -> int:
    with explained(), closing(connect(path, writing=False)) as db:
        return int(db.execute("SELECT max(seq) FROM entries").fetchone()[0] or 0)
