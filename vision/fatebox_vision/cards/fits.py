"""Laying a taught face on a picture, and weighing it against its look-alikes."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from fatebox_vision.cards import prints, quads
from fatebox_vision.cards.gallery import Gallery
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.cards.view import View

BLURS = (1.0, 1.4, 1.9)  # a face is softened to match a distant or unfocused card
MOST_RIVALS = 6
LEAST_VISIBLE = 0.2


@dataclass(frozen=True, eq=False)
class Fit:
    entry: int  # in the gallery
    edge: Quad
    seen: Array  # the picture's print within the edge
    face: Array
    score: float

    def mask(self, others: Sequence[Quad]) -> Array:
        return visible_part(self.edge, others)

    def likeness(self, visible: Array) -> float:
        return prints.likeness(self.seen, self.face, visible)


@dataclass(frozen=True)
class Verdict:
    entry: int
    score: float  # correlation with the best face
    lead: float  # where it and its closest rival differ, how far the picture sides with it
    flaw: float  # the worst patch


def visible_part(edge: Quad, others: Sequence[Quad]) -> Array:
    """The part of a card's print that is under none of the others."""
    visible = prints.INNER.copy()
    to_print = cv2.getPerspectiveTransform(edge, prints.FRAME)
    for other in others:
        if quads.share_inside(edge, other) > 0:
            quads.fill(visible, quads.carried(quads.grown(other, 1.08, 1.05), to_print), 0)
    return visible


def share(visible: Array) -> float:
    return cv2.countNonZero(visible) / cv2.countNonZero(prints.INNER)


def fit(view: View, gallery: Gallery, entry: int, edge: Quad, others: Sequence[Quad]) -> Fit | None:
    """Pull a rough edge tight on one face. Other cards may lie over it, or under it."""
    face = gallery.print_of(entry)
    best = None
    for levels in (2, 1, 0):
        seen = prints.print_of(view.cut(edge, prints.SIZE))
        visible = visible_part(edge, others)
        if share(visible) < LEAST_VISIBLE:
            break
        score = prints.likeness(seen, face, visible)
        if best is None or score > best.score:
            best = Fit(entry, edge, seen, face, score)
        if levels == 0 or (levels == 1 and score < 0.15):
            break
        step = prints.register(
            face, seen, prints.INNER if share(visible) > 0.9 else visible, levels
        )
        if step is None:
            break
        edge = quads.carried(prints.FRAME, cv2.getPerspectiveTransform(prints.FRAME, edge) @ step)
        if not quads.could_be_card(edge):
            break
    return best


def weigh(view: View, gallery: Gallery, found: Fit, visible: Array) -> Verdict:
    """Give every face that resembles the card the same chance as the one that found it."""
    faces = {blur: gallery.print_of(found.entry, blur) for blur in BLURS}
    blur = max(BLURS, key=lambda b: prints.likeness(found.seen, faces[b], visible))
    laid = {found.entry: _laid(faces[blur], found.seen, visible)}
    rough = gallery.scores(view, found.edge, visible)
    ranked = [entry for entry in np.argsort(-rough).tolist() if entry != found.entry]
    for entry in ranked[:MOST_RIVALS]:
        if rough[entry] < 0.6 * rough[found.entry] and any(
            e // 2 != found.entry // 2 for e in laid
        ):
            break
        laid[entry] = _laid(gallery.print_of(entry, blur), found.seen, visible)
    scores = {entry: prints.likeness(found.seen, face, visible) for entry, face in laid.items()}
    best = max(scores, key=scores.__getitem__)
    leads = [
        (scores[best] - scores[rival]) / max(1 - prints.likeness(laid[best], face, visible), 0.02)
        for rival, face in laid.items()
        if rival // 2 != best // 2
    ]
    flaw = prints.worst_patch(found.seen, laid[best], visible)
    return Verdict(best, scores[best], min(leads, default=scores[best]), flaw)


def _laid(face: Array, seen: Array, visible: Array) -> Array:
    step = prints.register(face, seen, visible, 1)
    if step is None:
        return face
    moved = cv2.warpPerspective(face, step, prints.SIZE, flags=cv2.INTER_CUBIC)
    return max(face, moved, key=lambda laid: prints.likeness(seen, laid, visible))
