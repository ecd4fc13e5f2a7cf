"""The project's own tarot deck, and pictures of cards in the tray."""

from fatebox.render.deck.cards import draw_back, draw_card, drawn_deck
from fatebox.render.deck.scenes import Laid, deal, empty_tray, lay_cards, photograph

__all__ = [
    "Laid",
    "deal",
    "draw_back",
    "draw_card",
    "drawn_deck",
    "empty_tray",
    "lay_cards",
    "photograph",
]
