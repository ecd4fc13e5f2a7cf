"""Random play of any game, built from its declarations alone."""

from collections.abc import Collection
from random import Random
from typing import Any

from fatebox.referee.referee import Referee
from fatebox.roster.roster import sample_calls
from fatebox_rules import Field, Move, Refused, Table, tarot
from fatebox_rules.questions import Question

_NAMES = ("Ann", "Bob", "Cy", "Dee", "Zoë", "Mary Ann")


def random_value(field: Field, rng: Random) -> Any:
    if field.kind == "number":
        low = min(max(field.low, -4), field.high)
        return rng.randint(low, min(field.high, max(field.low, 0) + 6))
    if field.kind == "flag":
        return rng.random() < 0.6
    if field.kind == "name":
        return rng.choice(_NAMES)
    if field.kind == "text":
        return rng.choice(["", "On fire", "Old debts"])
    if field.item and field.kind == "list":
        count = rng.randint(field.low, min(field.high, field.low + 2))
        return [random_value(field.item, rng) for _ in range(count)]
    if field.item:
        high = max(field.low, min(field.high, 3))
        return {random_value(field.item, rng): rng.randint(field.low, high)}
    return rng.choice(list(field.options) or ["something"])


def random_args(move: Move, table: Table[Any], rng: Random) -> dict[str, Any]:
    args: dict[str, Any] = {}
    form: list[Field] = []
    for param in move.params:
        form = form or move.form(table, args)
        field = next((each for each in form if each.name == param.name), None)
        if field and (field.required or rng.random() < 0.35):
            args[field.name] = random_value(field, rng)
            form = []  # the later fields may depend on it
    return args


def random_answer(question: Question, rng: Random) -> object:
    if question.optional and rng.random() < 0.5:
        return None
    if question.kind == "dice":
        return [rng.randint(1, question.one(place).sides) for place in range(question.count)]
    options = list(question.options)
    majors = [card for card in options if card in tarot.MAJORS]
    return rng.choice(majors if majors and rng.random() < 0.6 else options)


def random_step(referee: Referee, rng: Random, leave_out: Collection[str] = ()) -> bool:
    """Answer the open question, or try a move. Returns whether anything changed."""
    view = referee.playing
    if view.question and rng.random() < 0.95:
        referee.answer(view.seq, view.question.kind, random_answer(view.question, rng))
        return True
    moves = [m for m in view.game.moves.values() if m.name not in leave_out]
    moves = [m for m in moves if not m.unavailable(view.table)]
    common = {button.move for button in view.game.buttons}
    weights = [12 if m.name in common else 0.3 if m.group != "Play" else 1 for m in moves]
    (move,) = rng.choices(moves, weights)
    try:
        referee.move(move.name, random_args(move, view.table, rng))
    except Refused:
        assert referee.view is view
        return False
    return True


def open_sample_table(referee: Referee, game: str, rng: Random) -> None:
    referee.start(game)
    for call in sample_calls(referee.playing.game):
        referee.move(call.move, call.args)
        answer_all(referee, rng)


def answer_all(referee: Referee, rng: Random) -> None:
    while question := referee.playing.question:
        referee.answer(referee.playing.seq, question.kind, random_answer(question, rng))
