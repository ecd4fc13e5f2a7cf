"""The finder's spots, checked by the body reader, with each die left once."""

import math
from collections.abc import Sequence

from fatebox_vision.dice.finder import Spot
from fatebox_vision.dice.looks import Looker, Sighting
from fatebox_vision.dice.reading import Rect
from fatebox_vision.dice.views import upright_at
from fatebox_vision.pictures import Picture

PRESENT = 0.9
_CERTAIN = 0.99


def box_of(die: Spot | Sighting) -> Rect:
    side = max(1, round(die.size))
    return round(die.x - (side - 1) / 2), round(die.y - (side - 1) / 2), side, side


def _within(one: Spot | Sighting, other: Sighting, sizes: float) -> bool:
    return math.hypot(one.x - other.x, one.y - other.y) < sizes * max(one.size, other.size)


def sightings(looker: Looker, picture: Picture, spots: Sequence[Spot]) -> list[Sighting]:
    """No die twice, no pip taken for a small die, and no group of dice for a large one."""
    found: list[Sighting] = []
    for spot in spots:
        if any(other.presence > _CERTAIN and _within(spot, other, 0.42) for other in found):
            continue
        upright = upright_at(spot.x, spot.y, picture.shape)
        die = Sighting(spot.x, spot.y, spot.size, spot.score, upright)
        looker.look_wide(picture, die)
        if 0.03 < die.presence < _CERTAIN:
            looker.look_again(picture, die, wide=3, close=0)
        found.append(die)
    kept: list[Sighting] = []
    for die in sorted(found, key=lambda die: -die.presence):
        if kept and kept[0].presence > _CERTAIN and not 0.42 < die.size / kept[0].size < 2.4:
            die.prior /= 100  # dice on one table are of much the same size
        room = 0.42 if die.presence > PRESENT else 0.55
        if die.presence > 0.05 and not any(_within(die, other, room) for other in kept):
            kept.append(die)
    return kept
