"""What is wrong with the pixels, however clear a face seems."""

import cv2
import numpy as np

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.guess import Guess, has_a_telling_mark
from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import Doubt
from fatebox_vision.pictures import Picture, reduced

_DARKEST = 30
_SMALLEST = 22  # pixels across
_SMALLEST_D4 = 40  # whose numerals are seen aslant
_SOFTEST = 0.28
_NEAR, _FAR = np.ones((2, 2), np.uint8), np.ones((13, 13), np.uint8)


def doubt_about_picture(picture: Picture) -> Doubt | None:
    """What is wrong with all of it; too slow to ask unless no die was read well."""
    small = reduced(picture, 320)
    if small.max() < _DARKEST:
        return Doubt.DARK
    step, contrast = _edges(small)
    return Doubt.BLURRED if contrast > 20 and step < 0.3 * contrast else None


def doubt_about_pixels(die: Sighting, guess: Guess) -> Doubt | None:
    crop = die.wide[0].crop[6:-6, 6:-6]
    if crop.max() < _DARKEST:
        return Doubt.DARK
    if die.size < (_SMALLEST_D4 if guess.kind == "d4" else _SMALLEST):
        return Doubt.SMALL
    step, contrast = _edges(crop)
    if step < _SOFTEST * contrast:
        return Doubt.BLURRED
    return Doubt.CUT if _is_cut(die, guess) else None


def doubt_about_presence(die: Sighting, doubt: Doubt | None) -> Doubt | None:
    """Of what may be no die at all, no other doubt is worth telling but bad light or focus."""
    if doubt in (Doubt.DARK, Doubt.BLURRED):
        return doubt
    if doubt or (die.close and has_a_telling_mark(die)):
        return Doubt.FAINT if die.presence < thresholds.DOUBTFUL else doubt
    unknown_blank = die.mark == "blank" and die.prior <= 1
    least = thresholds.PRESENT_IF_BLANK if unknown_blank else thresholds.PRESENT_IF_ODD
    return Doubt.FAINT if die.presence < least else None


def _is_cut(die: Sighting, guess: Guess) -> bool:
    """A mark that is wholly in view is not cut, whatever else of the die is."""
    (height, width), (x, y, side) = die.picture.shape[:2], die.top
    margin = min(x, y, width - 1 - x, height - 1 - y) / side
    return margin < (thresholds.CUT if guess.plain else thresholds.NEAR_EDGE)


def _edges(picture: Picture) -> tuple[float, float]:
    """The largest step between neighbouring pixels, and between pixels a little way apart."""
    smooth = cv2.GaussianBlur(picture, (3, 3), 0.6)
    near, far = (cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, reach) for reach in (_NEAR, _FAR))
    return cv2.norm(near, cv2.NORM_INF), cv2.norm(far, cv2.NORM_INF)
