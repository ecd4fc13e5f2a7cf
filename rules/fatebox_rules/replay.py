"""Running a move: a table, a call and the answers so far give the state of play."""

import copy
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from fatebox_rules.auto import NPCS
from fatebox_rules.errors import Refused
from fatebox_rules.game import Game
from fatebox_rules.ids import Ids
from fatebox_rules.moves import WHY, Move
from fatebox_rules.params import EVERYONE, Foe
from fatebox_rules.play import Interrupted, Play
from fatebox_rules.questions import Question
from fatebox_rules.records import BOX, Answer, Call, CutIn, Event, Odds, Result
from fatebox_rules.table import Sheet, Table
from fatebox_rules.viewers import HOST_ONLY, PUBLIC, Audience

Step = Answer | Call  # a Call among the answers is a correction or a cut-in, made there
_GROUPS = {EVERYONE: "Everyone", NPCS: "NPCs"}  # in a title


@dataclass(frozen=True)
class Progress:
    """A move as far as its steps take it: finished where `question` is None."""

    call: Call
    title: str
    steps: tuple[Step, ...]
    table: Table[Any]
    events: tuple[Event, ...]
    question: Question | None
    result: Result | None  # provisional, or None, while a question is open
    fresh: int = 0  # the events from here on came of the last answer
    openings: tuple[CutIn, ...] = ()
    ref: str = ""  # the referee's name for it, from its start and through corrections
    at: float = 0  # when it was first made, where it is being played again

    @property
    def cut_ins(self) -> list[CutIn]:
        """What can be done in the middle of this move, now."""
        return [cut_in for cut_in in self.openings if cut_in.usable]

    @property
    def further_cut_ins(self) -> list[CutIn]:
        """Those that the open question does not offer already, for showing beside it."""
        offered = self.question.options.values() if self.question else ()
        return [cut_in for cut_in in self.cut_ins if cut_in.label not in offered]

    def admits(self, call: Call) -> bool:
        """Whether this checked call is a cut-in, to be added to the steps."""
        return any(cut_in.matches(call) for cut_in in self.openings)


class Running:
    """A move in play on a copy of the table. After a refusal it is of no more use."""

    def __init__(self, game: Game[Any, Any], table: Table[Any], call: Call) -> None:
        call = game.upgrade_call(call)
        self._game, self._before, self._move = game, table, game.move(call.move)
        self._play = play = Play(copy.deepcopy(table))
        self._call = self._move.again(play.table, call)
        play.ids, play.by = Ids(call.stamp), call.by
        self._running = _run(self._move, play, self._call)
        self._result, self._fresh, self._taken = _advance(self._running.send, None), 0, list[Step]()
        play.table.identify(play.ids)
        if WHY in self._move.params and (why := self._call.args.get(WHY.name)):
            to = play.audience  # as the move has narrowed it
            play.events.insert(0, Event("why", why, secret=to.secret, seats=to.seats))

    @property
    def question(self) -> Question | None:
        return self._play.question() if self._play.question else None

    @property
    def events(self) -> Sequence[Event]:
        return self._play.events

    def take(self, step: Step) -> None:
        game, play = self._game, self._play
        if play.question is None:
            raise Refused("Nothing is being asked.")
        step = game.upgrade_call(step) if isinstance(step, Call) else step
        if isinstance(step, Answer):
            self._fresh, step = len(play.events), play.question().again(step)
            self._result = _advance(self._running.send, step.value)
            if step.source == BOX:
                _mark_as_the_boxs(play.events, self._fresh, step.kind)
        elif (cutting := game.move(step.move)).anytime:
            step = _aside(cutting, play, step)
        else:
            self._fresh, step = len(play.events), cutting.again(play.table, step)
            if not (cut_in := next((each for each in play.cut_ins() if each.matches(step)), None)):
                raise Refused(f"{cutting.label} cannot be made at this point of a move.")
            self._result = _advance(self._running.throw, Interrupted(cut_in))
        play.table.identify(play.ids)
        self._taken.append(step)

    def progress(self) -> Progress:
        """Its table is this one's own, which a further step would change."""
        play, label, events = self._play, self._move.label, tuple(self._play.events)
        if self._result is not None:
            known = self._game.warnings(self._before)
            if new := [each for each in self._game.warnings(play.table) if each not in known]:
                plain = self._game.warnings(play.table.as_known())  # the rest come of a secret
                events += tuple(Event("warning", each, secret=each not in plain) for each in new)
        who, result = self._call.args.get("who"), self._result or play.provisional
        if result and play.audience.secret:
            result = replace(result, secret=True, seats=play.audience.seats)
        return Progress(
            self._call,
            play.title or (f"{_GROUPS.get(who, who)}: {label}" if who else label),
            tuple(self._taken),
            play.table,
            events,
            self.question,
            result,
            self._fresh,
            tuple(play.cut_ins()),
        )


