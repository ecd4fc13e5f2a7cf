"""Taught dice: where they are kept, and teaching one from a folder."""

import unicodedata
from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.taught.shelf import Shelf
from fatebox_vision.dice import DiceReader, Doubt, TaughtDie
from fatebox_vision.dice.taught import MOST_EXAMPLES
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import SUFFIXES, load_picture

LONGEST_SIDE = 2400  # a larger photograph shows the reader nothing more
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


def teach_from_folder(folder: Path, kind: str) -> tuple[TaughtDie, list[str]]:
    """Learn from FOLDER/FACE/*.jpg, one die to a picture. Also says what was left out, and why."""
    taught, reader, left_out = TaughtDie(kind), DiceReader(), []
    for shown in filter(Path.is_dir, _visible(folder)):
        face = unicodedata.normalize("NFC", shown.name).strip()
        for path in _visible(shown):
            if path.suffix.lower() not in SUFFIXES:
                continue
            if taught.faces.get(face) == MOST_EXAMPLES:
                left_out.append(f"{shown}: all but the first {MOST_EXAMPLES} pictures.")
                break
            try:
                picture = load_picture(path, LONGEST_SIDE)
            except VisionError as error:
                left_out.append(f"{path}: {error}")
                continue
            dice = reader.read(picture, kind).dice or reader.read(picture, kind, 1).dice
            if len(dice) != 1:
                left_out.append(f"{path}: it shows {len(dice)} dice of that kind, not one.")
            elif dice[0].doubt in UNFIT:
                left_out.append(f"{path}: the die is {dice[0].doubt}.")
            else:
                taught = taught.with_example(face, picture, dice[0].box)
    if not taught.examples:
        cause = left_out[0] if left_out else f"{folder} has no pictures in folders."
        raise FateboxError(
            f"Nothing to learn from. {cause} Make a folder for each face, named after it, "
            f"with a few pictures of one {kind} showing that face."
        )
    return taught, left_out
