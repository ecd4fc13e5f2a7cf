"""The games that Fatebox referees, with no I/O, clock or randomness.

The names exported here are the public face; every submodule is private.
"""

from fatebox_rules import tarot
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.game import Bowl, Game, Gauge, Shortcut
from fatebox_rules.games import all_games, game_ids, load_game
from fatebox_rules.moves import Move, move
from fatebox_rules.params import (
    EVERYONE,
    Card,
    Choice,
    Field,
    Flag,
    ListOf,
    NewName,
    Number,
    Param,
    Ratings,
    Text,
    Who,
)
from fatebox_rules.play import Play, Steps
from fatebox_rules.questions import FUDGE_FACES, Question
from fatebox_rules.records import Answer, Call, Event, Odds, Result
from fatebox_rules.replay import Progress, Step, odds, replay, replay_what_fits
from fatebox_rules.table import Sheet, Table, absent, between_sessions

__all__ = [
    "EVERYONE", "FUDGE_FACES", "Answer", "Bowl", "Call", "Card", "Choice", "Event", "Field", "Flag",
    "Game", "Gauge", "ListOf", "Malformed", "Move", "NewName", "Number", "Odds", "Param", "Play",
    "Progress", "Question", "Ratings", "Refused", "Result", "Sheet", "Shortcut", "Step", "Steps",
    "Table", "Text", "Who", "absent", "all_games", "between_sessions", "game_ids", "load_game",
    "move", "odds", "replay", "replay_what_fits", "tarot",
]  # fmt: skip
