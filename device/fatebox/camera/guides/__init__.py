"""The camera's entries in the set-up menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fatebox.box.guide import Guide
from fatebox.camera.guides.deck import TeachDeck
from fatebox.camera.guides.die import TeachDie
from fatebox.camera.guides.set_up import SetUp
from fatebox.camera.guides.taught import Taught

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

GUIDES: dict[str, Callable[["CameraPart"], Guide]] = {
    "camera": SetUp,
    "teach-die": TeachDie,
    "teach-deck": TeachDeck,
    "taught": Taught,
}
