"""The three check buttons, and whose check it is. The panel and the page press the same ones."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fatebox.referee.referee import Referee
from fatebox.referee.view import View
from fatebox_rules import Move, Refused, Shortcut, Who

Args = Mapping[str, Any]


@dataclass(frozen=True)
class ShortForm:
    """A press that asks before it starts its move: show the fields in `ask`, as `args` has them."""

    move: str
    args: Args
    ask: Sequence[str]
    label: str  # of the button


class CheckButtons:
    """For the referee's thread."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._picked: str | None = None
        self._up: str | None = None
        self._followed: View | None = None

    @property
    def picked(self) -> str | None:
        """Whose check the next press makes."""
        view = self._referee.view
        if view and view is not self._followed:
            self._followed = view
            self._follow(view)
        return self._picked if view else None

    def pick(self, who: str) -> None:
        """Until its first answer, the open check goes to them too."""
        view = self._referee.playing
        name = who if who in takers(view) else view.table.sheet(who).name
        if name != self.picked and view.open and adjustable(view):
            self._referee.amend({**view.open.call.args, "who": name})
        self._picked = name

    def pick_along(self, steps: int) -> None:
        """Go round the table, passing over whoever cannot take the open check."""
        names, picked = takers(self._referee.playing), self.picked
        start = names.index(picked) if picked in names else 0
        way = 1 if steps > 0 else -1
        for further in range(len(names)):
            with suppress(Refused):
                self.pick(names[(start + steps + further * way) % len(names)])
                return

    def press(self, place: int, *, held: bool = False) -> ShortForm | None:
        """Start the button's move, add its part to the open one, or give the form to show."""
        view = self._referee.playing
        button = view.game.buttons[place]
        shortcut = button.hold if held and button.hold else button
        move = view.game.move(shortcut.move)
        if view.open and view.unanswered and view.open.call.move == move.name and not shortcut.ask:
            args = _added(view.open.call.args, shortcut.args)
            if args != view.open.call.args:
                self._referee.amend(args)
            return None
        if (question := view.question) and not question.optional:
            raise Refused(
                f"{question.label} is waiting for {question.wanted}. Answer it, or drop the move."
            )
        if reason := move.unavailable(view.table):
            raise Refused(reason)
        args = self._arguments(move, shortcut)
        if shortcut.ask:
            return ShortForm(move.name, args, tuple(shortcut.ask), shortcut.label)
        self._referee.move(move.name, args)
        return None

    def _arguments(self, move: Move, shortcut: Shortcut) -> dict[str, Any]:
        who = self.picked
        last = self._referee.last_used(move.name, who)
        args = {name: last[name] for name in shortcut.ask if name in last and last[name] != who}
        args |= shortcut.args
        if any(param.name == "who" for param in move.params):
            args["who"] = who
        return args

    def _follow(self, view: View) -> None:
        """Keep to someone who can act: whoever a check names, or whoever comes up in a fight."""
        names, up = takers(view), view.game.up(view.table)
        if view.open and adjustable(view):
            self._picked = view.open.call.args["who"]
        elif up != self._up and up in names:
            self._picked = up
        elif self._picked not in names and not view.open:
            self._picked = next(iter(names), None)
        self._up = up


def adjustable(view: View) -> bool:
    """Until its first answer, a button's move can be given to someone else."""
    if not (view.open and view.unanswered):
        return False
    moves = {button.move for button in view.game.buttons}
    return view.open.call.move in moves and "who" in view.open.call.args


def takers(view: View) -> list[str]:
    """Those who can make at least one button's move."""
    names: dict[str, str] = {}
    for button in view.game.buttons:
        for param in view.game.move(button.move).params:
            if isinstance(param, Who) and param.name == "who":
                names |= param.describe(view.table, {}).options
    return list(names)


def _added(args: Args, more: Args) -> dict[str, Any]:
    """Counts add up, and anything else is set."""
    sums = {key: args.get(key, 0) + value for key, value in more.items() if type(value) is int}
    return {**args, **more, **sums}
