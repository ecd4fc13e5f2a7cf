"""A pen that draws inked, coloured shapes in millimetres."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from fatebox_vision.pictures import Picture

Colour: TypeAlias = tuple[int, int, int]
Points: TypeAlias = NDArray[Any]  # complex: x to the right, y down


def colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return blue, green, red


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    blue, green, red = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return blue, green, red


INK, PAPER, WHITE = colour("231c26"), colour("f1e7cf"), colour("fbf8ef")
GOLD, FLAME, RED = colour("ecb939"), colour("e8772e"), colour("b5312f")
BLUE, STEEL, STONE = colour("2f63a3"), colour("c5d3dc"), colour("948d92")
GREEN, WOOD, SKIN = colour("4b8b4a"), colour("96602f"), colour("ecc39c")
PLUM, NIGHT = colour("6d3a78"), colour("1f2750")
LINE = 0.35


def path(text: str) -> Points:
    """Points written as "x,y x,y"."""
    return np.array([complex(*map(float, pair.split(","))) for pair in text.split()])


def ring(count: int, radius: float = 1, start: float = -90) -> Points:
    return radius * np.exp(1j * np.radians(start + 360 * np.arange(count) / count))


def _rounded(points: Points, closed: bool) -> Points:
    for _ in range(3):  # Chaikin's corner cutting
        after = np.roll(points, -1)
        cut = np.stack([0.75 * points + 0.25 * after, 0.25 * points + 0.75 * after], 1).ravel()
        points = cut if closed else np.concatenate([points[:1], cut[:-2], points[-1:]])
    return points


@dataclass(frozen=True)
class Pen:
    canvas: Picture
    per_mm: float
    origin: complex = 0
    unit: complex = 1
    flipped: bool = False

    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> "Pen":
        """A pen whose origin is here, scaled, and turned clockwise by degrees."""
        spin = complex(np.exp(1j * np.radians(-turn if self.flipped else turn)))
        origin = complex(self._placed(np.array([complex(x, y)]))[0])
        return replace(self, origin=origin, unit=self.unit * scale * spin)

    def both(self) -> tuple["Pen", "Pen"]:
        """This pen and its mirror image."""
        return self, replace(self, flipped=not self.flipped)

    def shape(
        self, points: str | Points, fill: Colour, soft: bool = False, ink: bool = True
    ) -> None:
        outline = path(points) if isinstance(points, str) else points
        pixels = self._pixels(_rounded(outline, True) if soft else outline)
        cv2.fillPoly(self.canvas, [pixels], fill, cv2.LINE_AA, 4)
        if ink:
            cv2.polylines(self.canvas, [pixels], True, INK, self._width(LINE), cv2.LINE_AA, 4)

    def twin(self, right_half: str, fill: Colour, soft: bool = False) -> None:
        half = path(right_half)
        self.shape(np.concatenate([half, -half[::-1].conj()]), fill, soft)

    def disc(self, x: float, y: float, radius: float, fill: Colour, tall: float = 1) -> None:
        circle = ring(40, radius)
        self.shape(x + circle.real + 1j * (y + circle.imag * tall), fill)

    def star(self, x: float, y: float, size: float, fill: Colour, rays: int, waist: float) -> None:
        self.shape(complex(x, y) + ring(2 * rays, size) * np.tile([1, waist], rays), fill)

    def line(self, points: str | Points, fill: Colour = INK, width: float = LINE) -> None:
        course = path(points) if isinstance(points, str) else points
        pixels = self._pixels(_rounded(course, False))
        cv2.polylines(self.canvas, [pixels], False, fill, self._width(width), cv2.LINE_AA, 4)

    def rod(self, points: str | Points, fill: Colour, width: float) -> None:
        self.line(points, INK, width * abs(self.unit) + 2 * LINE)
        self.line(points, fill, width * abs(self.unit))

    def write(self, text: str, height: float, widest: float) -> None:
        """Centred on the origin, in OpenCV's own serif strokes."""
        font = cv2.FONT_HERSHEY_TRIPLEX
        (width, tall), _ = cv2.getTextSize(text, font, 1, 1)
        scale = min(height / tall, widest / width) * self.per_mm
        corner = self.origin * self.per_mm + scale * complex(-width, tall - 1) / 2
        place = round(corner.real), round(corner.imag)
        cv2.putText(self.canvas, text, place, font, scale, INK, self._width(0.25), cv2.LINE_AA)

    def _placed(self, points: Points) -> Points:
        return np.asarray(self.origin + self.unit * (-points.conj() if self.flipped else points))

    def _pixels(self, points: Points) -> Points:
        placed = self._placed(points) * self.per_mm * 16
        return np.stack([placed.real, placed.imag], 1).round().astype(np.int32)

    def _width(self, millimetres: float) -> int:
        return max(1, round(millimetres * self.per_mm))
