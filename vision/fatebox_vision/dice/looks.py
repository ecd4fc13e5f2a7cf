"""The two readers' looks at one die, and what they add up to."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from fatebox_vision.dice import thresholds, views
from fatebox_vision.dice.lens import Place, Slant, place_in
from fatebox_vision.dice.network import shipped
from fatebox_vision.dice.reading import Rect
from fatebox_vision.dice.views import WIDE, Floats, Square, cut, turned
from fatebox_vision.pictures import Picture

_NEXT_ANGLE = 2.39996  # the golden angle: however many looks there are, they are well spread
_TEN_SIDED = [views.SHAPES.index("d10"), views.SHAPES.index("percentile")]
_ZOOMS = (1, 0.96, 1.04)  # so that a further look is a further opinion
_GREY = np.array([[0.114, 0.587, 0.299]] * 3, np.float32)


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
    shapes: Floats
    embedding: Floats
    familiarities: Floats


@dataclass(eq=False)
class Sighting:
    """Something that may be a die. Wide looks take in all of it, close looks its top face."""

    picture: Picture
    x: float
    y: float
    size: float
    score: float  # the finder's
    upright: Slant  # of a flat die in this part of the picture
    prior: float = 1  # odds for or against its being a die, from the rest of the picture
    wide: list[WideLook] = field(default_factory=list)
    close: list[CloseLook] = field(default_factory=list)
    top: tuple[float, float, float] = (0, 0, 0)  # the next close look: x, y and side
    like_the_floor: bool = False  # and blank, so it may be a square of a grid
    backwards: bool = False  # close looks are taken in a mirror
    filter: Floats | None = None  # or through one of `filters`

    def looked(self, wide: int = 0, close: int = 0) -> "Sighting":
        """Itself, looked at from new angles until there are that many looks of each sort."""
        while len(self.wide) < wide or len(self.close) < close:
            if len(self.wide) < wide:
                self._look_wide()
            if len(self.close) < close:
                self._look_close()
        return self

    def _look_wide(self) -> None:
        """This also corrects its place and size."""
        for last_try in (False, False, True):
            square = _next_square(self.x, self.y, self.size * WIDE, len(self.wide))
            hint = np.array([complex(*turned(*self.upright, -square.angle))], np.complex64)
            crop = cut(self.picture, square, views.COARSE.pixels)
            planes = views.body_input(_look(crop, views.COARSE), hint)
            said = np.asarray(shipped("bodies")(planes) @ views.ROUND, np.float32)
            shapes = _chances(said[views.SHAPE, :1])
            if shapes[0] > 0.9:
                break
            x, y, size = _placed(said[views.BODY].tolist(), square)
            off = math.hypot(x - self.x, y - self.y) / size + abs(math.log(size / self.size)) / 2
            self.x, self.y, self.size = x, y, size
            if off < 0.12 or last_try:
                break
        piled = 0.5 + math.tanh(said[views.PILED, 0] / 2) / 2
        _, over, down = said[views.NORMAL].tolist()
        pips, tilts = _chances(said[views.PIPS, :1]), np.degrees(said[views.TILT, 0])
        slant = complex(*turned(over, down, square.angle))
        self.wide.append(WideLook(crop, shapes, pips, piled, tilts, slant))
        self.top = _placed(said[views.TOP].tolist(), square)

    def _look_close(self) -> None:
        square = _next_square(*self.top, len(self.close))
        crop = cut(self.picture, square, views.FINE.pixels)
        crop = crop if self.filter is None else cv2.transform(crop, self.filter)
        look = _look(crop[:, ::-1] if self.backwards else crop, views.FINE)
        each = shipped("faces")(views.face_input(look))
        said = np.asarray(each @ views.ROUND, np.float32)
        means = said[:, 0] / (np.linalg.norm(said[views.EMBEDDING, 0]) + np.float32(1e-6))
        marks, shapes = _chances(each[views.MARK]), _chances(said[views.SHAPE, :1])
        self.close.append(CloseLook(marks, shapes, means[views.EMBEDDING], means[views.FAMILIAR]))
        scale, over, down = said[views.TOP].tolist()
        self.top = _placed([scale, -over if self.backwards else over, down], square)

    def looks_like(self, other: "Sighting") -> bool:
        """In size and colour, as dice of one set do."""
        return bool(of_a_look(self, np.array(other.size), np.array(other.colour)))

    @property
    def odds(self) -> float:
        """That it is a die at all, by the finder and the body reader."""
        no = sum(float(look.shapes[0]) for look in self.wide) / len(self.wide) + 1e-4
        by_body = (1 - no + 2e-4) / no
        by_finder = self.score / (1.01 - self.score) / thresholds.FINDER_BIAS
        return math.pow(by_body, thresholds.BODY_SAYS) * math.pow(by_finder, thresholds.FINDER_SAYS)

    @property
    def rect(self) -> Rect:
        return rect_at(self.x, self.y, self.size)

    @property
    def place(self) -> Place:
        return place_in(self.picture.shape, self.x, self.y)

    @property
    def presence(self) -> float:
        chance = 1 - 1 / (1 + self.odds * self.prior)
        return min(chance, thresholds.LIKE_THE_FLOOR) if self.like_the_floor else chance

    # Chances are averaged, so that one look that disagrees is enough to spoil one.
    @property
    def shapes(self) -> Floats:
        return _mean([look.shapes for look in self.wide])

    @property
    def shapes_by_both(self) -> Floats:
        """In proportion. The face reader sees the top face's edges, but not the faces round it."""
        if not self.close:
            return self.shapes
        by_face = np.mean([look.shapes for look in self.close], axis=0)
        by_face[_TEN_SIDED] = by_face[_TEN_SIDED].sum()
        return np.asarray(self.shapes * (by_face + 1e-3) ** thresholds.FACE_SAYS, np.float32)

    @property
    def shape(self) -> str:
        """The likeliest, if it is a die."""
        return views.SHAPES[1 + int(self.shapes[1:].argmax())]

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
    def filters(self) -> tuple[Floats, Floats]:
        """One hides every shade of its body's colour, as in marbling. The other hides all hue."""
        body = np.array(self.colour) + 8
        return np.c_[np.eye(3) - np.outer(body, body) / (body @ body), body], _GREY

    @property
    def familiarity(self) -> float:
        """How like its best mark it is. A strange symbol can be "most like a 3" and unlike one."""
        return float(_mean([look.familiarities for look in self.close])[self.marks.argmax()])

    @property
    def embedding(self) -> Floats:
        mean = _mean([look.embedding for look in self.close])
        return np.asarray(mean / np.linalg.norm(mean), np.float32)


def of_a_look(die: Sighting, sizes: Floats, colours: Floats) -> NDArray[np.bool_]:
    """Which dice of those sizes and colours are like this one."""
    return (sizes > 0.8 * die.size) & (sizes < 1.25 * die.size) & of_a_colour(die, colours)


def of_a_colour(die: Sighting, colours: Floats) -> NDArray[np.bool_]:
    """With room for the light to differ across the table."""
    apart = np.linalg.norm(colours - die.colour, axis=-1)
    return np.asarray(apart < 25 + 0.25 * math.hypot(*die.colour))


def rect_at(x: float, y: float, size: float) -> Rect:
    side = max(1, round(size))
    return round(x - (side - 1) / 2), round(y - (side - 1) / 2), side, side


def _next_square(x: float, y: float, side: float, taken: int) -> Square:
    return Square(x, y, side * _ZOOMS[taken % len(_ZOOMS)], _NEXT_ANGLE * taken)


def _look(crop: Picture, grain: views.Grain) -> Picture:
    return np.asarray(views.unrolled(crop, views.wheel(grain.rings), grain), np.uint8)[None]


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
