"""What the frames of a motion say about the place where a die lies."""

import math
from collections.abc import Iterator

import numpy as np

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.agreement import apart, centre
from fatebox_vision.tray.motion import Still, difference


def seen_bare(was: Die, now: Die, still: Still) -> bool:
    """Whether some frame shows the mat where the die was, where it is, and between."""
    return any(_bareness(was, now, still))


def seen_gone(was: Die, now: Die, before: Still, still: Still) -> bool:
    """Whether some frame has the die at neither place. This works on a card too."""
    if seen_bare(was, now, still):
        return True
    old, new = _window(was, was, still, 0.35), _window(now, now, still, 0.35)
    return apart(was, now) > 0.8 and any(
        _alike(small[old], still.small[old]) and _alike(small[new], before.small[new])
        for small in _latest_first(still)
    )


def uncovered(die: Die, still: Still) -> bool:
    """Whether something large has been over the die's place since that was last bare."""
    around = _window(die, die, still, 1.2)
    for small, bare in zip(_latest_first(still), _bareness(die, die, still), strict=True):
        if bare:
            break
        if (difference(small[around], still.small[around]) > 25).mean() > 0.6:
            return True
    return False


def _alike(one: Picture, other: Picture) -> bool:
    """But for a shadow."""
    ratio = np.log(one.astype(np.float32) + 20) - np.log(other.astype(np.float32) + 20)
    return bool(abs(ratio.mean()) < 0.5 and ratio.std() < 0.12)


def _latest_first(still: Still) -> Iterator[Picture]:
    return (small for small in reversed(still.trail) if small.shape == still.small.shape)


def _bareness(was: Die, now: Die, still: Still) -> Iterator[bool]:
    mat = np.median(still.small[_window(was, now, still, 1.6)], axis=(0, 1))
    place = _window(was, now, still, 0.4)
    for small in _latest_first(still):
        shade = np.clip((small[place].mean() + 1) / (mat.mean() + 1), 0.55, 1.15)
        yield bool(np.abs(small[place] - shade * mat).max() < 8 + 0.12 * mat.max())


def _window(one: Die, other: Die, still: Still, dice: float) -> tuple[slice, slice]:
    """Of a small frame: both centres, and this many dice around them."""
    scale = len(still.small) / len(still.picture)
    ends = np.array([centre(one), centre(other)])[:, ::-1] * scale
    reach = max(2.0, dice * one.box[2] * scale)
    top, left = np.clip(ends.min(axis=0) - reach, 0, np.array(still.small.shape[:2]) - 1)
    bottom, right = np.maximum(ends.max(axis=0) + reach, 1)
    return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))
