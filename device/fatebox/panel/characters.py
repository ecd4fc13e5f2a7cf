"""Saved characters at the panel: the ready party, foes in three presses, saving and forgetting."""

from collections.abc import Callable, Sequence
from functools import partial

from fatebox.panel.mode import Item, Stack
from fatebox.referee.view import View
from fatebox.roster.roster import Roster, bringing, store
from fatebox_rules.bringing import BRING, Saved

_SEVERAL = (2, 3, 4)  # foes that the three check buttons add


class Characters:
    """The items for the knob's menu. Nothing is read from the disk until one is picked."""

    def __init__(self, stack: Stack, view: View) -> None:
        self._stack, self._box, self._view = stack, stack.box, view
        self._roster = Roster(stack.box.referee.folder, view.game)

    def party(self) -> list[Item]:
        """At a table that has no player yet."""
        if self._view.table.players or not self._view.game.preparing.ready:
            return []
        return [Item("Ready party", lambda: self._bring(self._roster.party(self._view.table)))]

    def foes(self) -> list[Item]:
        def adding(foe: Saved) -> Item:
            several = (Item(f"Add {n}", partial(self._bring, [foe], n)) for n in _SEVERAL)
            return Item(foe.name, partial(self._bring, [foe]), buttons=dict(enumerate(several)))

        return [adding(each) for each in self._roster.everyone() if each.npc]

    def tasks(self) -> list[Item]:
        tasks = {"Bring in": self._to_bring, "Save": self._to_save, "Forget": self._to_forget}
        return [self._stack.more(title, items) for title, items in tasks.items()]

    def _to_bring(self) -> list[Item]:
        everyone = sorted(self._roster.everyone(), key=lambda each: each.npc)
        return self.party() + [
            Item(each.name, partial(self._bring, [each]), "foe" if each.npc else "")
            for each in everyone
        ]

    def _to_save(self) -> list[Item]:
        names = (sheet.name for sheet in self._view.settled.seats)
        return [Item(name, partial(self._save, name), stays=True) for name in names]

    def _to_forget(self) -> list[Item]:
        def ask(name: str) -> None:
            forget = self._roster.forget
            self._confirm(f"Forget {name}?", "Forget", lambda: f"Forgot {forget(name)}.")

        return [Item(each.name, partial(ask, each.name)) for each in self._roster.saved()]

    def _bring(self, characters: Sequence[Saved], number: int = 1) -> None:
        self._box.referee.move(BRING, bringing(characters, number))

    def _save(self, who: str) -> None:
        referee = self._box.referee
        character = self._roster.copy_of(referee.playing.settled, who)

        def save() -> str:
            store(referee.folder, [character])
            return f"Saved {character.name}."

        if whose := self._roster.in_the_way_of(character):
            self._confirm(f"{character.name} is {whose}", "Replace", save)
        else:
            self._box.say(save(), done=True)

    def _confirm(self, question: str, yes: str, act: Callable[[], str]) -> None:
        go_ahead = Item(yes, lambda: self._box.say(act(), done=True))
        self._stack.menu(question, [Item("Keep", self._stack.pop), go_ahead])
