"""The two readers' looks at one die, and what they add up to."""

import math
from dataclasses import dataclass, field

import numpy as np

from fatebox_vision.dice import views
from fatebox_vision.dice.finder import load_network
from fatebox_vision.dice.views import WIDE, Floats, Square, cut, turned, unrolled, wheel
from fatebox_vision.pictures import Picture

_NEXT_ANGLE = 2.39996  # the golden angle: however many looks there are, they are well spread
_ZOOMS = (1, 0.96, 1.04)  # so that a further look is a further opinion


@dataclass(frozen=True)
class WideLook:
    shapes: Floats
    piled: float
    tilts: Floats  # degrees from lying flat, and from facing the camera


@dataclass(frozen=True)
class CloseLook:
    marks: Floats
    embedding: Floats
    familiarities: Floats


@dataclass
class Sighting:
    """Something that may be a die. Wide looks take in all of it, close looks its top face."""

    x: float
    y: float
    size: float
    score: float  # the finder's
    upright: tuple[float, float]  # the slant of a flat die in this part of the picture
    prior: float = 1  # odds for or against its being a die, from the rest of the picture
    wide: list[WideLook] = field(default_factory=list)
    close: list[CloseLook] = field(default_factory=list)
    top: tuple[float, float, float] = (0, 0, 0)  # the next close look: x, y and side

    # Chances are averaged, so that one look that disagrees is enough to spoil one.
    @property
    def shapes(self) -> Floats:
        return _mean([look.shapes for look in self.wide])

    @property
    def marks(self) -> Floats:
        return _mean([look.marks for look in self.close])

    @property
    def tilts(self) -> list[float]:
        return list(_mean([look.tilts for look in self.wide]).tolist())

    @property
    def piled(self) -> float:
        return sum(look.piled for look in self.wide) / len(self.wide)

    @property
    def presence(self) -> float:
        """The chance that it is a die at all, by the finder and the body reader."""
        no = sum(float(look.shapes[0]) for look in self.wide) / len(self.wide) + 1e-4
        odds = math.pow((1 - no + 2e-4) / no, 1.3) * math.pow(self.score / (1.01 - self.score), 0.6)
        return 1 - 1 / (1 + odds * self.prior)

    @property
    def familiarity(self) -> float:
        """How like its best mark it is. A strange symbol can be "most like a 3" and unlike one."""
        return float(_mean([look.familiarities for look in self.close])[self.marks.argmax()])

    @property
    def embedding(self) -> Floats:
        mean = _mean([look.embedding for look in self.close])
        return np.asarray(mean / np.linalg.norm(mean), np.float32)


class Looker:
    def __init__(self) -> None:
        # Always one look at a time: a change of batch size costs cv2.dnn more than batching saves.
        self._bodies, self._faces = load_network("bodies"), load_network("faces")

    def look_wide(self, picture: Picture, die: Sighting) -> None:
        """One more look at the whole die, which also corrects its place and size."""
        for last_try in (False, False, True):
            square = _next_square(die.x, die.y, die.size * WIDE, len(die.wide))
            hint = np.array([complex(*turned(*die.upright, -square.angle))], np.complex64)
            self._bodies.setInput(views.body_input(_look(picture, square, views.WIDE_RINGS), hint))
            said = np.asarray(self._bodies.forward()[0] @ views.ROUND, np.float32)
            shapes = _chances(said[views.SHAPE, :1])
            if shapes[0] > 0.9:
                break
            x, y, size = _placed(said[views.BODY], square)
            off = math.hypot(x - die.x, y - die.y) / size + abs(math.log(size / die.size)) / 2
            die.x, die.y, die.size = x, y, size
            if off < 0.12 or last_try:
                break
        piled = 0.5 + math.tanh(said[views.PILED, 0] / 2) / 2
        die.wide.append(WideLook(shapes, piled, np.degrees(said[views.TILT, 0])))
        die.top = _placed(said[views.TOP], square)

    def look_close(self, picture: Picture, die: Sighting) -> None:
        square = _next_square(*die.top, len(die.close))
        self._faces.setInput(views.face_input(_look(picture, square, views.CLOSE_RINGS)))
        each = np.asarray(self._faces.forward()[0], np.float32)
        said = each @ views.ROUND
        means = said[:, 0] / (np.linalg.norm(said[views.EMBEDDING, 0]) + np.float32(1e-6))
        marks = _chances(each[views.MARK])
        die.close.append(CloseLook(marks, means[views.EMBEDDING], means[views.FAMILIAR]))
        die.top = _placed(said[views.TOP], square)

    def look_again(self, picture: Picture, die: Sighting, wide: int, close: int) -> None:
        """Look from new angles until there are that many looks of each sort."""
        while len(die.wide) < wide or len(die.close) < close:
            if len(die.wide) < wide:
                self.look_wide(picture, die)
            if len(die.close) < close:
                self.look_close(picture, die)


def _next_square(x: float, y: float, side: float, taken: int) -> Square:
    return Square(x, y, side * _ZOOMS[taken % len(_ZOOMS)], _NEXT_ANGLE * taken)


def _look(picture: Picture, square: Square, rings: int) -> Picture:
    return np.asarray(unrolled(cut(picture, square), wheel(rings)), np.uint8)[None]


def _chances(logits: Floats) -> Floats:
    """Of each row, whichever its column."""
    odds = np.exp(logits - logits.max()).sum(axis=1)
    return np.asarray(odds / odds.sum(), np.float32)


def _mean(rows: list[Floats]) -> Floats:
    return np.asarray(sum(rows[1:], rows[0]) / len(rows), np.float32)


def _placed(said: Floats, square: Square) -> tuple[float, float, float]:
    scale, over, down = np.clip(said, (-1.5, -0.5, -0.5), (1, 0.5, 0.5)).tolist()
    x, y = turned(over * square.side, down * square.side, square.angle)
    return square.x + x, square.y + y, square.side * math.exp(scale)
