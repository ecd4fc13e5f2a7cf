"""Where dice may lie: the first network, run on the picture at up to three sizes."""

import math
from dataclasses import dataclass
from importlib.resources import files
from itertools import islice

import cv2
import numpy as np

from fatebox_vision.dice.views import STRIDE, USUAL_SIZE, finder_input
from fatebox_vision.pictures import Picture

MOST_SPOTS = 48
_AREA = 384 * 256  # leaves a 16 mm die 20 pixels wide when the tray fills the frame
_STEP = 3  # between one size and the next
_FAINT = 0.15
_FAINTEST = 0.02


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    size: float  # the diameter of a circle as large as the die's outline
    score: float


def load_network(name: str) -> cv2.dnn.Net:
    weights = files(__package__).joinpath(f"{name}.onnx").read_bytes()
    network = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
    network.enableWinograd(False)  # slower on layers this small
    return network


def _shrunk(picture: Picture, width: int, height: int) -> Picture:
    """Nearly INTER_AREA's result in a fraction of its time: halving is its one fast case."""
    if picture.shape[1] > 1.5 * width:
        if picture.shape[1] > 5 * width:
            picture = _shrunk(picture, 2 * width, 2 * height)
        picture = cv2.resize(picture, (2 * width, 2 * height))
        return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, (width, height))


class Finder:
    def __init__(self) -> None:
        # A network lays itself out again whenever its input changes shape, so each shape has one.
        self._networks: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def spots(self, picture: Picture, zoom: float = 1, hunches: int = 2) -> list[Spot]:
        """The likeliest first. Some are not dice: the body reader has the last word.

        A blank or dark die can leave only a trace, so the best few `hunches` are given too.
        """
        height, width = picture.shape[:2]
        scale, small, found = zoom * math.sqrt(_AREA / (width * height)), picture, list[Spot]()
        for level in range(3):
            if level == 2 and any(spot.score > 0.5 for spot in found):
                break  # the last size is for one die that fills the picture
            size = (min(1024, max(16, 16 * round(side * scale / 16))) for side in (width, height))
            small = _shrunk(small, *size)
            # What is tiny at this size was seen better at the size before.
            least = 15 / scale if level else 0
            spots = search(self._network(small.shape), small, picture.shape, _FAINTEST)
            found += [spot for spot in spots if spot.size > least]
            scale /= _STEP
        likely = strongest([spot for spot in found if spot.score > _FAINT])
        faint = sorted((spot for spot in found if spot.score <= _FAINT), key=lambda s: -s.score)
        # A hunch on a die that is already found is one of its pips.
        apart = (spot for spot in faint if not any(_covers(other, spot) for other in likely))
        room = max(0, min(hunches, MOST_SPOTS - 1 - len(likely)))
        return likely + strongest(list(islice(apart, 4 * hunches)))[:room]

    def _network(self, shape: tuple[int, ...]) -> cv2.dnn.Net:
        if shape not in self._networks:
            if len(self._networks) >= 24:
                self._networks.clear()
            self._networks[shape] = load_network("finder")
        return self._networks[shape]


def search(
    network: cv2.dnn.Net, small: Picture, whole: tuple[int, ...], least: float = _FAINT
) -> list[Spot]:
    """One pass over a reduced picture, in the pixels of the `whole` one."""
    across, down = whole[1] / small.shape[1], whole[0] / small.shape[0]
    network.setInput(finder_input(np.asarray(small, np.uint8)[None]))
    cells = np.asarray(network.forward()[0], np.float32)
    rows, columns = np.nonzero(cells[0] > math.log(least / (1 - least)))
    logits, over, under, sizes = cells[:, rows, columns]
    xs, ys = (columns + over + 0.5) * STRIDE * across, (rows + under + 0.5) * STRIDE * down
    sizes = USUAL_SIZE * np.exp(sizes) * math.sqrt(across * down)
    return [Spot(*s) for s in np.c_[xs - 0.5, ys - 0.5, sizes, 1 / (1 + np.exp(-logits))].tolist()]


def strongest(spots: list[Spot]) -> list[Spot]:
    """One spot for each thing, the likeliest first."""
    kept: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: -spot.score):
        if len(kept) < MOST_SPOTS and not any(_same(spot, other) for other in kept):
            kept.append(spot)
    return kept


def _covers(one: Spot, other: Spot) -> bool:
    near = math.hypot(one.x - other.x, one.y - other.y) < 0.6 * one.size
    return near and one.score > 0.5


def _same(one: Spot, other: Spot) -> bool:
    small, large = sorted((one.size, other.size))
    return large < 2 * small and math.hypot(one.x - other.x, one.y - other.y) < 0.45 * large
