"""Four-cornered shapes: 4 × 2 float32, clockwise, starting on a short side."""

import math
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from fatebox_vision.cards.reading import Corners

Array: TypeAlias = NDArray[Any]
Quad: TypeAlias = NDArray[Any]


def as_quad(points: ArrayLike) -> Quad:
    return np.asarray(points, np.float32).reshape(-1, 2)


def as_corners(quad: Quad) -> Corners:
    return tuple((round(x, 1), round(y, 1)) for x, y in quad.tolist())


def rectangle(width: float, height: float) -> Quad:
    """The outer edge of a picture, whose pixels' centres lie on whole numbers."""
    return as_quad([(0, 0), (width, 0), (width, height), (0, height)]) - 0.5


def carried(quad: Quad, homography: Array) -> Quad:
    return as_quad(cv2.perspectiveTransform(quad[None], homography))


def grown(quad: Quad, across: float, along: float) -> Quad:
    """Scaled about its centre in its own plane, so that perspective is kept."""
    unit = rectangle(2, 2) - 0.5
    return carried(as_quad(unit * (across, along)), cv2.getPerspectiveTransform(unit, quad))


def sides(quad: Quad) -> list[float]:
    corners = quad.tolist()
    return [math.dist(corners[side], corners[(side + 1) % 4]) for side in range(4)]


def length(quad: Quad) -> float:
    return sum(sides(quad)[1::2]) / 2


def aspect(quad: Quad) -> float:
    return length(quad) / max(sum(sides(quad)[::2]) / 2, 1e-6)


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad))


def upright(quad: Quad) -> Quad:
    """The same corners in the usual order, from the higher of the short sides."""
    if cv2.contourArea(quad, oriented=True) < 0:
        quad = quad[::-1]
    if aspect(quad) < 1:
        quad = quad[[1, 2, 3, 0]]
    return as_quad(turned(quad) if quad[:2, 1].sum() > quad[2:, 1].sum() else quad).copy()


def turned(quad: Quad) -> Quad:
    return as_quad(quad[[2, 3, 0, 1]])


def could_be_card(quad: Quad) -> bool:
    """Whether a card, seen at a slant or not, can have this outline."""
    if not (np.isfinite(quad).all() and cv2.isContourConvex(quad)):
        return False
    top, right, bottom, left = sides(quad)
    even = min(top, bottom) > 0.55 * max(top, bottom) and min(left, right) > 0.65 * max(left, right)
    square = cv2.contourArea(quad, oriented=True) > 0.2 * (top + bottom) * (left + right)
    return bool(even and square and 1.05 < (left + right) / (top + bottom) < 2.8)


def share_inside(quad: Quad, other: Quad) -> float:
    """How much of the first lies within the second."""
    # OpenCV's intersection can fail where edges coincide, so one shape is moved a hair.
    common, _ = cv2.intersectConvexConvex(quad, other + as_quad([0.013, 0.007]))
    return min(1.0, max(0.0, float(common)) / max(area(quad), 1e-6))


def nested(one: Quad, other: Quad) -> bool:
    return max(share_inside(one, other), share_inside(other, one)) > 0.82


def same_place(one: Quad, other: Quad, share: float) -> bool:
    return min(share_inside(one, other), share_inside(other, one)) > share


def fill(mask: Array, quad: Quad, value: int) -> None:
    cv2.fillConvexPoly(mask, np.round(quad * 16).astype(np.int32), (value,), shift=4)
