"""The finder's passes over one picture, each made only if it is asked for."""

import math
from functools import cached_property

import cv2
import numpy as np

from fatebox_vision.dice.finder import Finder, Spot, shrunk, usual_scale
from fatebox_vision.dice.views import USUAL_SIZE
from fatebox_vision.pictures import Picture

_COARSER = 0.42  # from one scale to the next, which is a sixth of the work
_LEAST = 12  # in a coarse pass's pixels: anything smaller is seen better in a finer one
_CLOSE_UP = 600  # pixels: in a larger picture, what fills half of it is seldom a die


class Passes:
    def __init__(self, finder: Finder, picture: Picture) -> None:
        self._finder, self._picture, self._scale = finder, picture, usual_scale(picture)
        # Beside a die this large, even a d4 is large enough for the coarse pass.
        self.large = 1.45 * _LEAST / (self._scale * _COARSER)

    @cached_property
    def usual(self) -> list[Spot]:
        return self._spots(self._small)

    @cached_property
    def between(self) -> list[Spot]:
        return self._spots(_lifted(shrunk(self._small, math.sqrt(_COARSER))))

    @cached_property
    def coarse(self) -> list[Spot]:
        close_up = min(self._picture.shape[:2]) <= _CLOSE_UP
        return self._coarser(_COARSER) + (self.coarsest if close_up else [])

    @cached_property
    def coarsest(self) -> list[Spot]:
        return self._coarser(_COARSER**2)

    def keen(self, die_size: float | None) -> list[Spot]:
        """At the best scale for dice of that size, or else for small ones."""
        scale = min(USUAL_SIZE / die_size, 2 * self._scale) if die_size else 1.5 * self._scale
        return self._spots(_lifted(shrunk(self._picture, scale)))

    @cached_property
    def _small(self) -> Picture:
        return shrunk(self._picture, self._scale)

    def _coarser(self, by: float) -> list[Spot]:
        spots = self._spots(shrunk(self._small, by))
        return [spot for spot in spots if spot.size * self._scale * by > _LEAST]

    def _spots(self, small: Picture) -> list[Spot]:
        return self._finder.spots(small, self._picture.shape)


def _lifted(picture: Picture) -> Picture:
    """Brighter if it is dark, for a black die on a black mat."""
    lift = min(4, 110 / (float(np.median(picture[::4, ::4])) + 1))
    return cv2.convertScaleAbs(picture, alpha=lift) if lift > 1.3 else picture
