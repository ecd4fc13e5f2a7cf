"""The dice with symbols that the games use, found by asking the games themselves."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from fatebox_rules import Game, Question, Refused, all_games, replay


@cache
def marked_dice() -> dict[str, Question]:
    """By a name for the menu: "Skull d6" after its one symbol, or else after its roll."""
    found: dict[str, Question] = {}
    for game in all_games():
        for question in _first_questions(game):
            symbols = sorted(set(question.faces.values()))
            if symbols and all(any(map(str.isalpha, name)) for name in symbols):
                called = symbols[0].capitalize() if len(symbols) == 1 else question.label
                found.setdefault(f"{called} {question.die}", question)
    return found


def _first_questions(game: Game[Any, Any]) -> Iterator[Question]:
    table = game.new_table()
    with suppress(Refused):
        for seat in game.sample_seats:
            table = replay(game, table, seat).table
    for button in game.buttons if table.seats else ():
        with suppress(Refused):
            call = game.move(button.move).call(table, {"who": table.seats[0].name, **button.args})
            if question := replay(game, table, call).question:
                yield question
