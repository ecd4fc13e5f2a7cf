"""The shapes of dice: planes one unit from the centre, face 0 on top.

A d4 has no face on top: it lies on face 0, and is read by the corner that points up.

Axes throughout the renderer: x to the right, y down the picture, z towards the camera.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

SIDES = {"d4": 4, "d6": 6, "d8": 8, "d10": 10, "d12": 12, "d20": 20, "fudge": 6, "percentile": 10}
_GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Solid:
    normals: Floats
    downs: Floats  # on each face, from the head of its numeral to the foot
    corners: Floats
    face_radius: float  # of the largest circle on a face
    reach: float  # from the centre to the farthest corner


def turn(axis: tuple[float, float, float], degrees: float) -> Floats:
    """The matrix of a rotation about a unit axis."""
    return np.asarray(cv2.Rodrigues(np.array(axis, float) * np.radians(degrees))[0], float)


def _signed(*point: float) -> list[tuple[float, ...]]:
    return list(product(*[(c, -c) if c else (0.0,) for c in point]))


def _cycled(*point: float) -> list[tuple[float, ...]]:
    return [p[i:] + p[:i] for p in _signed(*point) for i in range(3)]


def _directions(sides: int) -> list[tuple[float, ...]]:
    if sides == 10:
        rise = np.tan(np.radians(41))
        return [(np.cos(a := i * np.pi / 5), np.sin(a), rise * (-1) ** i) for i in range(10)]
    return {
        4: [corner for corner in _signed(1, 1, 1) if np.prod(corner) > 0],
        6: _cycled(1, 0, 0),
        8: _signed(1, 1, 1),
        12: _cycled(0, 1, _GOLDEN),
        20: _signed(1, 1, 1) + _cycled(0, 1 / _GOLDEN, _GOLDEN),
    }[sides]


@cache
def solid(sides: int) -> Solid:
    normals = np.array(_directions(sides), float)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    normals = normals[np.argsort(-normals @ normals[0], kind="stable")]
    triples = normals[np.array(list(combinations(range(sides), 3)))]
    points = np.linalg.inv(triples[np.abs(np.linalg.det(triples)) > 1e-6]).sum(axis=2)
    corners = np.unique(points[(points @ normals.T).max(axis=1) < 1 + 1e-6].round(6), axis=0)
    downs = np.array([_down(normal, corners) for normal in normals])
    if sides == 6:  # a cube's numerals stand on an edge, all others point at a corner
        downs = (downs + np.cross(normals, downs)) / 2**0.5
    up = -normals[0] if sides == 4 else normals[0]
    upright = np.array([np.cross(downs[0], up), downs[0], up]).T
    return Solid(
        normals @ upright,
        downs @ upright,
        corners @ upright,
        face_radius=float(np.tan(np.arccos(normals[0] @ normals[1]) / 2)),
        reach=float(np.linalg.norm(corners, axis=1).max()),
    )


def _down(normal: Floats, corners: Floats) -> Floats:
    spokes = normal - corners[corners @ normal > 1 - 1e-4]
    lengths = np.linalg.norm(spokes, axis=1)
    return np.asarray(spokes[lengths.round(4).argmax()] / lengths.max())
