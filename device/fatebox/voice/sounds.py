"""The box's own sounds, each made of a few struck notes."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from fatebox.box.state import Sound
from fatebox.voice.audio import RATE, Samples, silence

# A timbre is its partials: each a multiple of the pitch, and its share of the loudness.
_WOOD = ((1, 1.0), (4, 0.15))
_GLASS = ((1, 1.0), (2, 0.35), (3, 0.12))
# A church bell's. The upper ones carry it on a speaker too small for the lowest.
_BELL = ((0.5, 0.6), (1, 1.0), (1.2, 0.7), (1.5, 0.3), (2, 0.9), (3, 0.4), (4.2, 0.2))
_ATTACK_S = 0.004
_DECAYS = 5  # time constants in a note's length, by when it is under 1%

_Timbre = Sequence[tuple[float, float]]
# Its timbre, its peak, the seconds from note to note, and each note's hertz and seconds.
_Tune = tuple[_Timbre, float, float, Sequence[tuple[float, float]]]


def _run(timbre: _Timbre, peak: float, *pitches: float) -> _Tune:
    return timbre, peak, 0.09, [(hz, 0.35) for hz in pitches]


_TUNES: Mapping[Sound, _Tune] = {
    "taken": (_WOOD, 0.25, 0, [(784, 0.14)]),
    "doubt": (_WOOD, 0.35, 0.14, [(440, 0.16), (622, 0.24)]),  # a question's lilt
    # The better a degree of success, the further its notes climb; the worse, the further they fall.
    "critical": _run(_GLASS, 0.55, 659, 784, 1047, 1319, 1568),
    "great": _run(_GLASS, 0.45, 523, 659, 784, 1047),
    "good": _run(_GLASS, 0.4, 523, 659, 784),
    "success": _run(_WOOD, 0.35, 523, 784),
    "mixed": _run(_WOOD, 0.35, 523, 659, 554),
    "failure": _run(_WOOD, 0.35, 392, 311),
    "dire": _run(_WOOD, 0.45, 392, 311, 262),
    "fumble": _run(_BELL, 0.55, 370, 294, 262, 185),
    "grave": (_GLASS, 0.6, 0.22, [(311, 0.7), (294, 0.7), (208, 0.8)]),
    "death": (_BELL, 0.8, 0.7, [(196, 1.6), (196, 1.3)]),
    "legendary": (_GLASS, 0.6, 0.1, [(hz, 0.8) for hz in (523, 659, 784, 1047)]),
}


@cache
def sound(name: Sound) -> Samples:
    if name not in _TUNES:
        return silence(0)
    timbre, peak, apart_s, notes = _TUNES[name]
    mixed = silence((len(notes) - 1) * apart_s + notes[-1][1])
    for place, (hz, length_s) in enumerate(notes):
        start = round(place * apart_s * RATE)
        time = np.arange(len(mixed) - start) / RATE
        for ratio, share in timbre:
            fading = np.exp(-time * _DECAYS * max(ratio, 1) ** 0.5 / length_s)
            wave = np.sin(2 * np.pi * hz * ratio * time)
            mixed[start:] += share * wave * fading * np.minimum(time / _ATTACK_S, 1)
    mixed *= peak / np.abs(mixed).max()
    return mixed
