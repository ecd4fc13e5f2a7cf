"""Bringing characters on: from a saved sheet, or from backstage.

Backstage is where the host keeps an NPC whom the table is not to know of yet, or for now. They have
no seat, so no game finds them for a turn order, a target or a list. As with a saved character, all
that they have is on their own sheet.
"""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fatebox_rules import codec
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.moves import Move, move
from fatebox_rules.params import (
    LONGEST_NAME,
    MOST_SEATS,
    Args,
    Flag,
    NewName,
    Number,
    Param,
    Text,
    Who,
)
from fatebox_rules.play import Play, Steps
from fatebox_rules.preparing import Preparing
from fatebox_rules.records import Result
from fatebox_rules.table import Sheet, Table
from fatebox_rules.things import Kind, hand_over_things, things_of
from fatebox_rules.viewers import HOST_ONLY
from fatebox_rules.words import fold

BRING = "bring"
BACKSTAGE = Flag("hidden", "Backstage")
_ON_ENTERING = ("seat", "tokens", "order")  # kinds of events that wait until they are revealed


@dataclass(frozen=True)
class Saved:
    """`sheet` is as the game's table stores one, at that version of the table."""

    game: str
    version: int
    sheet: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.sheet.get("name", ""))

    @property
    def npc(self) -> bool:
        return bool(self.sheet.get("npc"))


class _Characters(Param):
    """Whole sheets travel in the move, so that a campaign never depends on what is saved."""

    def read(self, raw: Any, table: Table[Any], args: Args) -> Any:
        if not raw or any(codec.misfits(list[Saved], raw, Sheet, self.name)):
            raise Malformed("Name a saved character to bring in.")
        return raw

    def bind(self, value: Any, table: Table[Any]) -> Any:
        return codec.decode(list[Saved], value)


def _is_a_player(table: Table[Any], sheet: Sheet) -> str | None:
    return None if sheet.npc else f"{sheet.name} is a player's. Only an NPC goes backstage."


_NPC = Who(unless=_is_a_player)
_BRINGING = (
    _Characters("characters", "Characters", required=True),
    Number("number", "How many", 1, MOST_SEATS, default=1),
    Text("name", "Name", longest=LONGEST_NAME),
)


class Stage:
    """One game's way on and off."""

    def __init__(
        self,
        kinds: Sequence[Kind],
        preparing: Preparing[Any, Any],
        sheet_of: Callable[[Saved], Sheet],
    ) -> None:
        self._kinds, self._preparing, self._sheet_of = kinds, preparing, sheet_of
        self.bring = self.with_hidden(move(BRING, "Bring in", *_BRINGING)(self._bring))
        self.hide = move("hide", "Send backstage", _NPC, group="Seats")(self.leave)

    def _bring(
        self, play: Play[Any], characters: Sequence[Saved], number: int, name: str
    ) -> Steps[Result]:
        """Seat saved characters; they join a fight that is on."""
        joining = []
        for sheet in (self._sheet_of(saved) for saved in characters for _ in range(number)):
            sheet.name = _free_name(play.table, name or sheet.name, sheet.npc, number > 1)
            play.seat(sheet)
            joining.append(sheet)
        called = name or characters[0].name if len(characters) == 1 else "the party"
        play.title = f"Enter {called}"
        for sheet in joining:
            yield from self._preparing.join(play, sheet) or ()
            hand_over_things(self._kinds, play, sheet)
        return Result(headline=f"{len(joining)} join" if len(joining) > 1 else joining[0].name)

    def enter(self, play: Play[Any], sheet: Sheet) -> Steps[None]:
        """They join a fight that is on."""
        play.table.backstage.remove(sheet)
        play.table.seats.append(sheet)
        play.say("seat", f"{sheet.name} joins the story", sheet)
        yield from self._preparing.enter(play, sheet) or ()
        hand_over_things(self._kinds, play, sheet)

    def leave(self, play: Play[Any], who: Sheet) -> None:
        """Take an NPC out of sight and out of any fight, as they are, until revealed."""
        play.say("seat", f"{who.name} leaves the scene", who)
        play.table.backstage.append(self._lifted(play.table, who))

    def with_hidden(self, seating: Move) -> Move:
        """A move that seats NPCs, and with `hidden` seats them backstage."""
        if BACKSTAGE.name in seating.names or seating.anytime:
            return seating

        def run(play: Play[Any], hidden: bool, **args: Any) -> Steps[Any]:
            steps = seating.steps(play, args)
            return self._unseen(play, steps) if hidden else steps

        return replace(seating, params=(*seating.params, BACKSTAGE), run=run)

    def _unseen(self, play: Play[Any], seating: Steps[Any]) -> Steps[Any]:
        """They are seated at a copy of the table, so the real one never shows a trace of them."""
        play.audience, real, wings = HOST_ONLY, play.table, copy.deepcopy(play.table)
        before, answer = list(wings.seats), None
        while True:
            play.table = wings
            try:
                question, result = seating.send(answer), None
            except StopIteration as end:
                question, result = None, end.value
            play.table, newcomers = real, [sheet for sheet in wings.seats if sheet not in before]
            if reason := next(filter(None, (_is_a_player(wings, s) for s in newcomers)), None):
                raise Refused(reason, typed="To seat an NPC, add npc.")
            if question is None:
                break
            answer = yield question
        wings.identify(play.ids)
        play.events[:] = [event for event in play.events if event.kind not in _ON_ENTERING]
        for sheet in newcomers:
            if len(real.everyone) >= MOST_SEATS:
                raise Refused(f"A table holds {MOST_SEATS} characters. Unseat one first.")
            real.backstage.append(self._lifted(wings, sheet))
            play.say("seat", f"{sheet.name} waits backstage", sheet)
        return result

    def _lifted(self, table: Table[Any], sheet: Sheet) -> Sheet:
        """Out of their seat, with whatever the table kept of theirs."""
        sheet.things += things_of([kind for kind in self._kinds if not kind.on_sheet], table, sheet)
        table.unseat(sheet)
        return sheet


def _free_name(table: Table[Any], name: str, npc: bool, several: bool) -> str:
    """Foes are numbered where there are several. One that came alone counts as the first."""
    taken = any(fold(sheet.name) == fold(name) for sheet in table.everyone)
    stem = name[: LONGEST_NAME - 3].rstrip()
    free = next(table.free_names(f"{stem} ", 2 if taken else 1))
    is_one_of_several = several or (npc and free != f"{stem} 1")
    return NewName("name", "Name").read(free if is_one_of_several else name, table, {})
