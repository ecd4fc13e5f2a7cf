"""Pictures to readings, with NumPy and OpenCV only. It knows no game.

The names exported here are the public face; every submodule is private. They load when first
used, so that a command which reads no picture does not wait for OpenCV.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from fatebox_vision.errors import VisionError

if TYPE_CHECKING:
    from fatebox_vision.cards import Card, CardReader, CardsReading, Deck
    from fatebox_vision.dice import DiceReader, DiceReading, Die, TaughtDie
    from fatebox_vision.pictures import load_picture

__all__ = [
    "Card", "CardReader", "CardsReading", "Deck", "DiceReader", "DiceReading", "Die", "TaughtDie",
    "VisionError", "load_picture",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in ("pictures", "dice", "cards"):
            if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
