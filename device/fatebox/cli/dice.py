"""`fatebox read dice`, `fatebox teach die` and `fatebox dice`."""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, Yes, app, read, teach
from fatebox.cli.shelves import Name, add_shelf_commands, store_if_agreed
from fatebox.cli.taught import Annotate, read_each, save_annotated, say

if TYPE_CHECKING:
    from fatebox.taught.shelf import Shelf
    from fatebox_vision.dice import DiceReading, TaughtDie
    from fatebox_vision.pictures import Picture

dice = typer.Typer(help="List, export, import and forget taught dice.", no_args_is_help=True)
app.add_typer(dice, name="dice")

_KINDS = "d6, d8, d10, d12, d20 or fudge"


def _shelf(data: Path) -> "Shelf[TaughtDie]":
    from fatebox.taught.dice import dice_shelf

    return dice_shelf(data)


add_shelf_commands(
    dice, "die", _shelf, "Plain dice need none; for others, see `fatebox teach die`."
)


def _report(about: dict[str, Any], reading: "DiceReading", as_json: bool) -> None:
    if as_json:
        found = [
            {"kind": d.kind, "face": d.face, "confidence": round(d.confidence, 3), "box": d.box}
            | ({"doubt": d.doubt} if d.doubt else {})
            for d in reading.dice
        ]
        why = {"why": reading.why} if reading.why else {}
        typer.echo(json.dumps({**about, "sure": reading.sure, **why, "dice": found}))
        return
    faces = " ".join(die.face for die in reading.dice) or "no dice"
    where = f"{about['file']}, frame {about['frame']}" if "frame" in about else about["file"]
    say(f"{where}: {faces}" + (f" (unsure: {reading.why})" if reading.why else ""))


@read.command("dice")
def read_dice(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Pictures or videos.")],
    kind: Annotated[
        str | None, typer.Option(help=f"{_KINDS}. By default the taught die's kind, or d6.")
    ] = None,
    count: Annotated[int | None, typer.Option(min=1, max=30, help="How many were thrown.")] = None,
    die: Annotated[str | None, typer.Option(metavar="NAME", help="A taught die.")] = None,
    annotate: Annotate = None,
    as_json: Json = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Say which faces are up, and whether the box would accept that without asking."""
    import cv2

    from fatebox_vision.dice import DiceReader
    from fatebox_vision.dice.annotate import annotated
    from fatebox_vision.dice.reader import check_request
    from fatebox_vision.pictures import load_picture
    from fatebox_vision.tray.video import VIDEO_SUFFIXES, read_video

    cv2.setNumThreads(1)  # the networks are too small to gain from more
    taught = _shelf(data).load(die) if die is not None else None
    kind = kind.lower() if kind else taught.kind if taught else "d6"
    check_request(kind, count, taught)
    reader, drawn = DiceReader(), set[str]()

    def show(file: Path, picture: "Picture", reading: "DiceReading", **about: float) -> None:
        _report({"file": str(file), **about}, reading, as_json)
        if annotate:
            stem = f"{file.stem}-{about['frame']}" if "frame" in about else file.stem
            save_annotated(annotated(picture, reading), annotate, stem, drawn)

    def read_one(file: Path) -> None:
        if file.suffix.lower() in VIDEO_SUFFIXES:
            for throw in read_video(file, reader, kind, count, taught):
                show(file, throw.picture, throw.reading, frame=throw.frame, ms=round(throw.ms, 1))
            return
        picture, start = load_picture(file), time.perf_counter()
        reading = reader.read(picture, kind, count, taught)
        show(file, picture, reading, ms=round(1000 * (time.perf_counter() - start), 1))

    read_each(files, read_one, as_json)


@teach.command("die")
def teach_die(
    name: Name,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds FACE/*.jpg.")],
    kind: Annotated[str, typer.Option(help=f"{_KINDS}.")],
    yes: Yes = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Learn a die from a few pictures of each face; for skull dice, of the skull alone (1/)."""
    from fatebox.taught.dice import teach_from_folder

    shelf = _shelf(data)
    shelf.path(name)  # a bad name is refused before the slow part
    taught, left_out = teach_from_folder(folder, kind.lower())
    for reason in left_out:
        say(f"Left out {reason}", err=True)
    say(f"Learnt: {shelf.describe(taught)}")
    store_if_agreed(shelf, name, taught, yes)
