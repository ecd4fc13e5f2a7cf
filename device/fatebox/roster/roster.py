"""The saved characters of every game, in one file of the data folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from fatebox.games.catalogue import stored_game
from fatebox.games.slips import AnyGame, blamed
from fatebox.small_file import SmallFile
from fatebox_rules import Refused, Table, fold, replay
from fatebox_rules.codec import encode
from fatebox_rules.saved import Saved, save, sheet_of
from fatebox_rules.words import pick

MOST_SAVED = 500


class _Stored(BaseModel):
    format: int = 1
    characters: list[Saved] = []


FILE = SmallFile(
    "characters.json",
    _Stored,
    "Restore a backup, or save or import a character to start afresh.",
    most_bytes=2**22,
)


@dataclass(frozen=True)
class Prepared:
    """One who can be brought in."""

    name: str
    npc: bool
    ready: bool  # comes with the game, and so cannot be forgotten
    about: str  # a line from the sheet


class Roster:
    """One game's characters. A saved one takes the place of a ready one of the same name."""

    def __init__(self, folder: Path, game: AnyGame) -> None:
        self._folder, self._game = folder, game

    def saved(self) -> list[Saved]:
        own = (each for each in all_saved(self._folder) if each.game == self._game.id)
        return sorted(own, key=lambda each: fold(each.name))

    def everyone(self) -> list[Saved]:
        """The table's own come first."""
        saved = self.saved()
        names = {fold(each.name) for each in saved}
        return saved + [each for each in _ready(self._game.id) if fold(each.name) not in names]

    def listed(self) -> list[Prepared]:
        saved = {each.name for each in self.saved()}
        return [
            Prepared(each.name, each.npc, each.name not in saved, self._about(each))
            for each in self.everyone()
        ]

    def find(self, name: str) -> Saved:
        known = {each.name: each for each in self.everyone()}
        return known[pick(name, list(known), f"a saved character of {self._game.title}")]

    def party(self, table: Table[Any]) -> list[str]:
        """Those of the ready party who are not at this table."""
        seated = {fold(sheet.name) for sheet in table.seats}
        players = (each.name for each in _ready(self._game.id) if not each.npc)
        return [name for name in players if fold(name) not in seated]

    def bringing(self, names: Sequence[str], number: object = 1, name: str = "") -> dict[str, Any]:
        """The arguments of the move that seats them."""
        if not names:
            raise Refused("There is nobody to bring in. Name a saved character.")
        characters = encode([self.find(each) for each in names])
        return {"characters": characters, "number": number, "name": name}

    def copy_of(self, table: Table[Any], who: str, name: str = "") -> Saved:
        """A seated character, as they would be saved."""
        with blamed(self._game, "saving a character"):
            return save(self._game, table, table.sheet(who), name)

    def has(self, character: Saved) -> bool:
        return _key(character) in map(_key, self.saved())

    def forget(self, name: str) -> str:
        gone = self.find(name)
        if not self.has(gone):
            raise Refused(f"{gone.name} comes with {self._game.title}, and cannot be forgotten.")
        left = [each for each in all_saved(self._folder) if _key(each) != _key(gone)]
        FILE.save(self._folder, _Stored(characters=left))
        return gone.name

    def _about(self, character: Saved) -> str:
        game, table = self._game, self._game.new_table()
        try:
            table.seats.append(sheet := sheet_of(game, character))
        except Refused:
            return f"Saved by another version of {game.title}"
        numbers = [f"{g.label} {g.value}" for g in game.gauges(table, sheet) if g.value]
        things = dict.fromkeys(thing.name for thing in (*game.things(table, sheet), *sheet.things))
        return ", ".join([*numbers[:2], *list(things)[:3]])


def all_saved(folder: Path) -> list[Saved]:
    return FILE.load(folder).characters


def store(folder: Path, characters: Sequence[Saved]) -> None:
    """Each replaces the one that its game has by that name."""
    stored = FILE.change(folder).characters
    merged = {_key(each): each for each in (*stored, *characters)}
    if len(merged) > MOST_SAVED:
        raise Refused(f"The box holds {MOST_SAVED} saved characters. Forget some first.")
    FILE.save(folder, _Stored(characters=list(merged.values())))


def _key(character: Saved) -> tuple[str, str]:
    return character.game, fold(character.name)


@cache
def _ready(id: str) -> list[Saved]:
    game = stored_game(id)
    table = game.new_table()
    with blamed(game, "its ready characters"):
        for call in game.preparing.ready:
            table = replay(game, table, call).table
        return [save(game, table, sheet) for sheet in table.seats]
