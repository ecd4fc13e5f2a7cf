"""What the pixels round a die show, besides the floor and the die's own shadow."""

import cv2
import numpy as np
from numpy.typing import NDArray

from fatebox_vision.dice.views import Square, cut, turned
from fatebox_vision.pictures import Picture

_DIE = 16  # pixels across, in the crop that is examined
_SIDE = 5 * _DIE
# Each of these three is passed by about three in a hundred real dice that lie clear of everything.
_LEAST_EDGE = 4  # grey levels
_LEAST_COLOUR, _LEAST_DETAIL = 2, 4.2  # times the floor's own
_MOST_OF_THE_FLOOR = 0.52  # a wall beside a die hides a little less than the rest

# Each pixel of the crop, in dice from its middle. The bearing of interest is along x.
_DOWN, _OVER = (np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2) / _DIE
_AWAY, _AHEAD = np.hypot(_OVER, _DOWN), abs(_DOWN) < 0.66 * _OVER
_FLOOR = (_AWAY > 0.9) & (_AWAY < 2)


def has_a_prop(picture: Picture, x: float, y: float, size: float, bearing: float) -> bool:
    """Whether a wall, a card or a token is seen to touch the die on that side."""
    over, down = turned(0.9 * size, 0, bearing)
    if not (0 < x + over < picture.shape[1] and 0 < y + down < picture.shape[0]):
        return False
    crop = _crop(picture, Square(x, y, size * _SIDE / _DIE, bearing))
    return _straight_edge(crop) > _LEAST_EDGE or _has_a_token(crop)


def lies_on_one_floor(picture: Picture, x: float, y: float, size: float) -> bool:
    """As it does from above. From the side, what is behind a die is not what is before it."""
    crop = cv2.blur(_crop(picture, Square(x, y, size * _SIDE / _DIE)), (5, 5))
    colours = crop[::4, ::4][_FLOOR[::4, ::4]]
    alike = np.abs(colours[:, None] - colours).max(axis=2) < 12 + 0.12 * colours.max(axis=1)
    return float(alike.mean(axis=0).max()) > _MOST_OF_THE_FLOOR


def has_the_floors_colour(picture: Picture, x: float, y: float, size: float) -> bool:
    """All over its middle, as a square of squared paper or of a battle mat has."""
    crop = _crop(picture, Square(x, y, size * _SIDE / _DIE))
    middle, floor = crop[_AWAY < 0.2], crop[::2, ::2][_FLOOR[::2, ::2]]
    colour = np.median(middle, axis=0)
    room = 4 + 0.08 * colour.max()
    own, round_it = (np.mean(abs(part - colour).max(axis=1) < room) for part in (middle, floor))
    return bool(own > 0.9 and round_it > 0.2)


def _crop(picture: Picture, square: Square) -> NDArray[np.float32]:
    return np.asarray(cut(picture, square, _SIDE), np.float32)


def _straight_edge(crop: Picture) -> float:
    """The strongest edge that passes the die and runs on both ways, as no shadow's does."""
    points = _lines()
    flat = points.reshape(-1, points.shape[-1])
    colours = cv2.remap(crop, flat.real, flat.imag, cv2.INTER_LINEAR).reshape(*points.shape, 3)
    steps = colours[:, :, 2:] - colours[:, :, :-2]
    all_along = np.maximum(steps.min(axis=3), -steps.max(axis=3)).max(axis=3)
    return float(all_along.min(axis=1).max())


def _lines() -> NDArray[np.complex64]:
    """Points by bearing, by side of the die, by distance from its centre, and along the line."""
    bearings = np.exp(1j * np.radians(np.arange(-30, 31, 4)))[:, None, None, None]
    along = np.outer([-1, 1], np.linspace(0.7, 1.9, 7))[:, None, :]
    out = (np.arange(-1, 14) / _DIE)[:, None]
    points = (out + 1j * along) * bearings * _DIE + (1 + 1j) * (_SIDE - 1) / 2
    return np.asarray(points, np.complex64)


def _has_a_token(crop: Picture) -> bool:
    """By a colour that is neither the floor's nor its shade, or by sharper detail."""
    floor = np.median(crop[_FLOOR], axis=0) + 1
    shade = np.clip(crop @ floor / (floor @ floor), 0, 1.15)
    colour = np.abs(crop - shade[:, :, None] * floor).max(axis=2)
    detail = cv2.morphologyEx(crop, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(axis=2)
    near, outer = (_AHEAD & (abs(_AWAY - middle) < 0.2) for middle in (0.83, 0.95))
    return bool(
        np.percentile(colour[near], 70) > _LEAST_COLOUR * (5 + np.percentile(colour[_FLOOR], 60))
        or np.percentile(detail[outer], 85)
        > _LEAST_DETAIL * (4 + np.percentile(detail[_FLOOR], 60))
    )
