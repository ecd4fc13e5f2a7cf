"""One referee to a data folder."""

import fcntl
import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from fatebox.errors import FateboxError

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
        self._command = command
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._file = (folder / LOCK_FILE).open("ab", buffering=0)
        except OSError as error:
            raise FateboxError(
                f"Cannot write in {folder}: {error.strerror}. "
                "Make it writable, or name another folder with --data."
            ) from error
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._file.close()
            raise FateboxError(
                f"{folder} already has a referee: {holder(folder) or Holder()}. "
                "Stop that one, or name another folder with --data."
            ) from None
        self.announce()

    def announce(self, url: str = "") -> None:
        """Tell whoever is refused where this referee is."""
        try:
            self._file.truncate(0)
            self._file.write(json.dumps(asdict(Holder(os.getpid(), self._command, url))).encode())
        except OSError:
            pass  # a full disk: the lock holds all the same, and the store reports the disk

    def release(self) -> None:
        self._file.close()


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
