"""Opening a zip from anywhere, in bounded memory."""

import zipfile
import zlib
from typing import IO, Any, cast

# What `zipfile` raises for a damaged file.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError)
_MOST_DIRECTORY_BYTES = 4 * 2**20


class TooManyFiles(zipfile.BadZipFile):
    pass


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    """`zipfile` reads a zip's whole directory at once, and makes ten times as much of it."""
    rationed = _Rationed(file)
    archive = zipfile.ZipFile(cast(IO[bytes], rationed))
    rationed.opening = False
    return archive


def is_plain(member: zipfile.ZipInfo) -> bool:
    """Stored or deflated, with no password. `zipfile` unpacks bzip2 and LZMA without a bound."""
    usual = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return usual and not member.flag_bits & 1


class _Rationed:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.opening = file, True

    def read(self, size: int = -1) -> bytes:
        if self.opening and size > _MOST_DIRECTORY_BYTES:
            raise TooManyFiles
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)
