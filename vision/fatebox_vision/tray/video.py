"""Following a film of the tray as the box follows its camera."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from fatebox_vision.dice import DiceReader, DiceReading, TaughtDie
from fatebox_vision.dice.reader import check_request
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.landings import DiceWatcher
from fatebox_vision.tray.motion import Look, Motion, shrink
from fatebox_vision.tray.throws import Throw

VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm")
MOST_PIXELS = 4096 * 2304


class Film:
    """A video file, frame by frame."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise VisionError("There is no such video. Check the name.")
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        width, height, rate = map(
            self._capture.get,
            (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS),
        )
        if width * height > MOST_PIXELS:
            self.close()
            raise VisionError("The video is larger than 4K. Save a smaller copy.")
        self.frame_s = 1 / (rate if 1 <= rate <= 1000 else 30)
        self._shown = False

    def next(self) -> Picture | None:
        """None after the last frame."""
        found, picture = self._capture.read()
        if not found and not self._shown:
            raise VisionError("The video is empty or damaged. Save it again as an MP4.")
        self._shown = True
        return picture if found else None

    def close(self) -> None:
        self._capture.release()


@dataclass(frozen=True, eq=False)
class FilmedThrow:
    frame: int  # counted from 0: the one at which the box would have answered or asked
    picture: Picture
    reading: DiceReading
    ms: float  # from that frame, decoded, to the reading


def read_video(
    path: Path,
    reader: DiceReader,
    kind: str,
    count: int | None = None,
    die: TaughtDie | None = None,
) -> Iterator[FilmedThrow]:
    """Each throw once; dice that lie in the first frame are not one."""
    check_request(kind, count, die)
    film, motion = Film(path), Motion()
    watcher = DiceWatcher(lambda picture: reader.survey(picture, kind, die).dice)
    throw, number = Throw(kind, 0), 0
    try:
        while (picture := film.next()) is not None:
            start = time.perf_counter()
            if number == 0:
                watcher.start_from(Look(1, picture, shrink(picture), 0, ()))
            look = motion.see(picture, number * film.frame_s)
            if look and (landing := watcher.see(look)) and (new := landing.thrown(kind)):
                if not (count and throw.why):
                    throw = Throw(kind, count or len(new))
                before, throw = throw, throw.after(landing)
                if throw != before:
                    spent = 1000 * (time.perf_counter() - start)
                    yield FilmedThrow(number, picture, throw.reading, spent)
            number += 1
    finally:
        film.close()
