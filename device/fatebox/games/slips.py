"""A game's code may raise. The box then names the game, and goes on."""

import copy
import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from fatebox.errors import FateboxError
from fatebox_rules import Game, Refused

AnyGame = Game[Any, Any]

# What a game is only asked to describe. Where one raises, the base class's answer stands in.
_DESCRIBING = (
    "gauges", "condition", "show_sheet", "show_table", "summary", "chances", "warnings", "up",
    "turn_seconds", "buttons_at", "gravity", "things", "sections", "whole_sheet", "board",
    "is_dead", "follow_ups",
)  # fmt: skip

log = logging.getLogger(__name__)

_logged: set[tuple[str, str, str]] = set()


class GameFailed(FateboxError):
    """A game's own code raised, and nothing has changed."""

    def __init__(self, title: str, doing: str, error: Exception) -> None:
        super().__init__(
            f"{title} failed in {doing} ({type(error).__name__}). Nothing is lost. "
            "Send the log to its author."
        )


@contextmanager
def blamed(game: AnyGame, doing: str) -> Iterator[None]:
    """For running a move: whatever is neither a refusal nor the box's trouble is the game's."""
    try:
        yield
    except (Refused, FateboxError):
        raise
    except Exception as error:
        raise _slip(game, doing, error) from error


def slip_behind(game: AnyGame, error: Exception) -> GameFailed | None:
    """The game's slip, where an error came out of its code by any other way, as in a form."""
    package = type(game).__module__
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if f"{frame.f_globals.get('__name__')}.".startswith(f"{package}."):
            return _slip(game, frame.f_code.co_name, error)
    return None


def guarded(game: AnyGame, on_slip: Callable[[GameFailed], object]) -> AnyGame:
    """A copy whose descriptions never raise. Each slip is reported instead."""
    safe = copy.copy(game)

    def guard(name: str, own: Callable[..., Any], stand_in: Callable[..., Any]) -> Any:
        def call(*args: Any, **named: Any) -> Any:
            try:
                return own(*args, **named)
            except Exception as error:
                on_slip(_slip(game, name, error))
                return stand_in(*args, **named)

        return call

    for name in _DESCRIBING:
        setattr(safe, name, guard(name, getattr(game, name), partial(getattr(Game, name), safe)))
    unknown = f"{game.title} cannot tell whether that can be done now. See the log."
    safe.moves = {
        name: replace(move, unless=guard(name, move.unless, lambda table: unknown))
        for name, move in game.moves.items()
    }
    safe.bowls = [
        replace(bowl, holds=bowl.holds and guard(bowl.label, bowl.holds, lambda table: 0))
        for bowl in game.bowls
    ]
    return safe


def _slip(game: AnyGame, doing: str, error: Exception) -> GameFailed:
    """Each is logged once, since a description is asked for ten times a second."""
    if (slip := (game.id, doing, repr(error))) not in _logged:
        _logged.add(slip)
        log.error("The game %s failed in %s", game.id, doing, exc_info=error)
    return GameFailed(game.title, doing, error)
