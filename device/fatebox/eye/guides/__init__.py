"""The eye's entries in the set-up menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fatebox.eye.guides.deck import TeachDeck
from fatebox.eye.guides.die import TeachDie
from fatebox.eye.guides.set_up import SetUp
from fatebox.eye.guides.taught import Taught
from fatebox.guide import Guide

if TYPE_CHECKING:
    from fatebox.eye.part import Eye

GUIDES: dict[str, Callable[["Eye"], Guide]] = {
    "camera": SetUp,
    "teach-die": TeachDie,
    "teach-deck": TeachDeck,
    "taught": Taught,
}
