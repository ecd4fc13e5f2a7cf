"""What the frames of a motion say about the place where a die lies."""

import math
from collections.abc import Iterator

import numpy as np

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.agreement import apart, centre
from fatebox_vision.tray.motion import Look, difference


def seen_bare(was: Die, now: Die, look: Look) -> bool:
    """Whether some frame shows the mat where the die was, where it is, and between."""
    return any(_bareness(was, now, look))


def seen_gone(was: Die, now: Die, before: Look, look: Look) -> bool:
    """Whether some frame has the die at neither place. This works on a card too."""
    if seen_bare(was, now, look):
        return True
    old, new = _window(was, was, look, 0.35), _window(now, now, look, 0.35)
    return apart(was, now) > 0.8 and any(
        _alike(small[old], look.small[old]) and _alike(small[new], before.small[new])
        for small in _latest_first(look)
    )


def uncovered(die: Die, look: Look) -> bool:
    """Whether something large has been over the die's place since that was last bare."""
    around = _window(die, die, look, 1.2)
    for small, bare in zip(_latest_first(look), _bareness(die, die, look), strict=True):
        if bare:
            break
        if (difference(small[around], look.small[around]) > 25).mean() > 0.6:
            return True
    return False


def _alike(one: Picture, other: Picture) -> bool:
    """But for a shadow."""
    ratio = np.log(one.astype(np.float32) + 20) - np.log(other.astype(np.float32) + 20)
    return bool(abs(ratio.mean()) < 0.5 and ratio.std() < 0.12)


def _latest_first(look: Look) -> Iterator[Picture]:
    return (small for small in reversed(look.trail) if small.shape == look.small.shape)


def _bareness(was: Die, now: Die, look: Look) -> Iterator[bool]:
    mat = np.median(look.small[_window(was, now, look, 1.6)], axis=(0, 1))
    place = _window(was, now, look, 0.4)
    for small in _latest_first(look):
        shade = np.clip((small[place].mean() + 1) / (mat.mean() + 1), 0.55, 1.15)
        yield bool(np.abs(small[place] - shade * mat).max() < 8 + 0.12 * mat.max())


def _window(one: Die, other: Die, look: Look, dice: float) -> tuple[slice, slice]:
    """Of a small frame: both centres, and this many dice around them."""
    scale = len(look.small) / len(look.picture)
    ends = np.array([centre(one), centre(other)])[:, ::-1] * scale
    reach = max(2.0, dice * one.box[2] * scale)
    top, left = np.clip(ends.min(axis=0) - reach, 0, np.array(look.small.shape[:2]) - 1)
    bottom, right = np.maximum(ends.max(axis=0) + reach, 1)
    return slice(int(top), math.ceil(bottom)), slice(int(left), math.ceil(right))
