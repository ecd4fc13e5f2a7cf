"""Files that are never half written, and text as people really save it."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from fatebox.errors import FateboxError

SET_ASIDE = "set-aside"
VOICES = "voices"
KEPT = "seen"  # pictures, clips and the log
_WRITING_S = 60
_SCRATCH = ".fatebox-"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to change `path` into words that a host can act on."""
    try:
        yield
    except OSError as error:
        raise FateboxError(
            f"Cannot write {path}: {error.strerror}. Check that the disk has room and is writable."
        ) from error


def write_whole(path: Path, data: bytes | Iterable[bytes]) -> None:
    """After a power cut the path holds all of the old bytes or all of the new.

    Only its owner may read it.
    """
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        try:
            with os.fdopen(handle, "wb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
            put_in_place(Path(name), path)
        finally:
            Path(name).unlink(missing_ok=True)


@contextmanager
def changing(folder: Path) -> Iterator[None]:
    """Held from reading a file here to writing it, so that no other change between them is lost.

    Other threads and commands wait their turn. It cannot be taken twice.
    """
    if folder.name.startswith(_SCRATCH):  # its maker holds this lock already, and works alone there
        yield
        return
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some file systems have no locks
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def next_aside(folder: Path) -> Path:
    return next(path for n in count(1) if not (path := folder / SET_ASIDE / str(n)).exists())


def set_aside(folder: Path, *names: str) -> Path:
    """Move these into a new numbered folder, where nothing ever overwrites them."""
    aside = next_aside(folder)
    with writing(aside):
        for name in names:
            if os.path.lexists(folder / name):
                (aside / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).rename(aside / name)
                sync_folder((aside / name).parent)
        sync_folder(folder)
    return aside


def put_in_place(part: Path, target: Path) -> None:
    """Flush a finished file and give it its name, for its owner alone."""
    with part.open("rb") as file:
        with suppress(OSError):  # a memory stick may know no owners
            os.fchmod(file.fileno(), 0o600)
        os.fsync(file.fileno())
    part.replace(target)
    sync_folder(target.parent)


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A hidden folder for large work. If the work is killed, the next one here removes it."""
    for left in parent.glob(f"{_SCRATCH}*.part"):
        _remove_if_abandoned(left)
    folder = Path(tempfile.mkdtemp(".part", _SCRATCH, parent))
    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # some file systems have no locks
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os.close(handle)


def sweep_parts(folder: Path) -> None:
    """Remove what power cuts left of unfinished writes; a fresh file may be another command's."""
    with suppress(OSError):
        for part in (*folder.glob(".*.part"), *folder.glob("*/.*.part")):
            if part.is_dir():
                _remove_if_abandoned(part)
            elif abs(time.time() - part.stat().st_mtime) > _WRITING_S:
                part.unlink()


def _remove_if_abandoned(folder: Path) -> None:
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder)
        finally:
            os.close(handle)


def sync_folder(folder: Path) -> None:
    """A rename survives a power cut only once its folder is flushed."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def stamp(path: Path) -> tuple[int, int]:
    """Differs once the file has been written or replaced; zeros where there is none."""
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_ino


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise FateboxError(f"Cannot read {path}: {error.strerror}. Check the name.") from error
    if len(data) > most:
        raise FateboxError(f"{path} is over the limit of {most:,} bytes. Is it the right file?")
    return data


def decode(data: bytes) -> str:
    """Text from any editor, with Unix line ends; U+FFFD for each byte that is not text."""
    import chardet  # slow to load, and a command may read no text

    sample = data * (5 if len(data) < 10 else 1)  # UTF-16 with no mark shows from five letters on
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)
    text = data.decode(found["encoding"] or "utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
