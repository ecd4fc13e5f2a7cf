"""What the two networks are shown and what their outputs mean; training shares all of it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# The finder answers for each STRIDE-pixel cell: is a die here, where is its centre, how large.
STRIDE = 8
USUAL_SIZE = 24

_LENS = 0.83  # the camera's height in diagonals of the picture: 300 mm over the tray

CROP = 40
WIDE = 1.5  # the side of a first look, in die sizes

SHAPES = ("none", "d6", "d8", "d10", "d12", "d20")
MARKS = (
    *(str(number) for number in range(21)),
    *(f"pips-{number}" for number in range(1, 7)),
    *("plus", "minus", "blank", "symbol"),
)

# The face reader's outputs. Lengths are in the crop's sides, along its axes.
SHAPE = slice(0, 6)
MARK = slice(6, 37)
TOP = slice(37, 40)  # the close look at the top face: x, y and the logarithm of its side
BODY = slice(40, 43)  # the whole die: x, y and the logarithm of its size
TILT = slice(43, 45)  # radians from lying flat, and from showing the camera a face squarely
PILED = 45  # the die lies on or under another
LIKENESS = slice(46, 110)  # near for equal marks, whatever they are and however turned
FAMILIAR = slice(110, 141)  # how near that likeness lies to the usual one for each of MARKS


@dataclass(frozen=True)
class View:
    """A square of a picture, turned clockwise by `angle` radians."""

    x: float
    y: float
    side: float
    angle: float = 0.0


def turned(x: float, y: float, angle: float) -> tuple[float, float]:
    cos, sin = math.cos(angle), math.sin(angle)
    return cos * x - sin * y, sin * x + cos * y


def cut(picture: MatLike, view: View, pixels: int = CROP) -> MatLike:
    """The view as a square of pixels, sampled finely enough not to alias."""
    fine = pixels * min(4, math.ceil(view.side / pixels / 1.3))
    cos, sin = turned(view.side / fine, 0, view.angle)
    middle = (fine - 1) / 2
    matrix = [[cos, -sin, view.x - middle * (cos - sin)], [sin, cos, view.y - middle * (sin + cos)]]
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


def reader_input(crops: NDArray[np.uint8], slants: Floats) -> Floats:
    """Crops evened out for colour and contrast, with the slant that a flat die would have there.

    Near the tray's wall a d20 shows the camera a side face more squarely than its top, so the
    network cannot choose the top without that hint.
    """
    planes = np.empty((len(crops), 5, CROP, CROP), np.float32)
    colours = planes[:, :3]
    colours[:] = crops.transpose(0, 3, 1, 2)
    middle = colours[:, :, CROP // 5 : -CROP // 5, CROP // 5 : -CROP // 5]
    colours -= middle.mean(axis=(2, 3), keepdims=True)
    colours /= np.sqrt((middle * middle).mean(axis=(1, 2, 3), keepdims=True)) + 6
    np.clip(colours, -4, 4, out=colours)
    planes[:, 3:] = 3 * slants[:, :, None, None]
    return planes


def upright_at(x: float, y: float, shape: tuple[int, ...]) -> tuple[float, float]:
    """The slant of a flat die at a pixel, for a camera that looks straight down."""
    over, down = x - (shape[1] - 1) / 2, y - (shape[0] - 1) / 2
    distance = math.hypot(over, down, _LENS * math.hypot(shape[0], shape[1]))
    return over / distance, down / distance
