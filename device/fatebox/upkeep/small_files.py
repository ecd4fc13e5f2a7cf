"""Listing a damaged small file that nothing would read until the table needs it."""

from pathlib import Path
from typing import Any

from fatebox.box.loop import Box
from fatebox.errors import FateboxError
from fatebox.files import stamp
from fatebox.small_file import SmallFile

_POLL_S = 2.0


class WatchedFile:
    def __init__(self, box: Box, folder: Path, file: SmallFile[Any]) -> None:
        self.name = file.name
        self._folder, self._file = folder, file
        self._report = box.reporter(file.name, "file.unreadable")
        self._stamp: object = None

    def step(self) -> float:
        if (now := stamp(self._folder / self._file.name)) != self._stamp:
            self._stamp = now
            try:
                self._file.load(self._folder)
            except FateboxError as error:
                self._report(str(error))
            else:
                self._report(None)
        return _POLL_S

    def close(self) -> None:
        pass
