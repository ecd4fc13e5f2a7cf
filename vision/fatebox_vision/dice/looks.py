"""The two readers' looks at one die, and what they add up to."""

import math
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np

from fatebox_vision.dice import views
from fatebox_vision.dice.finder import load_network
from fatebox_vision.dice.lens import Slant
from fatebox_vision.dice.reading import Rect
from fatebox_vision.dice.views import WIDE, Floats, Square, cut, turned
from fatebox_vision.pictures import Picture

_NEXT_ANGLE = 2.39996  # the golden angle: however many looks there are, they are well spread
_ZOOMS = (1, 0.96, 1.04)  # so that a further look is a further opinion

Item = TypeVar("Item")
Made = TypeVar("Made")


@dataclass(frozen=True)
class WideLook:
    crop: Picture
    shapes: Floats
    pips: Floats
    piled: float
    tilts: Floats  # degrees from lying flat, and from facing the camera
    slant: complex  # of the top face


@dataclass(frozen=True)
class CloseLook:
    marks: Floats
    embedding: Floats
    familiarities: Floats


@dataclass(eq=False)
class Sighting:
    """Something that may be a die. Wide looks take in all of it, close looks its top face."""

    x: float
    y: float
    size: float
    score: float  # the finder's
    upright: Slant  # of a flat die in this part of the picture
    prior: float = 1  # odds for or against its being a die, from the rest of the picture
    wide: list[WideLook] = field(default_factory=list)
    close: list[CloseLook] = field(default_factory=list)
    top: tuple[float, float, float] = (0, 0, 0)  # the next close look: x, y and side
    backwards: bool = False  # close looks are taken in a mirror
    odds: float = 0  # that it is a die at all, by the finder and the body reader

    @classmethod
    def in_rect(cls, rect: Rect, upright: Slant) -> "Sighting":
        left, top, width, height = rect
        return cls(left + (width - 1) / 2, top + (height - 1) / 2, (width + height) / 2, 1, upright)

    def add(self, look: WideLook) -> None:
        self.wide.append(look)
        no = float(self.shapes[0]) + 1e-4
        by_body, by_finder = (1 - no + 2e-4) / no, self.score / (1.01 - self.score)
        self.odds = math.pow(by_body, 1.3) * math.pow(by_finder, 0.6)

    @property
    def rect(self) -> Rect:
        return rect_at(self.x, self.y, self.size)

    @property
    def presence(self) -> float:
        return 1 - 1 / (1 + self.odds * self.prior)

    # Chances are averaged, so that one look that disagrees is enough to spoil one.
    @property
    def shapes(self) -> Floats:
        return _mean([look.shapes for look in self.wide])

    @property
    def pips(self) -> Floats:
        return _mean([look.pips for look in self.wide])

    @property
    def marks(self) -> Floats:
        return _mean([look.marks for look in self.close])

    @property
    def mark(self) -> str:
        """The likeliest, once there has been a close look."""
        return views.MARKS[self.marks.argmax()] if self.close else ""

    @property
    def tilts(self) -> list[float]:
        return list(_mean([look.tilts for look in self.wide]).tolist())

    @property
    def slant(self) -> Slant:
        mean = sum(look.slant for look in self.wide) / len(self.wide)
        return mean.real, mean.imag

    @property
    def piled(self) -> float:
        return sum(look.piled for look in self.wide) / len(self.wide)

    @cached_property
    def colour(self) -> tuple[float, ...]:
        """Of its body: the median blue, green and red."""
        middle = self.wide[0].crop[14:34:2, 14:34:2].reshape(-1, 3)
        return tuple(np.sort(middle, axis=0)[len(middle) // 2].tolist())

    @property
    def familiarity(self) -> float:
        """How like its best mark it is. A strange symbol can be "most like a 3" and unlike one."""
        return float(_mean([look.familiarities for look in self.close])[self.marks.argmax()])

    @property
    def embedding(self) -> Floats:
        mean = _mean([look.embedding for look in self.close])
        return np.asarray(mean / np.linalg.norm(mean), np.float32)


def rect_at(x: float, y: float, size: float) -> Rect:
    side = max(1, round(size))
    return round(x - (side - 1) / 2), round(y - (side - 1) / 2), side, side


class _Readers(threading.local):
    """A network holds its own workings, so each thread has a pair."""

    def __init__(self) -> None:
        # Always one look at a time: a change of batch size costs cv2.dnn more than batching saves.
        self.bodies, self.faces = load_network("bodies"), load_network("faces")


class Looker:
    def __init__(self, threads: int = 1) -> None:
        self._readers = _Readers()
        self._workers = ThreadPoolExecutor(threads, "dice") if threads > 1 else None

    def each(self, job: Callable[[Item], Made], items: Iterable[Item]) -> list[Made]:
        """In order, on as many threads as there are."""
        return list(self._workers.map(job, items) if self._workers else map(job, items))

    def look_wide(self, picture: Picture, die: Sighting) -> None:
        """One more look at the whole die, which also corrects its place and size."""
        bodies = self._readers.bodies
        for last_try in (False, False, True):
            square = _next_square(die.x, die.y, die.size * WIDE, len(die.wide))
            hint = np.array([complex(*turned(*die.upright, -square.angle))], np.complex64)
            crop = cut(picture, square)
            bodies.setInput(views.body_input(_look(crop, views.WIDE_RINGS), hint))
            said = np.asarray(bodies.forward()[0] @ views.ROUND, np.float32)
            shapes = _chances(said[views.SHAPE, :1])
            if shapes[0] > 0.9:
                break
            x, y, size = _placed(said[views.BODY].tolist(), square)
            off = math.hypot(x - die.x, y - die.y) / size + abs(math.log(size / die.size)) / 2
            die.x, die.y, die.size = x, y, size
            if off < 0.12 or last_try:
                break
        piled = 0.5 + math.tanh(said[views.PILED, 0] / 2) / 2
        _, over, down = said[views.NORMAL].tolist()
        pips, tilts = _chances(said[views.PIPS, :1]), np.degrees(said[views.TILT, 0])
        slant = complex(*turned(over, down, square.angle))
        die.add(WideLook(crop, shapes, pips, piled, tilts, slant))
        die.top = _placed(said[views.TOP].tolist(), square)

    def look_close(self, picture: Picture, die: Sighting) -> None:
        square, faces = _next_square(*die.top, len(die.close)), self._readers.faces
        crop = cut(picture, square)
        faces.setInput(
            views.face_input(_look(crop[:, ::-1] if die.backwards else crop, views.CLOSE_RINGS))
        )
        each = np.asarray(faces.forward()[0], np.float32)
        said = each @ views.ROUND
        means = said[:, 0] / (np.linalg.norm(said[views.EMBEDDING, 0]) + np.float32(1e-6))
        marks = _chances(each[views.MARK])
        die.close.append(CloseLook(marks, means[views.EMBEDDING], means[views.FAMILIAR]))
        scale, over, down = said[views.TOP].tolist()
        die.top = _placed([scale, -over if die.backwards else over, down], square)

    def look_again(self, picture: Picture, die: Sighting, wide: int, close: int) -> None:
        """Look from new angles until there are that many looks of each sort."""
        while len(die.wide) < wide or len(die.close) < close:
            if len(die.wide) < wide:
                self.look_wide(picture, die)
            if len(die.close) < close:
                self.look_close(picture, die)


def _next_square(x: float, y: float, side: float, taken: int) -> Square:
    return Square(x, y, side * _ZOOMS[taken % len(_ZOOMS)], _NEXT_ANGLE * taken)


def _look(crop: Picture, rings: int) -> Picture:
    return np.asarray(views.look_at(crop, rings), np.uint8)[None]


def _chances(logits: Floats) -> Floats:
    """Of each row, whichever its column."""
    odds = np.exp(logits - logits.max()).sum(axis=1)
    return np.asarray(odds / odds.sum(), np.float32)


def _mean(rows: list[Floats]) -> Floats:
    if len(rows) == 1:
        return rows[0]
    return np.asarray(sum(rows[1:], rows[0]) / len(rows), np.float32)


def _placed(said: list[float], square: Square) -> tuple[float, float, float]:
    over, down = (max(-0.5, min(part, 0.5)) * square.side for part in said[1:])
    x, y = turned(over, down, square.angle)
    return square.x + x, square.y + y, square.side * math.exp(max(-1.5, min(said[0], 1)))
