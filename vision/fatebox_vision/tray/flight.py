"""What the frames of a throw say of its dice: how many there were, and where an old one went."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.mat import Mat
from fatebox_vision.tray.motion import Still, difference
from fatebox_vision.tray.moving import CHANGED, SLIVER, Moving, Point, shade_of
from fatebox_vision.tray.places import centre

_MOST_COUNTED = 12  # frames
# How much nearer a die's place is to how it was than to the mat, and the other way round.
_STILL_THERE, _GONE = 0.7, 0.4
_NEXT_TO = np.ones((3, 3), np.uint8)


class Flight:
    """The motion that brought these dice to rest. Each frame is examined only when asked about."""

    def __init__(self, still: Still, mat: Mat, dice: Sequence[Die]) -> None:
        self._still, self._mat, self._dice = still, mat, dice
        self._scale = len(still.small) / len(still.picture)
        self._die = max(3.0, float(np.mean([die.box[2] for die in dice] or 0)) * self._scale)
        # Each of these may be out of date somewhere, as where a shadow lay.
        after = still.small.copy()
        self._grounds = mat.bare, mat.before, after
        for die in dice:
            place = mat.window(die.box, 1.3)
            after[place] = mat.bare[place]
        smalls = (small for small in still.trail if small.shape == still.small.shape)
        # An edge may tremble by a pixel, and would then seem to lead from one die to another.
        low, high = cv2.erode(mat.bare, _NEXT_TO), cv2.dilate(mat.bare, _NEXT_TO)
        self._frames = [
            Moving(small, (*self._grounds, cv2.min(cv2.max(small, low), high)), self._die)
            for small in smalls
        ]

    @property
    def was_seen(self) -> bool:
        """And was no cut from one picture to another."""
        return len(self._frames) > 2

    def lost_a_die(self, moved: Sequence[Die]) -> bool:
        """Whether more were seen in the air than have come to rest, or one lies half in view."""
        places = [self._place(die) for die in moved]
        # What has lain there since the motion began is not in the air.
        grounds = (*self._grounds, *(frame.small for frame in self._frames[:1]))
        frames: list[Moving] = []  # the latest first
        for each in self._frames[:0:-1]:
            frame = Moving(each.small, grounds, self._die)
            # A dim die may not show as it comes to rest. Before any other empty frame, the last
            # throw was being picked up.
            if not frame.changed.any() and any(later.patches for later in frames):
                break
            frames.append(frame)
        lying = [self._place(die) for die in self._dice if die not in moved]
        for number in range(1, len(frames), math.ceil(len(frames) / _MOST_COUNTED) or 1):
            frame, later = frames[number], frames[number - 1]
            # The shadow of a finger is like a die's, and goes with nothing to follow it.
            vanished = not all(map(later.may_follow, frame.dice(lying, shadows=False)))
            if vanished or len(frame.dice(lying, shadows=True)) > len(moved):
                return True
        return self._has_a_sliver(places)

    def is_astray(self, old: Die) -> bool:
        """Whether it left its place, and the tray has not been seen empty of loose dice since."""
        frames, place = self._since_it_left(old), self._mat.window(old.box, 2)
        inner = (slice(round(self._die), -round(self._die)),) * 2
        return bool(frames) and all(
            frame.changed[place].any() or frame.changed[inner].any() for frame in frames
        )

    def was_handled(self, old: Die) -> bool:
        """Whether a hand was at the die's place as it left, or has since been all that moved."""
        (x, y), place = self._place(old), self._mat.window(old.box, 0.5)
        frames = self._since_it_left(old)
        for frame in frames:
            if frame.hand[y, x]:
                return True
            if not frame.changed[place].any():
                break
        return any(frame.is_only_a_hand for frame in frames)

    def may_have_become(self, old: Die, die: Die) -> bool:
        """Whether every frame since it left has something on the straight way to that die."""
        way, arrived = np.zeros_like(self._still.small[..., 0]), self._mat.window(die.box, 1)
        cv2.line(way, self._place(old), self._place(die), (1,), round(self._die))
        for frame in self._since_it_left(old):
            moving = difference(frame.small, self._still.small) > CHANGED
            moving[arrived] = True  # any other that has stopped is not this die
            if np.count_nonzero(way & frame.changed & moving) < SLIVER * self._die**2:
                return False
        return True

    def _has_a_sliver(self, places: Sequence[Point]) -> bool:
        """Something new at the picture's edge, where the last rest showed nothing."""
        mat, small = self._mat, self._still.small
        for thing in Moving(small, (mat.bare, mat.before), self._die).solids:
            x, y = map(int, thing.centre)
            was, bare, now = (each[y, x][None] for each in (mat.before, mat.bare, small))
            alone = all(math.dist(thing.centre, place) > 1.2 * self._die for place in places)
            was_bare = cv2.norm(was, bare, cv2.NORM_INF) <= CHANGED
            was_a_shadow = 0.5 < shade_of(was, now)[0] < 1
            if thing.at_the_edge and alone and was_bare and not was_a_shadow:
                return True
        return False

    def _since_it_left(self, old: Die) -> list[Moving]:
        def at_its_place(small: Picture) -> Picture:
            """Coarsely, since a frame in motion loses a speckled die's pattern."""
            part = small[self._mat.window(old.box, 0.9)]
            return cv2.resize(part, (3, 3), interpolation=cv2.INTER_AREA)

        before, bare = at_its_place(self._mat.before), at_its_place(self._mat.bare)
        rest, left = at_its_place(self._still.small), 0  # another die may have taken its place
        for number, frame in enumerate(self._frames, 1):
            now = at_its_place(frame.small)
            from_before, from_bare = cv2.norm(now, before), cv2.norm(now, bare)
            if from_bare < _GONE * from_before:
                break  # whatever comes there later is another die
            if from_before < min(_STILL_THERE * from_bare, cv2.norm(now, rest)):
                left = number
        return self._frames[left:]

    def _place(self, die: Die) -> tuple[int, int]:
        (x, y), (down, across) = centre(die.box), self._still.small.shape[:2]
        x, y = x * self._scale, y * self._scale
        return int(min(max(x, 0), across - 1)), int(min(max(y, 0), down - 1))
