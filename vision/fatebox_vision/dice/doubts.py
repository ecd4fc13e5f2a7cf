"""Reasons not to trust a die's face, however clear it seems."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import Doubt
from fatebox_vision.dice.views import View, cut
from fatebox_vision.pictures import Picture, reduced

_DARKEST = 30
_SMALLEST = 22  # pixels across
_SOFTEST = 0.2


def _edges(picture: Picture) -> tuple[float, float]:
    """The largest step between neighbouring pixels, and between pixels a little way apart."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0.6)
    near, far = (
        cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((reach, reach), np.uint8))
        for reach in (2, 13)
    )
    return cv2.norm(near, cv2.NORM_INF), cv2.norm(far, cv2.NORM_INF)


def doubt_about_picture(picture: Picture) -> Doubt | None:
    """What is wrong with all of it; too slow to ask unless no die was read well."""
    small = reduced(picture, 320)
    if small.max() < _DARKEST:
        return Doubt.DARK
    step, contrast = _edges(small)
    return Doubt.BLURRED if contrast > 20 and step < 0.3 * contrast else None


def tilt(die: Sighting, others: Sequence[Sighting], overhead: bool) -> float:
    """Roughly how many degrees the die is from lying flat."""
    upright, slant = np.array(die.upright), die.slant
    gap = float(np.linalg.norm(slant - upright))
    if not overhead:
        # The lens is unknown, and so is the camera's own tilt, which all the dice would share.
        lens = np.clip(slant @ upright / (upright @ upright + 1e-6), 0, 1.6)
        gap = float(np.linalg.norm(slant - lens * upright))
        if len(others) >= 2:
            shared = np.median([other.slant - other.upright for other in others], axis=0)
            gap = min(gap, float(np.linalg.norm(slant - upright - shared)))
    return math.degrees(math.asin(min(1, gap)))


def doubt_about(
    picture: Picture, die: Sighting, kind: str, others: Sequence[Sighting], overhead: bool
) -> Doubt | None:
    height, width = picture.shape[:2]
    crop = cut(picture, View(die.x, die.y, 1.2 * die.size))
    x, y, side = die.top
    if crop.max() < _DARKEST:
        return Doubt.DARK
    if die.size < _SMALLEST:
        return Doubt.SMALL
    step, contrast = _edges(crop)
    if step < _SOFTEST * contrast:
        return Doubt.BLURRED
    if min(x, y, width - 1 - x, height - 1 - y) < 0.38 * side:
        return Doubt.CUT
    apart = (math.hypot(die.x - o.x, die.y - o.y) / (die.size + o.size) for o in others)
    if die.piled > 0.6 or min(apart, default=1) < 0.3:
        return Doubt.STACKED
    steepest = 15 if overhead else {"d20": 15, "d10": 20, "d8": 22, "d12": 22}.get(kind, 28)
    return Doubt.COCKED if tilt(die, others, overhead) > steepest else None
