"""The saved characters of every game, in one file of the data folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, groupby, zip_longest
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from fatebox.files import changing, next_aside
from fatebox.games.catalogue import stored_game
from fatebox.games.slips import AnyGame, blamed
from fatebox.small_file import SmallFile
from fatebox_rules import Call, Refused, Table, fold, listed, replay
from fatebox_rules.bringing import BRING, Saved
from fatebox_rules.codec import encode
from fatebox_rules.saved_characters import save
from fatebox_rules.words import pick

MOST_SAVED = 500


class AlreadySaved(Refused):
    pass


class _Stored(BaseModel):
    format: int = 2
    characters: list[Saved] = []


FILE = SmallFile(
    "characters.json",
    _Stored,
    "Restore a backup, or save or import a character to start afresh.",
    most_bytes=2**23,
)


@dataclass(frozen=True)
class Prepared:
    """One who can be brought in."""

    name: str
    npc: bool
    ready: bool  # comes with the game, and so cannot be forgotten
    about: str  # a line from the sheet

    def __str__(self) -> str:
        kind = f"{'ready' if self.ready else 'saved'} {'foe' if self.npc else 'character'}"
        return f"{self.name} ({kind}): {self.about}".removesuffix(": ")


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
        return saved + [each for each in ready_made(self._game.id) if fold(each.name) not in names]

    def listed(self) -> list[Prepared]:
        saved = {each.name for each in self.saved()}
        return [
            Prepared(each.name, each.npc, each.name not in saved, self._about(each))
            for each in self.everyone()
        ]

    def find(self, name: str) -> Saved:
        known = {each.name: each for each in self.everyone()}
        return known[pick(name, list(known), f"a saved character of {self._game.title}")]

    def party(self, table: Table[Any]) -> list[Saved]:
        """Those of the ready party who are not at this table."""
        seated = {fold(sheet.name) for sheet in table.seats}
        players = (each.name for each in ready_made(self._game.id) if not each.npc)
        return [self.find(name) for name in players if fold(name) not in seated]

    def chosen(self, names: Sequence[str]) -> list[Saved]:
        """With no names, all that are saved."""
        if found := [self.find(name) for name in dict.fromkeys(names)] or self.saved():
            return found
        raise Refused(f"Nobody is saved for {self._game.title}. Save someone, or name a ready one.")

    def copy_of(self, table: Table[Any], who: str, name: str = "") -> Saved:
        """A seated character, as they would be saved."""
        with blamed(self._game, "saving a character"):
            return save(self._game, table, table.sheet(who), name)

    def in_the_way_of(self, character: Saved) -> Literal["saved", "ready", ""]:
        """Whose place saving this one would take. A ready one just like them loses nothing."""
        if already_saved(self._folder, [character]):
            return "saved"
        namesakes = (each for each in ready_made(self._game.id) if _key(each) == _key(character))
        return "ready" if any(each != character for each in namesakes) else ""

    def forget(self, name: str) -> str:
        """They are set aside."""
        with changing(self._folder):
            gone = self.find(name)
            if not already_saved(self._folder, [gone]):
                title = self._game.title
                raise Refused(f"{gone.name} comes with {title}, and cannot be forgotten.")
            left = [each for each in all_saved(self._folder) if _key(each) != _key(gone)]
            _save(self._folder, left, leaving=[gone])
        return gone.name

    def _about(self, character: Saved) -> str:
        game, table = self._game, self._game.new_table()
        try:
            table.seats.append(sheet := game.sheet_of(character))
        except Refused:
            return f"Saved by another version of {game.title}"
        gauges = (g for g in game.all_gauges(table, sheet) if g.value and isinstance(g.value, int))
        numbers = [f"{gauge.label} {gauge.value}" for gauge in gauges]
        things = sorted([*game.things(table, sheet), *sheet.things], key=lambda thing: thing.kind)
        kinds = ([thing.name for thing in alike] for _, alike in groupby(things, lambda t: t.kind))
        one_of_each_first = dict.fromkeys(filter(None, chain(*zip_longest(*kinds))))
        return ", ".join([*numbers[:2], *list(one_of_each_first)[:4]])


def bringing(characters: Sequence[Saved], number: object = 1, name: str = "") -> dict[str, Any]:
    """The arguments of the move that seats them."""
    if not characters:
        raise Refused("There is nobody to bring in. Pick a saved character.")
    return {"characters": encode(characters), "number": number, "name": name}


def sample_calls(game: AnyGame) -> Sequence[Call]:
    """What seats a table to try a game at: its own sample, or its ready party and last foe."""
    if game.sample_seats or not (ready := ready_made(game.id)):
        return game.sample_seats
    party, foes = [each for each in ready if not each.npc], [each for each in ready if each.npc]
    return [Call(BRING, bringing(party + foes[-1:]))]


def already_saved(folder: Path, characters: Sequence[Saved]) -> list[str]:
    """The names of those that `store` would replace."""
    stored = set(map(_key, FILE.load_or_new(folder).characters))
    return [each.name for each in characters if _key(each) in stored]


def all_saved(folder: Path) -> list[Saved]:
    return FILE.load(folder).characters


def store(folder: Path, characters: Sequence[Saved], *, replace: bool = True) -> None:
    """Each replaces the one that its game has by that name, which is set aside."""
    with changing(folder):
        stored, new = FILE.load_or_new(folder).characters, {_key(each): each for each in characters}
        replaced = [each for each in stored if _key(each) in new]
        if replaced and not replace:
            names = listed(each.name for each in replaced)
            raise AlreadySaved(f"Saved already: {names}. Replace, or rename.")
        merged = {_key(each): each for each in stored} | new
        if len(merged) > MOST_SAVED:
            raise Refused(f"The box holds {MOST_SAVED} saved characters. Forget some first.")
        _save(folder, list(merged.values()), [old for old in replaced if old != new[_key(old)]])


def _save(folder: Path, characters: list[Saved], leaving: list[Saved]) -> None:
    """Those who leave get a data folder of their own, from which they can be exported."""
    if leaving:
        FILE.save(next_aside(folder), _Stored(characters=leaving))
    FILE.save(folder, _Stored(characters=characters))


def _key(character: Saved) -> tuple[str, str]:
    return character.game, fold(character.name)


@cache
def ready_made(id: str) -> list[Saved]:
    """The party and the foes that come with a game."""
    game = stored_game(id)
    table = game.new_table()
    with blamed(game, "its ready characters"):
        for call in game.preparing.ready:
            table = replay(game, table, call).table
        return [save(game, table, sheet) for sheet in table.seats]
