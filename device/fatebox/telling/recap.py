"""A session looked back on: who lived, who died, and its great moments. Everyone may see it."""

from dataclasses import dataclass
from typing import Any

from fatebox.store.records import AnyMove
from fatebox.telling.visible import visible
from fatebox_rules import Game, Gravity, Result, Table, listed
from fatebox_rules.records import why_of
from fatebox_rules.viewers import TABLE

MOST_MOMENTS = 5


@dataclass(frozen=True)
class Recap:
    session: int
    previously: bool  # the next session opens with it; else it closes this one
    lived: tuple[str, ...]
    died: tuple[str, ...]
    moments: tuple[str, ...]  # in the order that they came
    scenes: tuple[str, ...]

    @property
    def title(self) -> str:
        return "Previously" if self.previously else f"Session {self.session} ends"

    @property
    def lines(self) -> list[str]:
        living = [f"Lived: {listed(self.lived)}"] if self.lived else []
        dead = [f"Died: {listed(self.died)}"] if self.died else []
        if self.previously:
            return [*(f"Last scene: {s}" for s in self.scenes[-1:]), *dead, *self.moments]
        return [*living, *dead, *self.moments]


def turns_a_session(move: AnyMove | None) -> bool:
    return bool(move and any(event.kind == "session" for event in move.events))


class Memory:
    """Is given a session's moves, oldest first, and keeps what a recap needs of them."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self._game = game
        self._moments: list[tuple[float, str]] = []  # each with its weight
        self._scenes: list[str] = []
        self._fallen: set[str | None] = set()

    def add(self, move: AnyMove) -> None:
        if not (seen := visible(move, TABLE)):
            return
        why, weighed = why_of(seen.events), [(self._game.gravity(e), e) for e in seen.events]
        self._scenes += [event.text for event in seen.events if event.kind == "heading"]
        self._fallen |= {e.who_id or e.who for gravity, e in weighed if gravity == Gravity.FATAL}
        if great := [(gravity, event) for gravity, event in weighed if gravity >= Gravity.GLORY]:
            latest = {event.who: (gravity, event) for gravity, event in great}
            for gravity, event in latest.values():
                text = event.text.partition(": ")[0] if event.word else event.text
                self._moments.append((gravity, f"{text} ({why})" if why else text))
        elif why and seen.result and seen.result.word != Result().word:
            went_well = seen.result.outcome.startswith("success")
            whose = seen.title.partition(":")[0]
            text = f"{why} ({whose}: {seen.result.word.lower()})"
            self._moments.append((1 if went_well else 0.5, text))

    def recap(self, table: Table[Any]) -> Recap:
        """With the table as it is once the session has ended, or the next has begun."""
        players = [sheet for sheet in table.seats if not sheet.npc]
        dead = [sheet for sheet in players if self._game.is_dead(table, sheet)]
        moments = self._moments
        greatest = sorted(range(len(moments)), key=lambda n: (moments[n][0], n))[-MOST_MOMENTS:]
        return Recap(
            table.session - table.in_session,
            table.in_session,
            tuple(sheet.name for sheet in table.players if sheet not in dead),
            tuple(sheet.name for sheet in dead if {sheet.id, sheet.name} & self._fallen),
            tuple(dict.fromkeys(moments[n][1] for n in sorted(greatest))),
            tuple(self._scenes),
        )
