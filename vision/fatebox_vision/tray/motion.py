"""Motion and stillness, judged on small frames; says which full frames are worth reading."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from fatebox_vision.pictures import Picture

# After the last motion: a frame to start reading, one to confirm it, and one for what can wait.
STILLS_AT_S = (0.02, 0.12, 0.15)
_AREA = 240 * 160
_NOISE = 12  # grey levels
_DETAIL = 12  # in hundredths of the light that falls thereabouts
_MOVING = 6  # values that must change; a die rolling over changes about a hundred
_MOVING_IN_A_SWAY = 24  # which is made good only to the nearest pixel
_RELIT = 0.2
_NEAR = 20
_TRAIL = 48
_SWAY_STEP, _MOST_SWAY = 2, 6  # small pixels in one frame, and in one rest
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Still:
    """A frame of a tray at rest."""

    number: int  # from 1, within one rest
    picture: Picture
    small: Picture
    since: float  # when the motion ended
    trail: tuple[Picture, ...]  # small frames of that motion


def shrink(picture: Picture) -> Picture:
    """Samples four pixels for each one kept: enough against noise, and ten times as fast as all."""
    height, width = picture.shape[:2]
    scale = math.sqrt(_AREA / (width * height))
    width, height = max(8, round(width * scale)), max(8, round(height * scale))
    sampled = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_NEAREST)
    return cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)


class Motion:
    """Frames are held against the first of the rest, so that a slow roll adds up and is seen."""

    def __init__(self) -> None:
        self._anchor: Picture | None = None
        self._sway = (0, 0)
        self._since = 0.0
        self._stills = 0
        self._trail: list[Picture] = []

    @property
    def resting(self) -> bool:
        return self._stills > 1

    def see(self, picture: Picture, now: float) -> Still | None:
        small = shrink(picture)
        if self._anchor is None or self._has_moved(self._anchor, small):
            if self.resting:
                self._trail = []
            elif len(self._trail) == _TRAIL:
                del self._trail[::2]
            self._trail.append(small)
            self._anchor, self._since, self._stills = small, now, 0
            self._sway = (0, 0)
        elif self._stills < len(STILLS_AT_S) and now - self._since >= STILLS_AT_S[self._stills]:
            self._stills += 1
            return Still(self._stills, picture, small, self._since, tuple(self._trail))
        return None

    def _has_moved(self, anchor: Picture, small: Picture) -> bool:
        """A tray that sways, or a camera in a hand, moves everything as one: that is a rest."""
        if not moved(anchor, small):
            return False
        if anchor.shape != small.shape or min(small.shape[:2]) < 4 * _MOST_SWAY:
            return True
        self._sway = _likeliest_sway(anchor, small, self._sway)
        aligned = _middle(anchor, (0, 0)), _middle(small, self._sway)
        return self._sway == (0, 0) or moved(*aligned, _MOVING_IN_A_SWAY)


def _likeliest_sway(anchor: Picture, small: Picture, last: tuple[int, int]) -> tuple[int, int]:
    """Downhill from where it last was."""
    fixed, grey = _middle(cv2.extractChannel(anchor, 1), (0, 0)), cv2.extractChannel(small, 1)

    def misfit(sway: tuple[int, int]) -> float:
        return cv2.norm(fixed, _middle(grey, sway), cv2.NORM_L2SQR)

    for _ in range(_SWAY_STEP):
        near = [(last[0] + over, last[1] + down) for over in (0, -1, 1) for down in (0, -1, 1)]
        best = min((sway for sway in near if max(map(abs, sway)) <= _MOST_SWAY), key=misfit)
        if best == last:
            break
        last = best
    return last


def _middle(small: Picture, sway: tuple[int, int]) -> Picture:
    (height, width), left, top = small.shape[:2], _MOST_SWAY + sway[0], _MOST_SWAY + sway[1]
    return small[top : top + height - 2 * _MOST_SWAY, left : left + width - 2 * _MOST_SWAY]


def moved(before: Picture, after: Picture, least: int = _MOVING) -> bool:
    """Soft shadows, a flickering lamp and a mast that trembles by a pixel are not motion."""
    if before.shape != after.shape:
        return True
    changed = cv2.threshold(cv2.absdiff(before, after), _NOISE, 255, cv2.THRESH_BINARY)[1]
    if _count(changed) < least:
        return False
    if abs(math.log((sum(cv2.mean(after)) + 9) / (sum(cv2.mean(before)) + 9))) > _RELIT:
        return True
    # Real motion mostly shows where the frames differ most, which is far quicker to examine.
    x, y = cv2.minMaxLoc(difference(before, after))[3]
    near = np.s_[max(0, y - _NEAR) : y + _NEAR, max(0, x - _NEAR) : x + _NEAR]
    if _unexplained(before[near], after[near], changed[near], rim=8) >= least:
        return True
    return _unexplained(before, after, changed, rim=3) >= least


def _unexplained(before: Picture, after: Picture, changed: Picture, rim: int) -> int:
    """A tremble brings new things into the rim."""
    inner = cv2.bitwise_and(new_detail(before, after), changed)[rim:-rim, rim:-rim]
    return _count(inner) if inner.size else 0


def new_detail(before: Picture, after: Picture) -> Picture:
    """A mask, for each colour, of what neither the light nor a tremble explains."""
    old, new = _detail(before), _detail(after)
    beyond = cv2.max(_beyond(old, new), _beyond(new, old))
    return cv2.threshold(beyond, _DETAIL, 255, cv2.THRESH_BINARY)[1]


def difference(one: Picture, other: Picture) -> Picture:
    """In whichever colour differs most."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(blue, cv2.max(green, red))


def usual(small: Picture) -> Picture:
    """A frame all of this one's commonest colour, which is the mat's."""
    colour = np.median(small[::8, ::8], axis=(0, 1), keepdims=True).astype(small.dtype)
    return cv2.repeat(colour, *small.shape[:2])


def _count(mask: Picture) -> int:
    return cv2.countNonZero(mask.reshape(len(mask), -1))


def _detail(small: Picture) -> Picture:
    lifted = cv2.convertScaleAbs(small, alpha=0.85, beta=35)  # or noise in the dark would count
    return cv2.divide(lifted, cv2.blur(lifted, (11, 11)), scale=100)


def _beyond(one: Picture, other: Picture) -> Picture:
    """How far each value lies outside the range of its neighbours in the other frame."""
    above = cv2.subtract(one, cv2.dilate(other, _NEIGHBOURS))
    return cv2.max(above, cv2.subtract(cv2.erode(other, _NEIGHBOURS), one))
