"""`fatebox read dice`, `fatebox teach die` and `fatebox dice`."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from fatebox.cli.common import DEFAULT_DATA, Data, Json, Yes, dice, read, say, teach
from fatebox.cli.reading import Annotate, Files, read_files
from fatebox.cli.shelves import Name, add_shelf_commands, store_if_agreed
from fatebox.errors import FateboxError
from fatebox.taught.dice import dice_shelf, table_from_folder, teach_from_folder
from fatebox_vision.dice import DiceReader, DiceReading, judge
from fatebox_vision.dice.reader import check_handful, check_request
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.video import Filmed, read_video

_KINDS = "d4, d6, d8, d10, d12, d20, percentile or fudge"
_ANY = "any"


add_shelf_commands(
    dice, "die", dice_shelf, "Plain dice need none; for others, see `fatebox teach die`."
)


def _handful(kind: str) -> dict[str, int] | None:
    """How many of each kind "d20+2d4" is; None for one kind with no number."""
    counts = Counter[str]()
    for number, name in re.findall(r"(\d{0,3})([^+]+)", kind):
        counts[name] += int(number or 1)
    return None if not counts or list(counts) == [kind] else counts


def _told(reading: DiceReading, kinds: bool) -> tuple[str, dict[str, Any]]:
    faces = " ".join(f"{d.kind}={d.face}" if kinds else d.face for d in reading.dice) or "no dice"
    found = [
        {"kind": d.kind, "face": d.face, "confidence": round(d.confidence, 3), "box": d.box}
        | ({"doubt": d.doubt} if d.doubt else {})
        for d in reading.dice
    ]
    why = {"why": reading.why} if reading.why else {}
    doubt = f" (unsure: {reading.why})" if reading.why else ""
    return faces + doubt, {"sure": reading.sure, **why, "dice": found}


@read.command("dice")
def read_dice(
    files: Files,
    kind: Annotated[
        str | None,
        typer.Option(
            help=f"{_KINDS}; a handful, as in d20+2d4; or {_ANY}. "
            "By default the taught die's kind, or d6."
        ),
    ] = None,
    count: Annotated[int | None, typer.Option(min=1, max=30, help="How many were thrown.")] = None,
    die: Annotated[str | None, typer.Option(metavar="NAME", help="A taught die.")] = None,
    earlier: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Pictures of earlier throws at this table, to learn from."
        ),
    ] = None,
    annotate: Annotate = None,
    as_json: Json = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Say which faces are up, and whether the box would accept that without asking."""
    taught = dice_shelf(data).load(die) if die is not None else None
    kind = "".join(kind.lower().split()) if kind else taught.kind if taught else "d6"
    handful = _handful(kind)
    one_kind = not handful and kind != _ANY
    if handful and count:
        raise FateboxError("That handful says how many dice there are. Leave --count out.")
    if one_kind:
        check_request(kind, count, taught)
    elif handful:
        check_handful(handful)
    reader = DiceReader()
    table, left_out = table_from_folder(earlier, reader) if earlier else (None, [])
    for reason in left_out:
        say(f"Left out {reason}", err=True)

    def dice_in(picture: Picture) -> DiceReading:
        if one_kind:
            return reader.read(picture, kind, count, taught, table)
        if handful:
            return reader.read_mixed(picture, handful, taught, table)
        reading = reader.survey(picture, (), taught, table=table)
        return judge(reading.dice, count) if count and len(reading.dice) != count else reading

    def throws_in(video: Path) -> Iterable[Filmed[DiceReading]]:
        if not one_kind:
            raise VisionError("A video is read one kind at a time. Name one with --kind.")
        return read_video(video, reader, kind, count, taught)

    told = partial(_told, kinds=not one_kind)
    read_files(files, dice_in, throws_in, told, annotate, as_json)


@teach.command("die")
def teach_die(
    name: Name,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Holds FACE/*.jpg.")],
    kind: Annotated[str, typer.Option(help=f"{_KINDS}.")],
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Keep pictures that seem to show another face.")
    ] = False,
    yes: Yes = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Learn a die from a few pictures of each face; for skull dice, of the skull alone (1/)."""
    shelf = dice_shelf(data)
    shelf.path(name)  # a bad name is refused before the slow part
    taught, left_out = teach_from_folder(folder, kind.lower(), anyway)
    for reason in left_out:
        say(f"Left out {reason}", err=True)
    say(f"Learnt: {shelf.describe(taught)}")
    store_if_agreed(shelf, name, taught, yes)
