"""Finding where cards lie: by their outlines if that explains the picture, else by features."""

from functools import cached_property

import cv2
import numpy as np

from fatebox_vision.cards import features, fits, outlines, quads
from fatebox_vision.cards.fits import Fit
from fatebox_vision.cards.gallery import Gallery
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.cards.view import View

LEAST_ROUGH = 0.3  # thumbnail likeness that is worth a pixel check
LEAST_FIT = 0.33
GOOD_FIT = 0.5
LEAST_PATCH = 0.15  # of a card's area: less than this cannot be named
MOST_MISSES = 10  # poses that fail the pixel check before the rest are given up
BLIND_SIDES = (480, 960)  # sizes at which a picture is searched while no card gives the scale


class Search:
    def __init__(self, view: View, gallery: Gallery, index: features.Index) -> None:
        self._view, self._gallery, self._index = view, gallery, index
        self.found: list[Fit] = []
        self.outlines: list[Quad] = []  # those that were tried

    def run(self) -> None:
        for tracing in outlines.tracings(self._view):
            for outline in tracing:
                self._try_outline(outline)
            if not self.found and not any(o is self._whole for o in self.outlines):
                self._try_outline(self._whole)
            if self.found and not self.leftovers():
                return
        for side in BLIND_SIDES:
            if not self._good():
                self._try_features(side / max(self._view.width, self._view.height))
        if self.found and self.leftovers():
            self._try_features(features.FACE_LENGTH / self.length)

    @cached_property
    def _whole(self) -> Quad:
        return outlines.whole(self._view)

    @property
    def length(self) -> float:
        """Cards in one picture are about one size. Until one is found, a small size is assumed."""
        lengths = [quads.length(fit.edge) for fit in self._good() or self.found]
        return (
            float(np.median(lengths)) if lengths else max(self._view.width, self._view.height) / 6
        )

    def leftovers(self) -> list[tuple[Quad, float]]:
        """Busy areas that no card accounts for, each with its area in cards."""
        card = self.length**2 / 1.7
        found = outlines.patches(self._view, self._unexplained(), LEAST_PATCH * card)
        return [(around, area / card) for around, area in found]

    def _good(self) -> list[Fit]:
        return [fit for fit in self.found if fit.score >= GOOD_FIT]

    def _unexplained(self) -> Array:
        return outlines.unexplained(self._view, [fit.edge for fit in self._good()], self.length)

    def _try_outline(self, outline: Quad) -> None:
        if not quads.could_be_card(outline) or not self._has_room(outline):
            return
        if any(quads.same_place(outline, tried, 0.96) for tried in self.outlines):
            return
        self.outlines.append(outline)
        guesses = self._gallery.guesses(self._view, outline, 3)
        for rough, entry, edge in guesses:
            if rough < max(LEAST_ROUGH, 0.8 * guesses[0][0]) or self._try(entry, edge) >= GOOD_FIT:
                break

    def _try_features(self, scale: float) -> None:
        view, scale = self._view, min(scale, 1.5)
        level = max(0, int(-np.log2(scale)))
        by = scale * 2**level
        if min(view.width, view.height) * scale < 32:
            return
        grey = cv2.resize(view.grey(level), None, fx=by, fy=by, interpolation=cv2.INTER_LINEAR)
        mask = cv2.dilate(self._unexplained(), np.ones((9, 9), np.uint8))
        mask = cv2.resize(mask, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
        x, y, width, height = cv2.boundingRect(mask)
        if min(width, height) < 16:
            return
        window = np.s_[y : y + height, x : x + width]
        seen = features.describe(grey[window], mask[window], features.MOST_IN_PICTURE)
        seen["place"][:, :2] += (x, y)
        seen["place"][:, :3] /= scale
        misses = 0
        for pose in self._index.poses(seen):
            if self._has_room(pose.quad) and not self._explained(pose.points):
                misses += self._try(2 * pose.face, pose.quad) < GOOD_FIT
            if misses >= MOST_MISSES:
                break

    def _has_room(self, quad: Quad) -> bool:
        if not (good := self._good()):
            return quads.length(quad) >= 40
        if not 0.5 < quads.length(quad) / self.length < 2:
            return False
        return all(quads.share_inside(quad, fit.edge) < 0.82 for fit in good)

    def _explained(self, points: Array) -> bool:
        inside = [
            any(cv2.pointPolygonTest(fit.edge, point, False) > 0 for fit in self._good())
            for point in points.tolist()
        ]
        return sum(inside) > 0.8 * len(inside)

    def _try(self, entry: int, edge: Quad) -> float:
        others = [fit.edge for fit in self._good()]
        new = fits.fit(self._view, self._gallery, entry, edge, others)
        if new is None or new.score < LEAST_FIT:
            return 0
        twins = [fit for fit in self.found if quads.nested(fit.edge, new.edge)]
        if all(new.score > twin.score for twin in twins):
            self.found = [fit for fit in self.found if fit not in twins] + [new]
        return new.score
