"""`fatebox read dice`, `fatebox teach die` and `fatebox dice`."""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, Yes, app, read, teach
from fatebox.cli.taught import Annotate, agree, read_each, save_annotated, say
from fatebox.errors import FateboxError
from fatebox_vision.errors import VisionError

if TYPE_CHECKING:
    from fatebox.taught.shelf import Shelf
    from fatebox_vision.dice import DiceReading, TaughtDie
    from fatebox_vision.pictures import Picture

dice = typer.Typer(help="List, export, import and forget taught dice.", no_args_is_help=True)
app.add_typer(dice, name="dice")

Name = Annotated[str, typer.Argument(metavar="NAME", help="Your name for the die.")]
_KINDS = "d6, d8, d10, d12, d20 or fudge"


def _shelf(data: Path) -> "Shelf[TaughtDie]":
    from fatebox.taught.dice import dice_shelf

    return dice_shelf(data)


def _described(taught: "TaughtDie") -> str:
    return f"{taught.kind}; " + ", ".join(f"{face} ×{n}" for face, n in taught.faces.items())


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
    verb = "Replace" if shelf.has(name) else "Store"
    taught, left_out = teach_from_folder(folder, kind.lower())
    for reason in left_out:
        say(f"Left out {reason}", err=True)
    say(f"Learnt: {_described(taught)}")
    agree(f'{verb} "{name}"?', yes)
    shelf.save(name, taught)
    say(f'Stored "{name}".')


@dice.command("list")
def list_dice(as_json: Json = False, data: Data = DEFAULT_DATA) -> None:
    """Show each taught die, with how many examples each face has."""
    shelf = _shelf(data)
    if not shelf.names() and not as_json:
        say("No die is taught yet. Plain dice need none; for others, see `fatebox teach die`.")
    for name in shelf.names():
        try:
            taught = shelf.load(name)
            about, text = {"kind": taught.kind, "faces": taught.faces}, _described(taught)
        except (FateboxError, VisionError) as error:
            about, text = {"error": str(error)}, str(error)
        say(json.dumps({"name": name, **about}) if as_json else f"{name}: {text}")


@dice.command("export")
def export_die(name: Name, file: Path, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
    """Write a taught die to a file, for another box or for safe keeping."""
    if file.exists():
        agree(f"Replace {file}?", yes)
    _shelf(data).export(name, file)
    say(f"Wrote {file}.")


@dice.command("import")
def import_die(name: Name, file: Path, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
    """Take in an exported die under a name of your choice."""
    shelf = _shelf(data)
    if shelf.has(name):
        agree(f'Replace "{name}"?', yes)
    say(f'Stored "{name}": {_described(shelf.bring_in(name, file))}')


@dice.command("forget")
def forget_die(name: Name, yes: Yes = False, data: Data = DEFAULT_DATA) -> None:
    """Delete a taught die."""
    shelf = _shelf(data)
    if shelf.has(name):
        agree(f'Forget "{name}" for good?', yes)
    shelf.forget(name)
    say(f'Forgot "{name}".')
