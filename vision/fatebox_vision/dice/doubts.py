"""Reasons not to trust a die's face, however clear it seems."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import Doubt
from fatebox_vision.dice.search import PRESENT
from fatebox_vision.dice.views import Square, cut
from fatebox_vision.pictures import Picture, reduced

_DARKEST = 30
_SMALLEST = 22  # pixels across
_SOFTEST = 0.28
_PILED = 0.9  # stacks are far commoner in the lessons than on a table
# The most tilt that passes, in degrees: under the box's camera, and in any photograph. The nearer
# a die is to a ball, the less it takes to bring another face up.
_STEEPEST = {
    "d6": (13, 18),
    "fudge": (16, 20),
    "d8": (13, 18),
    "d10": (13, 16),
    "d12": (13, 16),
    "d20": (10, 7),
}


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


def tilt(die: Sighting, overhead: bool) -> float:
    """In degrees. Through an unknown lens, a die that faces the camera may well lie flat."""
    return die.tilts[0] if overhead else min(die.tilts)


def doubt_about(
    picture: Picture, die: Sighting, kind: str, others: Sequence[Sighting], overhead: bool
) -> Doubt | None:
    return _doubt_about_pixels(picture, die) or _doubt_about_pose(die, kind, others, overhead)


def doubt_about_presence(die: Sighting, doubt: Doubt | None) -> Doubt | None:
    """Of what may be no die at all, no other doubt is worth telling but bad light or focus."""
    if doubt in (Doubt.DARK, Doubt.BLURRED):
        return doubt
    return Doubt.FAINT if die.presence < (0.7 if doubt else PRESENT) else doubt


def _doubt_about_pixels(picture: Picture, die: Sighting) -> Doubt | None:
    crop = cut(picture, Square(die.x, die.y, 1.2 * die.size), 40)
    if crop.max() < _DARKEST:
        return Doubt.DARK
    if die.size < _SMALLEST:
        return Doubt.SMALL
    step, contrast = _edges(crop)
    if step < _SOFTEST * contrast:
        return Doubt.BLURRED
    (height, width), (x, y, side) = picture.shape[:2], die.top
    return Doubt.CUT if min(x, y, width - 1 - x, height - 1 - y) < 0.38 * side else None


def _doubt_about_pose(
    die: Sighting, kind: str, others: Sequence[Sighting], overhead: bool
) -> Doubt | None:
    apart = (math.hypot(die.x - o.x, die.y - o.y) / (die.size + o.size) for o in others)
    if die.piled > _PILED or min(apart, default=1) < 0.3:
        return Doubt.STACKED
    steepest = _STEEPEST[kind][0 if overhead else 1]
    if tilt(die, overhead) > steepest:
        return Doubt.COCKED
    # From the side a d20 nearly always shows some face squarely enough to pass one of the two
    # tilts, so where the camera's place is unknown it must pass both.
    return Doubt.SLANTED if kind == "d20" and not overhead and max(die.tilts) > steepest else None
