"""Taught tarot decks: where they are kept, and the ways to teach one."""

from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.taught.shelf import Shelf
from fatebox_rules.tarot import CARDS, title
from fatebox_vision.cards import BACK, Deck

UNTAUGHT = Deck(CARDS)


def deck_shelf(data: Path) -> Shelf[Deck]:
    return Shelf(data / "decks", "deck", _tarot, Deck.to_bytes)


def name_of(card: str) -> str:
    return "The back" if card == BACK else title(card)


def _tarot(data: bytes) -> Deck:
    deck = Deck.from_bytes(data)
    if sorted(deck.cards) != sorted(CARDS):
        raise FateboxError("This deck's cards are not the 78 of a tarot. Check the file.")
    return deck
