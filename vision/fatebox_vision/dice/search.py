"""The search for dice: the cheapest passes first, each checked by the body reader."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.distinct import (
    NESTED,
    apart,
    distinct,
    has_a_telling_mark,
    is_convincing,
    is_cube,
    of_a_size,
)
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
from fatebox_vision.dice.views import USUAL_SIZE
from fatebox_vision.pictures import Picture

_COARSER = 0.42  # from one pass's scale to the next
_EASY_SIZE = 15  # in the finder's pixels: a finer pass would find such dice no better
_HUNCHES = 2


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
            if self._needs_no_finer_pass():
                self._try(self._coarse)
                yield self._found()
            self._try(self._usual + self._coarse)
            if self._has_a_huddle():
                self._try(self._between + self._usual)
        yield self._found()
        self._try_everything()
        yield self._found()

    def unexplained(self, found: Sequence[Sighting]) -> list[Sighting]:
        """What the finder is sure of and the body reader denies: it may be a die, badly framed."""
        dice = [die for die in found if die.presence > thresholds.COUNTED]
        if not dice:
            whole = min(self._picture.shape[:2])
            return [each for each in self._denied(thresholds.SPOT_STRONG) if each.size < whole]
        return [
            each
            for each in self._denied(thresholds.SPOT_INSISTENT)
            if any(1 / NESTED < each.size / die.size < NESTED for die in dice)
            and all(apart(each, die) > 0.6 for die in dice)
        ]

    def _denied(self, least: float) -> list[Sighting]:
        return [d for d in self._looked_at if d.score > least and d.presence <= thresholds.COUNTED]

    def _has_a_huddle(self) -> bool:
        """Dice that touch can be one die to a coarse pass, and too large for a fine one."""
        dice = [die for die in self._looked_at if die.presence > thresholds.CERTAIN]
        return any(
            NESTED < each.size / die.size < 3.2 and apart(each, die) < 0.5
            for each in self._denied(thresholds.SPOT_STRONG)
            for die in dice
        )

    @cached_property
    def _between(self) -> list[Spot]:
        small = shrunk(self._small, math.sqrt(_COARSER))
        return self._finder.spots(_stretched(small), self._picture.shape)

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
        denied = self.unexplained(self._found())[:_HUNCHES]
        larger = [Spot(each.x, each.y, 1.45 * each.size, each.score) for each in denied]
        self._looked_at += self._looker.each(self._sighting, larger)
        size = request.table.usual_size(picture.shape)
        scale = min(USUAL_SIZE / size, 2 * self._scale) if size else 1.5 * self._scale
        again = self._finder.spots(_stretched(shrunk(picture, scale)), picture.shape)
        if not request.overhead:
            again += self._coarse + self._between
        self._try(self._usual + again, hunches=8, faintest=thresholds.SPOT_TRACE)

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

    def _needs_no_finer_pass(self) -> bool:
        """Dice on one table are of much the same size. But a large cube may be a square tray."""
        side = min(self._picture.shape[:2])
        dice = self._looked_at
        if not dice or any(is_cube(die) and die.size > side / 3 for die in dice):
            return False
        # A strong spot that is no one die may be a huddle, which a finer pass would part.
        largest = max(dice, key=lambda die: die.size)
        return self._is_convincing(largest)

    def _is_convincing(self, die: Sighting) -> bool:
        return is_convincing(self._looker, self._picture, die)

    def _is_new(self, spot: Spot, room: float) -> bool:
        if any(same(spot, other) and spot.score < 2 * other.score for other in self._tried):
            return False
        if spot.score < thresholds.SPOT_STRONG and not self._fits(spot.size):
            return False
        certain = (die for die in self._looked_at if die.presence > thresholds.CERTAIN)
        return not any(_is_part(spot, die) and apart(spot, die) < room for die in certain)

    def _look_at(self, spots: Sequence[Spot]) -> None:
        covers = self._request.covers
        new = [s for s in spots if self._is_new(s, 0.42) and covers(rect_at(s.x, s.y, s.size))]
        self._tried += new
        self._looked_at += self._looker.each(self._sighting, new)

    def _sighting(self, spot: Spot) -> Sighting:
        die = Sighting(spot.x, spot.y, spot.size, spot.score, self._request.upright(spot.x, spot.y))
        self._looker.look_wide(self._picture, die)
        return die

    def _second_opinion(self, die: Sighting) -> None:
        """A die whose outline is lost in its ground is still known by its mark, or from before."""
        self._looker.look_again(self._picture, die, wide=3, close=0)
        if thresholds.POSSIBLE < die.presence < thresholds.CERTAIN:
            self._looker.look_again(self._picture, die, wide=3, close=1)
            if has_a_telling_mark(die) or self._request.table.has_seen_the_like(
                die, self._picture.shape
            ):
                die.prior = thresholds.KNOWN
            elif die.marks.max() < thresholds.SURE:
                die.prior = thresholds.MARKLESS

    def _found(self) -> list[Sighting]:
        unsettled = [
            die
            for die in self._looked_at
            if 0.03 < die.presence < thresholds.CERTAIN
            and len(die.wide) < 3
            and self._fits(die.size)
        ]
        self._looker.each(self._second_opinion, unsettled)
        return distinct(self._looked_at, self._is_convincing)

    def _fits(self, size: float) -> bool:
        """Whether it is of much the size of some die that is certain, if any is."""
        sizes = [die.size for die in self._looked_at if die.presence > thresholds.CERTAIN]
        return not sizes or any(of_a_size(size, other) for other in sizes)


def _is_much_the_same(denied: Sighting, die: Sighting) -> bool:
    return denied.size < NESTED * die.size and apart(denied, die) < 0.6


def _is_part(spot: Spot, die: Sighting) -> bool:
    """A spot on a die is that die or one of its marks, unless it is strong and much smaller."""
    may_be_inside = spot.score > thresholds.SPOT_STRONG and spot.size < die.size / NESTED
    return spot.size < NESTED * die.size and not may_be_inside


def _stretched(picture: Picture) -> Picture:
    """With the dark parts lifted apart, where a black die lies on a black mat."""
    lift = min(4, 110 / (float(np.median(picture[::4, ::4])) + 1))
    return cv2.convertScaleAbs(picture, alpha=lift) if lift > 1.3 else picture
