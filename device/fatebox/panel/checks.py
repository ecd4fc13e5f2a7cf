"""The three check buttons, and whose check it is."""

from collections.abc import Mapping
from typing import Any

from fatebox.panel.form import open_move
from fatebox.panel.mode import Stack
from fatebox.referee.view import View
from fatebox_rules import Refused, Who


class Checks:
    def __init__(self, stack: Stack) -> None:
        self._stack, self._referee = stack, stack.box.referee
        self.who: str | None = None
        self._up: str | None = None

    def follow(self, view: View) -> None:
        """Keep to someone who can act: whoever a check names, or whoever comes up in a fight."""
        takers, up = _takers(view), view.game.up(view.table)
        if view.open and self.adjustable(view):
            self.who = view.open.call.args["who"]
        elif up != self._up and up in takers:
            self.who = up
        elif self.who not in takers and not view.open:
            self.who = next(iter(takers), None)
        self._up = up

    def adjustable(self, view: View) -> bool:
        """Until its first answer, the knob can give a check to someone else."""
        moves = {button.move for button in view.game.buttons}
        call = view.open.call if view.open else None
        return bool(call and view.unanswered and call.move in moves and "who" in call.args)

    def turn(self, view: View, steps: int) -> None:
        takers = _takers(view)
        start = takers.index(self.who) if self.who in takers else 0
        for further in range(len(takers)):
            who = takers[(start + steps + further * (1 if steps > 0 else -1)) % len(takers)]
            try:
                if view.open and who != self.who:
                    self._referee.amend({**view.open.call.args, "who": who})
            except Refused:
                continue  # pass over someone who cannot take this check
            self.who = who
            return

    def press(self, view: View, place: int, held: bool) -> None:
        button = view.game.buttons[place]
        shortcut = button.hold if held and button.hold else button
        move = view.game.move(shortcut.move)
        subject = {"who": self.who} if any(param.name == "who" for param in move.params) else {}
        if not shortcut.ask and view.open and view.unanswered and view.open.call.move == move.name:
            args = _added(view.open.call.args, shortcut.args)
            if args != view.open.call.args:
                self._referee.amend(args)
        elif (question := view.question) and not question.optional:
            raise Refused(
                f"{question.label} is waiting for {question.wanted}. Hold Back to drop it."
            )
        elif reason := move.unavailable(view.table):
            raise Refused(reason)
        elif shortcut.ask:
            last = self._referee.last_used(move.name, self.who)
            given = {name: last[name] for name in shortcut.ask if name in last}
            given = {name: value for name, value in given.items() if value != self.who}
            given |= {**shortcut.args, **subject}
            open_move(self._stack, move, given, shortcut.ask, go=(place, shortcut.label))
        else:
            self._referee.move(move.name, {**shortcut.args, **subject})


def _takers(view: View) -> list[str]:
    names: dict[str, str] = {}
    for button in view.game.buttons:
        for param in view.game.move(button.move).params:
            if isinstance(param, Who) and param.name == "who":
                names |= param.describe(view.table, {}).options
    return list(names)


def _added(args: Mapping[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    """Counts add up, and anything else is set."""
    sums = {key: args.get(key, 0) + value for key, value in more.items() if type(value) is int}
    return {**args, **more, **sums}
