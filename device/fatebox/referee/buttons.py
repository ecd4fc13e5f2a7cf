"""The three check buttons, and whose check it is. The panel and the page press the same ones."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from fatebox.referee.change import Change
from fatebox.referee.referee import Referee
from fatebox.referee.view import View
from fatebox_rules import EVERYONE, NONE, Foe, Gravity, Move, Refused, Shortcut, Who

Args = Mapping[str, Any]

_MOST_PLUS = 99


@dataclass(frozen=True)
class ShortForm:
    """A press that asks before it starts its move: show the fields in `ask`, as `args` has them."""

    move: str
    args: Args
    ask: Sequence[str]
    label: str  # of the button


@dataclass(frozen=True)
class Aim:
    """The target of a check that one press began, which can be changed until the throw."""

    field: str
    target: str
    options: Mapping[str, str]  # the foes who are standing and, if it need be no attack, `none`


class CheckButtons:
    """For the referee's thread."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._picked: str | None = None  # this and `_up` are ids
        self._plus = 0
        self._up: str | None = None
        # Each published change is followed, in order, before the buttons are next used.
        self._changes = deque([replace(referee.view, change=Change())] if referee.view else [])
        referee.on_change.append(self._changes.append)
        self._entering: dict[str, str] = {}  # by where it is being done: the move's ref

    @property
    def picked(self) -> str | None:
        """Whose check the next press makes."""
        who = self._picked if self._caught_up() else None
        return who and self._referee.playing.table.name_of(who)

    @property
    def plus(self) -> int:
        """Where dice are thrown unasked: what is added to the next throw, and to that alone."""
        return self._plus if self._caught_up() else 0

    @property
    def next_throw(self) -> dict[str, Any]:
        """The arguments that a throw takes from the knob, besides its dice."""
        return {name: value for name, value in (("who", self.picked), ("plus", self.plus)) if value}

    def pick(self, who: str | None) -> None:
        """Until its first answer, the open check goes to them too. None is anyone."""
        view = self._referee.playing
        name = who if who is None or who in takers(view) else view.table.on_stage().sheet(who).name
        if name != self.picked and view.open and (adjustable(view) or self.takes_plus(view)):
            self._leave_entry_alone(view)
            self._referee.amend(_given_to(view, name))
        self._picked = name and view.table.id_of(name)

    def pick_along(self, steps: int) -> None:
        """Go round the table, passing over whoever cannot take the open check."""
        self._leave_entry_alone(self._referee.playing)
        for name in _round(takers(self._referee.playing), self.picked, steps):
            with suppress(Refused):
                self.pick(name)
                return

    def entering(self, source: str, *, begun: bool) -> None:
        """Once someone has begun to enter a move's first answer, the move stays its owner's."""
        view = self._referee.view
        if begun and view and self._caught_up() and view.unanswered:
            self._entering[source] = view.ref
        else:
            self._entering.pop(source, None)

    @property
    def is_entering(self) -> bool:
        return self._caught_up() and bool(self._entering)

    def _leave_entry_alone(self, view: View) -> None:
        if view.open and self.is_entering and not view.is_secret:
            raise Refused(f"{view.open.title} is being entered. Finish it there, or drop the move.")

    def aim(self, target: str) -> None:
        view = self._referee.playing
        if not (view.open and (aim := aim_of(view))):
            raise Refused("No attack is waiting for its throw. Start one first.")
        if target != aim.target:
            self._referee.amend({**view.open.call.args, aim.field: target})

    def aim_along(self, steps: int) -> None:
        aim = aim_of(self._referee.playing)
        for target in _round(list(aim.options), aim.target, steps) if aim else ():
            with suppress(Refused):
                self.aim(target)
                return

    def takes_plus(self, view: View) -> bool:
        """Whether the open move is a throw whose modifier can still be changed."""
        if not (view.game.unasked and view.open and _takes_presses(view)):
            return False
        return any(param.name == "plus" for param in view.game.move(view.open.call.move).params)

    def add_to_throw(self, steps: int) -> None:
        view = self._referee.playing
        plus = max(-_MOST_PLUS, min(self.plus + steps, _MOST_PLUS))
        if view.open and self.takes_plus(view):
            self._referee.amend({**view.open.call.args, "plus": plus})
        self._plus = plus

    def shortcut(self, place: int, *, held: bool = False) -> Shortcut:
        view = self._referee.playing
        button = view.game.buttons_at(view.table)[place]
        return button.hold if held and button.hold else button

    def press(
        self, place: int, *, held: bool = False, more: Args | None = None
    ) -> ShortForm | None:
        """Start the button's move, add its part to the open one, or give the form to show."""
        view, shortcut = self._referee.playing, self.shortcut(place, held=held)
        move, more = view.game.move(shortcut.move), more or {}
        if (
            view.open
            and _takes_presses(view)
            and view.open.call.move == move.name
            and not shortcut.ask
        ):
            before = view.open.call.args
            args = (
                self._start(move, shortcut) if view.game.unasked else _added(before, shortcut.args)
            )
            if (args := {**args, **more}) != before:
                self._referee.amend(args)
            return None
        if (question := view.question) and not question.optional:
            raise Refused(f"{question.holding_up}. Answer it, or drop the move.")
        if reason := move.unavailable(view.table):
            raise Refused(reason)
        if question and self._declining_brings_news(view):
            return None
        args = {**self._start(move, shortcut), **more}
        if shortcut.ask:
            return ShortForm(move.name, args, tuple(shortcut.ask), shortcut.label)
        self._referee.move(move.name, args)
        return None

    def _declining_brings_news(self, view: View) -> bool:
        """Decline the open offers, since who is up and who still stands may depend on them.

        If that asks a question or fells someone, the table sees that before the next check.
        """
        self._referee.decline(view.seq)
        after = self._referee.playing
        ranks = map(after.game.gravity, after.change.events)
        return bool(after.question) or any(rank >= Gravity.GLORY for rank in ranks)

    def _start(self, move: Move, shortcut: Shortcut) -> dict[str, Any]:
        view, who = self._referee.playing, self.picked
        last = self._referee.last_used(move.name, who)
        args = view.game.button_args(view.table, shortcut, who, last)
        if self.plus and any(param.name == "plus" for param in move.params):
            args["plus"] = self.plus
        return {name: value for name, value in args.items() if value is not None}

    def _caught_up(self) -> bool:
        while self._changes:
            if (view := self._changes.popleft()).change.new_table:
                self._start_afresh(view)
            self._follow(view)
        return self._referee.view is not None

    def _start_afresh(self, view: View) -> None:
        """Nothing is kept from another table. A move that was left open is still its maker's."""
        who = view.open.call.given.get("who") if view.open and not view.is_secret else None
        self._picked = who if _is_seated(view, who) else None
        self._up = view.game.up_id(view.table) if self._picked else None
        self._plus = 0

    def _follow(self, view: View) -> None:
        """Keep to someone who can act: whoever a check names, or whoever comes up in a fight."""
        waiting = view.ref if view.unanswered else None
        self._entering = {source: ref for source, ref in self._entering.items() if ref == waiting}
        ids, up = list(map(view.table.id_of, takers(view))), view.game.up_id(view.table)
        played_out = view.change.finished and view.change.kind != "aside"
        if view.open and adjustable(view):
            self._picked = view.open.call.given["who"]
        elif up in ids and (up != self._up or played_out):
            self._picked = up
        elif self._picked not in ids and not (view.open and _is_seated(view, self._picked)):
            # Dice that are thrown unasked are nobody's until the table says whose.
            self._picked = None if view.game.unasked else next(iter(ids), None)
        self._up = up
        if view.open and self.takes_plus(view):
            self._plus = view.open.call.args.get("plus", 0)
        elif view.change.answers and view.change.onward:
            self._plus = 0


