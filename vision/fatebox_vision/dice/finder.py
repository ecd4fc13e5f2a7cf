"""Where dice may lie: the first network, run on a reduced picture or on parts of one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

import cv2
import numpy as np

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.reading import Rect
from fatebox_vision.dice.views import STRIDE, USUAL_SIZE, finder_input
from fatebox_vision.pictures import Picture

MOST_SPOTS = 48
_AREA = 384 * 256  # leaves a 16 mm die 20 pixels wide when the tray fills the frame
_FINEST = 0.7  # at which the smallest die that can be read is still easy to find
_TILES = (64, 96, 144)  # the sides to which a part of the picture is rounded up


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float  # the diameter of a circle as large as the die's outline
    score: float


def weights(name: str) -> bytes:
    return files(__package__).joinpath(f"{name}.onnx").read_bytes()


def load_network(name: str) -> cv2.dnn.Net:
    network = cv2.dnn.readNetFromONNX(np.frombuffer(weights(name), np.uint8))
    network.enableWinograd(name == "finder")  # the readers' layers are too small to gain by it
    return network


def usual_scale(picture: Picture) -> float:
    return min(_FINEST, math.sqrt(_AREA / (picture.shape[0] * picture.shape[1])))


def shrunk(picture: Picture, scale: float) -> Picture:
    """To sides that the finder takes."""
    height, width = (
        min(1024, max(16, 16 * round(side * scale / 16))) for side in picture.shape[:2]
    )
    return _resized(picture, width, height)


def _resized(picture: Picture, width: int, height: int) -> Picture:
    """Nearly INTER_AREA's result in a fraction of its time: halving is its one fast case."""
    if picture.shape[1] > 2.3 * width:
        if picture.shape[1] > 5 * width:
            picture = _resized(picture, 2 * width, 2 * height)
        picture = cv2.resize(picture, (2 * width, 2 * height))
        return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, (width, height))


class Finder:
    """Gives every trace, and some are not dice: the body reader has the last word."""

    def __init__(self) -> None:
        # A network lays itself out again whenever its input changes shape, so each shape has one.
        self._networks: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def spots(self, small: Picture, whole: tuple[int, ...]) -> list[Spot]:
        if small.shape not in self._networks:
            if len(self._networks) >= 24:
                self._networks.clear()
            self._networks[small.shape] = load_network("finder")
        return search(self._networks[small.shape], small, whole, thresholds.SPOT_TRACE)

    def spots_near(self, picture: Picture, regions: Sequence[Rect]) -> list[Spot]:
        """Searches only round the regions, unless searching everywhere is as quick."""
        scale = usual_scale(picture)
        shortest = min(picture.shape[:2]) * scale
        needs = [max(region[2:]) * scale + USUAL_SIZE for region in regions]
        tiles = [next((tile for tile in _TILES if tile >= need), _AREA) for need in needs]
        if sum(tile**2 for tile in tiles) > _AREA / 2 or max(tiles, default=0) > shortest:
            return self.spots(shrunk(picture, scale), picture.shape)
        found = []
        for (left, top, width, height), tile in zip(regions, tiles, strict=True):
            side = int(tile / scale)
            over = max(0, min(left + (width - side) // 2, picture.shape[1] - side))
            down = max(0, min(top + (height - side) // 2, picture.shape[0] - side))
            part = picture[down : down + side, over : over + side]
            spots = self.spots(shrunk(part, scale), part.shape)
            found += [replace(spot, x=spot.x + over, y=spot.y + down) for spot in spots]
        return found


def search(
    network: cv2.dnn.Net,
    small: Picture,
    whole: tuple[int, ...],
    least: float = thresholds.SPOT_LIKELY,
) -> list[Spot]:
    """One pass over a reduced picture, in the pixels of the `whole` one."""
    across, down = whole[1] / small.shape[1], whole[0] / small.shape[0]
    network.setInput(finder_input(np.asarray(small, np.uint8)[None]))
    cells = np.asarray(network.forward()[0], np.float32)
    rows, columns = np.nonzero(cells[0] > math.log(least / (1 - least)))
    logits, over, under, sizes = cells[:, rows, columns]
    xs, ys = (columns + over + 0.5) * STRIDE * across, (rows + under + 0.5) * STRIDE * down
    sizes = USUAL_SIZE * np.exp(sizes) * math.sqrt(across * down)
    scores = 1 / (1 + np.exp(-logits))
    return list(map(Spot, *(each.tolist() for each in (xs - 0.5, ys - 0.5, sizes, scores))))


def strongest(spots: Sequence[Spot], most: int = MOST_SPOTS) -> list[Spot]:
    """One spot for each thing, the likeliest first."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if len(kept) < most and not any(same(spot, other) for other in kept):
            kept.append(spot)
    return kept


def same(one: Spot, other: Spot) -> bool:
    small, large = (one.size, other.size) if one.size < other.size else (other.size, one.size)
    return large < 2 * small and math.hypot(one.x - other.x, one.y - other.y) < 0.45 * large
