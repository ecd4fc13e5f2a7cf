"""Taught tarot decks: where they are kept, and the ways to teach one."""

from pathlib import Path

from fatebox.shelf import Shelf
from fatebox_rules.tarot import CARDS, title
from fatebox_vision.cards import BACK, Deck

UNTAUGHT = Deck(CARDS)


def deck_shelf(data: Path) -> Shelf[Deck]:
    return Shelf(data / "decks", "deck", Deck.from_bytes, Deck.to_bytes)


def name_of(card: str) -> str:
    return "The back" if card == BACK else title(card)
