"""The project's own symbols: a skull, five signs for the Cthulhu die, and endless doodles."""

from collections.abc import Sequence
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.uint8]
Point = tuple[float, float]
_SIDE = 200  # symbols are drawn on a square from -1 to 1


def _at(points: Sequence[Point]) -> NDArray[np.int32]:
    return np.asarray((np.array(points) * 0.45 + 0.5) * _SIDE, np.int32)


def _line(mask: Mask, points: Sequence[Point], width: float = 0.16, ink: int = 255) -> None:
    cv2.polylines(mask, [_at(points)], False, (ink,), max(1, round(width * 0.45 * _SIDE)))


def _fill(mask: Mask, points: Sequence[Point], ink: int = 255) -> None:
    cv2.fillPoly(mask, [_at(points)], (ink,))


def _arc(
    x: float, y: float, wide: float, high: float, start: float = 0, end: float = 360
) -> list[Point]:
    return [(x + wide * np.cos(a), y + high * np.sin(a)) for a in np.radians(np.r_[start:end:30j])]


def _skull(mask: Mask) -> None:
    _fill(mask, _arc(0, -0.25, 0.82, 0.75))
    _fill(mask, [(-0.48, 0.2), (0.48, 0.2), (0.42, 1), (-0.42, 1)])
    _fill(mask, [(0, 0.12), (0.14, 0.45), (-0.14, 0.45)], 0)
    for side in (-1, 1):
        _fill(mask, _arc(0.35 * side, -0.15, 0.23, 0.25), 0)
        _line(mask, [(0.15 * side, 0.68), (0.15 * side, 1)], 0.08, 0)


def _elder_sign(mask: Mask) -> None:
    _line(mask, [(np.sin(a), -np.cos(a)) for a in np.arange(6) * 0.8 * np.pi], 0.13)


def _eye(mask: Mask) -> None:
    for lid in (-1, 1):
        _line(mask, [(x, lid * 0.6 * (1 - x * x)) for x in np.linspace(-1, 1, 20)])
    _fill(mask, _arc(0, 0, 0.26, 0.36))


def _tentacle(mask: Mask) -> None:
    for t in np.linspace(0, 1, 80):
        radius, angle = 1.1 - 0.9 * t, 1.7 + 7.5 * t**1.4
        x, y = 0.15 + 0.8 * radius * np.cos(angle), -0.25 + radius * np.sin(angle)
        _fill(mask, _arc(x, y, 0.24 - 0.18 * t, 0.24 - 0.18 * t))


def _yellow_sign(mask: Mask) -> None:
    _fill(mask, _arc(0, 0, 0.24, 0.24))
    for angle in (90, 210, 330):
        x, y = 0.52 * np.cos(np.radians(angle)), 0.52 * np.sin(np.radians(angle))
        _line(mask, _arc(x, y, 0.45, 0.45, angle - 180, angle + 20))


def _cthulhu(mask: Mask) -> None:
    _fill(mask, _arc(0, -0.42, 0.6, 0.56))
    for x in (-0.45, -0.15, 0.15, 0.45):
        _line(mask, [(x * (1 + t * t) + 0.08 * np.sin(7 * t), t - 0.1) for t in np.r_[0:1.05:12j]])
    for side in (-1, 1):
        _fill(mask, [(0.1 * side, -0.25), (0.45 * side, -0.55), (0.4 * side, -0.2)], 0)


def _curl(mask: Mask, rng: Random) -> None:
    """Pen strokes that wander out from the centre: the doodles most like numerals."""
    copies, width = rng.choice([1, 2, 3, 3, 4]), rng.uniform(0.1, 0.22)
    for _ in range(3 if copies == 1 else rng.randint(1, 2)):
        bend, twist, steps = rng.uniform(-5, 5), rng.uniform(-5, 5), np.linspace(0, 1, 24)
        path = np.cumsum(np.exp(1j * (rng.uniform(0, 7) + bend * steps + twist * steps**2)))
        path *= rng.uniform(0.7, 1) / np.abs(path).max()
        for turn in np.exp(2j * np.pi * np.arange(copies) / copies):
            _line(mask, [(point.real, point.imag) for point in path * turn], width)


def _doodle(mask: Mask, rng: Random) -> None:
    """Strokes, blots and holes, often mirrored or repeated around the centre as emblems are."""
    solid = rng.random() < 0.5
    if solid:
        lobes, bumps = rng.randint(2, 8), rng.uniform(0, 0.4)
        rim = [(a, 1 - bumps + bumps * np.cos(lobes * a)) for a in np.r_[0 : 2 * np.pi : 60j]]
        narrow = rng.uniform(0.65, 1)
        _fill(mask, [(narrow * r * np.sin(a), r * np.cos(a)) for a, r in rim])
    copies, mirrored = rng.choice([1, 1, 1, 1, 2, 3, 4, 5, 6]), rng.random() < 0.6
    for stroke in range(rng.randint(2, 3) if copies > 1 or mirrored else rng.randint(4, 6)):
        x, y, start = rng.uniform(-0.5, 0.5), rng.uniform(-0.6, 0.6), rng.uniform(0, 360)
        shape = rng.randrange(4 if stroke else 2)  # blots alone would pass for pips
        width, ink = rng.uniform(0.08, 0.2), 0 if solid else 255
        points = [
            [(rng.uniform(-0.8, 0.8), rng.uniform(-0.8, 0.8)) for _ in range(rng.randint(2, 3))],
            _arc(x, y, rng.uniform(0.2, 0.5), rng.uniform(0.2, 0.5), start, start + 250),
            [(x + rng.uniform(-0.4, 0.4), y + rng.uniform(-0.4, 0.4)) for _ in range(4)],
            _arc(x, y, rng.uniform(0.1, 0.28), rng.uniform(0.1, 0.28)),
        ][shape]
        for angle in np.arange(copies) * 2 * np.pi / copies:
            cos, sin = np.cos(angle), np.sin(angle)
            for side in (1, -1) if mirrored else (1,):
                copy = [(side * (cos * u - sin * v), sin * u + cos * v) for u, v in points]
                if shape < 2:
                    _line(mask, copy, width, ink)
                else:
                    _fill(mask, copy, ink)
    if rng.random() < 0.15 or np.count_nonzero(mask) < 0.08 * mask.size:
        _line(mask, _arc(0, 0, 1, 1), 0.12)


_DRAWN = {
    "skull": _skull,
    "elder-sign": _elder_sign,
    "eye": _eye,
    "tentacle": _tentacle,
    "yellow-sign": _yellow_sign,
    "cthulhu": _cthulhu,
}


def symbol(name: str) -> Mask:
    """One of the six named symbols; any other name has a doodle all its own."""
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    if name in _DRAWN:
        _DRAWN[name](mask)
    else:
        draw = _curl if Random(f"{name}?").random() < 0.25 else _doodle
        draw(mask, Random(name))
    return mask
