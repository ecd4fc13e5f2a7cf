"""Files that are never half written, and text as people really save it."""

import os
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from lzma import LZMAError
from pathlib import Path
from zipfile import BadZipFile

from charset_normalizer import from_bytes

from fatebox.errors import FateboxError

SET_ASIDE = "set-aside"
# What `zipfile` raises for a damaged file.
ZIP_ERRORS = (BadZipFile, zlib.error, LZMAError, KeyError, EOFError, RuntimeError, ValueError)
_WRITING_S = 60
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to change `path` into words that a host can act on."""
    try:
        yield
    except OSError as error:
        raise FateboxError(
            f"Cannot write {path}: {error.strerror}. Check that the disk has room and is writable."
        ) from error


def write_whole(path: Path, data: bytes) -> None:
    """After a power cut the path holds all of the old bytes or all of the new."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
        sync_folder(path.parent)


def set_aside(folder: Path, *names: str) -> Path:
    """Move these into a new numbered folder, where nothing ever overwrites them."""
    aside = next(path for n in count(1) if not (path := folder / SET_ASIDE / str(n)).exists())
    with writing(aside):
        for name in names:
            if (folder / name).exists():
                (aside / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).rename(aside / name)
                sync_folder(aside)
        sync_folder(folder)
    return aside


def sweep_parts(folder: Path) -> None:
    """Remove what power cuts left of unfinished writes; a fresh one may be another command's."""
    with suppress(OSError):
        for part in (*folder.glob(".*.part"), *folder.glob("*/.*.part")):
            if part.is_file() and abs(time.time() - part.stat().st_mtime) > _WRITING_S:
                part.unlink()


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
    """Text from any editor, with Unix line ends; a lone U+FFFD for bytes that are not text."""
    # Judged by its start, which is a verb or a heading: odd names further on are no evidence.
    match = from_bytes(
        data,
        steps=1,
        chunk_size=16,
        threshold=10,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    return str(match or "\ufffd").replace("\r\n", "\n").replace("\r", "\n")
