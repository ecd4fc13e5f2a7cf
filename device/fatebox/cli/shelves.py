"""`fatebox dice` and `fatebox decks`: list, export, import and forget, written once for both."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, Yes, agree, export_to, say
from fatebox.errors import FateboxError
from fatebox.taught.shelf import Shelf
from fatebox_vision.errors import VisionError

Name = Annotated[str, typer.Argument(metavar="NAME", help="Your name for it.")]


def add_shelf_commands(
    group: typer.Typer, noun: str, shelf_in: Callable[[Path], Shelf[Any]], none_yet: str
) -> None:
    @group.command("list", help=f"Show each taught {noun}, and how much of it is known.")
    def list_all(as_json: Json = False, data: Data = DEFAULT_DATA) -> None:
        shelf = shelf_in(data)
        if not shelf.names() and not as_json:
            say(f"No {noun} is taught yet. {none_yet}")
        for name in shelf.names():
            try:
                taught = shelf.load(name)
                about, text = shelf.facts(taught), shelf.describe(taught)
            except (FateboxError, VisionError) as error:
                about, text = {"error": str(error)}, str(error)
            say(json.dumps({"name": name, **about}) if as_json else f"{name}: {text}")

    @group.command(help=f"Write a taught {noun} to a file, for another box or for safe keeping.")
    def export(name: Name, file: Path, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
        export_to(file, shelf_in(data).read(name), yes)

    @group.command("import", help=f"Take in an exported {noun} under a name of your choice.")
    def bring_in(name: Name, file: Path, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
        shelf = shelf_in(data)
        if shelf.has(name):
            agree(f'Replace "{name}"?', yes)
        say(f'Stored "{name}": {shelf.describe(shelf.bring_in(name, file))}')

    @group.command(help=f"Delete a taught {noun}.")
    def forget(name: Name, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
        shelf = shelf_in(data)
        if shelf.has(name):
            agree(f'Forget "{name}" for good?', yes)
        shelf.forget(name)
        say(f'Forgot "{name}".')


def store_if_agreed(shelf: Shelf[Any], name: str, taught: object, yes: bool) -> None:
    agree(f'{"Replace" if shelf.has(name) else "Store"} "{name}"?', yes)
    shelf.save(name, taught)
    say(f'Stored "{name}".')
