"""Taught dice and decks in the data folder, each one file under its user's name for it."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import quote, unquote

from pydantic import BaseModel

from fatebox.errors import FateboxError
from fatebox.files import read_bytes, stamp, sync_folder, write_whole, writing
from fatebox.small_file import SmallFile

LONGEST_NAME = 40
MOST_BYTES = 64 * 2**20

_SHEET = ".png"
_EMOJI_JOINER = "\u200d"

T = TypeVar("T")


class _Order(BaseModel):
    format: int = 1
    names: list[str] = []


@dataclass(frozen=True)
class Shelf(Generic[T]):
    folder: Path
    noun: str  # "die" or "deck"; also the files' suffix
    parse: Callable[[bytes], T]
    dump: Callable[[T], bytes]
    describe: Callable[[T], str]  # for people
    facts: Callable[[T], dict[str, Any]]  # for programs

    def names(self) -> list[str]:
        return sorted(self._files(), key=str.casefold)

    def by_age(self) -> list[str]:
        """The oldest first. The order is written down, since a Pi's clock cannot be trusted.

        Files that it does not list yet come last, by their times.
        """
        files, listed = self._files(), []
        with suppress(FateboxError):
            listed = [name for name in self._order.load(self.folder.parent).names if name in files]
        unlisted = sorted(files.keys() - set(listed), key=lambda name: (stamp(files[name]), name))
        return listed + unlisted

    def keep_order(self) -> None:
        """Raises where the order was damaged, which it then replaces."""
        listed = None
        try:
            listed = self._order.load(self.folder.parent).names
        finally:
            if (names := self.by_age()) != listed:
                self._write_order(names)

    def has(self, name: str) -> bool:
        return self.path(name).exists()

    def read(self, name: str) -> bytes:
        return read_bytes(self._existing(name), MOST_BYTES)

    def load(self, name: str) -> T:
        return self.parse(self.read(name))

    def save(self, name: str, taught: T) -> None:
        path = self.path(name)
        write_whole(path, self.dump(taught))
        name = unquote(path.stem)
        self._write_order([*(each for each in self.by_age() if each != name), name])

    def bring_in(self, name: str, source: Path) -> T:
        """Import a file, which is checked whole before anything is stored."""
        taught = self.parse(read_bytes(source, MOST_BYTES))
        self.save(name, taught)
        return taught

    def rename(self, name: str, new: str) -> tuple[str, str]:
        """Returns both names as they are stored. It keeps its place in the order."""
        path, target = self._existing(name), self._new_path(new)
        if self.has(new) and self.path(new) != path:
            raise FateboxError(f'A {self.noun} is already called "{new}". Pick another name.')
        name, new = unquote(path.stem), unquote(target.stem)
        order = [new if each == name else each for each in self.by_age()]
        with writing(target):
            path.rename(target)
            if path.with_suffix(_SHEET).exists():
                path.with_suffix(_SHEET).rename(target.with_suffix(_SHEET))
            sync_folder(self.folder)
        self._write_order(order)
        return name, new

    def forget(self, name: str) -> None:
        path = self._existing(name)
        with writing(path):
            path.unlink()
            path.with_suffix(_SHEET).unlink(missing_ok=True)

    def sheet(self, name: str) -> Path:
        """Where the picture to check it by is kept, if it has one."""
        return self.path(name).with_suffix(_SHEET)

    def path(self, name: str) -> Path:
        """Letter case does not matter, and no name can leave the folder."""
        new = self._new_path(name)
        wanted = unquote(new.stem).casefold()
        return next((p for n, p in self._files().items() if n.casefold() == wanted), new)

    def _new_path(self, name: str) -> Path:
        name = unicodedata.normalize("NFC", name).strip()
        if not 0 < len(name) <= LONGEST_NAME or not name.replace(_EMOJI_JOINER, "").isprintable():
            raise FateboxError(f"Give the {self.noun} a name of 1 to {LONGEST_NAME} characters.")
        # Only ASCII is escaped: escaped emoji would pass a file name's 255 bytes.
        stem = "".join(quote(c, safe=" ") if c.isascii() else c for c in name).replace(".", "%2E")
        return self.folder / f"{stem}.{self.noun}"

    @property
    def _order(self) -> SmallFile[_Order]:
        remedy = f"Check which {self.noun} is in use, in Set-up."
        return SmallFile(f"{self.folder.name}-order.json", _Order, remedy)

    def _files(self) -> dict[str, Path]:
        found = sorted(self.folder.glob(f"*.{self.noun}"))
        return {unquote(path.stem): path for path in found if not path.name.startswith(".")}

    def _write_order(self, names: list[str]) -> None:
        with suppress(FateboxError):  # the files' times still give one
            self._order.save(self.folder.parent, _Order(names=names))

    def _existing(self, name: str) -> Path:
        if self.has(name):
            return self.path(name)
        known = f"Known: {', '.join(names)}." if (names := self.names()) else "None is taught yet."
        raise FateboxError(
            f'No {self.noun} is called "{name}". {known} Teach it with `fatebox teach {self.noun}`.'
        )
