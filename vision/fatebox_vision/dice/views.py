"""What the three networks are shown and what their outputs mean; training shares all of it."""

import math
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# The finder answers for each STRIDE-pixel cell: is a die here, where is its centre, how large.
STRIDE = 8
USUAL_SIZE = 24
_CURVE = np.sqrt(np.linspace(0, 4, 256, dtype=np.float32)) - np.float32(1)

WIDE = 1.6  # the side of a wide look, in die sizes


class Grain(NamedTuple):
    """How finely a look is cut out, and unrolled into rings along which a turning die slides."""

    pixels: int
    rings: int


# From above, a d4's numerals are a third of their height, so a close look needs many rings.
COARSE, FINE = Grain(48, 20), Grain(64, 32)  # of a wide look and of a close one
SPOKES = 64
BEARINGS = np.arange(16) * (2 * math.pi / 16)  # each output is given once for each of these
# Sums an output over the bearings into its mean, and into the x and y of the way it points.
ROUND = np.array([np.ones(16), 2 * np.cos(BEARINGS), 2 * np.sin(BEARINGS)], np.float32).T / 16

SHAPES = ("none", "d6", "d8", "d10", "d12", "d20", "d4", "percentile")
MARKS = (
    *(str(number) for number in range(21)),
    *(f"pips-{number}" for number in range(1, 7)),
    *("plus", "minus", "blank", "symbol"),
    *(f"{tens}0" for tens in (0, 3, 4, 5, 6, 7, 8, 9)),
    *(f"{place}-{number}" for place in ("tip", "base") for number in range(1, 5)),  # of a d4
    "mirrored",  # a numeral written backwards
)

# The outputs of both readers. A place is the logarithm of a length, then x and y, all in the
# look's sides and along its axes.
TOP = 0  # the place of the close look at the top face
SHAPE = slice(1, 1 + len(SHAPES))

# The body reader's, from a wide look.
BODY = SHAPE.stop  # the place of the whole die
NORMAL = BODY + 1  # the way that the top face slants; learning it helps with the tilts
PILED = BODY + 2  # the die lies on or under another
TILT = slice(BODY + 3, BODY + 5)  # radians from lying flat, and from facing the camera squarely
PIPS = slice(TILT.stop, TILT.stop + 7)  # how many are on top; the first is for any other face

# The face reader's, from a close look.
MARK = slice(SHAPE.stop, SHAPE.stop + len(MARKS))  # at each bearing, if its foot points that way
EMBEDDING = slice(MARK.stop, MARK.stop + 64)  # near for equal marks, however they are turned
FAMILIAR = slice(EMBEDDING.stop, None)  # how near that lies to the usual one for each of MARKS


@dataclass(frozen=True)
class Square:
    """A square of a picture, turned clockwise by `angle` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0


def turned(x: float, y: float, angle: float) -> tuple[float, float]:
    cos, sin = math.cos(angle), math.sin(angle)
    return cos * x - sin * y, sin * x + cos * y


def cut(picture: MatLike, square: Square, pixels: int) -> MatLike:
    """The square as so many pixels across, sampled finely enough not to alias."""
    fine = pixels * min(4, math.ceil(square.side / pixels / 1.3))
    cos, sin = turned(square.side / fine, 0, square.angle)
    middle = (fine - 1) / 2
    matrix = [
        [cos, -sin, square.x - middle * (cos - sin)],
        [sin, cos, square.y - middle * (sin + cos)],
    ]
    crop = cv2.warpAffine(
        picture,
        np.array(matrix),
        (fine, fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    if fine == pixels:
        return crop
    return cv2.resize(crop, (pixels, pixels), interpolation=cv2.INTER_AREA)


@cache
def wheel(rings: int) -> NDArray[np.complex64]:
    """Where a look is sampled: x + iy from its centre, in its sides, for each ring and spoke."""
    radii = (np.arange(rings) + 0.5) / (2 * rings)
    return np.outer(radii, np.exp(2j * np.pi * np.arange(SPOKES) / SPOKES)).astype(np.complex64)


def unrolled(crop: MatLike, points: NDArray[np.complex64], grain: Grain) -> MatLike:
    """The crop's colours at points on a wheel."""
    middle = (len(crop) - 1) / 2
    pixels = points * np.float32(grain.pixels) + np.complex64(complex(middle, middle))
    return cv2.remap(
        crop, pixels.real, pixels.imag, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )


def finder_input(pictures: NDArray[np.uint8]) -> Floats:
    """From -1 to 1, on a curve that lifts a dark die from a dark mat."""
    planes = np.empty((len(pictures), 3, *pictures.shape[1:3]), np.float32)
    for picture, own in zip(pictures, planes, strict=True):
        for colour, plane in zip(cv2.split(picture), own, strict=True):
            cv2.LUT(colour, _CURVE, plane)
    return planes


def face_input(looks: NDArray[np.uint8], by: slice = slice(4, 26)) -> Floats:
    """Unrolled looks, evened out for the colour and contrast of those rings."""
    colours = looks.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    for planes, look in zip(colours, looks, strict=True):
        mean, spread = cv2.meanStdDev(look[by])
        planes -= mean.astype(np.float32)[:, :, None]
        planes *= 1 / (cv2.norm(spread) / math.sqrt(3) + 4)
    return np.maximum(np.minimum(colours, 4, out=colours), -4, out=colours)


def body_input(looks: NDArray[np.uint8], slants: NDArray[np.complex64]) -> Floats:
    """The same, with the slant that a flat die would have there: along each spoke, and across it.

    Near the tray's wall a d20 shows the camera a side face more squarely than its top, so the
    network cannot choose the top without that hint.
    """
    planes = np.empty((len(looks), 5, COARSE.rings, SPOKES), np.float32)
    hints = 16 * slants[:, None, None] * wheel(1).conj()
    planes[:, :3] = face_input(looks, by=slice(2, 13))
    planes[:, 3], planes[:, 4] = hints.real, hints.imag
    return planes
