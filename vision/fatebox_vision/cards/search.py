"""Finding where cards lie: by their outlines if that explains the picture, else by features."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from fatebox_vision.cards import features, fits, outlines, quads
from fatebox_vision.cards.fits import Fit
from fatebox_vision.cards.gallery import Gallery
from fatebox_vision.cards.pyramid import Pyramid
from fatebox_vision.cards.quads import Array, Quad

LEAST_ROUGH = 0.3  # thumbnail correlation that is worth a pixel check
LEAST_FIT = 0.33
GOOD_FIT = 0.5  # a card lies here, though perhaps only a look-alike of this one
TIGHT_FIT = 0.8  # another outline of the same card would not do better
LEAST_LENGTH = 48  # pixels
LEAST_PATCH = 0.15  # of a card's area: less than this cannot be named
SOUGHT_LENGTH = 190  # features are sought with cards reduced to this
QUICK_LENGTH = 130  # or this, for what seems to be a stranger
BLIND_SIDES = (400, 900)  # while no card gives the scale, the picture is reduced to these

# The most features; the least of their votes for a pose to be worth a pixel check; and the most
# poses that fail that check before the rest are given up.
THOROUGH, QUICK = (3000, features.LEAST_VOTES, 8), (100, 7, 1)


@dataclass
class Stranger:
    """An outline that is plainly a card's, and fits no taught face well.

    A picture holds dozens of lesser outlines, and trying them all is what would make it slow.
    """

    outline: Quad
    failed: set[int]  # entries of the gallery
    frames_left: int = 1  # outlines nearly as large: its printed frame, or the top of a pile
    cards_left: int = 2  # smaller ones, in case it is a tray or a row of cards

    def takes_another_try(self, pyramid: Pyramid, outline: Quad) -> bool:
        share = quads.area(outline) / quads.area(self.outline)
        if share > 0.5:
            self.frames_left -= 1
            return self.frames_left >= 0
        if share < 0.04 or not self.cards_left or not outlines.is_plainly_a_card(pyramid, outline):
            return False
        self.cards_left -= 1
        return True


class CardSearch:
    def __init__(
        self, pyramid: Pyramid, gallery: Gallery, index: features.Index, longest_card: float
    ) -> None:
        self._pyramid, self._gallery, self._index = pyramid, gallery, index
        self._longest = max(pyramid.width, pyramid.height)
        self._longest_card = longest_card
        self._good: list[Fit] = []
        self._busy: Array | None = None
        self._tried: list[Quad] = []
        self._strangers: list[Stranger] = []
        self.found: list[Fit] = []
        self.length = self._longest / 6  # of a card; in one picture all are about one size

    def run(self) -> None:
        for tracing in outlines.tracings(self._pyramid):
            for outline in tracing:
                if self._try_outline(outline) and not self._leftovers():
                    return
            if self._only_strangers_are_left():
                return
        for outline in (quads.upright(self._pyramid.frame), *self._leftovers()):
            self._try_outline(outline)
        self._search_by_features()

    def _search_by_features(self) -> None:
        if not self._good and (plain := outlines.outermost(self._pyramid, self._tried, [])):
            self.length, self._busy = quads.length(plain[0]), None
            self._try_features(SOUGHT_LENGTH / self.length)
            if not self._patches(self._beyond(self._good, plain), LEAST_PATCH):
                return
        for side in BLIND_SIDES:
            if not self._good:
                self._try_features(side / self._longest)
        if self._good and self._leftovers():
            self._try_features(SOUGHT_LENGTH / self.length)

    def strangers(self, named: list[Fit]) -> list[Quad]:
        """Card-shaped things besides the named cards."""
        shapes = self._tried
        if self._good:
            shapes = [s for s in shapes if 0.7 < quads.length(s) / self.length < 1.4]
        taken = [fit.edge for fit in named]
        found = outlines.outermost(self._pyramid, shapes, taken)
        if named == self._good and not self._leftovers():
            return found
        # A card with no outline to speak of still shows as an island of detail on a plain mat.
        for patch in self._patches(self._beyond(named, found), 0.4):
            small = not named or quads.length(patch) < 2 * self.length
            if small and outlines.is_island(self._pyramid, patch, taken + found):
                found.append(patch)
        return found

    def _only_strangers_are_left(self) -> bool:
        """A whole, clear outline that fits no face gets one quick look at its features.

        If that finds a card, the outline was a pile's, and the search goes on in full.
        """
        shapes = [stranger.outline for stranger in self._strangers]
        if not shapes:
            return False
        if not self._good:
            self.length, self._busy = quads.length(shapes[0]), None
        if self._patches(self._beyond(self._good, shapes), LEAST_PATCH):
            return False
        self._try_features(QUICK_LENGTH / self.length, QUICK)
        return len(self._strangers) == len(shapes) or not self._leftovers()

    def _beyond(self, cards: Sequence[Fit], shapes: Sequence[Quad] = ()) -> Array:
        explained = np.zeros_like(self._pyramid.edges)
        for card in cards:
            card.claim(explained, self._pyramid.step)
        for shape in shapes:
            quads.fill(explained, quads.grown(shape / self._pyramid.step, 1.16, 1.1), 255)
        return outlines.unexplained(self._pyramid, explained, self.length)

    def _patches(self, busy: Array, least_cards: float) -> list[Quad]:
        return outlines.patches(self._pyramid, busy, least_cards * self.length**2 / 1.7)

    def _unexplained(self) -> Array:
        if self._busy is None:
            self._busy = self._beyond(self._good)
        return self._busy

    def _leftovers(self) -> list[Quad]:
        return self._patches(self._unexplained(), LEAST_PATCH)

    def _try_outline(self, outline: Quad) -> bool:
        if not quads.could_be_card(outline) or not self._has_room(outline):
            return False
        if any(quads.same_place(outline, tried, 0.96) for tried in self._tried):
            return False
        holding = (s for s in self._strangers if quads.share_inside(outline, s.outline) > 0.82)
        around = next(holding, None)
        if around and not around.takes_another_try(self._pyramid, outline):
            return False
        self._tried.append(outline)
        failed = around.failed if around else set()
        found = self._try_guesses(outline, failed)
        is_accounted_for = around or self._is_settled(outline)
        if not is_accounted_for and outlines.is_plainly_a_card(self._pyramid, outline):
            self._strangers.append(Stranger(outline, failed))
        return found

    def _try_guesses(self, outline: Quad, failed: set[int]) -> bool:
        guesses = self._gallery.guesses(self._pyramid, outline, 3)
        for rough, entry, edge in guesses:
            if rough >= max(LEAST_ROUGH, 0.8 * guesses[0][0]) and entry not in failed:
                if self._try(entry, edge):
                    return True
                failed.add(entry)
        return False

    def _is_settled(self, outline: Quad) -> bool:
        """Whether a card is found in it for certain, or one too small to be all that it holds."""
        inside = (fit for fit in self._good if quads.share_inside(fit.edge, outline) > 0.5)
        return any(
            fit.score >= TIGHT_FIT or not quads.same_place(fit.edge, outline, 0.8) for fit in inside
        )

    def _try_features(self, scale: float, effort: tuple[int, int, int] = THOROUGH) -> None:
        most_features, least_votes, most_misses = effort
        pyramid, scale = self._pyramid, min(scale, 1.0, 1000 / self._longest)
        if self._index.empty or min(pyramid.width, pyramid.height) * scale < 32:
            return
        level = int(-np.log2(scale))
        grey = cv2.resize(pyramid.grey(level), None, fx=scale * 2**level, fy=scale * 2**level)
        mask = cv2.dilate(self._unexplained(), np.ones((15, 15), np.uint8))
        mask = cv2.resize(mask, grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
        x, y, width, height = cv2.boundingRect(mask)
        if min(width, height) < 16:
            return
        window = np.s_[y : y + height, x : x + width]
        seen = features.describe(grey[window], mask[window], most_features)
        seen["place"][:, :2] += (x, y)
        seen["place"][:, :3] /= scale
        misses = 0
        for face, quad, points in self._index.poses(seen, least_votes):
            open_place = self._has_room(quad) and not self._explained(points)
            if open_place and not self._try(2 * face, quad):
                misses += 1
            if misses >= most_misses:
                break

    def _has_room(self, quad: Quad) -> bool:
        if not self._good:
            return LEAST_LENGTH <= quads.length(quad) <= self._longest_card
        if not 0.5 < quads.length(quad) / self.length < 2:
            return False
        return not any(
            quads.nested(quad, fit.edge)
            and (fit.score >= TIGHT_FIT or not quads.same_place(quad, fit.edge, 0.7))
            for fit in self._good
        )

    def _explained(self, points: Array) -> bool:
        busy = self._unexplained()
        x, y = (points / self._pyramid.step).astype(int).clip(0, np.array(busy.shape[::-1]) - 1).T
        return bool(self._good and np.count_nonzero(busy[y, x]) < 0.2 * len(points))

    def _try(self, entry: int, edge: Quad) -> bool:
        over = [fit.edge for fit in self._good if fit.lies_over(edge)]
        new = fits.fit(self._pyramid, self._gallery, entry, edge, over)
        if new is None or new.score < LEAST_FIT:
            return False
        twins = [fit for fit in self.found if quads.nested(fit.edge, new.edge)]
        if any(twin.score >= new.score for twin in twins):
            return False
        self.found = [fit for fit in self.found if fit not in twins] + [new]
        if new.score < GOOD_FIT:
            return False
        self._good = [fit for fit in self.found if fit.score >= GOOD_FIT]
        self.length = float(np.median([quads.length(fit.edge) for fit in self._good]))
        self._strangers = [each for each in self._strangers if not self._is_settled(each.outline)]
        self._busy = None
        return True
