"""Choosing among the taught dice and decks, and forgetting them."""

from functools import partial
from typing import TYPE_CHECKING, Any

from fatebox.box.guide import Prompt
from fatebox.camera.guides.steps import Actions, Stepwise
from fatebox.taught.shelf import Shelf

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

TITLE = "Dice and decks"
USE, ASIDE, FORGET, BACK = "Use it", "Use plain dice", "Forget it", "Back"


class Taught(Stepwise):
    def __init__(self, camera_part: "CameraPart") -> None:
        super().__init__(camera_part)
        self._in_use = camera_part.in_use
        self._list()

    def _list(self) -> None:
        in_use = self._in_use
        actions: Actions = {
            **{f"Deck: {name}": partial(self._deck, name) for name in in_use.deck_shelf.names()},
            **{f"Die: {name}": partial(self._die, name) for name in in_use.dice_shelf.names()},
        }
        used = ", ".join(filter(None, [in_use.deck_name, *in_use.die_names.values()]))
        text = f"In use: {used or 'plain dice'}." if actions else "Nothing is taught yet."
        self.show(Prompt(TITLE, text=text), actions | {"Done": self.close})

    def _deck(self, name: str) -> None:
        in_use, deck = self._in_use, self._in_use.deck
        if name == in_use.deck_name:
            known = len(deck.cards) - len(deck.missing)
            self._offer(in_use.deck_shelf, name, f"In use. {known} cards are known.", {})
        else:
            use = partial(in_use.store, deck=name)
            self._offer(in_use.deck_shelf, name, "Not in use.", {USE: use})

    def _die(self, name: str) -> None:
        in_use = self._in_use
        if not (die := in_use.all_dice.get(name)):
            self._offer(in_use.dice_shelf, name, "Its file cannot be read.", {})
        elif in_use.die_names.get(die.kind) == name:
            aside = partial(in_use.use_die, die.kind, "")
            self._offer(in_use.dice_shelf, name, f"The {die.kind} in use.", {ASIDE: aside})
        else:
            use = partial(in_use.use_die, die.kind, name)
            self._offer(in_use.dice_shelf, name, f"A {die.kind}, not in use.", {USE: use})

    def _offer(self, shelf: Shelf[Any], name: str, text: str, jobs: Actions) -> None:
        def forget() -> None:
            shelf.forget(name)
            self._in_use.refresh()

        confirm: Actions = {"Keep it": self._list, FORGET: partial(self.work, forget, self._list)}
        ask = partial(self.show, Prompt(name, text="Forget it for good?"), confirm)
        actions = {label: partial(self.work, job, self._list) for label, job in jobs.items()}
        self.show(Prompt(name, text=text), {**actions, BACK: self._list, FORGET: ask})
