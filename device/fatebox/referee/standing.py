"""Taking apart the moves that stand, so that they can be played again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeGuard

from fatebox.games.slips import AnyGame, GameFailed, blamed
from fatebox.referee.effects import all_secret, grave_events
from fatebox.referee.replaying import Replayer
from fatebox.store.records import AnyMove, Played
from fatebox.store.rewriting import Held, Waiting
from fatebox_rules import Answer, Call, Refused, Result
from fatebox_rules.questions import Question
from fatebox_rules.replay import Progress, Running


@dataclass(frozen=True)
class Asked:
    """A saved answer, with the question that it answered and the steps before it."""

    before: Progress
    question: Question
    answer: Answer


def asked(before: Replayer, move: AnyMove, place: int) -> Asked:
    """The answer at this place among the move's answers."""
    answers = [(n, step) for n, step in enumerate(move.steps) if isinstance(step, Answer)]
    if not 0 <= place < len(answers):
        raise Refused(f"{move.title} no longer has that answer. Look at the table again.")
    step, answer = answers[place]
    progress = before.play(move.call, move.steps[:step])
    if not progress.question:
        raise Refused(f"The rules no longer ask that in {move.title}. Correct the sheet.")
    return Asked(progress, progress.question, answer)


def taken_apart(before: Replayer, move: AnyMove) -> Waiting:
    """`before` has the table that it was played on."""
    held = list(_held(before, move)) if move.steps else []
    held += [
        Held(step) if isinstance(step, Answer) else Held(call=step)
        for step in move.steps[len(held) :]
    ]
    return Waiting(
        move.ref, move.title, move.call, tuple(held), move.at, isinstance(move, Played),
        _is_secret(move), _in_todays_words(before, move), grave_events(before.game, move.events),
    )  # fmt: skip


def _in_todays_words(before: Replayer, move: AnyMove) -> Result | None:
    """Its result. Where today's rules come to the same facts, a new word is no change."""
    was = move.result
    if was and was.facts:
        with suppress(Refused, GameFailed):
            now = before.play(move.call, move.steps).result
            if now and now.outcome == was.outcome and was.facts.items() <= now.facts.items():
                return replace(was, headline=now.headline)
    return was


def _is_secret(move: AnyMove) -> bool:
    ending = move.question or move.result
    return all_secret(move.events) or bool(ending and ending.audience.secret)


def gist(question: Question) -> str:
    return f"{question.kind} {question.die} {question.label}"


def detail(question: Question) -> str:
    return f"{question.count} {question.hint}"


def is_aside(game: AnyGame, step: object) -> TypeGuard[Call]:
    if not isinstance(step, Call):
        return False
    move = game.moves.get(game.upgrade_call(step).move)
    return bool(move and move.anytime)


def _held(before: Replayer, move: AnyMove) -> Iterator[Held]:
    """Each step with its question, as far as today's rules still play them."""
    with suppress(Refused, GameFailed), blamed(before.game, move.call.move):
        running = Running(before.game, before.table, move.call)
        for step in move.steps:
            question, told = running.question, len(running.events)
            running.take(step)
            if isinstance(step, Call):
                yield Held(call=step, secret=all_secret(running.events[told:]))
            elif question:
                yield Held(step, asked=gist(question), detail=detail(question))
