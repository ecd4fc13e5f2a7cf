"""`fatebox characters`: the saved characters and foes. The box may be running."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fatebox.cli.common import (
    DEFAULT_DATA,
    Data,
    Json,
    Output,
    Yes,
    agree,
    characters,
    export_to,
    say,
)
from fatebox.files import read_bytes
from fatebox.games.catalogue import find_game
from fatebox.roster.file import MOST_BYTES, as_toml, from_toml
from fatebox.roster.roster import Roster, already_saved, store
from fatebox_rules import listed

GameId = Annotated[str, typer.Argument(metavar="GAME", help="The game's id.")]


@characters.command("list")
def list_characters(game: GameId, as_json: Json = False, data: Data = DEFAULT_DATA) -> None:
    """Show a game's saved characters and foes, and those that it has ready."""
    for each in Roster(data, find_game(game)).listed():
        say(json.dumps(asdict(each)) if as_json else str(each))


@characters.command()
def export(
    game: GameId,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Else all that are saved.")
    ] = None,
    output: Output = None,
    yes: Yes = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Print characters as a TOML file, to edit or to take to another box."""
    rules = find_game(game)
    export_to(output, as_toml(rules, Roster(data, rules).chosen(names or ())).encode(), yes)


@characters.command("import")
def import_characters(file: Path, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
    """Save all the characters of an exported file or, if one is refused, none."""
    read = from_toml(read_bytes(file, MOST_BYTES))
    if replaced := already_saved(data, read):
        agree(f"Replace {listed(replaced)}?", yes)
    store(data, read, replace=yes or bool(replaced))
    say(f"Saved {listed(each.name for each in read)} for {read[0].game}.")


@characters.command()
def forget(
    game: GameId,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    yes: Yes = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Move a saved character to set-aside. Campaigns that they are in keep them."""
    roster = Roster(data, find_game(game))
    agree(f"Forget {roster.find(name).name}?", yes)
    say(f"Forgot {roster.forget(name)}.")
