"""Teaching a deck of cards, reading it, and following it from frame to frame."""

from fatebox_vision.cards.deck import BACK, Deck
from fatebox_vision.cards.follow import CardFollower
from fatebox_vision.cards.reader import CardReader
from fatebox_vision.cards.reading import Card, CardsReading, Corners

__all__ = ["BACK", "Card", "CardFollower", "CardReader", "CardsReading", "Corners", "Deck"]
