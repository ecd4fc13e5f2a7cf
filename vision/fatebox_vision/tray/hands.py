"""A hand that keeps still: something large and new that reaches in from outside the picture."""

import cv2
import numpy as np

from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.motion import Still, difference, usual

_COLOURED = 0.07  # a change in one colour's share of the light; a shadow makes none
_BRIGHTER = 1.3  # and a shadow makes nothing brighter
_SMALLEST, _LARGEST = 0.02, 0.6  # of the picture
_RIM = 4  # small pixels; beyond the walls, a wooden table may have a hand's colour
_FURNITURE_S = 60.0  # what has lain this long is a book or a sheet of paper


class Hands:
    def __init__(self) -> None:
        self._came_at: float | None = None

    def find(self, still: Still, bare: Picture) -> Picture | None:
        """A mask of the small frame."""
        mask = _reaching_in(still.small, bare) if _rim_has_changed(still.small, bare) else None
        if mask is None:
            self._came_at = None
        elif self._came_at is None:
            self._came_at = still.since
        elif still.since - self._came_at > _FURNITURE_S:
            self._came_at = mask = None
        return mask


def held(box: Rect, hand: Picture, picture: Picture) -> bool:
    """Whether the hand is all round this die, and not merely beside it."""
    left, top, width, height = (side * len(hand) / len(picture) for side in box)
    rows = slice(max(0, round(top - height / 2)), round(top + 1.5 * height) + 1)
    around = hand[rows, max(0, round(left - width / 2)) : round(left + 1.5 * width) + 1]
    return bool(around.size and around.mean() > 0.6)


def _rim_has_changed(small: Picture, bare: Picture) -> bool:
    changed = difference(small, bare) > 12
    return bool(changed[[_RIM, -_RIM]].sum() + changed[:, [_RIM, -_RIM]].sum() > 16)


def _reaching_in(small: Picture, bare: Picture) -> Picture | None:
    colours = _shares(small)
    change = colours - _shares(bare)
    new = difference(change, usual(change)) > _COLOURED  # the lamp's own colour may change
    new &= difference(colours, usual(colours)) > _COLOURED  # or else a hand has just left
    lighter = small.max(axis=2) > _BRIGHTER * np.maximum(bare, usual(small)).max(axis=2) + 10
    solid = cv2.morphologyEx((new | lighter).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5)))
    down, across = solid.shape
    mask = np.zeros((down, across), np.uint8)
    for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        reaches_in = min(x, y, across - x - width, down - y - height) < _RIM
        if reaches_in and _SMALLEST < cv2.contourArea(outline) / mask.size < _LARGEST:
            cv2.drawContours(mask, [outline], 0, (1,), cv2.FILLED)
    return mask if mask.any() else None


def _shares(small: Picture) -> Picture:
    values = small.astype(np.float32) + 8
    return np.asarray(values / cv2.transform(values, np.ones((3, 3), np.float32)))
