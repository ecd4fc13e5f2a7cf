"""The taught dice and deck that the camera reads with, kept in step with the data folder.

Any thread may read the attributes; the methods are slow, and for the camera's thread.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from fatebox.errors import FateboxError
from fatebox.files import stamp
from fatebox.small_file import DamagedFile
from fatebox.taught.camera_file import FILE, CameraFile, change_camera_file, load_camera_file
from fatebox.taught.decks import UNTAUGHT, deck_shelf
from fatebox.taught.dice import dice_shelf
from fatebox.taught.shelf import Shelf
from fatebox_vision import bundle
from fatebox_vision.cards import CardReader, Deck
from fatebox_vision.dice import TaughtDie
from fatebox_vision.errors import VisionError

FIRST_DECK = "My deck"
_DAMAGED = "This deck is damaged. Import it again, or forget it."

T = TypeVar("T")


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
        self._stamps: object = None
        self._loaded: dict[object, Any] = {}  # by a file's path and stamp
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
        stamps = {path: stamp(path) for path in (*paths, *self.deck_shelf.folder.glob("*.deck"))}
        if stamps == self._stamps:
            return
        self._stamps, self._faults = stamps, []
        try:
            self.stored = load_camera_file(self.folder)
        except FateboxError as error:
            self._faults.append(str(error))
        loaded, self._loaded = self._loaded, {}
        named = ((n, self._load(self.dice_shelf, n, loaded)) for n in self._aged(self.dice_shelf))
        self.all_dice = {name: die for name, die in named if die}
        self.die_names = {die.kind: name for name, die in self.all_dice.items()}
        for kind, name in self.stored.dice.items():
            if not name or (name in self.all_dice and self.all_dice[name].kind == kind):
                self.die_names[kind] = name
        decks = self._aged(self.deck_shelf)
        name = self.stored.deck if self.stored.deck in decks else next(reversed(decks), "")
        deck = self._load(self.deck_shelf, name, loaded) if name else None
        self.deck_name, self.deck = (name, deck) if deck else ("", UNTAUGHT)
        for idle in (each for each in decks if each != name):
            # Testing its zip's checksums is much quicker than loading it.
            with suppress(FateboxError):  # a name that the shelf refuses
                if not bundle.is_whole(self.deck_shelf.read(idle)):
                    self._faults.append(f"{idle}: {_DAMAGED}")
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
        """In place of the one in use. Where the chosen one is damaged, a new one takes over."""
        name = self.deck_name or unused(self.deck_shelf, FIRST_DECK)
        self._save(self.deck_shelf, name, deck)
        if self.stored.deck not in ("", name):
            change_camera_file(self.folder, deck=name)
        self.refresh()

    def _aged(self, shelf: Shelf[Any]) -> list[str]:
        try:
            shelf.keep_order()
        except FateboxError as error:
            self._faults.append(str(error))
        return shelf.by_age()

    def _save(self, shelf: Shelf[T], name: str, taught: T) -> None:
        shelf.save(name, taught)
        self._loaded[(path := shelf.path(name)), stamp(path)] = taught

    def _load(self, shelf: Shelf[T], name: str, loaded: dict[object, T]) -> T | None:
        try:
            key = (path := shelf.path(name)), stamp(path)
            self._loaded[key] = taught = loaded[key] if key in loaded else shelf.load(name)
        except (FateboxError, VisionError) as error:
            self._faults.append(f"{name}: {error}")
            return None
        return taught


def unused(shelf: Shelf[Any], name: str) -> str:
    """This name, with a number after it where it is taken."""
    numbered = (f"{name} {number}" for number in range(2, len(shelf.names()) + 2))
    return next(each for each in (name, *numbered) if not shelf.has(each))


def rename_taught(folder: Path, shelf: Shelf[Any], name: str, new: str) -> None:
    """What was chosen stays chosen."""
    name, new = shelf.rename(name, new)
    with suppress(DamagedFile):
        stored = load_camera_file(folder)
        if shelf.noun == "deck" and stored.deck == name:
            change_camera_file(folder, deck=new)
        elif shelf.noun == "die" and name in stored.dice.values():
            dice = {kind: new if each == name else each for kind, each in stored.dice.items()}
            change_camera_file(folder, dice=dice)
