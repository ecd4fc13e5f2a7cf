"""Card-shaped outlines, and the busy parts of a picture that no card accounts for."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from fatebox_vision.cards import quads
from fatebox_vision.cards.pyramid import Pyramid
from fatebox_vision.cards.quads import Array, Quad

LEAST_AREA = 0.004  # of the picture
MOST_OUTLINES = 40  # from one tracing
_THREE = np.ones((3, 3), np.uint8)


def tracings(pyramid: Pyramid) -> Iterator[Iterator[Quad]]:
    """Outlines, largest first, by one method after another: no single one suits every table."""
    yield _outlines(cv2.dilate(pyramid.edges, _THREE), pyramid.step)
    blue, green, red = cv2.split(pyramid.colour(pyramid.small_level))
    whiteness = cv2.min(cv2.min(blue, green), red)
    yield _outlines(cv2.threshold(whiteness, 0, 255, cv2.THRESH_OTSU)[1], pyramid.step)
    grey = pyramid.grey(pyramid.small_level)
    for bias in (-6, 6):  # a pale border, then a printed frame
        local = cv2.adaptiveThreshold(
            grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 21, bias
        )
        yield _outlines(local, pyramid.step)
    mended = cv2.morphologyEx(pyramid.edges, cv2.MORPH_CLOSE, _square(max(grey.shape) / 25))
    yield _outlines(mended, pyramid.step)  # an edge broken by glare, or lost against the mat


def cards(pyramid: Pyramid, longest: float = math.inf) -> list[Quad]:
    """The outermost outline of everything that is plainly a card, largest first."""
    shapes = (outline for tracing in tracings(pyramid) for outline in tracing)
    return outermost(pyramid, [shape for shape in shapes if quads.length(shape) <= longest], [])


def outermost(pyramid: Pyramid, shapes: Sequence[Quad], taken: Sequence[Quad]) -> list[Quad]:
    """Those shapes that are plainly cards, and neither hold nor lie within another."""
    found: list[Quad] = []
    for shape in sorted(shapes, key=quads.area, reverse=True):
        free = not any(quads.nested(shape, other) for other in (*taken, *found))
        if free and is_plainly_a_card(pyramid, shape):
            found.append(shape)
    return found


def _outlines(mask: Array, step: int) -> Iterator[Quad]:
    least = max(LEAST_AREA * mask.size, 400)
    large = []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, _, width, height = cv2.boundingRect(contour)
        if width * height >= least and (width < mask.shape[1] - 2 or height < mask.shape[0] - 2):
            large.append((width * height, contour))
    large.sort(key=lambda pair: -pair[0])
    found = (_four_sided(cv2.convexHull(contour), least) for _, contour in large)
    return islice((quad * step for quad in found if quad is not None), MOST_OUTLINES)


def _four_sided(hull: Array, least_area: float) -> Quad | None:
    filled = cv2.contourArea(hull)
    if filled < least_area or len(hull) < 4:
        return None
    # Extending the long sides until they meet restores the corners that were rounded off.
    quad = quads.as_quad(cv2.approxPolyN(hull.astype(np.float32), 4))
    if len(quad) != 4 or filled < 0.9 * quads.area(quad):
        return None
    quad = quads.upright(quad)
    return quad if quads.could_be_card(quad) else None


def is_plainly_a_card(pyramid: Pyramid, quad: Quad) -> bool:
    """Whether it has a card's proportions, an edge nearly all round and a picture within."""
    if not 1.3 < quads.aspect(quad) < 2.3:
        return False
    small = quad / pyramid.step
    straight = [_straightness(pyramid, small[side - 1], small[side]) for side in range(4)]
    if min(straight) < 0.5 or sum(straight) < 4 * 0.75:
        return False
    inside = np.zeros_like(pyramid.edges)
    quads.fill(inside, quads.grown(small, 0.75, 0.8), 1)
    return cv2.mean(cv2.dilate(pyramid.edges, _square(quads.length(small) / 12)), inside)[0] > 64


def _straightness(pyramid: Pyramid, start: Array, end: Array) -> float:
    """The share of a side along which an edge runs close by and parallel."""
    normal = (end - start)[::-1] * (1, -1) / np.linalg.norm(end - start)
    along = np.linspace(0.1, 0.9, 24)[:, None, None]
    near = start + along * (end - start) + np.arange(-4, 4.1, 0.5)[:, None] * normal
    x, y = np.rint(near).astype(int).clip(0, np.array(pyramid.edges.shape[::-1]) - 1).T
    across, down = (slope[y, x].astype(np.float32) for slope in pyramid.slopes)
    facing = ((across * normal[0] + down * normal[1]) ** 2).sum(axis=2)
    parallel = facing > 0.88 * (across**2 + down**2).sum(axis=2)
    return float((parallel & (pyramid.edges[y, x] > 0)).any(axis=0).mean())


def unexplained(pyramid: Pyramid, explained: Array, length: float) -> Array:
    """A small mask of the other busy areas, where more cards of that length could lie."""
    length /= pyramid.step
    free = cv2.bitwise_not(explained)
    edges = cv2.min(pyramid.edges, free)
    if cv2.countNonZero(edges) < length / 2:
        return np.zeros_like(edges)
    busy = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, _square(length / 4))
    return cv2.morphologyEx(
        cv2.min(busy, free),
        cv2.MORPH_OPEN,
        _square(length / 5),
        borderType=cv2.BORDER_CONSTANT,
        borderValue=(0,),
    )


def patches(pyramid: Pyramid, mask: Array, least_area: float) -> list[Quad]:
    """The box around each large part of a small mask."""
    return [
        quads.upright(quads.as_quad(cv2.boxPoints(cv2.minAreaRect(contour))) * pyramid.step)
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        if cv2.contourArea(contour) * pyramid.step**2 >= least_area
    ]


def is_island(pyramid: Pyramid, patch: Quad, cards: Sequence[Quad]) -> bool:
    """Whether a busy patch lies apart on a plain ground: not a pattern, nor part of a pile."""
    if any(quads.share_inside(patch, quads.grown(card, 1.2, 1.12)) > 0.05 for card in cards):
        return False
    ground = np.ones_like(pyramid.edges)
    for quad in (patch, *cards):
        quads.fill(ground, quads.grown(quad / pyramid.step, 1.25, 1.15), 0)
    return bool(ground.mean() > 0.1 and cv2.mean(pyramid.edges, ground)[0] < 1)


def _square(side: float) -> Array:
    return np.ones((int(side) | 1, int(side) | 1), np.uint8)
