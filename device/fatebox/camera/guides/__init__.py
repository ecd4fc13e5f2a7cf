"""The camera's entries in the set-up menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fatebox.box.scripted import Script
from fatebox.camera.guides.deck import teach_deck
from fatebox.camera.guides.die import teach_die
from fatebox.camera.guides.set_up import set_up
from fatebox.camera.guides.taught import choose_taught

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

GUIDES: dict[str, Callable[["CameraPart"], Script]] = {
    "camera": set_up,
    "teach-die": teach_die,
    "teach-deck": teach_deck,
    "taught": choose_taught,
}
