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
    prior: float = 1  # odds for or against its being a die, from the rest of the picture
    wide: list[Floats] = field(default_factory=list)
    close: list[Floats] = field(default_factory=list)
    top: tuple[float, float, float] = (0, 0, 0)  # the next close look: x, y and side

    # What the looks so far add up to. One look that disagrees is enough to spoil a chance.
    shapes: Floats = field(init=False)
    marks: Floats = field(init=False)
    piled: float = field(init=False)
    tilts: list[float] = field(init=False)  # degrees from lying flat, and from facing the camera

    def add_up(self) -> None:
        wide = np.add.reduce(self.wide) / len(self.wide)
        self.shapes, self.piled = wide[views.SHAPE], float(wide[views.PILED])
        self.tilts = [math.degrees(tilt) for tilt in wide[views.TILT]]
        # Only a cube's marks are large in a wide look.
        weight = len(self.wide) * (0.5 if self.shapes[1] > 0.8 else 0.08)
        total = sum((look[views.MARK] for look in self.close), weight * wide[views.MARK])
        self.marks = total / (weight + len(self.close))

    @property
    def presence(self) -> float:
        """The chance that it is a die at all, by both networks."""
        no = float(self.shapes[0]) + 1e-4
        odds = math.pow((1 - no + 2e-4) / no, 1.3) * math.pow(self.score / (1.01 - self.score), 0.6)
        return 1 - 1 / (1 + odds * self.prior)

    @property
    def has_pips(self) -> bool:
        return views.MARKS[self.marks.argmax()].startswith("pips")

    @property
    def familiarity(self) -> float:
        """How like its best mark it is. A strange symbol can be "most like a 3" and unlike one."""
        looks, best = self.close or self.wide, self.marks.argmax()
        return float(sum(look[views.FAMILIAR][best] for look in looks)) / len(looks)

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
        die.add_up()
        die.top = _placed(said[views.TOP], view)

    def look_close(self, picture: Picture, die: Sighting) -> None:
        view = View(*die.top, angle=0.8 + _NEXT_ANGLE * len(die.close))
        said = self._ask(picture, view, die.upright)
        die.close.append(said)
        die.add_up()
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
        said[views.LIKENESS.start : views.FAMILIAR.stop] /= (
            np.linalg.norm(said[views.LIKENESS]) + 1e-6
        )
        return said


def _placed(said: Floats, view: View) -> tuple[float, float, float]:
    over, down, scale = np.clip(said, (-0.5, -0.5, -1.5), (0.5, 0.5, 1)).tolist()
    x, y = turned(over * view.side, down * view.side, view.angle)
    return view.x + x, view.y + y, view.side * math.exp(scale)
