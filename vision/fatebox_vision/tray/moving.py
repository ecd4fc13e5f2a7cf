"""What moves in one small frame: things of a die's size, and any hand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import cv2
import numpy as np

from fatebox_vision.dice.finder import passes_over, strongest
from fatebox_vision.dice.network import shipped
from fatebox_vision.dice.reading import Rect
from fatebox_vision.dice.thresholds import SPOT_IN_FLIGHT
from fatebox_vision.dice.views import USUAL_SIZE
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.motion import difference
from fatebox_vision.tray.places import centre

CHANGED = 10  # grey levels
# Shares of the light: less than any shadow leaves, less than a soft one does, and a flicker's.
_NO_SHADOW, _DARK, _FLICKER = 0.2, 0.6, 1.15
# Areas, in squares of a die's width. A die fills about 0.6.
SLIVER, _PART_OF_A_DIE = 0.05, 0.15
_FINGERS, _HAND, _HANDFUL = 3.5, 7, 12
# In dice, from one in the air: to the next, to a thing that is no part of it, and to its shadow.
_ANOTHER, _BESIDE, _SHADOW_FALLS = 0.6, 0.9, 2
_FLIES = 5  # dice, in one frame
_THINNEST = 0.28  # dice; a wall that has shifted shows as less
_NEXT_TO = np.ones((3, 3), np.uint8)

Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Thing:
    outline: Picture
    box: Rect
    area: float
    at_the_edge: bool

    @property
    def centre(self) -> Point:
        return centre(self.box)

    @property
    def window(self) -> tuple[slice, slice]:
        left, top, width, height = self.box
        return slice(top, top + height), slice(left, left + width)

    def holds(self, point: Point) -> bool:
        return cv2.pointPolygonTest(self.outline, point, False) >= 0


class Moving:
    """Only what differs from each of the `grounds` has come. A `die` is so many pixels wide."""

    def __init__(self, small: Picture, grounds: Sequence[Picture], die: float) -> None:
        self.small, self._grounds, self._die = small, grounds, die

    @cached_property
    def changed(self) -> Picture:
        """A mask of what has come, with its shadows."""
        return _solid(self._specks)

    @cached_property
    def _specks(self) -> Picture:
        """A die of the mat's colour may show by no more than its marks."""
        least = reduce(cv2.min, (difference(self.small, ground) for ground in self._grounds))
        return cv2.threshold(least, CHANGED, 1, cv2.THRESH_BINARY)[1]

    @cached_property
    def hand(self) -> Picture:
        """A mask of anything far larger than a die, and of what is within a die of it."""
        hand = np.zeros_like(self.changed)
        for thing in self.solids:
            if thing.area > (_FINGERS if thing.at_the_edge else _HAND):
                for thickness in (cv2.FILLED, round(2 * self._die)):
                    cv2.drawContours(hand, [thing.outline], 0, (1,), thickness)
        return hand

    @cached_property
    def solids(self) -> list[Thing]:
        """What cannot be a shadow."""
        return self._parts(_solid(np.asarray(self._shades < _NO_SHADOW, np.uint8)))

    @cached_property
    def patches(self) -> list[Thing]:
        """Each is one die or more with their shadows, or a hand's shadow with all that is in it."""
        dark = np.asarray(self._shades < _DARK, np.uint8)
        return [
            patch
            for patch in self._parts(cv2.morphologyEx(self.changed, cv2.MORPH_CLOSE, _NEXT_TO))
            if np.count_nonzero(dark[patch.window]) > _PART_OF_A_DIE * self._die**2
        ]

    @property
    def is_only_a_hand(self) -> bool:
        things = (*self.solids, *(each for each in self.patches if not each.at_the_edge))
        return bool(self.hand.any()) and not any(map(self._is_loose, things))

    def dice(self, lying: Sequence[Point], shadows: bool) -> list[Point]:
        """Those that surely show, besides those `lying` still.

        The finder tells dice from each other and from their shadows. One that is too blurred for
        it is still a thing of another colour, or, with `shadows`, a dark patch far from any die.
        """
        spots, (weak, strong) = self._spots, SPOT_IN_FLIGHT
        found = [(at, _ANOTHER) for at in spots if spots[at] > strong]
        for solid in self.solids:
            fingertip = (solid.at_the_edge or self.hand.any()) and not any(map(solid.holds, spots))
            if solid.area > _PART_OF_A_DIE and self._is_loose(solid) and not fingertip:
                found.append((solid.centre, _BESIDE))
        found += [(at, _SHADOW_FALLS) for at in spots if weak < spots[at] <= strong]
        if shadows and all(each.area < _HANDFUL for each in self.patches) and not self.hand.any():
            empty = (p for p in self.patches if not any(p.holds(at) for at, _ in found))
            found += [(each.centre, _SHADOW_FALLS) for each in empty if not each.at_the_edge]
        whole: list[Point] = []
        for at, least in found:
            is_old = any(math.dist(at, old) < self._die / 2 for old in lying)
            if not is_old and all(math.dist(at, each) > least * self._die for each in whole):
                whole.append(at)
        return whole

    def may_follow(self, point: Point) -> bool:
        """Whether something is within reach of a die that was there a frame before."""
        reach = round(_FLIES * self._die)
        if cv2.getRectSubPix(self.changed, (2 * reach, 2 * reach), point).any():
            return True
        return any(math.dist(point, at) < reach for at in self._spots)

    @cached_property
    def _spots(self) -> dict[Point, float]:
        come = cv2.dilate(self._specks, _NEXT_TO, iterations=2) & ~self.hand
        if not come.any():
            return {}
        scale, (x, y, width, height) = USUAL_SIZE / self._die, cv2.boundingRect(come)
        spots = passes_over(self.small, [(x, y, width, height)], [scale], shipped("finder", 1))
        scores = {(s.x, s.y): s.score for s in strongest(spots[scale])}
        return {at: scores[at] for at in scores if cv2.getRectSubPix(come, (1, 1), at).any()}

    def _is_loose(self, thing: Thing) -> bool:
        return thing.area < _HANDFUL and not self.hand[thing.window].any()

    @cached_property
    def _shades(self) -> Picture:
        """For each pixel, the light that is left there if a shadow explains it; and else 0."""
        places = np.flatnonzero(self.changed.view(bool))
        now, *grounds = (
            each.reshape(-1, 3).take(places, axis=0) for each in (self.small, *self._grounds)
        )
        shades = np.ones(self.changed.shape, np.float32)
        shades.flat[places] = reduce(np.maximum, (shade_of(now, was) for was in grounds))
        return shades

    def _parts(self, mask: Picture) -> list[Thing]:
        """The largest first."""
        parts, (down, across) = [], mask.shape
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(outline)
            area = (cv2.contourArea(outline) + (width + height) / 2) / self._die**2
            at_the_edge = min(x, y, across - x - width, down - y - height) < 1
            if area > SLIVER and min(width, height) > _THINNEST * self._die:
                parts.append(Thing(outline, (x, y, width, height), area, at_the_edge))
        return sorted(parts, key=lambda part: -part.area)


def shade_of(now: Picture, was: Picture) -> Picture:
    """For rows of colours: the share of the light that is left, or 0 where the hue has changed."""
    now, was, each = now.astype(np.float32), was.astype(np.float32), np.ones(3, np.float32)
    shade = np.minimum((now @ each) / (was @ each + 1), _FLICKER)
    blue, green, red = np.abs(now - was * shade[:, None]).T
    room = CHANGED + 0.02 * (was @ each)  # a strong colour shifts a little with the light
    return np.where(np.maximum(blue, np.maximum(green, red)) > room, 0, shade)


def _solid(mask: Picture) -> Picture:
    """Without noise and the edges of a trembling wall, and with a die's pips filled in."""
    return cv2.morphologyEx(cv2.medianBlur(mask, 3), cv2.MORPH_OPEN, _NEXT_TO)
