"""One referee to a data folder."""

import fcntl
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import BinaryIO

from fatebox.errors import FateboxError
from fatebox.store.database import StoreError

LOCK_FILE = "referee.lock"


@dataclass(frozen=True)
class Holder:
    pid: int = 0
    command: str = "another Fatebox"
    url: str = ""  # its page, where it serves one

    def __str__(self) -> str:
        process = f" (process {self.pid})" if self.pid else ""
        return f"{self.command}{process}" + (f", with its page at {self.url}" if self.url else "")


class FolderLock:
    """The system lets go of it when the process dies, so a power cut leaves none behind."""

    def __init__(self, folder: Path, command: str) -> None:
        self._folder, self._holder = folder, Holder(os.getpid(), command)
        self._file: BinaryIO | None = None

    def acquire(self) -> None:
        if self._file:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            file = (self._folder / LOCK_FILE).open("ab", buffering=0)
        except OSError as error:
            raise StoreError(
                f"Cannot write in {self._folder}: {error.strerror}. "
                "Check the disk, or name another folder with --data."
            ) from error
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            file.close()
            raise FateboxError(
                f"{self._folder} already has a referee: {holder(self._folder) or Holder()}. "
                "Stop that one, or name another folder with --data."
            ) from None
        self._file = file
        self.announce(self._holder.url)

    def announce(self, url: str) -> None:
        """Tell whoever is refused where this referee is."""
        self._holder = replace(self._holder, url=url)
        if self._file:
            with suppress(OSError):  # on a full disk the lock holds all the same
                self._file.truncate(0)
                self._file.write(json.dumps(asdict(self._holder)).encode())

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


def holder(folder: Path) -> Holder | None:
    """The referee that is running on this folder, if any."""
    try:
        with (folder / LOCK_FILE).open("rb") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                return None
            except BlockingIOError:
                return Holder(**json.loads(file.read(4096)))
    except OSError:
        return None
    except (ValueError, TypeError):
        return Holder()
