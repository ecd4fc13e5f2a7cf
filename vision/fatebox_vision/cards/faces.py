"""Cutting a card's face out of a picture, in order to teach it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from fatebox_vision.cards import fits, floors, outlines, prints, quads
from fatebox_vision.cards.deck import FACE_LENGTH, Deck
from fatebox_vision.cards.gallery import Gallery
from fatebox_vision.cards.pyramid import Pyramid
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.cards.reading import Corners
from fatebox_vision.pictures import Picture, reduced

LEAST_SHARPNESS = 1.25
MOST_GLARE = 0.04  # of a face
TWIN_SCORE = 0.9  # the same card with a spot of glare; look-alikes score less
_CAMERA_SHAPES = (3 / 2, 16 / 9, 2, 20 / 9)  # card-like, and yet a photograph's


@dataclass(frozen=True, eq=False)
class Shown:
    """A card held out to be taught."""

    face: Picture
    twin: str | None  # the taught face that it seems to be
    exact: bool  # and it cannot be a mere look-alike


def cut_face(picture: Picture, corners: Corners) -> Picture:
    """The face within a reading's corners, ready for `Deck.with_card`."""
    return _cut(Pyramid(picture), quads.as_quad(corners))


def shown_cards(picture: Picture, deck: Deck, longest: float = math.inf) -> list[Shown]:
    """Every card that lies clear in a picture, found by its outline alone."""
    pyramid, gallery = Pyramid(picture), Gallery(deck.faces)
    return [
        Shown(_cut(pyramid, quad), *_twin(pyramid, gallery, quad))
        for quad in _cards_past_the_floor(pyramid, longest)
    ]


def lone_face(picture: Picture) -> Picture | None:
    """The face in a scan or a photograph of one card; None if there is no card."""
    pyramid = Pyramid(picture)
    whole = quads.upright(pyramid.frame)
    shape = quads.aspect(whole)
    could_be_scan = 1.38 < shape < 2.4 and pyramid.edges.any()
    for quad in _cards_past_the_floor(pyramid)[:1]:
        around = np.ones_like(pyramid.edges)
        quads.fill(around, quads.grown(quad / pyramid.step, 1.1, 1.06), 0)
        plain_around = cv2.mean(pyramid.edges, around)[0] < 2
        from_camera = min(abs(shape / usual - 1) for usual in _CAMERA_SHAPES) < 0.003
        small = quads.area(quad) < 0.55 * quads.area(whole)
        if not could_be_scan or (
            (plain_around or from_camera) if small else _pale_rim(pyramid, quad)
        ):
            return _cut(pyramid, quad)
    return picture if could_be_scan else None


def _cards_past_the_floor(pyramid: Pyramid, longest: float = math.inf) -> list[Quad]:
    """Where the scale is not known, the outermost outline may be the tray's, or its floor's."""
    found = outlines.cards(pyramid, longest)
    if found and floors.is_floor(_cut(pyramid, found[0])):
        return _cards_past_the_floor(pyramid, 0.85 * quads.length(found[0]))
    return found


def twin_in(deck: Deck, face: Picture) -> str | None:
    """The taught face, if any, that this is another picture of."""
    pyramid = Pyramid(face)
    twin, exact = _twin(pyramid, Gallery(deck.faces), quads.upright(pyramid.frame))
    return twin if exact else None


def is_blurred(face: Picture) -> bool:
    """Out of focus, more blur changes little. Shaken, the edges are steep one way only."""
    grey = cv2.cvtColor(reduced(face, FACE_LENGTH), cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, soft = (_steepness(cv2.GaussianBlur(grey, (0, 0), sigma)) for sigma in (0.8, 1.8))
    return bool((fine <= LEAST_SHARPNESS * soft).any() or fine.min() < 0.5 * fine.max())


def _steepness(grey: Array) -> Array:
    """Of the steepest edges inside the border, across and along."""
    steps = (np.abs(np.diff(grey[16:-16, 16:-16], axis=axis)) for axis in (0, 1))
    return np.array([np.percentile(each, 98) for each in steps])


def has_glare(face: Picture) -> bool:
    """Whether a patch is burnt out. White paper is not: its border would be burnt out too."""
    burnt = (face.min(axis=2) >= 250).astype(np.uint8)
    patch = cv2.morphologyEx(burnt, cv2.MORPH_OPEN, np.ones((15, 15), np.uint8))
    edge = len(face) // 50
    halves = burnt[: len(face) // 2, edge], burnt[len(face) // 2 :, -edge]
    return bool(patch.mean() > MOST_GLARE and min(half.mean() for half in halves) < 0.5)


def _pale_rim(pyramid: Pyramid, quad: Quad) -> bool:
    """Whether an outline is a pale border's outer edge, as in a close-up, not a printed frame."""
    wide = pyramid.cut(quads.grown(quad, 1.25, 1.25), (100, 100), colour=True).min(axis=2)
    outside, inside = (np.median(wide[15:85, [at, 99 - at]], axis=0) for at in (7, 12))
    return bool(inside.sum() > 1.3 * outside.sum() + 20)


def _cut(pyramid: Pyramid, quad: Quad) -> Picture:
    return pyramid.cut(quad, (round(FACE_LENGTH / quads.aspect(quad)), FACE_LENGTH), colour=True)


def _twin(pyramid: Pyramid, gallery: Gallery, outline: Quad) -> tuple[str | None, bool]:
    for rough, entry, edge in gallery.guesses(pyramid, outline, 2):
        found = fits.fit(pyramid, gallery, entry, edge, []) if rough > 0.4 else None
        if found and found.score > 0.5:
            verdict = fits.weigh(pyramid, gallery, found, prints.INNER)
            if verdict.exact or verdict.score >= TWIN_SCORE:
                return gallery.label(verdict.entry), verdict.exact
    return None, False
