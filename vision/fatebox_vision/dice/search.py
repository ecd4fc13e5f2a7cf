"""The search for dice: the cheapest passes first, each checked by the body reader."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.finder import (
    MOST_SPOTS,
    Finder,
    Spot,
    same,
    shrunk,
    strongest,
    usual_scale,
)
from fatebox_vision.dice.looks import Looker, Sighting, rect_at
from fatebox_vision.dice.request import Request
from fatebox_vision.dice.views import SHAPES, USUAL_SIZE
from fatebox_vision.pictures import Picture

_COARSER = 0.42  # from one pass's scale to the next
_EASY_SIZE = 15  # in the finder's pixels: a finer pass would find such dice no better
_HUNCHES = 2
_TRAY = 3.2  # no tray is smaller than this, in dice; no die is larger, in its faces


class Search:
    def __init__(self, finder: Finder, looker: Looker, request: Request) -> None:
        self._finder, self._looker, self._request = finder, looker, request
        self._picture, self._scale = request.picture, usual_scale(request.picture)
        self._tried: list[Spot] = []
        self._looked_at: list[Sighting] = []
        self.crowded = False  # there was more than it would look at

    def rounds(self) -> Iterator[list[Sighting]]:
        """All that has been found, after each harder try. Stop when it is enough."""
        if self._request.within is not None:
            self._try(self._finder.spots_near(self._picture, self._request.within))
        elif self._request.overhead:
            self._try(self._usual)
        else:
            self._try_large_dice()
            if self._certain():
                self._try(self._coarse)
                yield self._found()
            self._try(self._usual + self._coarse)
        yield self._found()
        self._try_everything()
        yield self._found()

    @cached_property
    def _small(self) -> Picture:
        return shrunk(self._picture, self._scale)

    @cached_property
    def _usual(self) -> list[Spot]:
        return self._finder.spots(self._small, self._picture.shape)

    @cached_property
    def _coarse(self) -> list[Spot]:
        """Two passes that together cost a fifth of the usual one."""
        small, scale, found = self._small, self._scale, []
        for _ in range(2):
            small, scale = shrunk(small, _COARSER), scale * _COARSER
            spots = self._finder.spots(small, self._picture.shape)
            found += [spot for spot in spots if spot.size * scale > 0.8 * _EASY_SIZE]
        return found

    def _try_large_dice(self) -> None:
        least = _EASY_SIZE / (self._scale * _COARSER)
        self._look_at(
            strongest(
                [s for s in self._coarse if s.score > thresholds.SPOT_STRONG and s.size > least]
            )
        )

    def _try_everything(self) -> None:
        """For a die that fills the picture, or is small, or is hard to tell from its ground."""
        picture, request = self._picture, self._request
        if request.within is not None:
            self._try(self._usual, hunches=4, faintest=thresholds.SPOT_TRACE)
            return
        height, width = picture.shape[:2]
        if not request.overhead and 16 < max(width, height) < 1.8 * min(width, height):
            self._look_at([Spot(width / 2, height / 2, 0.85 * min(width, height), 0.5)])
        size = request.table.usual_size(picture.shape)
        scale = min(USUAL_SIZE / size, 2 * self._scale) if size else 1.5 * self._scale
        again = self._finder.spots(_stretched(shrunk(picture, scale)), picture.shape)
        coarse = [] if request.overhead else self._coarse
        self._try(self._usual + coarse + again, hunches=8, faintest=thresholds.SPOT_TRACE)

    def _try(
        self, spots: list[Spot], hunches: int = _HUNCHES, faintest: float = thresholds.SPOT_HUNCH
    ) -> None:
        likely = strongest([spot for spot in spots if spot.score > thresholds.SPOT_LIKELY])
        self.crowded |= len(likely) == MOST_SPOTS
        strong = [spot for spot in likely if spot.score > thresholds.SPOT_STRONG]
        self._look_at(strong)
        self._look_at(likely[len(strong) :])
        faint = [spot for spot in spots if faintest < spot.score <= thresholds.SPOT_LIKELY]
        self._look_at(strongest([spot for spot in faint if self._is_new(spot, 0.6)], hunches))

    def _may_be_a_tray(self, die: Sighting) -> bool:
        """Dice in a square tray look much like pips on a cube."""
        is_cube = SHAPES[die.shapes.argmax()] == "d6"
        return is_cube and die.size > 0.5 * min(self._picture.shape[:2])

    def _certain(self) -> list[Sighting]:
        certain = (die for die in self._looked_at if die.presence > thresholds.CERTAIN)
        return [die for die in certain if not self._may_be_a_tray(die)]

    def _is_new(self, spot: Spot, room: float) -> bool:
        """A spot on a die that is already found is one of its pips."""
        return not any(
            spot.size < 1.6 * die.size and _apart(spot, die) < room for die in self._certain()
        ) and not any(same(spot, other) and spot.score < 2 * other.score for other in self._tried)

    def _look_at(self, spots: Sequence[Spot]) -> None:
        covers = self._request.covers
        new = [s for s in spots if self._is_new(s, 0.42) and covers(rect_at(s.x, s.y, s.size))]
        self._tried += new
        self._looked_at += self._looker.each(self._sighting, new)

    def _sighting(self, spot: Spot) -> Sighting:
        die = Sighting(spot.x, spot.y, spot.size, spot.score, self._request.upright(spot.x, spot.y))
        self._looker.look_wide(self._picture, die)
        if 0.03 < die.presence < thresholds.CERTAIN:
            self._looker.look_again(self._picture, die, wide=3, close=0)
            if self._request.table.has_seen_the_like(die, self._picture.shape):
                die.prior = 10
        return die

    def _found(self) -> list[Sighting]:
        """No die twice, no pip taken for a small die, and no group of dice for a large one."""
        kept: list[Sighting] = []
        certain = [die for die in self._looked_at if die.presence > thresholds.CERTAIN]
        for die in sorted(self._looked_at, key=lambda die: -die.presence):
            if self._is_illusion(die, certain):
                continue
            leader = kept[0] if kept and kept[0].presence > thresholds.CERTAIN else die
            if not 0.42 < die.size / leader.size < 2.4:
                die.prior = 0.01  # dice on one table are of much the same size
            room = 0.42 if die.presence > thresholds.PRESENT else 0.55
            if die.presence > thresholds.POSSIBLE and all(_apart(die, o) >= room for o in kept):
                kept.append(die)
        return kept

    def _is_illusion(self, die: Sighting, certain: Sequence[Sighting]) -> bool:
        """One face of a large die, or a tray that holds dice."""
        near = [other for other in certain if _apart(die, other) < 0.42]
        if any(1.5 < whole.size / die.size < _TRAY for whole in near):
            return True
        return self._may_be_a_tray(die) and any(die.size > _TRAY * each.size for each in certain)


def _apart(one: Spot | Sighting, other: Sighting) -> float:
    """From centre to centre, in sizes of the larger."""
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _stretched(picture: Picture) -> Picture:
    """With the dark parts lifted apart, where a black die lies on a black mat."""
    lift = min(4, 110 / (float(np.median(picture[::4, ::4])) + 1))
    return cv2.convertScaleAbs(picture, alpha=lift) if lift > 1.3 else picture
