"""A hand that keeps still: something large and new that reaches in from outside the picture."""

import cv2
import numpy as np

from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.motion import Still, difference, usual

_COLOURED = 0.07  # a change in one colour's share of the light; a shadow makes none
_SMALLEST, _LARGEST = 0.02, 0.6  # of the picture
_FURNITURE_S = 4.0  # nobody holds a hand still for this long


class Hands:
    def __init__(self) -> None:
        self._floor: Picture | None = None  # the colours of the tray with no hand in it
        self._latest: tuple[Picture, float] | None = None

    def find(self, still: Still) -> Picture:
        """A mask of the small frame."""
        colours = _shares(still.small)
        down, across = colours.shape[:2]
        mask = np.zeros((down, across), np.uint8)
        if self._latest and still.since - self._latest[1] > _FURNITURE_S:
            self._floor = self._latest[0]
        self._latest = colours, still.since
        if self._floor is None or self._floor.shape != colours.shape:
            self._floor = colours
        change = colours - self._floor
        new = difference(change, usual(change)) > _COLOURED  # the lamp's own colour may change
        new &= difference(colours, usual(colours)) > _COLOURED
        solid = cv2.morphologyEx(new.astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(outline)
            reaches_in = min(x, y, across - x - width, down - y - height) == 0
            if reaches_in and _SMALLEST < cv2.contourArea(outline) / mask.size < _LARGEST:
                cv2.drawContours(mask, [outline], 0, (1,), cv2.FILLED)
        self._floor = np.where(mask[..., None], self._floor, colours) if mask.any() else colours
        return mask


def held(box: Rect, hand: Picture, picture: Picture) -> bool:
    """Whether the hand is all round this die, and not merely beside it."""
    left, top, width, height = (side * len(hand) / len(picture) for side in box)
    rows = slice(max(0, round(top - height / 2)), round(top + 1.5 * height) + 1)
    around = hand[rows, max(0, round(left - width / 2)) : round(left + 1.5 * width) + 1]
    return bool(around.size and around.mean() > 0.6)


def _shares(small: Picture) -> Picture:
    values = small.astype(np.float32) + 8
    return np.asarray(values / cv2.transform(values, np.ones((3, 3), np.float32)))
