"""Flat painting: noise, and laying a sprite and its shadow on a picture."""

from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from fatebox.render.solids import Floats


@dataclass(frozen=True)
class Shadow:
    x: float  # how far it is thrown, in the sprite's widths
    y: float
    softness: float
    darkness: float


@cache
def _cloud(grain: int) -> Floats:
    rng = np.random.default_rng(grain)
    cloud = np.zeros((512, 512), np.float32)
    for octave in range(3):
        cells = min(512, (512 << octave) // grain)
        noise = rng.standard_normal((cells, cells), np.float32)
        smooth = cv2.resize(noise, (512, 512), interpolation=cv2.INTER_CUBIC)
        cloud += np.asarray(smooth, np.float32) / 2.5**octave
    return np.asarray(cloud / cloud.std(), np.float32)


def cloud(rng: Random, width: int, height: int, grain: float, stretch: float = 1) -> Floats:
    """Smooth noise of about unit spread, with features `grain` pixels across."""
    source = 16 if grain > 5 else 2
    angle, step = rng.uniform(0, 2 * np.pi), source / grain
    cos, sin = step * np.cos(angle), step * np.sin(angle)
    where = [[cos / stretch, sin / stretch, rng.uniform(0, 512)], [-sin, cos, rng.uniform(0, 512)]]
    noise = cv2.warpAffine(
        _cloud(source),
        np.array(where),
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REFLECT,
    )
    return np.asarray(noise, np.float32)


def _darken(picture: MatLike, amount: MatLike) -> None:
    picture[:] = cv2.multiply(
        picture, cv2.cvtColor(255 - amount, cv2.COLOR_GRAY2BGR), scale=1 / 255
    )


def _window(
    picture: MatLike, x: float, y: float, reach: float
) -> tuple[MatLike, tuple[int, int], int, int]:
    left, top = max(0, int(x - reach)), max(0, int(y - reach))
    part = picture[top : max(0, int(y + reach) + 2), left : max(0, int(x + reach) + 2)]
    return part, (part.shape[1], part.shape[0]), left, top


def _placing(side: int, x: float, y: float, width: float, degrees: float) -> MatLike:
    middle = (side - 1) / 2
    matrix = np.asarray(cv2.getRotationMatrix2D((middle, middle), -degrees, width / side), float)
    matrix[:, 2] += (x - middle, y - middle)
    return matrix


def lay(
    picture: MatLike, sprite: MatLike, x: float, y: float, width: float, degrees: float = 0
) -> None:
    """Lay a square sprite (BGRA, premultiplied) with its centre at x, y, turned clockwise."""
    part, size, left, top = _window(picture, x, y, width * (0.71 if degrees else 0.51))
    if not part.size:
        return
    while len(sprite) > 1.5 * width:
        sprite = cv2.resize(sprite, (len(sprite) // 2,) * 2, interpolation=cv2.INTER_AREA)
    placed = cv2.warpAffine(sprite, _placing(len(sprite), x - left, y - top, width, degrees), size)
    _darken(part, cv2.extractChannel(placed, 3))
    part[:] = cv2.add(part, cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR))


def cast(
    picture: MatLike,
    sprite: MatLike,
    x: float,
    y: float,
    width: float,
    shadow: Shadow,
    degrees: float = 0,
) -> None:
    """The shadow of a sprite that `lay` will put in the same place."""
    throw, blur = np.array([shadow.x, shadow.y]) * width, shadow.softness * width
    x, y, length = x + throw[0] / 2, y + throw[1] / 2, float(np.hypot(*throw))
    part, size, left, top = _window(picture, x, y, 0.62 * width + length / 2 + blur)
    if not part.size:
        return
    outline = cv2.extractChannel(sprite, 3)
    matrix = _placing(len(sprite), x - left, y - top, width, degrees)
    along = np.outer(throw, throw) / (width * length + 1e-6)  # stretches it as far as it is thrown
    matrix += along @ (matrix - [[0, 0, x - left], [0, 0, y - top]])
    box = (int(blur) | 1,) * 2
    shade = cv2.blur(cv2.blur(cv2.warpAffine(outline, matrix, size), box), box)
    _darken(part, cv2.convertScaleAbs(shade, alpha=shadow.darkness))
