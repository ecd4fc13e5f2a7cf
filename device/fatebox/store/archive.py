"""A whole data folder as one zip file, for a new SD card."""

import errno
import json
import os
import shutil
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from fatebox.errors import FateboxError
from fatebox.files import KEPT, SET_ASIDE, VOICES, put_in_place, scratch
from fatebox.settings.file import change_setting, read_settings
from fatebox.small_file import DamagedFile, NewerFile
from fatebox.store.backups import DATABASE_FILES, describe, snapshot
from fatebox.store.damage import changes_in, newest_good, refuse_if_behind, shortfall
from fatebox.store.database import BACKUPS, DATABASE_FILE, Damaged, Newer, disk_trouble, drop_keys
from fatebox.store.lock import LOCK_FILE
from fatebox.store.own_key import OWN_KEY_FILE, WIFI_FILE
from fatebox.store.pairings import PAIRINGS, Pairings
from fatebox.store.progress import LOSSES_FILE, MARK_FILE, add_losses, losses, once_saved
from fatebox.store.repair import mend, salvage
from fatebox.store.swap import Replacement
from fatebox_vision.zips import ZIP_ERRORS, TooManyFiles, is_plain, open_zip

MOST_BYTES = 4 * 2**30
MOST_FILES = 10_000

_MANIFEST, _FORMAT = "fatebox-backup.json", 2
_MOST_MANIFEST_BYTES = 4 * 2**20
_STAYING = (LOCK_FILE, OWN_KEY_FILE, WIFI_FILE, BACKUPS, SET_ASIDE, VOICES, KEPT, "lost+found")
_BROKEN = (*ZIP_ERRORS, TypeError, OverflowError, AttributeError, Damaged)
# What a zip's bad offsets, packing or names lead to.
_NOT_THE_DISK = (None, errno.EINVAL, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG)

Warn = Callable[[str], object]


def write_archive(folder: Path, target: Path, warn: Warn = lambda text: None) -> int:
    """Returns how many files it holds. The folder is only read, and the box may be running.

    What is damaged or unreadable never keeps the rest out. `warn` is told of it, and so is whoever
    restores the archive. It holds no key.
    """
    files = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if _travels(path.relative_to(folder).parts) and path.is_file()
        if path.name not in (*DATABASE_FILES, MARK_FILE, LOSSES_FILE)
        if path.resolve() != target.resolve()
    }
    if not files and not (folder / DATABASE_FILE).exists():
        raise FateboxError(f"Nothing is stored in {folder}. Check --data.")
    with disk_trouble(), scratch(target.parent) as staged:
        lacking = losses(folder)
        files = dict(_readable(files, lacking)) | _campaigns(folder, staged, lacking)
        if files.pop(PAIRINGS.name, None):
            files |= _pairings(folder, staged, lacking)
        if lacking:
            add_losses(staged, lacking)
            files[LOSSES_FILE] = staged / LOSSES_FILE
        _pack(files, staged / "archive")
        put_in_place(staged / "archive", target)
    for text in lacking:
        warn(text)
    return len(files)


@contextmanager
def unpacked(source: Path, folder: Path, called: str = "") -> Iterator[Replacement]:
    """The archive, checked whole and ready to swap in. The box may be running until then."""
    if not source.is_file():
        raise FateboxError(f"There is no file {source}. Check the name.")
    with disk_trouble(), scratch(folder) as staged:
        try:
            _unpack(source, staged, called or str(source))
            if (staged / DATABASE_FILE).exists():
                mend(staged)
        except (*_BROKEN, OSError) as error:
            if isinstance(error, OSError) and error.errno not in _NOT_THE_DISK:
                raise
            raise FateboxError(
                f"{called or source} is damaged, or is not a Fatebox backup. Nothing was changed."
            ) from error
        old = {path.name for path in folder.iterdir() if _travels((path.name,))}
        if not _stage_pairings(folder, staged):
            old.discard(PAIRINGS.name)
        yield Replacement(folder, staged, sorted({*old, *DATABASE_FILES, MARK_FILE, BACKUPS}))


def read_archive(source: Path, folder: Path) -> Path:
    """Check it whole, then swap it in. Returns where the old data went; the caller has the lock."""
    with unpacked(source, folder) as replacement:
        return replacement.swap()


def _travels(parts: tuple[str, ...]) -> bool:
    return bool(parts) and parts[0] not in _STAYING and not any(p.startswith(".") for p in parts)


def _readable(files: dict[str, Path], lacking: list[str]) -> Iterator[tuple[str, Path]]:
    for name, path in files.items():
        try:
            with path.open("rb") as file:
                while file.read(2**20):
                    pass
        except OSError as error:
            lacking.append(f"{name} could not be read for the backup: {error.strerror}.")
        else:
            yield name, path


