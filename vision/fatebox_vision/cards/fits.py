"""Laying a taught face on a picture, and weighing it against its look-alikes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import cv2
import numpy as np

from fatebox_vision.cards import prints, quads
from fatebox_vision.cards.gallery import Gallery
from fatebox_vision.cards.pyramid import Pyramid
from fatebox_vision.cards.quads import Array, Quad

SOFTER = (1.4, 1.9)  # a face is softened to match a distant or unfocused card
MOST_RIVALS = 6
MOST_STEPS = 6
LEAST_VISIBLE = 0.2
EXACT_SCORE = 0.8
EXACT_FLAW = 0.6


@dataclass(frozen=True, eq=False)
class Fit:
    entry: int  # in the gallery
    edge: Quad
    seen: Array  # the picture's print within the edge
    face: Array
    score: float
    burnt: Array  # where glare has left nothing of the face

    @cached_property
    def clashes(self) -> Array:
        """Where something else seems to lie on the card."""
        return np.asarray(prints.clashes(self.seen, self.face) & (1 - self.burnt))

    def claim(self, mask: Array, step: int) -> None:
        """Mark on a reduced picture what this card accounts for: itself, its rim and its sleeve."""
        own = np.zeros_like(mask)
        quads.fill(own, quads.grown(self.edge / step, 1.16, 1.1), 255)
        if self.clashes.any():
            wide = cv2.dilate(self.clashes, np.ones((17, 17), np.uint8))
            back = cv2.getPerspectiveTransform(prints.FRAME, self.edge / step)
            laid = cv2.warpPerspective(wide, back, own.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
            own[laid > 0] = 0
        mask |= own

    def mask(self, others: Sequence[Quad]) -> Array:
        return visible_part(self.edge, others)

    def overlap(self, other: Quad) -> Array:
        return np.asarray(prints.INNER - self.mask([other]))

    def lies_over(self, other: Quad) -> bool:
        """Whether this card is what shows where the two overlap, or most of it."""
        common = self.overlap(other)
        return bool(np.count_nonzero(common & self.clashes) <= 0.5 * np.count_nonzero(common))

    def correlation(self, visible: Array) -> float:
        return prints.correlation(self.seen, self.face, visible)


@dataclass(frozen=True)
class Verdict:
    entry: int
    score: float  # correlation with the best face
    lead: float  # where it and its closest rival differ, how far the picture sides with it
    flaw: float  # the worst patch

    @property
    def exact(self) -> bool:
        """A close match all over, such as no look-alike and no other printing gives."""
        return self.score >= EXACT_SCORE and self.flaw <= EXACT_FLAW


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


def fit(
    pyramid: Pyramid, gallery: Gallery, entry: int, edge: Quad, others: Sequence[Quad]
) -> Fit | None:
    """Pull a rough edge tight on one face. The other cards lie over it."""
    face = gallery.print_of(entry)
    best = None
    for steps in range(MOST_STEPS + 1):
        visible = visible_part(edge, others)
        if share(visible) < LEAST_VISIBLE:
            break
        grey = pyramid.cut(edge, prints.SIZE)
        seen = prints.print_of(grey)
        score = prints.correlation(seen, face, visible)
        gain = score - best.score if best else 1
        if gain > 0:
            best = Fit(entry, edge, seen, face, score, prints.burnt(grey, gallery.grey(entry)))
        stalled = steps > 1 and gain < 0.03
        if steps == MOST_STEPS or stalled or (steps and not 0.12 < score < 0.96):
            break
        step = prints.register(face, seen, visible, 2 if score < 0.6 else 1)
        if step is None:
            break
        edge = quads.carried(prints.FRAME, cv2.getPerspectiveTransform(prints.FRAME, edge) @ step)
        if not quads.could_be_card(edge):
            break
    return best


def weigh(pyramid: Pyramid, gallery: Gallery, found: Fit, visible: Array) -> Verdict:
    """Give every face that resembles the card the same chance as the one that found it."""
    blur, face, score = 1.0, found.face, partial(prints.correlation, found.seen, visible=visible)
    for softer in SOFTER:
        softened = gallery.print_of(found.entry, softer)
        if score(softened) < score(face):
            break
        blur, face = softer, softened
    rough = gallery.scores(pyramid, found.edge, visible)
    ranked = [entry for entry in np.argsort(-rough).tolist() if entry != found.entry]
    close = [entry for entry in ranked[:MOST_RIVALS] if rough[entry] > 0.6 * rough[found.entry]]
    laid = {found.entry: _laid(face, found.seen, visible) if close else face}
    for entry in close:
        laid[entry] = _laid(gallery.print_of(entry, blur), found.seen, visible)
    for entry in ranked[:2]:  # the first may be the same card, upside down
        if len({each // 2 for each in laid}) == 1 and entry not in laid:
            laid[entry] = gallery.print_of(entry, blur)
    scores = {entry: score(face) for entry, face in laid.items()}
    best = max(scores, key=scores.__getitem__)
    leads = [
        prints.preference(found.seen, laid[best], face, visible)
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
    return max(face, moved, key=lambda laid: prints.correlation(seen, laid, visible))
