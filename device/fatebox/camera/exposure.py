"""Choosing an exposure that keeps white dice short of white, and hides a lamp's flicker."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fatebox.errors import FateboxError
from fatebox_vision.pictures import Picture

_BURNT = 250
_MOST_BURNT = 0.001  # of the picture; one die's face is 0.003, and a glint far less
_DIMMER, _MOST_STEPS = 0.7, 6
_NEARLY_A_FLICKER = 0.85  # a little too bright does less harm than bands
_BANDS = 0.04  # of a row's brightness, from one frame to the next


class Flickers(FateboxError):
    def __init__(self) -> None:
        super().__init__("The light is very bright, and flickers. Dim it or shade the tray.")


@dataclass(frozen=True)
class Exposure:
    microseconds: int
    gain: float


# Gives two frames at an exposure, half a flicker out of step with each other.
Trial = Callable[[Exposure], tuple[Picture, Picture]]


def choose_exposure(light: float, flicker_us: float, trial: Trial) -> Exposure:
    """`light` is the camera's own choice, as time by gain.

    That is too bright for dice on a dark mat: it guards only the brightest 2% of a picture.
    """
    for _ in range(_MOST_STEPS):
        frames = trial(_exposure(light, flicker_us))
        if not _burnt(frames[0]):
            break
        light *= _DIMMER
    exposure = _exposure(light, flicker_us)
    if exposure.microseconds < round(flicker_us) and _banded(*frames):
        raise Flickers
    return exposure


def _exposure(light: float, flicker_us: float) -> Exposure:
    """The shortest time that is whole flickers, unless the light is too bright for even one."""
    if light < _NEARLY_A_FLICKER * flicker_us:
        return Exposure(round(light), 1.0)
    time = 2 * flicker_us if light > 4 * flicker_us else flicker_us
    return Exposure(round(time), max(1.0, light / time))


def _burnt(picture: Picture) -> bool:
    return bool((picture[::4, ::4].max(axis=2) >= _BURNT).mean() > _MOST_BURNT)


def _banded(one: Picture, other: Picture) -> bool:
    rows, again = (picture[::4, ::4].mean(axis=(1, 2)) + 1 for picture in (one, other))
    return bool(np.percentile(np.abs(rows / again - 1), 90) > _BANDS)
