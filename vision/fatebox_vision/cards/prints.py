"""The pixel check. A print is a card's fine detail, with light, shade and glare divided out."""

import cv2
import numpy as np

from fatebox_vision.cards import quads
from fatebox_vision.cards.quads import Array

SIZE = (112, 192)
FRAME = quads.rectangle(*SIZE)

# The rim is left out: it holds the mat, the sleeve and the border that all cards share.
RIM = 8
INNER = np.zeros(SIZE[::-1], np.uint8)
INNER[RIM:-RIM, RIM:-RIM] = 1

_GRID = quads.as_quad(np.mgrid[14:100:14, 14:180:15].T)
_TRACKING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.05)


def print_of(grey: Array, blur: float = 1.0) -> Array:
    """Band-passed, then scaled to the contrast nearby; plain areas stay near zero."""
    fine = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), blur)
    detail = fine - cv2.blur(cv2.blur(fine, (7, 7)), (7, 7))
    power = cv2.blur(cv2.blur(detail * detail, (11, 11)), (11, 11))
    floor = 0.06 * float(power[RIM:-RIM:2, RIM:-RIM:2].mean()) + 0.5
    return np.asarray(detail / cv2.sqrt(power + floor))


def correlation(one: Array, other: Array, visible: Array) -> float:
    """The correlation of two prints over a mask."""
    first, second = (cv2.norm(each, cv2.NORM_L2SQR, visible) for each in (one, other))
    apart = cv2.norm(one, other, cv2.NORM_L2SQR, visible)
    return float((first + second - apart) / (2 * (first * second + 1e-6) ** 0.5))


def preference(seen: Array, face: Array, rival: Array, visible: Array) -> float:
    """Where two faces differ, how far the picture sides with the first: from -1 to 1.

    It is near 0 if neither fits there, as when a die lies on the one pip that tells them apart.
    """
    apart = cv2.blur((face - rival) ** 2 * visible, (7, 7))
    weight = np.maximum(apart - 0.1, 0) * visible  # less than this is only imperfect alignment
    near, far = (float(((seen - each) ** 2 * weight).sum()) for each in (face, rival))
    return (far - near) / (far + near + 50)


def worst_patch(one: Array, other: Array, visible: Array) -> float:
    """The mean squared difference in the pip-sized patch where two prints differ most."""
    return float(cv2.blur((one - other) ** 2 * visible, (15, 15)).max())


def burnt(seen_grey: Array, face_grey: Array) -> Array:
    """A mask of the patches that are blank white in the picture but not on the face."""
    blank = cv2.erode((seen_grey >= 248).astype(np.uint8), np.ones((7, 7), np.uint8))
    blank[face_grey >= 235] = 0
    return cv2.dilate(blank, np.ones((15, 15), np.uint8))


def clashes(seen: Array, face: Array) -> Array:
    """A mask of the broad areas where the picture has detail that is not the face's."""
    both, own = (cv2.blur(seen * other * INNER, (21, 21)) for other in (face, seen))
    clash = ((both < 0.35 * own) & (own > 0.05)).astype(np.uint8)
    return cv2.morphologyEx(clash, cv2.MORPH_OPEN, np.ones((21, 21), np.uint8))


def register(face: Array, seen: Array, visible: Array, levels: int) -> Array | None:
    """The homography that lays a face's print on one that is roughly in place, if they agree."""
    x, y = _GRID.astype(int).T
    start = _GRID[visible[y, x] > 0]
    if len(start) < 8:
        return None
    moved, found, misfit = cv2.calcOpticalFlowPyrLK(
        _bytes(face), _bytes(seen), start, start.copy(),
        winSize=(17, 17), maxLevel=levels, criteria=_TRACKING, minEigThreshold=0.01,
    )  # fmt: skip
    order = np.argsort(misfit.ravel())  # the estimator tries the first points first
    tracked = order[found.ravel()[order] > 0]
    if len(tracked) < 8:
        return None
    homography, agreed = cv2.findHomography(
        start[tracked], moved[tracked], cv2.RHO, 1.5, maxIters=150
    )
    if homography is None or agreed.sum() < 8:
        return None
    frame = quads.carried(FRAME, homography)
    near = quads.could_be_card(frame) and np.abs(frame - FRAME).max() < 0.2 * SIZE[1]
    return homography if near else None


def _bytes(detail: Array) -> Array:
    return cv2.convertScaleAbs(cv2.max(detail, np.full_like(detail, -2.5)), alpha=50, beta=128)
