"""What the commands for taught dice and taught decks have in common."""

import json
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fatebox.errors import FateboxError
from fatebox.files import write_whole
from fatebox_vision.errors import VisionError

if TYPE_CHECKING:
    from fatebox_vision.pictures import Picture

Annotate = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Draw what was seen into this folder.")
]


def say(text: str, err: bool = False) -> None:
    """File names may hold control characters, which a terminal would obey."""
    typer.echo("".join(c if c.isprintable() else "?" for c in text), err=err)


def agree(question: str, yes: bool) -> None:
    if not yes and not sys.stdin.isatty():
        raise FateboxError(f"{question} Nothing was changed: add --yes to go ahead.")
    if not yes:
        typer.confirm(question, abort=True)


def read_each(files: Iterable[Path], read: Callable[[Path], None], as_json: bool) -> None:
    """A file that cannot be read is reported and the rest go on; the exit status is then 1."""
    failed = False
    for file in files:
        try:
            read(file)
        except VisionError as error:
            failed = True
            if as_json:
                typer.echo(json.dumps({"file": str(file), "error": str(error)}))
            else:
                say(f"{file}: {error}", err=True)
    raise typer.Exit(failed)


def save_annotated(picture: "Picture", folder: Path, stem: str, used: set[str]) -> None:
    import cv2

    name = f"{stem}-read.jpg"
    if name in used:  # two folders held pictures of one name
        name = f"{stem}-{len(used)}-read.jpg"
    used.add(name)
    write_whole(folder / name, cv2.imencode(".jpg", picture)[1].tobytes())
