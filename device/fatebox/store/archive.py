"""A whole data folder as one zip file, for a new SD card."""

import json
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from fatebox.errors import FateboxError
from fatebox.files import SET_ASIDE, set_aside, sync_folder
from fatebox.store import backups
from fatebox.store.database import BACKUPS, DATABASE_FILE, Damaged
from fatebox.store.lock import LOCK_FILE

MOST_BYTES = 4 * 2**30
MOST_FILES = 10_000

_MANIFEST, _FORMAT = "fatebox-backup.json", 1
_MOST_MANIFEST_BYTES = 4 * 2**20
_STAYING = (LOCK_FILE, BACKUPS, SET_ASIDE)
_BROKEN = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, TypeError, ValueError)


def write_archive(folder: Path, target: Path) -> int:
    """Returns how many files it holds. The box may be running meanwhile."""
    files = {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and _travels(path.relative_to(folder).parts)
        if path.name not in backups.DATABASE_FILES and path.resolve() != target.resolve()
    }
    if not files and not (folder / DATABASE_FILE).exists():
        raise FateboxError(f"Nothing is stored in {folder}. Check --data.")
    with (
        backups.disk_trouble(),
        tempfile.TemporaryDirectory(".part", ".", target.parent) as scratch,
    ):
        if (folder / DATABASE_FILE).exists():
            backups.snapshot(folder, copy := Path(scratch, DATABASE_FILE))
            files[DATABASE_FILE] = copy
        part = Path(scratch, "archive")
        # A Pi that has never had the time dates its files 1970, which a zip cannot hold.
        with zipfile.ZipFile(part, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": _FORMAT, "files": list(files)}))
            for name, path in files.items():
                archive.write(path, name)
        backups.put_in_place(part, target)
    return len(files)


def read_archive(source: Path, folder: Path) -> Path:
    """Check it whole, then swap it in. Returns where the old data went; the caller has the lock."""
    if not source.is_file():
        raise FateboxError(f"There is no file {source}. Check the name.")
    with backups.disk_trouble(), tempfile.TemporaryDirectory(".part", ".", folder) as scratch:
        staged = Path(scratch)
        try:
            _unpack(source, staged)
            if (staged / DATABASE_FILE).exists():
                backups.check(staged / DATABASE_FILE)
        except (*_BROKEN, Damaged, FileExistsError, NotADirectoryError, IsADirectoryError) as error:
            raise FateboxError(
                f"{source} is damaged, or is not from `fatebox backup`. Nothing was changed."
            ) from error
        old = [path.name for path in sorted(folder.iterdir()) if _travels((path.name,))]
        aside = set_aside(folder, *old, BACKUPS)
        for path in staged.iterdir():
            path.rename(folder / path.name)
        sync_folder(folder)
    return aside


def _travels(parts: tuple[str, ...]) -> bool:
    return bool(parts) and parts[0] not in _STAYING and not any(p.startswith(".") for p in parts)


def _unpack(source: Path, staged: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        manifest = json.loads(archive.open(_MANIFEST).read(_MOST_MANIFEST_BYTES))
        if manifest["format"] > _FORMAT:
            raise FateboxError(f"A newer Fatebox made {source}. Upgrade Fatebox to restore it.")
        members = [m for m in archive.infolist() if not m.is_dir() and m.filename != _MANIFEST]
        # No checksum guards a zip's own directory, so damage there could drop a file unnoticed.
        if not {member.filename for member in members}.issuperset(manifest["files"]):
            raise ValueError("a file is missing")
        if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_BYTES:
            raise FateboxError(
                f"A backup holds at most {MOST_BYTES >> 30} GB in {MOST_FILES:,} files, "
                f"and {source} holds more. Check that it is the right file."
            )
        for member in members:
            name = PurePosixPath(member.filename)
            if name.is_absolute() or not _travels(name.parts):
                raise ValueError(member.filename)
            part = staged / ".part"
            with archive.open(member) as packed, part.open("wb") as file:
                shutil.copyfileobj(packed, file)
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            backups.put_in_place(part, staged / name)
