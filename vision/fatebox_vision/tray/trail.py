"""What the frames of a motion say about the place where a die lies."""

import math
from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.motion import Still, difference
from fatebox_vision.tray.places import apart, centre

_Window = tuple[slice, slice]
_NEXT_TO = np.ones((3, 3), np.uint8)


class Trail:
    """The small frames that led to a rest, held against the tray with no dice in it."""

    def __init__(self, still: Still, bare: Picture) -> None:
        self._still, self._bare = still, bare
        self._latest_first = [s for s in reversed(still.trail) if s.shape == still.small.shape]

    def seen_bare(self, was: Die, now: Die) -> bool:
        """Whether some frame shows the mat where the die was, where it is, and between."""
        return any(self._bareness(self._window(was, now, 0.4)))

    def seen_gone(self, was: Die, now: Die) -> bool:
        """Whether some frame has the die at neither place, which no sliding from one would give."""
        if apart(was, now) < 0.8:
            return self.seen_bare(was, now)
        old, new = (self._bareness(self._window(die, die, 0.35)) for die in (was, now))
        return any(map(all, zip(old, new, strict=True)))

    def uncovered(self, die: Die) -> bool:
        """Whether something large has been over the die's place since that was last bare."""
        around, bareness = self._window(die, die, 1.2), self._bareness(self._window(die, die, 0.4))
        for small, bare in zip(self._latest_first, bareness, strict=True):
            if bare:
                break
            if (difference(small[around], self._still.small[around]) > 25).mean() > 0.6:
                return True
        return False

    @cached_property
    def _range(self) -> tuple[Picture, Picture]:
        return cv2.erode(self._bare, _NEXT_TO), cv2.dilate(self._bare, _NEXT_TO)

    def _bareness(self, place: _Window) -> Iterator[bool]:
        """A shadow may lie on it, and a trembling mast may move an edge by a pixel."""
        mat, (darkest, lightest) = self._bare[place], (each[place] for each in self._range)
        usual, room = sum(cv2.mean(mat)) + 3, 8 + 0.12 * cv2.norm(mat, cv2.NORM_INF)
        for small in self._latest_first:
            shade = min(max((sum(cv2.mean(small[place])) + 3) / usual, 0.55), 1.15)
            too_light = cv2.addWeighted(small[place], 1, lightest, -shade, 0)
            too_dark = cv2.addWeighted(darkest, shade, small[place], -1, 0)
            yield cv2.norm(cv2.max(too_light, too_dark), cv2.NORM_INF) < room

    def _window(self, one: Die, other: Die, dice: float) -> _Window:
        """Of a small frame: both centres, and this many dice around them."""
        small = self._still.small
        scale = len(small) / len(self._still.picture)
        ends = np.array([centre(one.box), centre(other.box)])[:, ::-1] * scale
        reach = max(2.0, dice * one.box[2] * scale)
        top, left = np.clip(ends.min(axis=0) - reach, 0, np.array(small.shape[:2]) - 1)
        bottom, right = np.maximum(ends.max(axis=0) + reach, 1)
        return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))
