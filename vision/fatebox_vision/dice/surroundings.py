"""Whether the pixels round a die show anything but the floor and the die's own shadow."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from fatebox_vision.dice.views import Square, cut
from fatebox_vision.pictures import Picture

_DIE = 16  # pixels across, in the crop that is examined
_SIDE = 5 * _DIE
_LEAST_EDGE = 8  # grey levels
_LEAST_THING = 0.05  # of the ring round the die


def something_beside(picture: Picture, x: float, y: float, size: float) -> bool:
    crop = cut(picture, Square(x, y, size * _SIDE / _DIE), _SIDE).astype(np.float32)
    return _straight_edge(crop) > _LEAST_EDGE or _strange_share(crop) > _LEAST_THING


def _straight_edge(crop: Picture) -> float:
    """A wall or a card: the strongest edge that passes the die and runs on, beyond its shadow."""
    points = _lines()
    flat = points.reshape(-1, points.shape[-1])
    colours = cv2.remap(crop, flat.real, flat.imag, cv2.INTER_LINEAR).reshape(*points.shape, 3)
    steps = colours[:, :, 2:] - colours[:, :, :-2]
    all_along = np.maximum(steps.min(axis=3), -steps.max(axis=3))
    return float(all_along.max())


@cache
def _lines() -> NDArray[np.complex64]:
    """Points by bearing, by side of the die, by distance from its centre, and along the line."""
    bearings = np.exp(2j * np.pi * np.arange(72) / 72)[:, None, None, None]
    along = np.outer([-1, 1], np.linspace(0.7, 2.1, 7))[:, None, :]
    out = (np.arange(2, 14) / _DIE)[:, None]
    points = (out + 1j * along) * bearings * _DIE + (1 + 1j) * (_SIDE - 1) / 2
    return np.asarray(points, np.complex64)


def _strange_share(crop: Picture) -> float:
    """A token or a pencil: how much beside the die is neither the floor's colour nor its shade."""
    away = np.hypot(*(np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2)) / _DIE
    floor = np.median(crop[(away > 0.7) & (away < 1.8)], axis=0) + 1
    shade = np.clip(crop @ floor / (floor @ floor), 0, 1.15)
    strange = np.abs(crop - shade[:, :, None] * floor).max(axis=2)
    usual = np.percentile(strange[(away > 1.3) & (away < 2.4)], 60)
    return float(np.mean(strange[(away > 0.7) & (away < 1)] > 15 + 3 * usual))
