"""Card-shaped outlines, and the busy parts of a picture that no card accounts for."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from fatebox_vision.cards import quads
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.cards.view import View

LEAST_AREA = 0.004  # of the picture
MOST_OUTLINES = 40  # from one tracing
_THREE = np.ones((3, 3), np.uint8)


def tracings(view: View) -> Iterator[list[Quad]]:
    """Outlines, largest first, by one method after another: no single one suits every table."""
    yield _outlines(cv2.dilate(view.edges, _THREE), view.step)
    blue, green, red = cv2.split(view.colour(view.small_level))
    whiteness = cv2.min(cv2.min(blue, green), red)
    yield _outlines(cv2.threshold(whiteness, 0, 255, cv2.THRESH_OTSU)[1], view.step)
    grey = view.grey(view.small_level)
    for bias in (-6, 6):  # a pale border, then a printed frame
        local = cv2.adaptiveThreshold(
            grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 21, bias
        )
        yield _outlines(local, view.step)


def cards(view: View) -> list[Quad]:
    """The outermost outline of everything that is plainly a card, largest first."""
    return outermost(view, [outline for tracing in tracings(view) for outline in tracing], [])


def outermost(view: View, shapes: Sequence[Quad], taken: Sequence[Quad]) -> list[Quad]:
    """Those shapes that are plainly cards, and neither hold nor lie within another."""
    found: list[Quad] = []
    for shape in sorted(shapes, key=quads.area, reverse=True):
        free = not any(quads.nested(shape, other) for other in (*taken, *found))
        if free and is_plainly_a_card(view, shape):
            found.append(shape)
    return found


def whole(view: View) -> Quad:
    return quads.upright(quads.box(view.width, view.height))


def _outlines(mask: Array, step: int) -> list[Quad]:
    least = max(LEAST_AREA * mask.size, 400)
    found = []
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, _, width, height = cv2.boundingRect(contour)
        if width * height < least or (width >= mask.shape[1] - 2 and height >= mask.shape[0] - 2):
            continue
        quad = _four_sided(cv2.convexHull(contour), least, 0.9)
        if quad is not None:
            found.append(quad * step)
    return sorted(found, key=quads.area, reverse=True)[:MOST_OUTLINES]


def _four_sided(hull: Array, least_area: float, least_fill: float) -> Quad | None:
    filled = cv2.contourArea(hull)
    if filled < least_area or len(hull) < 4:
        return None
    # Extending the long sides until they meet restores the corners that were rounded off.
    quad = quads.as_quad(cv2.approxPolyN(hull.astype(np.float32), 4))
    if len(quad) != 4 or filled < least_fill * quads.area(quad):
        return None
    quad = quads.upright(quad)
    return quad if quads.could_be_card(quad) else None


def is_plainly_a_card(view: View, quad: Quad) -> bool:
    """Whether it has a card's proportions, an edge nearly all round and a picture within."""
    if not 1.3 < quads.aspect(quad) < 2.3:
        return False
    small = quad / view.step
    rim = cv2.dilate(view.edges, np.ones((7, 7), np.uint8))
    along = np.linspace(0.1, 0.9, 20)[:, None, None]
    x, y = np.round(small + along * (small[[1, 2, 3, 0]] - small)).astype(int).T
    on_edge = rim[y.clip(0, rim.shape[0] - 1), x.clip(0, rim.shape[1] - 1)] > 0
    inside = np.zeros_like(rim)
    quads.fill(inside, quads.grown(small, 0.75, 0.8), 1)
    busy = cv2.mean(_spread(view.edges, quads.length(small)), inside)[0] / 255
    return bool(on_edge.mean() > 0.85 and on_edge.mean(axis=1).min() > 0.6 and busy > 0.4)


def unexplained(view: View, cards: Sequence[Quad], length: float) -> Array:
    """A small mask of the busy areas outside the cards, where more of that length could lie."""
    length /= view.step
    free: Array = np.full_like(view.edges, 255)
    for card in cards:
        quads.fill(free, quads.grown(card / view.step, 1.16, 1.1), 0)
    busy: Array = cv2.morphologyEx(view.edges & free, cv2.MORPH_CLOSE, _square(length / 7))
    return cv2.morphologyEx(
        busy & free,
        cv2.MORPH_OPEN,
        _square(length / 5),
        borderType=cv2.BORDER_CONSTANT,
        borderValue=(0,),
    )


def patches(view: View, mask: Array, least_area: float) -> list[tuple[Quad, float]]:
    """The box around each large part of a small mask, and that part's area, in picture pixels."""
    found = []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if (area := cv2.contourArea(contour) * view.step**2) >= least_area:
            around = quads.as_quad(cv2.boxPoints(cv2.minAreaRect(contour))) * view.step
            found.append((quads.upright(around), area))
    return found


def _spread(edges: Array, length: float) -> Array:
    return cv2.dilate(edges, _square(length / 12))


def _square(side: float) -> Array:
    return np.ones((int(side) | 1, int(side) | 1), np.uint8)
