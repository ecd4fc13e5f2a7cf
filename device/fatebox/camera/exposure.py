"""Choosing an exposure that keeps white dice short of white, and hides a lamp's flicker."""

from collections.abc import Callable, Sequence

import numpy as np

from fatebox.camera.source import Controls
from fatebox.errors import FateboxError
from fatebox_vision.pictures import Picture

_BURNT = 250
_MOST_BURNT = 0.001  # of the picture; one die's face is 0.003, and a glint far less
_DIMMER, _MOST_STEPS = 0.7, 6
_NEARLY_A_FLICKER = 0.85  # a little too bright does less harm than bands
_BANDS = 0.04  # of a row's brightness, from one frame to the next
_FAINT_BANDS = 0.01  # above the sensor's noise


# Gives two frames at an exposure, out of step by half a flicker of that many microseconds.
Trial = Callable[[Controls, float], tuple[Picture, Picture]]


def choose_exposure(light: float, mains_hz: Sequence[int], trial: Trial) -> Controls:
    """Of the mains frequencies that it may be, the one that leaves the faintest bands is taken.

    `light` is the camera's own choice, as time by gain. That is too bright for dice on a dark mat:
    it guards only the brightest 2% of a picture.
    """
    flicker_us, *others = (1e6 / (2 * hertz) for hertz in mains_hz)
    for _ in range(_MOST_STEPS):
        frames = trial(_exposure(light, flicker_us), flicker_us)
        if not _burnt(frames[0]):
            break
        light *= _DIMMER
    bands = _bands(*frames)
    for other in others if bands > _FAINT_BANDS else ():
        if (fainter := _bands(*trial(_exposure(light, other), other))) < bands / 2:
            flicker_us, bands = other, fainter
    exposure = _exposure(light, flicker_us)
    if exposure["ExposureTime"] < round(flicker_us) and bands > _BANDS:
        raise FateboxError("The light is very bright, and flickers. Dim it or shade the tray.")
    return exposure


def _exposure(light: float, flicker_us: float) -> Controls:
    """The shortest time that is whole flickers, unless the light is too bright for even one."""
    if light < _NEARLY_A_FLICKER * flicker_us:
        return {"ExposureTime": round(light), "AnalogueGain": 1.0}
    time = 2 * flicker_us if light > 4 * flicker_us else flicker_us
    return {"ExposureTime": round(time), "AnalogueGain": max(1.0, light / time)}


def _burnt(picture: Picture) -> bool:
    return bool((picture[::4, ::4].max(axis=2) >= _BURNT).mean() > _MOST_BURNT)


def _bands(one: Picture, other: Picture) -> float:
    rows, again = (picture[::4, ::4].mean(axis=(1, 2)) + 1 for picture in (one, other))
    return float(np.percentile(np.abs(rows / again - 1), 90))
