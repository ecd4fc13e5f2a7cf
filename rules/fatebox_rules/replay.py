"""Running a move: a table, a call and the answers so far give the state of play."""

import copy
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fatebox_rules.errors import Refused
from fatebox_rules.game import Game
from fatebox_rules.moves import Move
from fatebox_rules.play import Play
from fatebox_rules.questions import Question
from fatebox_rules.records import Answer, Call, Event, Odds, Result
from fatebox_rules.table import Table

Step = Answer | Call  # a Call among the answers is a correction made at that point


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


def replay(
    game: Game[Any, Any], table: Table[Any], call: Call, steps: Sequence[Step] = ()
) -> Progress:
    """Play a move on a copy of the table. Raises Refused where a step does not fit."""
    move = game.move(call.move)
    play = Play(copy.deepcopy(table))
    running = _run(move, play, move.call(play.table, call.args))
    result, fresh = _advance(running, None), 0
    for step in steps:
        if play.question is None:
            raise Refused("Nothing is being asked.")
        if isinstance(step, Call):
            _correct(game, play, step)
            continue
        question = play.question()
        if (step.kind, step.who) != (question.kind, question.who):
            raise Refused("That answers another question.")
        fresh = len(play.events)
        result = _advance(running, question.read(step.kind, step.value).value)
    if result is not None:
        known = game.warnings(table)
        for warning in game.warnings(play.table):
            if warning not in known:
                play.say("warning", warning)
    who = call.args.get("who")
    return Progress(
        call,
        play.title or (f"{who}: {move.label}" if who else move.label),
        tuple(steps),
        play.table,
        tuple(play.events),
        play.question() if play.question else None,
        result or play.provisional,
        fresh,
    )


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
    result = move.run(play, **move.bind(play.table, call))
    if isinstance(result, Generator):
        result = yield from result
    return result or Result()


def _advance(running: Generator[Question, Any, Result], answer: Any) -> Result | None:
    try:
        running.send(answer)
    except StopIteration as end:
        result: Result = end.value
        return result
    return None


def _correct(game: Game[Any, Any], play: Play[Any], call: Call) -> None:
    move = game.move(call.move)
    if not move.anytime:
        raise Refused(f"{move.label} cannot be made in the middle of a move.")
    move.run(play, **move.bind(play.table, move.call(play.table, call.args)))
