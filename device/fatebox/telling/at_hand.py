"""What the table is most likely to want looked up just now."""

from collections.abc import Iterable
from typing import Any

from fatebox.store.records import AnyMove
from fatebox_rules import Game, Sheet, Table, Topic
from fatebox_rules.lookup import named


def at_hand(
    game: Game[Any, Any], table: Table[Any], move: AnyMove, seats: Iterable[Sheet]
) -> list[Topic]:
    """The move's cards and signs, the latest first; its outcome; and the seats' conditions."""
    names = [event.turned.card if event.turned else event.text for event in reversed(move.events)]
    if move.result:
        names += [move.result.word, move.result.outcome]
    for sheet in seats:
        # A condition may end in a number, as in "poisoned 2".
        names += [part.strip(" 0123456789") for part in game.condition(table, sheet).split(",")]
    return list(dict.fromkeys(found[0] for name in names if (found := named(game.topics, name))))
