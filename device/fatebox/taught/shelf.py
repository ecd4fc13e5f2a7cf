"""Taught dice and decks in the data folder, each one file under its user's name for it."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import quote, unquote

from fatebox.errors import FateboxError
from fatebox.files import read_bytes, write_whole, writing

LONGEST_NAME = 40
MOST_BYTES = 64 * 2**20

T = TypeVar("T")


@dataclass(frozen=True)
class Shelf(Generic[T]):
    folder: Path
    noun: str  # "die" or "deck"; also the files' suffix
    parse: Callable[[bytes], T]
    dump: Callable[[T], bytes]
    describe: Callable[[T], str]  # for people
    facts: Callable[[T], dict[str, Any]]  # for programs

    def names(self) -> list[str]:
        found = (unquote(path.stem) for path in self.folder.glob(f"*.{self.noun}"))
        return sorted(found, key=str.casefold)

    def has(self, name: str) -> bool:
        return self.path(name).exists()

    def load(self, name: str) -> T:
        return self.parse(read_bytes(self._existing(name), MOST_BYTES))

    def save(self, name: str, taught: T) -> None:
        write_whole(self.path(name), self.dump(taught))

    def export(self, name: str, target: Path) -> None:
        write_whole(target, read_bytes(self._existing(name), MOST_BYTES))

    def bring_in(self, name: str, source: Path) -> T:
        """Import a file, which is checked whole before anything is stored."""
        taught = self.parse(read_bytes(source, MOST_BYTES))
        self.save(name, taught)
        return taught

    def forget(self, name: str) -> None:
        path, sheet = self._existing(name), self.sheet(name)
        with writing(path):
            path.unlink()
            sheet.unlink(missing_ok=True)

    def sheet(self, name: str) -> Path:
        """Where the picture to check it by is kept, if it has one."""
        return self.path(name).with_suffix(".png")

    def path(self, name: str) -> Path:
        """Letter case does not matter, and no name can leave the folder."""
        name = unicodedata.normalize("NFC", name).strip()
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise FateboxError(f"Give the {self.noun} a name of 1 to {LONGEST_NAME} characters.")
        name = next((n for n in self.names() if n.casefold() == name.casefold()), name)
        stem = "".join(c if c.isalnum() else quote(c, safe=" ") for c in name).replace(".", "%2E")
        return self.folder / f"{stem}.{self.noun}"

    def _existing(self, name: str) -> Path:
        if self.has(name):
            return self.path(name)
        known = f"Known: {', '.join(names)}." if (names := self.names()) else "None is taught yet."
        raise FateboxError(
            f'No {self.noun} is called "{name}". {known} Teach it with `fatebox teach {self.noun}`.'
        )