def replay(
    game: Game[Any, Any], table: Table[Any], call: Call, steps: Sequence[Step] = ()
) -> Progress:
    """Play a move on a copy of the table. Raises Refused where a step does not fit."""
    running = Running(game, table, call)
    for step in steps:
        running.take(step)
    return running.progress()


def replay_what_fits(
    game: Game[Any, Any], table: Table[Any], call: Call, steps: Sequence[Step]
) -> Progress | None:
    """Reopen a stored move under today's rules: the steps that still fit stand, and it asks.

    None where it can no longer be made, or no longer asks anything.
    """
    for kept in range(len(steps), -1, -1):
        with suppress(Refused):
            if (progress := replay(game, table, call, steps[:kept])).question:
                return progress
    return None


def odds(game: Game[Any, Any], table: Table[Any], name: str, given: Mapping[str, Any]) -> Odds:
    """The exact chance that a move succeeds, with no optional choice taken."""
    move = game.move(name)
    if move.odds is None:
        having = ", ".join(m.name for m in game.moves.values() if m.odds)
        raise Refused(f"{move.name} has no odds. These do: {having or 'none'}.")
    call = move.call(table, given)
    replay(game, table, call)  # a move that would be refused has no odds
    return move.odds(table, **move.bind(table, call))


def _run(move: Move, play: Play[Any], call: Call) -> Generator[Question, Any, Result]:
    args = move.bind(play.table, call)
    for target in (args[param.name] for param in move.params if isinstance(param, Foe)):
        if isinstance(who := args.get("who"), Sheet) and target in play.table.opponents(who):
            play.table.aims[who.id] = target.id
    play.audience = _audience(play, args)
    return (yield from move.steps(play, args)) or Result()


def _audience(play: Play[Any], args: Mapping[str, Any]) -> Audience:
    """What is done to someone backstage is the host's alone."""
    return HOST_ONLY if args.get("who") in play.table.backstage else PUBLIC


def _mark_as_the_boxs(events: list[Event], fresh: int, kind: str) -> None:
    """The event that retells the throw or the card."""
    for place, event in enumerate(events[fresh:], fresh):
        if event.kind == kind:
            text, data = f"{event.text} (by the box)", {**event.data, "auto": True}
            events[place] = replace(event, text=text, data=data)
            return


def _advance(resume: Callable[[Any], object], value: Any) -> Result | None:
    try:
        resume(value)
    except StopIteration as end:
        result: Result = end.value
        return result
    return None


def _aside(move: Move, play: Play[Any], call: Call) -> Call:
    """It hands out its own ids, which so stay the same when the move around it is dropped."""
    call, outer = move.again(play.table, call), (play.ids, play.by, play.audience)
    args = move.bind(play.table, call)
    play.ids, play.by, play.audience = Ids(call.stamp), call.by, _audience(play, args)
    move.run(play, **args)
    play.table.identify(play.ids)
    play.ids, play.by, play.audience = outer
    return call
