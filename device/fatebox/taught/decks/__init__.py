"""Taught tarot decks: where they are kept, and the ways to teach one."""

from pathlib import Path

from fatebox.errors import FateboxError
from fatebox.taught.shelf import Shelf
from fatebox_rules.tarot import CARDS, title
from fatebox_vision.cards import BACK, Deck

UNTAUGHT = Deck(CARDS)


def deck_shelf(data: Path) -> Shelf[Deck]:
    return Shelf(data / "decks", "deck", _tarot, Deck.to_bytes, _describe, _facts)


def name_of(card: str) -> str:
    return "The back" if card == BACK else title(card)


def _describe(deck: Deck) -> str:
    back = " and the back" if BACK in deck.faces else ""
    return f"{len(deck.cards) - len(deck.missing)} of {len(deck.cards)} cards{back}"


def _facts(deck: Deck) -> dict[str, object]:
    return {"complete": deck.complete, "missing": deck.missing}


def _tarot(data: bytes) -> Deck:
    deck = Deck.from_bytes(data)
    if sorted(deck.cards) != sorted(CARDS):
        raise FateboxError("This deck's cards are not the 78 of a tarot. Check the file.")
    return deck
