"""Following a film of the tray as the box follows its camera."""

import itertools
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import cv2

from fatebox_vision.cards import CardFollower, CardReader, CardsReading
from fatebox_vision.dice import DiceReader, DiceReading, TaughtDie
from fatebox_vision.dice.reader import check_request
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.landings import DiceWatcher
from fatebox_vision.tray.motion import Motion, Still, shrink
from fatebox_vision.tray.printed import read_in_tray
from fatebox_vision.tray.throws import Throw

VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm")
MOST_PIXELS = 4096 * 2304

T = TypeVar("T")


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
class Filmed(Generic[T]):
    frame: int  # counted from 0: the one at which the box would have answered or asked
    picture: Picture
    reading: T
    ms: float  # that the reading took at that frame


def read_video(
    path: Path,
    reader: DiceReader,
    kind: str,
    count: int | None = None,
    die: TaughtDie | None = None,
) -> Iterator[Filmed[DiceReading]]:
    """Each throw once; dice that lie in the first frame are not one."""
    check_request(kind, count, die)
    watcher = DiceWatcher(lambda picture: reader.survey(picture, kind, die).dice)
    throw = Throw(kind, 0)
    for number, still in _stills(path):
        start = time.perf_counter()
        if number == 0:
            watcher.start_from(still)
        elif (landing := watcher.see(still)) and (new := landing.thrown(kind)):
            if not (count and throw.why):
                throw = Throw(kind, count or len(new))
            before, throw = throw, throw.after(landing)
            if throw != before:
                yield Filmed(number, still.picture, throw.reading, _ms_since(start))


def read_cards_in_video(path: Path, reader: CardReader) -> Iterator[Filmed[CardsReading]]:
    """The cards newly laid at each rest; those that lie in the first frame are not new."""
    follower = CardFollower()
    for number, still in _stills(path):
        start = time.perf_counter()
        if number == 0:
            follower = CardFollower(read_in_tray(reader, still.picture))
        elif still.number == 2 and (
            new := follower.see(in_view := read_in_tray(reader, still.picture))
        ):
            named = {arrival.card for arrival in new}
            why = next((arrival.why for arrival in new if not arrival.sure), "")
            cards = tuple(card for card in in_view.cards if card.card in named)
            unknown = tuple(arrival.corners for arrival in new if arrival.card is None)
            reading = CardsReading(cards, not why, why, unknown)
            yield Filmed(number, still.picture, reading, _ms_since(start))


def _stills(path: Path) -> Iterator[tuple[int, Still]]:
    """The first frame, and then the stills at each rest, with their frames' numbers."""
    film, motion = Film(path), Motion()
    with closing(film):
        for number in itertools.count():
            if (picture := film.next()) is None:
                return
            if number == 0:
                yield 0, Still(1, picture, shrink(picture), 0, ())
            if still := motion.see(picture, number * film.frame_s):
                yield number, still


def _ms_since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)
