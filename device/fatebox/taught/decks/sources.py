"""The files of a folder or a zip. A zip is read in memory, so it can write nothing anywhere."""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.files import read_bytes
from fatebox_vision.pictures import MOST_FILE_BYTES
from fatebox_vision.zips import ZIP_ERRORS, TooManyFiles, is_plain, open_zip

MOST_FILES = 5000
MOST_ZIP_BYTES = 2 * 2**30
_BROKEN = (*ZIP_ERRORS, OSError)


@dataclass(frozen=True)
class File:
    path: str  # within the folder or zip, with forward slashes
    size: int
    read: Callable[[], bytes]


@contextmanager
def files_in(source: Path) -> Iterator[list[File]]:
    """Without what an operating system hides there."""
    with ExitStack() as held:
        try:
            if source.is_dir():
                files = _folder(source)
            elif source.stat().st_size > MOST_ZIP_BYTES:
                raise TooManyFiles
            else:
                files = _members(open_zip(held.enter_context(source.open("rb"))))
            if len(found := list(islice(files, MOST_FILES + 1))) > MOST_FILES:
                raise TooManyFiles
        except FileNotFoundError:
            raise FateboxError(f"There is no folder or zip at {source}. Check the name.") from None
        except TooManyFiles:
            limit = f"over {MOST_FILES:,} files, or over the limit of {MOST_ZIP_BYTES >> 30} GB"
            raise FateboxError(f"{source} is {limit}. Give the one deck alone.") from None
        except _BROKEN as error:
            why = f"{source} is not a folder or a whole zip. Copy it again."
            raise FateboxError(why) from error
        yield sorted(found, key=lambda file: file.path)


def _hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def _folder(root: Path) -> Iterator[File]:
    for folder, inner, names in os.walk(root):
        inner[:] = [name for name in inner if not _hidden(name)]
        for path in (Path(folder, name) for name in names if not _hidden(name)):
            if path.is_file():
                reader = partial(read_bytes, path, MOST_FILE_BYTES)
                yield File(path.relative_to(root).as_posix(), path.stat().st_size, reader)


def _members(archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        parts = member.filename.replace("\\", "/").split("/")
        if parts[-1] and not any(map(_hidden, parts)):
            yield File("/".join(parts), member.file_size, partial(_unzipped, archive, member))


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MOST_FILE_BYTES:
        raise FateboxError(f"It is over {MOST_FILE_BYTES >> 20} MB. Save a smaller copy.")
    if not is_plain(member):
        raise FateboxError("It has a password or an unusual compression. Unzip it first.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except _BROKEN as error:
        raise FateboxError("The zip is damaged there. Copy it again.") from error
