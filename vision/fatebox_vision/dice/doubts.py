"""Reasons not to trust a die's face, however clear it seems."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import Doubt
from fatebox_vision.dice.views import View, cut
from fatebox_vision.pictures import Picture

_DARKEST = 30
_SMALLEST = 22  # pixels across
_SOFTEST = 0.2


def is_dark(picture: Picture) -> bool:
    step = max(1, min(picture.shape[:2]) // 100)
    return int(picture[::step, ::step].max()) < _DARKEST


def sharpness(crop: Picture) -> float:
    """The steepest edges, as a share of the crop's contrast for each pixel."""
    colours = cv2.GaussianBlur(crop, (3, 3), 0.6)
    steps = cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    spans = cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((9, 9), np.uint8))
    return float(cv2.norm(steps, cv2.NORM_INF) / (cv2.norm(spans, cv2.NORM_INF) + 1))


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
    if sharpness(crop) < _SOFTEST:
        return Doubt.BLURRED
    if min(x, y, width - 1 - x, height - 1 - y) < 0.38 * side:
        return Doubt.CUT
    apart = (math.hypot(die.x - o.x, die.y - o.y) / (die.size + o.size) for o in others)
    if die.piled > 0.6 or min(apart, default=1) < 0.3:
        return Doubt.STACKED
    steepest = 15 if overhead else {"d20": 15, "d10": 20, "d8": 22, "d12": 22}.get(kind, 28)
    return Doubt.COCKED if tilt(die, others, overhead) > steepest else None
