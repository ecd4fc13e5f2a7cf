"""The face reader's looks at one die, and what they add up to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from fatebox_vision.dice import views
from fatebox_vision.dice.finder import load_network
from fatebox_vision.dice.views import WIDE, Floats, View, cut, reader_input, turned
from fatebox_vision.pictures import Picture

_NEXT_ANGLE = 2.39996  # the golden angle: however many looks there are, they are well spread


@dataclass
class Sighting:
    """Something that may be a die. Wide looks take in all of it, close looks its top face."""

    x: float
    y: float
    size: float
    score: float  # the finder's
    upright: tuple[float, float]  # the slant of a flat die in this part of the picture
    wide: list[Floats] = field(default_factory=list)
    close: list[Floats] = field(default_factory=list)
    top: tuple[float, float, float] = (0, 0, 0)  # the next close look: x, y and side
    slants: list[tuple[float, float]] = field(default_factory=list)

    @property
    def shapes(self) -> Floats:
        return np.asarray(np.mean([look[views.SHAPE] for look in self.wide], axis=0))

    @property
    def presence(self) -> float:
        """The chance that it is a die at all, by both networks."""
        no = float(self.shapes[0]) + 1e-4
        odds = (1 - no + 2e-4) / no * self.score / (1.01 - self.score)
        return odds / (1 + odds)

    @property
    def marks(self) -> Floats:
        """The chance of each of MARKS. One look that disagrees is enough to spoil it."""
        weights = [0.1 if self.close else 1] * len(self.wide) + [1] * len(self.close)
        marks = [look[views.MARK] for look in (*self.wide, *self.close)]
        return np.asarray(np.average(marks, axis=0, weights=weights), np.float32)

    @property
    def piled(self) -> float:
        return float(np.mean([look[views.PILED] for look in self.wide]))

    @property
    def slant(self) -> Floats:
        return np.asarray(np.mean(self.slants, axis=0), np.float32)

    @property
    def likeness(self) -> Floats:
        total = np.sum([look[views.LIKENESS] for look in self.close], axis=0)
        return np.asarray(total / np.linalg.norm(total), np.float32)


class Looker:
    def __init__(self) -> None:
        self._network = load_network("faces")

    def look_wide(self, picture: Picture, die: Sighting) -> None:
        """One more look at the whole die, which also corrects its place and size."""
        for last_try in (False, True):
            view = View(die.x, die.y, die.size * WIDE, _NEXT_ANGLE * len(die.wide))
            said = self._ask(picture, view, die.upright)
            if said[views.SHAPE][0] > 0.9:
                break
            x, y, size = _placed(said[views.BODY], view)
            off = math.hypot(x - die.x, y - die.y) / size + abs(math.log(size / die.size)) / 2
            die.x, die.y, die.size = x, y, size
            if off < 0.14 or last_try:
                break
        die.wide.append(said)
        die.slants.append(turned(said[views.SLANT][0], said[views.SLANT][1], view.angle))
        die.top = _placed(said[views.TOP], view)

    def look_close(self, picture: Picture, die: Sighting) -> None:
        view = View(*die.top, angle=0.8 + _NEXT_ANGLE * len(die.close))
        said = self._ask(picture, view, die.upright)
        die.close.append(said)
        die.top = _placed(said[views.TOP], view)

    def look_again(self, picture: Picture, die: Sighting, wide: int, close: int) -> None:
        """Look from new angles until there are that many looks of each sort."""
        while len(die.wide) < wide or len(die.close) < close:
            if len(die.wide) < wide:
                self.look_wide(picture, die)
            if len(die.close) < close:
                self.look_close(picture, die)

    def _ask(self, picture: Picture, view: View, upright: Sequence[float]) -> Floats:
        # Always one crop: a change of batch size costs cv2.dnn more than batching saves.
        hint = np.array([turned(upright[0], upright[1], -view.angle)], np.float32)
        self._network.setInput(reader_input(np.asarray(cut(picture, view), np.uint8)[None], hint))
        said = np.array(self._network.forward()[0], np.float32)
        for classes in (views.SHAPE, views.MARK):
            chances = np.exp(said[classes] - said[classes].max())
            said[classes] = chances / chances.sum()
        said[views.PILED] = 0.5 + math.tanh(said[views.PILED] / 2) / 2
        said[views.LIKENESS] /= np.linalg.norm(said[views.LIKENESS]) + 1e-6
        return said


def _placed(said: Floats, view: View) -> tuple[float, float, float]:
    over, down, scale = np.clip(said, (-0.5, -0.5, -1.5), (0.5, 0.5, 1)).tolist()
    x, y = turned(over * view.side, down * view.side, view.angle)
    return view.x + x, view.y + y, view.side * math.exp(scale)
