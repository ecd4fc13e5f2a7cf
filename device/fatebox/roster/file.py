"""Characters as a TOML file that a person can read, edit and pass on."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any

import tomlkit

from fatebox.games.catalogue import find_game
from fatebox.games.slips import AnyGame, blamed
from fatebox.roster.roster import FILE, MOST_SAVED
from fatebox.roster.written import keyed, number, read_written, refuse_twins
from fatebox_rules import Call, Malformed, Refused, quoted, replay, slug
from fatebox_rules.bringing import BRING, Saved
from fatebox_rules.codec import encode
from fatebox_rules.saved_characters import checked, newly_seated

FORMAT = 2
MOST_BYTES = FILE.most_bytes  # TOML is the shorter, so whatever is exported can be imported
_HEADINGS = ("format", "game", "version", "character")


def as_toml(game: AnyGame, characters: Sequence[Saved]) -> str:
    about = {"format": FORMAT, "game": game.id, "version": game.table_version}
    written = [written_character(game, each) for each in characters]
    heading = f"# Characters for {game.title}. Edit them here, and import the file again.\n"
    return heading + tomlkit.dumps({**about, "character": written})


def from_toml(data: bytes) -> list[Saved]:
    """All of them, or a refusal that names the character and the cause."""
    about = keyed(read_written(data, "file of characters", MOST_BYTES, FORMAT), _HEADINGS)
    number(about, "format", FORMAT, FORMAT)
    if "game" not in about:
        raise Malformed('The file does not name its game. Begin it with, say, game = "fate".')
    game = find_game(str(about["game"]))
    version, sheets = number(about, "version", game.table_version), about.get("character")
    if not sheets or not _is_tables(sheets) or len(sheets) > MOST_SAVED:
        raise Malformed(f"The file needs 1 to {MOST_SAVED} characters, each under [[character]].")
    characters = [
        read_character(game, version, sheet, place) for place, sheet in enumerate(sheets, 1)
    ]
    refuse_twins((each.name for each in characters), "in the file")
    return characters


@lru_cache(8)
def _new_sheet(game: AnyGame, *, npc: bool) -> Mapping[str, Any]:
    words = {"npc": npc} if "npc" in game.move("seat").names else {}
    with blamed(game, "seating a character"), suppress(Refused):  # it may need more than a name
        return newly_seated(game, "Anyone", words).sheet
    return {}


def written_character(game: AnyGame, character: Saved) -> dict[str, Any]:
    """What is blank on a new sheet too is left out."""
    sheet, new = encode(game.sheet_of(character)), _new_sheet(game, npc=character.npc)
    blank = {f.name for f in fields(game.sheet_type) if f.default in (MISSING, 0, "")}
    blank -= {key for key, value in new.items() if value}
    things = [{"name": t["name"], "kind": t["kind"], **t["values"]} for t in sheet.pop("things")]
    kept = {key: value for key, value in sheet.items() if value or key not in blank}
    written = {key: _inline(value) for key, value in kept.items() if value is not None}
    return written | ({"things": things} if things else {})


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(item) for key, item in value.items() if item is not None})
    return table


def read_character(game: AnyGame, version: int, written: Mapping[str, Any], place: int) -> Saved:
    sheet = _keyed(written)
    try:
        if not _is_tables(things := sheet.get("things", [])):
            raise Malformed("Each thing goes under [[character.things]].")
        sheet["things"] = [
            {"name": words.pop("name", ""), "kind": words.pop("kind", None), "values": words}
            for words in map(_keyed, things)
        ]
        with blamed(game, "reading a character"):
            character = checked(game, Saved(game.id, version, sheet))
            table = game.new_table()
            table.seats.append(game.sheet_type("Party:", id="id:party"))  # foes may be sized to it
            replay(game, table, Call(BRING, {"characters": [encode(character)]}))
    except Refused as error:
        called = quoted(sheet["name"]) if "name" in sheet else f"Character {place}"
        raise Malformed(f"{called}: {error}") from None
    return character


def _keyed(table: Mapping[str, Any]) -> dict[str, Any]:
    return {slug(key).replace("-", "_"): value for key, value in table.items()}


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
