"""Telling a card from the floor of the tray that it lies in, which has a card's shape too."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from fatebox_vision.cards import outlines, quads
from fatebox_vision.cards.deck import Deck, Face
from fatebox_vision.cards.pyramid import Pyramid
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.pictures import Picture

_ROUGH = (60, 100)
_BARE = 0.4  # of a floor; three tarot cards leave over half of it
_BARE_AROUND = 0.85  # of the rest, which may have a die on it, or the edge of a shadow
_LARGEST_CARD = 0.3  # of a floor; a tarot card covers 0.14 of the built one
_PRINTED = 0.015  # lengths; the most that a printed frame is off the middle or askew


def is_floor(face: Picture) -> bool:
    """Whether this is bare ground on which a card lies, rather than a card."""
    if not _is_mostly_bare((pyramid := Pyramid(face)).grey(0)):
        return False
    whole = quads.upright(pyramid.frame)
    cards = outlines.cards(pyramid, 0.7 * quads.length(whole))
    laid = any(
        0.05 < quads.area(quad) / quads.area(whole) < _LARGEST_CARD and not _is_printed(quad, whole)
        for quad in cards
    )
    return laid and _lie_on_a_mat(pyramid, cards)


def is_mat(face: Picture) -> bool:
    """Whether it is mostly bare and dark from side to side, as a floor with dice on it is."""
    grey = cv2.resize(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY), _ROUGH, interpolation=cv2.INTER_AREA)
    return bool(_flat(grey).mean() > 0.75 and np.median(grey) < 128)


def floors_in(deck: Deck) -> list[str]:
    """The cards that were taught with the whole floor for their face."""
    return [card for card, face in deck.faces.items() if _is_taught_floor(face)]


@lru_cache(maxsize=100)  # a deck that is being taught is looked over after each new card
def _is_taught_floor(face: Face) -> bool:
    rough = cv2.imdecode(np.frombuffer(face.jpeg, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_4)
    return rough is not None and _is_mostly_bare(rough) and is_floor(face.picture)


def _is_mostly_bare(grey: Array) -> bool:
    return bool(_flat(cv2.resize(grey, _ROUGH, interpolation=cv2.INTER_AREA)).mean() > _BARE)


def _flat(rough: Array) -> Array:
    return np.asarray(cv2.morphologyEx(rough, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) < 12)


def _is_printed(quad: Quad, whole: Quad) -> bool:
    """A panel that is part of a card's design lies square, and on its middle line."""
    most, across = _PRINTED * quads.length(whole), whole[:, 0].mean()
    askew = min(np.abs(quad[1] - quad[0]))
    return bool(askew < most and abs(quad[:, 0].mean() - across) < most)


def _lie_on_a_mat(pyramid: Pyramid, cards: Sequence[Quad]) -> bool:
    """Nothing is drawn on a mat, and it is dark, or at least darker than what lies on it."""
    grey = cv2.resize(pyramid.grey(0), _ROUGH, interpolation=cv2.INTER_AREA)
    scale = np.array(_ROUGH) / (pyramid.width, pyramid.height)
    ground, covered = np.zeros_like(grey), np.zeros_like(grey)
    ground[5:-5, 5:-5] = 1  # less the foot of the walls
    for card in cards:
        quads.fill(ground, quads.grown(card, 1.25, 1.15) * scale, 0)
        quads.fill(covered, card * scale, 1)
    if not ground.any() or _flat(grey)[ground > 0].mean() < _BARE_AROUND:
        return False
    return bool(np.median(grey[ground > 0]) < max(128, cv2.mean(grey, covered)[0] - 20))