def _campaigns(folder: Path, staged: Path, lacking: list[str]) -> dict[str, Path]:
    copy = staged / DATABASE_FILE
    try:
        lacking += shortfall(*refuse_if_behind(folder))
        if not (folder / DATABASE_FILE).exists():
            return {}
        snapshot(folder, copy)
    except Newer:
        return {name: folder / name for name in DATABASE_FILES[:2] if (folder / name).exists()}
    except Damaged:
        salvage(folder, newest_good(folder), staged)
        drop_keys(copy)
        lacking.append(f"The campaign file was damaged. What is sound of it has {describe(copy)}.")
        lacking += [text for text in losses(staged) if text not in lacking]
        lacking += shortfall(changes_in(copy), once_saved(folder))
    return {DATABASE_FILE: copy}


def _pairings(folder: Path, staged: Path, lacking: list[str]) -> dict[str, Path]:
    """A file that cannot be read stays behind, since its key cannot be taken out."""
    try:
        pairings = PAIRINGS.load(folder)
    except FateboxError:
        lacking.append(f"{PAIRINGS.name} could not be read, so the backup pairs nobody.")
        return {}
    PAIRINGS.save(staged, pairings.for_a_backup())
    return {PAIRINGS.name: staged / PAIRINGS.name}


def _stage_pairings(folder: Path, staged: Path) -> bool:
    """Only a box with nobody paired takes the backup's devices. Returns whether this one does."""
    theirs = Pairings()
    with suppress(DamagedFile, NewerFile):
        theirs = PAIRINGS.load(staged)
    (staged / PAIRINGS.name).unlink(missing_ok=True)
    try:
        ours = PAIRINGS.load_or_new(folder)
    except NewerFile:
        return False
    if ours.anyone_paired:
        _keep_network_setting(folder, staged)
        return False
    if takes := bool(theirs.digests):
        PAIRINGS.save(staged, ours.taking(theirs))
    return takes


def _keep_network_setting(folder: Path, staged: Path) -> None:
    """The backup's could shut out, at the next start, the very phone that restores it."""
    network = read_settings(folder).settings.page.network
    if read_settings(staged).settings.page.network != network:
        with suppress(FateboxError):  # a file with mistakes is left for the host to mend
            change_setting(staged, "page.network", network)


def _pack(files: dict[str, Path], target: Path) -> None:
    times = {name: path.stat().st_mtime_ns for name, path in files.items()}
    manifest = {"format": _FORMAT, "files": list(files), "times": times}
    # A Pi that has never had the time says 1970, which a zip cannot hold.
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(manifest))
        for name, path in files.items():
            archive.write(path, name)


def _unpack(source: Path, staged: Path, called: str) -> None:
    too_large = FateboxError(
        f"A backup holds at most {MOST_BYTES >> 30} GB in {MOST_FILES:,} files, "
        f"and {called} holds more. Check that it is the right file."
    )
    with source.open("rb") as zipped:
        try:
            archive = open_zip(zipped)
        except TooManyFiles:
            raise too_large from None
        if not all(map(is_plain, archive.infolist())):
            raise FateboxError(
                f"{called} is damaged, or was packed again in an unusual way. Nothing was changed. "
                "Use the file as Fatebox wrote it."
            )
        manifest = json.loads(archive.open(_MANIFEST).read(_MOST_MANIFEST_BYTES))
        if manifest["format"] > _FORMAT:
            raise FateboxError(f"A newer Fatebox made {called}. Upgrade Fatebox to restore it.")
        members = [m for m in archive.infolist() if not m.is_dir() and m.filename != _MANIFEST]
        # No checksum guards a zip's own directory, so damage there could drop a file unnoticed.
        if not {member.filename for member in members}.issuperset(manifest["files"]):
            raise ValueError("a file is missing")
        if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_BYTES:
            raise too_large
        for member in members:
            name = PurePosixPath(member.filename)
            if name.is_absolute() or not _travels(name.parts):
                raise ValueError(member.filename)
            part = staged / ".part"
            with archive.open(member) as packed, part.open("wb") as file:
                shutil.copyfileobj(packed, file)
            os.utime(part, ns=(_time_ns(member, manifest),) * 2)
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            put_in_place(part, staged / name)


def _time_ns(member: zipfile.ZipInfo, manifest: dict[str, Any]) -> int:
    """Decks with no written order go by their times, and a zip's own are only to two seconds."""
    zipped = int(time.mktime((*member.date_time, 0, 0, -1))) * 10**9
    return int(manifest.get("times", {}).get(member.filename, zipped))
