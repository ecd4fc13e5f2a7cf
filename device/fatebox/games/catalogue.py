"""The games that this box has. One that does not load costs only itself."""

import logging
from contextlib import suppress

import fatebox_rules
from fatebox.games.slips import AnyGame, GameFailed
from fatebox_rules.words import pick

log = logging.getLogger(__name__)

_failed: dict[str, GameFailed] = {}  # by id, so that a broken game is imported and logged once


def game_ids() -> list[str]:
    """Those that do not load are listed too."""
    return fatebox_rules.game_ids()


def find_game(name: str) -> AnyGame:
    """Imports that game only, which keeps start-up short."""
    id = pick(name.replace("&", "and"), game_ids(), "a game")
    if id not in _failed:
        try:
            return _checked(fatebox_rules.load_game(id))
        except Exception as error:
            log.exception("The game %s does not load", id)
            _failed[id] = GameFailed(f"The game {id}", "loading", error)
    raise _failed[id].with_traceback(None)


def all_games() -> list[AnyGame]:
    """Those that load, in their order."""
    games = []
    for id in game_ids():
        with suppress(GameFailed):
            games.append(find_game(id))
    return sorted(games, key=lambda game: (game.rank, game.title))


def broken_games() -> dict[str, GameFailed]:
    """By id. Slow the first time, since it imports every game."""
    all_games()
    return {id: _failed[id] for id in game_ids() if id in _failed}


def _checked(game: AnyGame) -> AnyGame:
    """What a game leaves undeclared shows here, rather than later in a menu."""
    for declared in ("id", "title", "moves", "buttons"):
        getattr(game, declared)
    game.dump(game.new_table())
    return game
