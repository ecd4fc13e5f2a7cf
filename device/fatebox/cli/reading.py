"""What `fatebox read dice` and `fatebox read cards` share: the files, the lines, the drawings."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import cv2
import typer

from fatebox.cli.common import say
from fatebox.files import write_whole
from fatebox_vision.annotate import annotated
from fatebox_vision.cards import CardsReading
from fatebox_vision.dice import DiceReading
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture, as_jpeg, load_picture, longest_side
from fatebox_vision.tray.video import VIDEO_SUFFIXES, Filmed

R = TypeVar("R", DiceReading, CardsReading)

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="Pictures or videos.")]
Annotate = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Draw what was seen into this folder.")
]


_PLACES = ("box", "corners", "unknown", "backs")


def _enlarged(facts: Any, scale: float, is_place: bool = False) -> Any:
    """A very large picture is read reduced, but places are given in the file's own pixels."""
    if isinstance(facts, dict):
        return {k: _enlarged(v, scale, k in _PLACES) for k, v in facts.items()}
    if isinstance(facts, list | tuple):
        return [_enlarged(each, scale, is_place) for each in facts]
    return type(facts)(facts * scale) if is_place else facts


def read_files(
    files: Iterable[Path],
    in_picture: Callable[[Picture], R],
    in_video: Callable[[Path], Iterable[Filmed[R]]],
    told: Callable[[R], tuple[str, dict[str, Any]]],
    annotate: Path | None,
    as_json: bool,
) -> None:
    """Print a line for each reading, which `told` gives as words and as JSON.

    A file that cannot be read is reported and the rest go on; the exit status is then 1.
    """
    cv2.setNumThreads(1)  # the work is too small to gain from more
    saved, failed = set[str](), False

    def show(
        file: Path, picture: Picture, reading: R, ms: float, scale: float = 1, **place: int
    ) -> None:
        words, facts = told(reading)
        facts = _enlarged(facts, scale) if scale != 1 else facts
        where = f"{file}, frame {place['frame']}" if place else file
        about = {"file": str(file), **place, "ms": round(ms, 1)}
        say(json.dumps(about | facts) if as_json else f"{where}: {words}")
        if annotate:
            stem = f"{file.stem}-{place['frame']}" if place else file.stem
            if stem in saved:  # two folders held pictures of one name
                stem = f"{stem}-{len(saved)}"
            saved.add(stem)
            write_whole(annotate / f"{stem}-read.jpg", as_jpeg(annotated(picture, reading)))

    for file in files:
        try:
            if file.suffix.lower() in VIDEO_SUFFIXES:
                for seen in in_video(file):
                    show(file, seen.picture, seen.reading, seen.ms, frame=seen.frame)
            else:
                picture, start = load_picture(file), time.process_time()
                reading = in_picture(picture)
                ms = 1000 * (time.process_time() - start)
                show(file, picture, reading, ms, longest_side(file) / max(picture.shape[:2]))
        except VisionError as error:
            failed = True
            as_data = json.dumps({"file": str(file), "error": str(error)})
            say(as_data if as_json else f"{file}: {error}", err=not as_json)
    raise typer.Exit(failed)
