"""Names the cards in a picture, and says whether that can be trusted."""

from collections.abc import Sequence

import cv2
import numpy as np

from fatebox_vision.cards import fits, prints, quads
from fatebox_vision.cards.deck import BACK, Deck
from fatebox_vision.cards.features import Index
from fatebox_vision.cards.fits import Fit, Verdict
from fatebox_vision.cards.gallery import Gallery
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.cards.reading import Card, CardsReading
from fatebox_vision.cards.search import Search
from fatebox_vision.cards.view import View
from fatebox_vision.pictures import Picture

NAMED_SCORE = 0.5
SURE_SCORE = 0.7
SURE_LEAD = 0.4
COVERED = 0.1  # of a card's picture
SURE_VISIBLE = 0.35
SURE_CLASH = 0.12


class CardReader:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._gallery = Gallery(deck.faces)
        self._index = Index(
            [face.features for face in deck.faces.values()],
            [face.aspect for face in deck.faces.values()],
        )

    def read(self, picture: Picture) -> CardsReading:
        view = View(picture)
        search = Search(view, self._gallery, self._index)
        search.run()
        named = []
        for found in search.found:
            over = [other.edge for other in search.found if _lies_on(other, found)]
            verdict = fits.weigh(view, self._gallery, found, _clear(view, found, over))
            if verdict.score >= NAMED_SCORE:
                named.append((found, verdict))
        unknown = [
            quad
            for quad in search.strangers([found for found, _ in named])
            if not any(_lies_under(quad, found) for found, _ in named)
        ]
        cards, backs = [], []
        for found, verdict in named:
            if self._gallery.label(verdict.entry) == BACK:
                backs.append(quads.as_corners(found.edge))
                continue
            # Only what is itself reported can cover a card, or the two would vanish together.
            over = [other.edge for other, _ in named if _lies_on(other, found)]
            over += [quad for quad in unknown if _hides(quad, found)]
            card = self._card(view, found, verdict, over)
            if verdict.score >= SURE_SCORE or not card.covered:  # a pile's slivers mimic many cards
                cards.append(card)
        doubts = [card.why for card in cards if not (card.sure or card.covered)]
        if unknown:
            doubts.append("Not a taught card")
        if len({card.card for card in cards if card.sure}) < sum(card.sure for card in cards):
            doubts.append("The same card twice")
        if all(card.covered for card in cards):
            doubts.append("Card is face down" if backs else "No card in view")
        return CardsReading(
            cards=tuple(sorted(cards, key=lambda card: sum(x for x, _ in card.corners))),
            sure=not doubts,
            why=doubts[0] if doubts else "",
            unknown=tuple(quads.as_corners(quad) for quad in unknown),
            backs=tuple(backs),
        )

    def _card(self, view: View, found: Fit, verdict: Verdict, over: Sequence[Quad]) -> Card:
        uncovered = fits.share(found.mask(over))
        clear = fits.share(_clear(view, found, over))
        doubt = ""
        if clear < SURE_VISIBLE:
            doubt = "Too little shows"
        elif fits.share(found.clashes & found.mask(over)) > SURE_CLASH:
            doubt = "Partly hidden"
        elif verdict.score < SURE_SCORE:
            doubt = "A poor match"
        elif verdict.lead < SURE_LEAD:
            doubt = "Looks like two cards"
        elif not (self.deck.complete or (verdict.exact and clear > 0.98)):
            # A missing card cannot outscore its look-alike, so all of this one must match.
            doubt = "May be an untaught card"
        edge = quads.turned(found.edge) if verdict.entry % 2 else found.edge
        confidence = float(np.clip(min(verdict.score, verdict.lead + 0.3), 0, 1))
        return Card(
            card=self._gallery.label(verdict.entry),
            covered=uncovered < 1 - COVERED,
            confidence=round(confidence, 3),
            corners=quads.as_corners(edge),
            sure=not doubt,
            why=doubt,
        )


def _overlap(found: Fit, other: Quad) -> Array:
    return np.asarray(prints.INNER - found.mask([other]))


def _lies_on(upper: Fit, lower: Fit) -> bool:
    """Where two cards overlap, the picture shows the upper one."""
    if upper is lower or not (below := _overlap(lower, upper.edge)).any():
        return False
    above = _overlap(upper, lower.edge)
    if not above.any():
        return _hides(upper.edge, lower)
    return upper.likeness(above) / upper.score > lower.likeness(below) / lower.score


def _hides(other: Quad, found: Fit) -> bool:
    below = _overlap(found, other)
    return bool(below.any()) and found.likeness(below) < 0.5 * found.likeness(found.mask([other]))


def _lies_under(other: Quad, found: Fit) -> bool:
    return quads.share_inside(other, found.edge) > COVERED and not _hides(other, found)


def _clear(view: View, found: Fit, over: Sequence[Quad]) -> Array:
    """What is not under another card, under glare or out of the picture."""
    inside = np.zeros_like(prints.INNER)
    to_picture = cv2.getPerspectiveTransform(prints.FRAME, found.edge)
    _, common = cv2.intersectConvexConvex(found.edge, quads.box(view.width, view.height))
    if common is not None:
        quads.fill(inside, quads.carried(quads.as_quad(common), np.linalg.inv(to_picture)), 1)
    return np.asarray(found.mask(over) & inside & (1 - found.burnt))
