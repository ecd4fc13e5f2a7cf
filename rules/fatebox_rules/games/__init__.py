"""One folder a game. Each exports `GAME`, and is named for that game's id."""

import importlib
import pkgutil
from typing import Any

from fatebox_rules.game import Game
from fatebox_rules.words import pick


def game_ids() -> list[str]:
    return [module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__)]


def load_game(id: str) -> Game[Any, Any]:
    """Import one game only, which keeps start-up short."""
    folder = pick(id.replace("&", "and"), game_ids(), "a game").replace("-", "_")
    game: Game[Any, Any] = importlib.import_module(f"{__name__}.{folder}").GAME
    return game


def all_games() -> list[Game[Any, Any]]:
    return sorted(map(load_game, game_ids()), key=lambda game: (game.rank, game.title))
