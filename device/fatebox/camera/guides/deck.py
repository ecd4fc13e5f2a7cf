"""Picks the deck to teach, and shows the tray to the guide that teaches it."""

from functools import partial
from typing import TYPE_CHECKING

from fatebox.box.guide import Prompt
from fatebox.camera.guides.deck_lesson import DeckGuide
from fatebox.camera.guides.steps import Stepwise
from fatebox.camera.source import Frame
from fatebox.taught.in_use import FIRST_DECK, unused
from fatebox_vision.pictures import Picture

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

NEW = "A new deck"


class TeachDeck(Stepwise):
    def __init__(self, camera_part: "CameraPart") -> None:
        super().__init__(camera_part)
        self._guide: DeckGuide | None = None
        self._name, self._chosen, self._looked = "", False, False
        shelf = camera_part.in_use.deck_shelf
        names = {f"Go on with {name}": name for name in shelf.names()}
        names[NEW] = unused(shelf, FIRST_DECK)
        if len(names) == 1:
            self._teach(names[NEW])
        else:
            actions = {label: partial(self._teach, name) for label, name in names.items()}
            self.show(Prompt("Teach a deck", text="Which deck?"), actions)

    def prompt(self) -> Prompt | None:
        return self._guide.prompt() if self._guide else super().prompt()

    def choose(self, option: str) -> None:
        if self._guide:
            self._guide.choose(option)
        else:
            super().choose(option)

    def close(self) -> None:
        super().close()
        if self._guide:
            self._guide.close()
        if self._chosen:
            self.camera_part.send(partial(self.camera_part.in_use.store, deck=self._name))

    def see(self, frame: Frame, still: Picture | None) -> None:
        if self._guide and still is not None and (self._guide.wants_look or not self._looked):
            self._guide.see(still)
        self._looked = still is not None

    def _teach(self, name: str) -> None:
        def taught(deck: object) -> None:
            self._chosen = True

        self._name, self._guide = name, DeckGuide(self.camera_part.in_use.deck_shelf, name, taught)
