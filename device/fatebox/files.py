"""Files that are never half written, and text as people really save it."""

import codecs
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from fatebox.errors import FateboxError

_WRITING_S = 60
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def write_whole(path: Path, data: bytes) -> None:
    """After a power cut the path holds all of the old bytes or all of the new."""
    try:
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
    except OSError as error:
        raise FateboxError(
            f"Cannot write {path}: {error.strerror}. Check that the disk has room and is writable."
        ) from error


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


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise FateboxError(f"Cannot read {path}: {error.strerror}. Check the name.") from error
    if len(data) > most:
        raise FateboxError(f"{path} is over the limit of {most:,} bytes. Is it the right file?")
    return data


def encoding_of(start: bytes) -> str | None:
    """The encoding that a text's first bytes give away; None for UTF-8 or a Windows code page."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    """Text from any editor, with Unix line ends."""
    if encoding := encoding_of(data):
        text = data.decode(encoding, errors="replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
