"""What the card reader reports."""

from dataclasses import dataclass
from typing import TypeAlias

# Clockwise in the picture, from the top left of the card as it was taught.
Corners: TypeAlias = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Card:
    card: str
    covered: bool  # another card hides more than a corner of it
    confidence: float
    corners: Corners
    sure: bool
    why: str = ""  # the doubt, short enough for a small screen


@dataclass(frozen=True)
class CardsReading:
    cards: tuple[Card, ...]  # left to right
    sure: bool  # of every uncovered card, and that there is no other
    why: str = ""
    unknown: tuple[Corners, ...] = ()  # shaped like a card, but like no taught one
    backs: tuple[Corners, ...] = ()  # cards face down, if the deck's back was taught
