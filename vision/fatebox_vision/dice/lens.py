"""How a flat die looks in each part of the picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

Slant = tuple[float, float]  # the x and y of a face's unit normal, as the camera meets it
Place = tuple[float, float]  # from the picture's middle, in its diagonals

_HEIGHT = 0.83  # the box's camera, in diagonals of the picture: 300 mm over the tray


@dataclass(frozen=True)
class Lens:
    """By default the box's own, which looks straight down."""

    lean: Slant = (0, 0)  # at the picture's middle
    spread: float = 1 / _HEIGHT  # how fast that changes across the picture

    def upright(self, place: Place) -> Slant:
        over, down = (lean + self.spread * way for lean, way in zip(self.lean, place, strict=True))
        length = math.hypot(over, down, 1)
        return over / length, down / length


def place_in(shape: tuple[int, ...], x: float, y: float) -> Place:
    diagonal = math.hypot(shape[0], shape[1])
    return (x - (shape[1] - 1) / 2) / diagonal, (y - (shape[0] - 1) / 2) / diagonal


def upright_at(x: float, y: float, shape: tuple[int, ...]) -> Slant:
    return Lens().upright(place_in(shape, x, y))


def degrees_apart(one: Slant, other: Slant) -> float:
    cosine = one[0] * other[0] + one[1] * other[1] + _height(one) * _height(other)
    return math.degrees(math.acos(max(-1, min(cosine, 1))))


def lens_of(dice: Sequence[tuple[Place, Slant]], least: int, steady: float) -> Lens | None:
    """The lens through which nearly all lie flat, to within `steady` degrees, if there is one."""
    if len(dice) < least:
        return None
    rough = _fitted(dice)
    flattest = sorted(dice, key=lambda die: degrees_apart(rough.upright(die[0]), die[1]))
    kept = flattest[: len(dice) - len(dice) // 7]
    lens = _fitted(kept)
    strays = [degrees_apart(lens.upright(place), slant) for place, slant in kept]
    return lens if np.mean(strays) < steady else None


def _fitted(dice: Sequence[tuple[Place, Slant]]) -> Lens:
    places = np.array([place for place, _ in dice])
    slopes = np.array([np.divide(slant, _height(slant)) for _, slant in dice])
    ways, changes = places - places.mean(axis=0), slopes - slopes.mean(axis=0)
    # Dice that lie close together say little of the spread, which then stays near a usual one.
    spread = float(np.clip(((ways * changes).sum() + 0.01) / ((ways * ways).sum() + 0.01), 0, 3))
    over, down = (slopes - spread * places).mean(axis=0).tolist()
    return Lens((over, down), spread)


def _height(slant: Slant) -> float:
    return math.sqrt(max(0.05, 1 - slant[0] ** 2 - slant[1] ** 2))
