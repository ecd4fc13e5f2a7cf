"""The tray as it was before a throw, which says where to look and what a die may lean on."""

from collections.abc import Sequence

import cv2
import numpy as np

from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.motion import Still, difference, new_detail, usual
from fatebox_vision.tray.moving import shade_of

_CHANGED = 8  # grey levels
_STANDS_OUT = 30
_LEAST_PIXELS = 5  # of a change: one pip is about this
_MOST_CHANGED = 0.2  # of the picture; beyond it, searching all of it is as quick
_REACH = np.ones((9, 9), np.uint8)  # a dark die may show by one pip, a third of a die off centre
_FILLED = 0.15  # of a die's square; the pips alone, where a black die lies on black
_DEEPEST = 0.4  # the share of the light that a shadow leaves
_EDGE = 0.3  # a step in brightness, as a share of the light


class Mat:
    """Small frames of the last rest, and of the tray with its dice and hands left out."""

    def __init__(self, still: Still) -> None:
        self.before = self.bare = still.small
        self._scale = len(still.picture) / len(still.small)

    def fits(self, still: Still) -> bool:
        return self.bare.shape == still.small.shape

    def relight(self, still: Still) -> None:
        """Allow for a dimmed lamp, or a camera that sets its own exposure."""
        now, before = (small[::8, ::8].sum(axis=2) + 9.0 for small in (still.small, self.before))
        gain = float(np.median(now / before))
        if abs(gain - 1) > 0.02:
            self.before = cv2.convertScaleAbs(self.before, alpha=gain)
            self.bare = cv2.convertScaleAbs(self.bare, alpha=gain)

    def changes(self, still: Still) -> list[Rect] | None:
        """Where something has come since the last rest; None where that is nearly everywhere."""
        new = cv2.min(difference(still.small, self.before), difference(still.small, self.bare))
        mask = cv2.threshold(new, _CHANGED, 1, cv2.THRESH_BINARY)[1]
        if cv2.countNonZero(mask) > _MOST_CHANGED * mask.size:
            return None
        return [
            self._enlarged((x, y, width, height))
            for x, y, width, height in _parts(cv2.dilate(mask, _REACH))
            if cv2.countNonZero(mask[y : y + height, x : x + width]) >= _LEAST_PIXELS
        ]

    def is_as_before(self, still: Still, box: Rect) -> bool:
        return self._alike(still.small, self.before, box)

    def is_much_as_before(self, still: Still, box: Rect) -> bool:
        """On average, and so despite a shadow or a tremble."""
        place = self.window(box, 0.8)
        now, before = (np.array(cv2.mean(small[place])[:3]) for small in (still.small, self.before))
        return bool(np.abs(np.log((now + 12) / (before + 12))).max() < 0.45)

    def is_bare(self, still: Still, box: Rect) -> bool:
        return self._alike(still.small, self.bare, box)

    def things_in(self, region: Rect) -> list[Rect]:
        """What lay there before the dice came, such as a token or a card."""
        rows, columns = self.window(region, 1.3)
        if not (part := self.bare[rows, columns]).size:
            return []
        light = cv2.blur(cv2.convertScaleAbs(part, alpha=_EDGE, beta=10), (5, 5))
        steps = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        edges = np.asarray((steps > light).any(axis=2), np.uint8)
        return [
            self._enlarged((columns.start + x, rows.start + y, width, height))
            for x, y, width, height in _parts(edges)
            if min(width, height) > 5  # thinner, it is a seam or the edge of a shadow
        ]

    def has_unread(self, still: Still, dice: Sequence[Rect]) -> bool:
        """Whether something of a die's size has come, besides these."""
        changed = cv2.threshold(difference(still.small, self.before), _STANDS_OUT, 1, 0)[1]
        if cv2.countNonZero(changed) > 0.08 * changed.size:  # a card, a hand or the light
            return False
        for box in dice:
            changed[self.window(box, 3)] = 0  # with its shadow
        if cv2.countNonZero(changed) < _LEAST_PIXELS:
            return False
        if any(max(part[2:]) > len(changed) / 2 for part in _parts(changed)):
            return False  # a knock has moved a wall or a card
        new = (changed > 0) & (difference(still.small, self.bare) > _STANDS_OUT)
        new &= difference(still.small, usual(still.small)) > _STANDS_OUT
        new &= new_detail(self.before, still.small).any(axis=2)  # a shadow's edge is soft
        return bool(cv2.blur(new.astype(np.float32), (11, 11)).max() > _FILLED)

    def settle(self, still: Still, dice: Sequence[Rect], hand: Picture | None) -> None:
        """Everything but the dice and the hand belongs to the mat from now on.

        A shadow does so only at its second rest, since it may leave without any motion.
        """
        bare = still.small.copy()
        come = difference(bare, self.before) > _CHANGED
        shade = shade_of(bare[come], self.bare[come])[:, None]
        bare[come] = np.where((shade > _DEEPEST) & (shade < 1), self.bare[come], bare[come])
        if hand is not None:
            cv2.copyTo(self.bare, cv2.dilate(hand, _REACH), bare)
        for box in dice:
            around = self.window(box, 2.6)
            bare[around] = self.bare[around]
        for box in dice:
            if self.is_bare(still, box):  # what lies under this die has never been seen
                mat = np.median(still.small[self.window(box, 3.5)], axis=(0, 1))
                bare[self.window(box, 2.2)] = mat
        self.before, self.bare = still.small, bare

    def _alike(self, one: Picture, other: Picture, box: Rect) -> bool:
        place = self.window(box, 0.8)
        return cv2.norm(one[place], other[place], cv2.NORM_INF) <= 1.5 * _CHANGED

    def window(self, box: Rect, times: float) -> tuple[slice, slice]:
        """Of a small frame: the box, made this many times as large. It is never empty."""
        left, top, width, height = box
        rows, columns = self.bare.shape[:2]
        return (
            _span((top + height / 2) / self._scale, height * times / self._scale, rows),
            _span((left + width / 2) / self._scale, width * times / self._scale, columns),
        )

    def _enlarged(self, small: Rect) -> Rect:
        left, top, width, height = (round(part * self._scale) for part in small)
        return left, top, width, height


def _span(middle: float, length: float, most: int) -> slice:
    start = min(max(0, round(middle - length / 2)), most - 1)
    return slice(start, max(start + 1, round(middle + length / 2)))


def _parts(mask: Picture) -> list[Rect]:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [(x, y, width, height) for x, y, width, height in map(cv2.boundingRect, outlines)]
