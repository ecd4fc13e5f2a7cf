"""Cards of the drawn deck, laid where a test says."""

from functools import cache

import cv2

from fatebox.render.deck import Laid, draw_back, draw_card, drawn_deck, lay_cards
from fatebox_vision.cards import BACK, CardReader

cv2.setNumThreads(1)


@cache
def face(card, dark=False):
    return draw_back(dark) if card == BACK else draw_card(card, dark)


@cache
def reader(dark=False):
    return CardReader(drawn_deck(dark))


def tray(*cards):
    """Each card is a name, or a name with its place and turn."""
    spots = ((card,) if isinstance(card, str) else card for card in cards)
    return lay_cards([Laid(face(name), *place) for name, *place in spots])


def named(reading):
    return [card.card for card in reading.cards if not card.covered]
