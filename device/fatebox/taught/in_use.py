"""The taught dice and deck that the camera reads with, kept in step with the data folder.

Any thread may read the attributes; the methods are slow, and for the camera's thread.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from fatebox.errors import FateboxError
from fatebox.taught.camera_file import FILE, CameraFile, change_camera_file, load_camera_file
from fatebox.taught.decks import UNTAUGHT, deck_shelf
from fatebox.taught.dice import dice_shelf
from fatebox.taught.shelf import Shelf
from fatebox_vision.cards import CardReader, Deck
from fatebox_vision.dice import TaughtDie
from fatebox_vision.errors import VisionError

FIRST_DECK = "My deck"

T = TypeVar("T")
_Stamp = tuple[int, int]


class InUse:
    """What the host chose or else, of decks and of each kind of die, the newest taught."""

    def __init__(self, folder: Path, report: Callable[[str | None], None]) -> None:
        self.folder, self._report = folder, report
        self.dice_shelf, self.deck_shelf = dice_shelf(folder), deck_shelf(folder)
        self.stored = CameraFile()
        self.all_dice: dict[str, TaughtDie] = {}
        self.die_names: dict[str, str] = {}  # by kind
        self.deck_name, self.deck = "", UNTAUGHT
        self._card_reader: CardReader | None = None
        self._stamps: dict[Path, _Stamp] | None = None
        self._loaded: dict[Path, tuple[_Stamp, Any]] = {}
        self._faults: list[str] = []

    def die(self, kind: str) -> TaughtDie | None:
        return self.all_dice.get(self.die_names.get(kind, ""))

    def card_reader(self) -> CardReader:
        if not self._card_reader or self._card_reader.deck is not self.deck:
            self._card_reader = CardReader(self.deck)
        return self._card_reader

    def refresh(self) -> None:
        """Take up whatever has changed, which may be the command line's doing."""
        paths = [self.folder / FILE, *self.dice_shelf.folder.glob("*.die")]
        stamps = {path: _stamp(path) for path in (*paths, *self.deck_shelf.folder.glob("*.deck"))}
        if stamps == self._stamps:
            return
        self._stamps, self._faults = stamps, []
        try:
            self.stored = load_camera_file(self.folder)
        except FateboxError as error:
            self._faults.append(str(error))
        loaded, self._loaded = self._loaded, {}
        found = {name: self._load(self.dice_shelf, name, loaded) for name in _aged(self.dice_shelf)}
        self.all_dice = dice = {name: die for name, die in found.items() if die}
        chosen = {
            k: n for k, n in self.stored.dice.items() if not n or (n in dice and dice[n].kind == k)
        }
        self.die_names = {die.kind: name for name, die in dice.items()} | chosen
        decks = ["", *_aged(self.deck_shelf)]
        name = self.stored.deck if self.stored.deck in decks[1:] else decks[-1]
        deck = self._load(self.deck_shelf, name, loaded) if name else None
        self.deck_name, self.deck = (name, deck) if deck else ("", UNTAUGHT)
        self._report(self._faults[0] if self._faults else None)

    def store(self, **changes: Any) -> None:
        change_camera_file(self.folder, **changes)
        self.refresh()

    def use_die(self, kind: str, name: str) -> None:
        self.store(dice=self.stored.dice | {kind: name})

    def save_die(self, name: str, die: TaughtDie) -> None:
        self._save(self.dice_shelf, name, die)
        self.use_die(die.kind, name)

    def save_deck(self, deck: Deck) -> None:
        """In place of the one in use."""
        self._save(self.deck_shelf, self.deck_name or unused(self.deck_shelf, FIRST_DECK), deck)
        self.refresh()

    def _save(self, shelf: Shelf[T], name: str, taught: T) -> None:
        shelf.save(name, taught)
        path = shelf.path(name)
        self._loaded[path] = _stamp(path), taught

    def _load(self, shelf: Shelf[T], name: str, loaded: dict[Path, tuple[_Stamp, T]]) -> T | None:
        try:
            path = shelf.path(name)
            stamp = _stamp(path)
            known = path in loaded and loaded[path][0] == stamp
            taught = loaded[path][1] if known else shelf.load(name)
        except (FateboxError, VisionError) as error:
            self._faults.append(f"{name}: {error}")
            return None
        self._loaded[path] = stamp, taught
        return taught


def unused(shelf: Shelf[Any], name: str) -> str:
    """This name, with a number after it where it is taken."""
    numbered = (f"{name} {number}" for number in range(2, len(shelf.names()) + 2))
    return next(each for each in (name, *numbered) if not shelf.has(each))


def _aged(shelf: Shelf[Any]) -> list[str]:
    """The oldest first. A file whose name the shelf would refuse is passed over."""
    stamps = {}
    for name in shelf.names():
        with suppress(FateboxError):
            stamps[name] = _stamp(shelf.path(name))
    return sorted(stamps, key=stamps.__getitem__)


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_ino
