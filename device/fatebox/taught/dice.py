"""Taught dice: where they are kept, and learning a die or a table from a folder."""

import unicodedata
from dataclasses import replace
from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.taught.shelf import Shelf
from fatebox_vision.dice import DiceReader, Doubt, TableMemory, TaughtDie
from fatebox_vision.dice.reading import Rect
from fatebox_vision.dice.taught import MOST_EXAMPLES, Example
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import SUFFIXES, Picture, load_picture

LONGEST_SIDE = 2400  # a larger photograph shows the reader nothing more
MOST_EARLIER = 60
UNFIT = (Doubt.DARK, Doubt.BLURRED, Doubt.SMALL, Doubt.CUT, Doubt.STACKED)


def dice_shelf(data: Path) -> Shelf[TaughtDie]:
    return Shelf(data / "dice", "die", TaughtDie.from_bytes, TaughtDie.to_bytes, _describe, _facts)


def _describe(taught: TaughtDie) -> str:
    return f"{taught.kind}; " + ", ".join(f"{face} ×{n}" for face, n in taught.faces.items())


def _facts(taught: TaughtDie) -> dict[str, object]:
    return {"kind": taught.kind, "faces": taught.faces}


def _visible(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))
    except OSError as error:
        raise FateboxError(f"Cannot read {folder}: {error.strerror}. Check the name.") from error


def pictures_in(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.suffix.lower() in SUFFIXES]


def table_from_folder(folder: Path, reader: DiceReader) -> tuple[TableMemory, list[str]]:
    """Learn from pictures of earlier throws. Also says what was left out, and why."""
    table, paths, left_out = TableMemory(), pictures_in(folder), []
    if len(paths) > MOST_EARLIER:
        left_out.append(f"{folder}: all but the last {MOST_EARLIER} pictures.")
    elif not paths:
        left_out.append(f"{folder}: it holds no pictures.")
    for path in paths[-MOST_EARLIER:]:
        try:
            reader.study(table, load_picture(path, LONGEST_SIDE))
        except VisionError as error:
            left_out.append(f"{path}: {error}")
    return table, left_out


def teach_from_folder(folder: Path, kind: str, anyway: bool = False) -> tuple[TaughtDie, list[str]]:
    """Learn from FOLDER/FACE/*.jpg, one die to a picture. Also says what was left out, and why.

    A picture that surely shows another face is left out, unless it is wanted `anyway`.
    """
    taught, reader, left_out = TaughtDie(kind), DiceReader(), []
    paths: dict[Example, Path] = {}
    for shown in filter(Path.is_dir, _visible(folder)):
        face = unicodedata.normalize("NFC", shown.name).strip()
        for path in pictures_in(shown):
            if taught.faces.get(face) == MOST_EXAMPLES:
                left_out.append(f"{shown}: all but the first {MOST_EXAMPLES} pictures.")
                break
            try:
                picture, box = _one_die(path, kind, reader)
            except VisionError as error:
                left_out.append(f"{path}: {error}")
                continue
            taught = taught.with_example(face, picture, box)
            paths[taught.examples[-1]] = path
    misnamed = {} if anyway else reader.misnamed(taught)
    for example, other in misnamed.items():
        left_out.append(
            f"{paths[example]}: it shows {other}, not {example.face}. If it does not, add --anyway."
        )
    if len(misnamed) == len(taught.examples):
        cause = left_out[0] if left_out else f"{folder} has no pictures in folders."
        raise FateboxError(
            f"Nothing to learn from. {cause} Make a folder for each face, named after it, "
            f"with a few pictures of one {kind} showing that face."
        )
    sound = tuple(example for example in taught.examples if example not in misnamed)
    return replace(taught, examples=sound), left_out


def _one_die(path: Path, kind: str, reader: DiceReader) -> tuple[Picture, Rect]:
    picture = load_picture(path, LONGEST_SIDE)
    dice = reader.read(picture, kind).dice or reader.read(picture, kind, 1).dice
    if len(dice) != 1:
        raise VisionError(f"it shows {len(dice)} dice of that kind, not one.")
    if dice[0].doubt in UNFIT:
        raise VisionError(f"the die is {dice[0].doubt}.")
    return picture, dice[0].box
