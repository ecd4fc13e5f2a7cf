"""Copies of the campaigns' database, and going back to one."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.files import put_in_place, scratch, set_aside
from fatebox.store.damage import (
    backups,
    changes_in,
    check,
    is_good,
    newer_backups,
    newest_good,
    refuse_if_behind,
)
from fatebox.store.database import (
    BACKUPS,
    DATABASE_FILE,
    Damaged,
    StoreError,
    disk_trouble,
    drop_keys,
)
from fatebox.store.progress import LOSSES_FILE, MARK_FILE
from fatebox.store.repair import mend, salvage
from fatebox.store.rows import Rows
from fatebox.store.swap import Replacement
from fatebox_rules.words import counted

DATABASE_FILES = tuple(DATABASE_FILE + end for end in ("", "-wal", "-shm", "-journal"))
KEPT = 10
SPARE_BYTES = 256 * 1024  # a backup never takes the room that the next moves need

one_at_a_time = threading.Lock()  # so that no file is swapped under a backup in the making


class NoRoom(StoreError):
    def __init__(self) -> None:
        super().__init__("The disk is too full. Free some space.")


def stored_bytes(folder: Path) -> int:
    """Of the database with its log."""
    total = 0
    for name in DATABASE_FILES:
        with suppress(OSError):
            total += (folder / name).stat().st_size
    return total


def snapshot(folder: Path, target: Path) -> None:
    """Write a checked copy of the database; a referee may be playing meanwhile."""
    with disk_trouble(), Rows(folder) as rows:
        target.parent.mkdir(exist_ok=True)
        with scratch(target.parent) as staged:
            rows.copy_to(copy := staged / DATABASE_FILE)
            drop_keys(copy)
            check(copy)
            put_in_place(copy, target)


def make_backup(folder: Path, changes: int = 1, *, check_last: bool = False) -> None:
    """Add a backup, unless the last one lacks fewer than these changes; drop the oldest."""
    live, kept = folder / DATABASE_FILE, backups(folder)
    with suppress(FateboxError):
        is_recent = kept and 0 <= changes_in(live) - changes_in(kept[0]) < changes
        if is_recent and (not check_last or is_good(kept[0])):
            return
    with disk_trouble():
        if shutil.disk_usage(folder).free < stored_bytes(folder) + SPARE_BYTES:
            raise NoRoom
    target = folder / BACKUPS / f"{int(kept[0].stem) + 1 if kept else 1:06}.sqlite"
    try:
        snapshot(folder, target)
    except Damaged:
        mend(folder)
        snapshot(folder, target)
    with disk_trouble():
        for old in kept[KEPT - 1 :]:
            old.unlink()


def describe(path: Path) -> str:
    """Where play stands in this file, as in "Arkham, session 2, at change 36"."""
    with Rows.of(path) as journal:
        where = "no campaign"
        for campaign in journal.campaigns()[:1]:
            where = campaign.name
            with suppress(FateboxError):
                where += f", session {journal.move(journal.head(campaign.id).move).session}"
        lost = journal.lost_moves()
        gaps = f", with {counted(lost, 'move')} lost to damage" if lost else ""
        return f"{where}, at change {journal.changes()}{gaps}"


@contextmanager
def repair(folder: Path, backup: Path | None) -> Iterator[Replacement]:
    """The backup, with all that is sound of the play since. What is still lacking will be said."""
    with disk_trouble(), scratch(folder) as staged:
        salvage(folder, backup, staged)
        yield Replacement(folder, staged, (*DATABASE_FILES, LOSSES_FILE, *_newer(folder, backup)))


@contextmanager
def going_back(folder: Path, backup: Path | None) -> Iterator[Replacement]:
    """The backup as it is; with none, an empty start."""
    with disk_trouble(), scratch(folder) as staged:
        if backup:
            shutil.copyfile(backup, staged / ".copy")
            put_in_place(staged / ".copy", staged / DATABASE_FILE)
        yield Replacement(folder, staged, (*DATABASE_FILES, MARK_FILE, *_newer(folder, backup)))


def restore_newest(folder: Path, warn: Callable[[str], object]) -> tuple[Path, Path | None]:
    """A sound file goes back to the newest good backup, and a damaged one is repaired from it.

    Returns where the old file went, and the backup. The caller holds the folder's lock.
    """
    backup = newest_good(folder)
    for name in _newer(folder, backup):
        warn(f"{name} is damaged.")
    no_backup = FateboxError(
        f"{folder} has no good backup. Name a file from `fatebox backup`, "
        "or move the damaged campaigns.sqlite and its backups away to start empty."
    )
    way = repair if _needs_repair(folder) else going_back
    if way is going_back and not backup:
        raise no_backup
    with way(folder, backup) as replacement:
        if not backup and not changes_in(replacement.staged / DATABASE_FILE):
            raise no_backup
        return replacement.swap(), backup


def _needs_repair(folder: Path) -> bool:
    try:
        refuse_if_behind(folder)
        check(folder / DATABASE_FILE)
    except FateboxError as error:
        return isinstance(error, Damaged)
    return False


def keep_as_it_is(folder: Path) -> None:
    """Play on from a file that is behind. The backups that are ahead of it are set aside."""
    held, ahead = changes_in(folder / DATABASE_FILE), []
    for backup in backups(folder):
        with suppress(FateboxError):
            if changes_in(backup) <= held:
                break
        ahead.append(f"{BACKUPS}/{backup.name}")
    set_aside(folder, MARK_FILE, *ahead)


def _newer(folder: Path, backup: Path | None) -> list[str]:
    """They belong to the history that is being left, and new backups would push them out."""
    return [f"{BACKUPS}/{each.name}" for each in newer_backups(folder, backup)]
