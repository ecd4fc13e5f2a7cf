"""Thumbnails of every face, both ways up, which rank the whole deck in one multiplication."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import cv2
import numpy as np

from fatebox_vision.cards import prints, quads
from fatebox_vision.cards.deck import Face
from fatebox_vision.cards.pyramid import Pyramid
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.pictures import Picture

THUMB = (20, 36)
_MIDDLE = (0.84, 0.9)  # of a face, across and along: what is left without its border

# An outline may be the card's edge, its sleeve or its printed frame, with or without the title,
# and so may the edge of a taught face. Each is (across, along, shift along).
_GUESSES = (
    (1.0, 1.0, 0.0),
    (0.93, 0.95, 0.0),
    (0.85, 0.9, 0.0),
    (1.08, 1.05, 0.0),
    (1.17, 1.1, 0.0),
    (1.28, 1.16, 0.0),
    (1.12, 1.18, 0.05),
    (1.12, 1.18, -0.05),
)
_AROUND = (1.1, 1.16)  # holds the middle of every guess
_CUT = (52, 92)


class Gallery:
    """Entry 2n is face n upright, and 2n + 1 is that face upside down."""

    def __init__(self, faces: Mapping[str, Face]) -> None:
        self._labels = list(faces)
        reduced = [_reduced(face) for face in faces.values()]
        self._greys = [grey for grey, _ in reduced]
        thumbs = [way for _, thumb in reduced for way in (thumb, thumb[::-1, ::-1])]
        self._thumbs = np.array(thumbs, np.float32).reshape(-1, 3 * THUMB[0] * THUMB[1])
        self._squares = self._thumbs**2

    def label(self, entry: int) -> str:
        return self._labels[entry // 2]

    def grey(self, entry: int) -> Array:
        grey = self._greys[entry // 2]
        return grey[::-1, ::-1] if entry % 2 else grey

    def print_of(self, entry: int, blur: float = 1.0) -> Array:
        return prints.print_of(self.grey(entry), blur)

    def guesses(self, pyramid: Pyramid, outline: Quad, most: int) -> list[tuple[float, int, Quad]]:
        """The likeliest entries for an outline, each with its score and its own edge."""
        around = pyramid.cut(quads.grown(outline, *_AROUND), _CUT, colour=True)
        thumbs = []
        for across, along, shift in _GUESSES:
            half = np.array([across, along]) * _MIDDLE / _AROUND / 2
            middle = np.array([0.5, 0.5 + shift / _AROUND[1]])
            (left, top), (right, bottom) = np.rint([middle - half, middle + half] * np.array(_CUT))
            thumbs.append(_thumb(around[int(top) : int(bottom), int(left) : int(right)]).ravel())
        scores = _products(self._thumbs, thumbs)
        found = []
        for entry in np.argsort(-scores.max(axis=1))[:most].tolist():
            across, along, shift = _GUESSES[int(scores[entry].argmax())]
            edge = quads.grown(outline, across, along) + shift * (outline[3] - outline[0])
            found.append((float(scores[entry].max()), entry, quads.as_quad(edge)))
        return found

    def scores(self, pyramid: Pyramid, edge: Quad, visible: Array) -> Array:
        """Every entry's correlation with the visible part of a card whose edge is known."""
        cut = pyramid.cut(quads.grown(edge, *_MIDDLE), (2 * THUMB[0], 2 * THUMB[1]), colour=True)
        x, y = np.ceil((1 - np.array(_MIDDLE)) / 2 * prints.SIZE).astype(int)
        shown = cv2.resize(visible[y:-y, x:-x], THUMB, interpolation=cv2.INTER_NEAREST)
        weights = np.repeat(shown.ravel(), 3).astype(np.float32)
        thumb = _thumb(cut).ravel() * weights
        shown_power = 1 if shown.all() else _products(self._squares, [weights])
        power = shown_power * np.square(thumb).sum()
        return np.ravel(_products(self._thumbs, [thumb]) / np.sqrt(power + 1e-9))


def _products(rows: Array, others: Sequence[Array]) -> Array:
    # Not `@`: at this size, waking the BLAS threads costs far more than the sums.
    return np.asarray(np.einsum("ik,jk->ij", rows, np.array(others, np.float32)))


@lru_cache(maxsize=100)  # teaching builds a gallery of nearly the same faces for each new card
def _reduced(face: Face) -> tuple[Array, Array]:
    pyramid = Pyramid(face.picture)
    middle = quads.grown(pyramid.frame, *_MIDDLE)
    grey = cv2.resize(pyramid.grey(0), prints.SIZE, interpolation=cv2.INTER_AREA)
    return grey, _thumb(pyramid.cut(middle, (2 * THUMB[0], 2 * THUMB[1]), colour=True))


def _thumb(picture: Picture) -> Array:
    """Local colour contrast, of unit length."""
    small: Array = cv2.resize(picture, THUMB, interpolation=cv2.INTER_AREA).astype(np.float32)
    small = cv2.GaussianBlur(small, (3, 3), 0.7)
    detail = small - cv2.blur(small, (7, 7))
    # Colour varies less than brightness but tells cards apart as well, so it is given more say.
    detail -= 0.5 * cv2.transform(detail, np.full((3, 3), 1 / 3))
    power = cv2.blur(cv2.transform(detail * detail, np.ones((3, 3))), (7, 7))
    detail /= np.sqrt(power + 0.2 * cv2.mean(power)[0] + 1)
    return np.asarray(detail / (cv2.norm(detail) + 1e-6))
