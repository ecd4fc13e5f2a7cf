"""Where dice lie in a picture."""

import math

from fatebox_vision.dice import Die
from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture


def centre(box: Rect) -> tuple[float, float]:
    left, top, width, height = box
    return left + width / 2, top + height / 2


def apart(one: Die, other: Die) -> float:
    """From centre to centre, in dice."""
    return math.dist(centre(one.box), centre(other.box)) * 2 / (one.box[2] + other.box[2])


def inside(box: Rect, region: Rect) -> bool:
    """By its centre."""
    (x, y), (left, top, width, height) = centre(box), region
    return left <= x < left + width and top <= y < top + height


def grown(box: Rect, times: float) -> Rect:
    (x, y), width, height = centre(box), round(box[2] * times), round(box[3] * times)
    return round(x - width / 2), round(y - height / 2), width, height


def walls_of(floor: Rect, picture: Picture) -> list[Rect]:
    """All of the picture that lies beyond each side of the floor."""
    (left, top, width, height), (down, across) = floor, picture.shape[:2]
    right, bottom = left + width, top + height
    return [
        (0, 0, left, down),
        (0, 0, across, top),
        (right, 0, across - right, down),
        (0, bottom, across, down - bottom),
    ]
