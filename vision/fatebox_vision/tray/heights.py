"""A die on another is nearer the lens, so it looks larger than its set. Its shadow is longer."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from fatebox_vision.dice import Die, Doubt
from fatebox_vision.dice.lens import place_in
from fatebox_vision.dice.thresholds import PILED_IF_SHORT
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.follow import Came, Followed
from fatebox_vision.tray.mat import Mat
from fatebox_vision.tray.motion import Still
from fatebox_vision.tray.places import apart, centre

# Sizes are logarithms. A flat die strays from its set's by about 0.015, and under the box's lens
# one on another is 0.06 larger, and more by what shows of the lower die.
_RAISED, _FOR_EACH_DIAGONAL = 0.05, 0.06  # both grow away from the middle of the picture
_SCATTER, _ENOUGH = 4, 5  # and so many times what the set usually strays, once so many were seen
_POINTED = dict.fromkeys(("d8", "d10", "percentile"), 0.02)  # these stray further
_PILED_SAYS = 0.1  # what the reader's own suspicion adds, at the most
_ANOTHER_SET = 0.2  # a top face so much larger is a larger die's
# With no die to compare: the reader's suspicion, and a lone die's body against its top face.
_PILED_ALONE, _BODY = 0.25, {"d6": -0.18, "fudge": -0.18, "d8": 0.24}
# Away from the middle of the picture a die shows its sides; by so much for each diagonal.
_SIDES_SHOW = {"d6": 0.6, "fudge": 0.6, "d8": 0.2, "d10": 0.3, "percentile": 0.3}
_REMEMBERED = 24
# Shadows are in dice from a die's centre, and are held against those of the nearest earlier dice.
_USUAL_SHADOW, _NEAREST, _SHADOWS = 1.15, 5, 100
_ROOM = 2  # a shadow that meets another die cannot be measured
_SHADE, _STRAYS, _MOST_LONGER = 0.86, 0.1, 0.4
_SHADOW_SAYS, _LONGER_ALONE = 0.1, 0.1
_RAYS = cv2.INTER_LINEAR | cv2.WARP_FILL_OUTLIERS


@dataclass(frozen=True, eq=False)
class _Size:
    top: float
    whole: float  # the mean of the top face's and the body's
    off_centre: float  # in diagonals
    colour: Picture

    def is_of_a_set_with(self, other: "_Size") -> bool:
        """The light may be several times as bright at one end of the tray."""
        off = self.colour - other.colour
        alike = np.ptp(off) < 0.45 and abs(off.mean()) < 1.1
        return bool(alike and abs(self.top - other.top) < _ANOTHER_SET)


class Heights:
    def __init__(self) -> None:
        self._sizes: dict[str, deque[_Size]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._shadows: deque[tuple[Die, float]] = deque(maxlen=_SHADOWS)
        self._stacked: set[int] = set()  # ids

    def checked(
        self, dice: Sequence[Followed], still: Still, mat: Mat, short: bool
    ) -> list[Followed]:
        """With any stack in doubt until it moves. One is looked for if dice may be `short`."""
        moved = [each for each in dice if each.came != Came.LAY]
        sizes = {each: _size(each.die, still.picture) for each in moved if _is_measured(each)}
        alone = (f.die for f in sizes if all(apart(f.die, o.die) > _ROOM for o in dice if o != f))
        shadows = {die: _shadow(die, still, mat) for die in alone}
        self._stacked &= {each.id for each in dice if each.came == Came.LAY}
        self._stacked |= {each.id for each in moved if each.die.doubt == Doubt.STACKED}
        for each, size in sizes.items() if short else ():
            fellows = [sizes[f] for f in sizes if f is not each and f.die.kind == each.die.kind]
            longer = shadows.get(each.die, 0) - self._usual_shadow(each.die) - _STRAYS
            if _is_raised(each.die, size, [*self._sizes[each.die.kind], *fellows], longer):
                self._stacked.add(each.id)
        for each, size in sizes.items():
            self._sizes[each.die.kind].append(size)
        self._shadows.extend(shadows.items())
        return [_on_another(each) if each.id in self._stacked else each for each in dice]

    def _usual_shadow(self, die: Die) -> float:
        near = [shadow for _, shadow in sorted(self._shadows, key=lambda old: apart(die, old[0]))]
        return max(_USUAL_SHADOW, median(near[:_NEAREST] or [0]))  # a wall cuts one short


def _is_measured(followed: Followed) -> bool:
    """A d4 has no top face to measure."""
    die = followed.die
    return die.top > 0 and die.kind != "d4" and not (die.doubt or followed.held)


def _size(die: Die, picture: Picture) -> _Size:
    middle, side = centre(die.box), max(1, die.box[2] // 2)
    off_centre = math.hypot(*place_in(picture.shape, *middle))
    body = math.log(die.box[2]) - _SIDES_SHOW.get(die.kind, 0) * off_centre
    colour = np.array(cv2.mean(cv2.getRectSubPix(picture, (side, side), middle))[:3])
    top = math.log(die.top)
    return _Size(top, (top + body) / 2, off_centre, np.log(colour + 20))


def _shadow(die: Die, still: Still, mat: Mat) -> float:
    """The furthest that the mat is darker without a break, along three of 36 rays side by side."""
    scale = len(still.small) / len(still.picture)
    middle = tuple(each * scale for each in centre(die.box))
    now, bare = (
        cv2.warpPolar(small, (30, 36), middle, 3 * die.box[2] * scale, _RAYS).sum(axis=2) + 3.0
        for small in (still.small, mat.bare)
    )
    rays = np.cumprod((now < _SHADE * bare)[:, 6:], axis=1).sum(axis=1) + 6  # past the die itself
    return float(np.min([np.roll(rays, by) for by in (-1, 0, 1)], axis=0).max() / 10)


def _is_raised(die: Die, size: _Size, others: Sequence[_Size], longer: float) -> bool:
    """A size that keeps coming is that of larger dice of the same colour."""
    least = _RAISED + _FOR_EACH_DIAGONAL * size.off_centre + _POINTED.get(die.kind, 0)
    least -= _PILED_SAYS * die.piled + _SHADOW_SAYS * min(max(0, longer), _MOST_LONGER)
    if not (usual := [other.whole for other in others if size.is_of_a_set_with(other)]):
        bulges = 2 * (size.whole - size.top) - _BODY.get(die.kind, math.inf) > least
        return bulges or die.piled > _PILED_ALONE or longer > _LONGER_ALONE
    as_large = sum(other > size.whole - 0.02 for other in usual)
    middle = median(usual)
    if len(usual) >= _ENOUGH:  # a few may themselves have been stacks
        least += max(0, _SCATTER * median(abs(each - middle) for each in usual) - _RAISED)
    larger = size.whole - middle > least and as_large < max(3, len(usual) / 4)
    return larger or (die.kind != "d6" and die.piled > PILED_IF_SHORT)  # some d6 always look so


def _on_another(followed: Followed) -> Followed:
    """What seems to be an old die that has stirred is a new one on top of it."""
    stirred = Came.LAY < followed.came < Came.TIPPED
    die = replace(followed.die, doubt=Doubt.STACKED)
    return replace(followed, die=die, came=Came.TIPPED if stirred else followed.came)
