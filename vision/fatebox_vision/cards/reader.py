"""Names the cards in a picture, and says whether that can be trusted."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from fatebox_vision.cards import fits, prints, quads
from fatebox_vision.cards.deck import BACK, Deck
from fatebox_vision.cards.features import Index
from fatebox_vision.cards.fits import Fit, Verdict
from fatebox_vision.cards.floors import floors_in
from fatebox_vision.cards.gallery import Gallery
from fatebox_vision.cards.pyramid import Pyramid
from fatebox_vision.cards.quads import Array, Quad
from fatebox_vision.cards.reading import Card, CardsReading
from fatebox_vision.cards.search import CardSearch
from fatebox_vision.pictures import Picture

NAMED_SCORE = 0.5
SURE_SCORE = 0.7
SURE_LEAD = 0.4
COVERED = 0.1  # of a card's picture
SURE_VISIBLE = 0.35
SURE_CLASH = 0.12
WHOLLY_CLEAR = 0.98


class CardReader:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._mistaught = bool(floors_in(deck))  # its faces then differ too little to be trusted
        self._gallery = Gallery(deck.faces)
        self._index = Index([(face.features, face.aspect) for face in deck.faces.values()])

    def read(self, picture: Picture, *, longest: float = math.inf) -> CardsReading:
        """`longest` is the most pixels that a card can measure, where the scale is known."""
        pyramid = Pyramid(picture, longest)
        search = CardSearch(pyramid, self._gallery, self._index, longest)
        search.run()
        named = self._named(pyramid, search.found)
        strangers = search.strangers(list(named))
        unknown = [quad for quad in strangers if not any(_lies_under(quad, fit) for fit in named)]
        backs = [fit for fit in named if self._gallery.label(named[fit].entry) == BACK]
        cards = []
        for fit, verdict in named.items():
            if fit not in backs:
                card = self._card(pyramid, fit, verdict, _covering(fit, list(named), unknown))
                if verdict.score >= SURE_SCORE or not card.covered:  # slivers mimic many cards
                    cards.append(card)
        why = _doubt_about_all(cards, unknown, backs)
        return CardsReading(
            cards=tuple(sorted(cards, key=lambda card: sum(x for x, _ in card.corners))),
            sure=not why,
            why=why,
            unknown=tuple(quads.as_corners(quad) for quad in unknown),
            backs=tuple(quads.as_corners(fit.edge) for fit in backs),
        )

    def _named(self, pyramid: Pyramid, found: Sequence[Fit]) -> dict[Fit, Verdict]:
        clear = {fit: _clear(pyramid, fit, _covering(fit, found, [])) for fit in found}
        verdicts = {fit: fits.weigh(pyramid, self._gallery, fit, clear[fit]) for fit in found}
        return {fit: verdict for fit, verdict in verdicts.items() if verdict.score >= NAMED_SCORE}

    def _card(self, pyramid: Pyramid, found: Fit, verdict: Verdict, over: Sequence[Quad]) -> Card:
        doubt = self._doubt_about(pyramid, found, verdict, over)
        edge = quads.turned(found.edge) if verdict.entry % 2 else found.edge
        confidence = float(np.clip(min(verdict.score, verdict.lead + 0.3), 0, 1))
        return Card(
            card=self._gallery.label(verdict.entry),
            covered=fits.share(found.mask(over)) < 1 - COVERED,
            confidence=round(confidence, 3),
            corners=quads.as_corners(edge),
            sure=not doubt,
            why=doubt,
        )

    def _doubt_about(
        self, pyramid: Pyramid, found: Fit, verdict: Verdict, over: Sequence[Quad]
    ) -> str:
        """Why one card's name is unsure; empty where it is sure."""
        if self._mistaught:
            return "Teach the deck again"
        clear = fits.share(_clear(pyramid, found, over))
        if clear < SURE_VISIBLE:
            return "Too little shows"
        if fits.share(found.clashes & found.mask(over)) > SURE_CLASH:
            return "Partly hidden"
        if verdict.score < SURE_SCORE:
            return "A poor match"
        if verdict.lead < SURE_LEAD:
            return "Looks like two cards"
        # A missing card cannot outscore its look-alike, so all of this one must match.
        if not (self.deck.complete or (verdict.exact and clear > WHOLLY_CLEAR)):
            return "May be an untaught card"
        return ""


def _doubt_about_all(cards: Sequence[Card], unknown: Sequence[Quad], backs: Sequence[Fit]) -> str:
    """Why the reading is unsure; empty where it is sure."""
    on_top = [card for card in cards if not card.covered]
    sure = [card.card for card in cards if card.sure]
    for card in on_top:
        if not card.sure:
            return card.why
    if unknown:
        return "Not a taught card"
    if len(set(sure)) < len(sure):
        return "The same card twice"
    if not on_top:
        return "Card is face down" if backs else "No card in view"
    return ""


def _covering(fit: Fit, others: Sequence[Fit], unknown: Sequence[Quad]) -> list[Quad]:
    """Only what is itself reported may cover a card, or the two would vanish together."""
    over = [other.edge for other in others if _lies_on(other, fit)]
    return over + [quad for quad in unknown if _hides(quad, fit)]


def _lies_on(upper: Fit, lower: Fit) -> bool:
    """Where two cards overlap, the picture shows the upper one."""
    if upper is lower or not (below := lower.overlap(upper.edge)).any():
        return False
    above = upper.overlap(lower.edge)
    if not above.any():
        return _hides(upper.edge, lower)
    return upper.correlation(above) / upper.score > lower.correlation(below) / lower.score


def _hides(other: Quad, found: Fit) -> bool:
    below, rest = found.overlap(other), found.mask([other])
    return bool(below.any()) and found.correlation(below) < 0.5 * found.correlation(rest)


def _lies_under(other: Quad, found: Fit) -> bool:
    return quads.share_inside(other, found.edge) > COVERED and not _hides(other, found)


def _clear(pyramid: Pyramid, found: Fit, over: Sequence[Quad]) -> Array:
    """What is not under another card, under glare or out of the picture."""
    inside = np.zeros_like(prints.INNER)
    to_picture = cv2.getPerspectiveTransform(prints.FRAME, found.edge)
    _, common = cv2.intersectConvexConvex(found.edge, pyramid.frame)
    if common is not None:
        quads.fill(inside, quads.carried(quads.as_quad(common), np.linalg.inv(to_picture)), 1)
    return np.asarray(found.mask(over) & inside & (1 - found.burnt))