def _takes_presses(view: View) -> bool:
    """The buttons and the knob are the table's, and leave a secret move alone."""
    return view.unanswered and not view.is_secret


def adjustable(view: View) -> bool:
    """Until its first answer, a button's move can be given to someone else."""
    if not (view.open and _takes_presses(view)):
        return False
    moves = {button.move for button in view.game.buttons_at(view.table)}
    return view.open.call.move in moves and "who" in view.open.call.args


@lru_cache(2)
def aim_of(view: View) -> Aim | None:
    """In a fight, where the open check is a button's that can be aimed."""
    game, table = view.game, view.settled
    if not (view.open and adjustable(view) and game.up(table)):
        return None
    call = view.open.call
    aimed = (button.aim for button in game.buttons_at(table) if button.move == call.move)
    if not (name := next((name for name in aimed if name in call.args), None)):
        return None
    field = next(
        field for field in game.move(call.move).form(table, call.args) if field.name == name
    )
    who = table.players[0] if call.args["who"] == EVERYONE else table.sheet(call.args["who"])
    wanted = {*(foe.name for foe in table.foes(who)), NONE, call.args[name]}
    in_order = [*(sheet.name for sheet in table.seats), NONE]
    options = {id: field.options[id] for id in in_order if id in wanted and id in field.options}
    return Aim(name, call.args[name], options)


def takers(view: View) -> list[str]:
    """Those who can make at least one button's move."""
    names: dict[str, str] = {}
    for button in view.game.buttons_at(view.table):
        for param in view.game.move(button.move).params:
            if isinstance(param, Who) and param.name == "who":
                names |= param.describe(view.table, {}).options
    # A pick lasts, and the next handful that is thrown unasked is never everyone's.
    return [name for name in names if name != EVERYONE or not view.game.unasked]


def _is_seated(view: View, id: str | None) -> bool:
    return id == EVERYONE or bool(view.table.seated(id))


def _round(names: Sequence[str], start: str | None, steps: int) -> list[str]:
    """All the names, from the one that is so many steps on, and further the same way."""
    at, way = names.index(start) if start in names else 0, 1 if steps > 0 else -1
    return [names[(at + steps + further * way) % len(names)] for further in range(len(names))]


def _given_to(view: View, who: str | None) -> dict[str, Any]:
    """The open move's arguments for another character, who brings their own foe."""
    assert view.open
    call = view.open.call
    table, args = view.settled, {**call.args, "who": who}
    for param in view.game.move(call.move).params:
        if isinstance(param, Foe) and args.get(param.name) not in (None, NONE):
            sheet = table.seated(who and table.id_of(who))
            args[param.name] = sheet and param.suggestion(table, {**args, "who": sheet})
    return args


def _added(args: Args, more: Args) -> dict[str, Any]:
    """Counts add up, and anything else is set."""
    sums = {key: args.get(key, 0) + value for key, value in more.items() if type(value) is int}
    return {**args, **more, **sums}
