"""A picture at every size that the reader needs."""

import math
from functools import cached_property

import cv2
import numpy as np

from fatebox_vision.cards import quads
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.pictures import Picture

SMALL_SIDE = 700  # outlines are sought on the first halving no longer than this
SMALL_CARD = 500  # and on a halving anyway, where cards are known to be as large as this


class Pyramid:
    def __init__(self, picture: Picture, longest_card: float = math.inf) -> None:
        self._colours = [picture]
        self._greys: dict[int, Array] = {}
        self.height, self.width = picture.shape[:2]
        self.frame = quads.rectangle(self.width, self.height)
        self.small_level = max(0, int(np.ceil(np.log2(max(picture.shape[:2]) / SMALL_SIDE))))
        if SMALL_CARD < longest_card < math.inf:
            self.small_level = max(self.small_level, 1)
        self.step = 2**self.small_level  # picture pixels to one small pixel

    def colour(self, level: int) -> Picture:
        while len(self._colours) <= level:
            self._colours.append(cv2.pyrDown(self._colours[-1]))
        return self._colours[level]

    def grey(self, level: int) -> Array:
        if level not in self._greys:
            self._greys[level] = cv2.cvtColor(self.colour(level), cv2.COLOR_BGR2GRAY)
        return self._greys[level]

    @cached_property
    def slopes(self) -> tuple[Array, Array]:
        """The small picture's gradients. The root lifts a dark card on a dark mat."""
        lifted = cv2.LUT(cv2.GaussianBlur(self.colour(self.small_level), (0, 0), 0.8), _ROOT)
        return cv2.Sobel(lifted, cv2.CV_16S, 1, 0), cv2.Sobel(lifted, cv2.CV_16S, 0, 1)

    @cached_property
    def edges(self) -> Array:
        across, down = self.slopes
        # On a plain mat even a faint edge stands out from the grain.
        grain = np.median(np.hypot(across[::8, ::8], down[::8, ::8]).max(axis=2))
        strong = float(np.clip(4 * grain, 16, 70))
        return cv2.Canny(across, down, 0.6 * strong, strong, L2gradient=True)

    def cut(self, quad: Quad, size: tuple[int, int], colour: bool = False) -> Array:
        """The quad's contents as a rectangle, sampled at twice the size so as not to alias."""
        level = max(0, int(np.log2(max(quads.length(quad) / (1.3 * size[1]), 1))))
        double = 2 * size[0], 2 * size[1]
        homography = cv2.getPerspectiveTransform(quads.rectangle(*double), quad / 2**level)
        flat = cv2.warpPerspective(
            self.colour(level) if colour else self.grey(level),
            homography,
            double,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cv2.resize(flat, size, interpolation=cv2.INTER_AREA)


_ROOT = np.round(255 * ((np.arange(256) + 8) / 263) ** 0.6).astype(np.uint8)
