"""The games that Fatebox referees, with no I/O, clock or randomness.

The names exported here are the public face; every submodule is private.
"""

from fatebox_rules import tarot
from fatebox_rules.chance import chance_that, chances, totals
from fatebox_rules.errors import Malformed, Refused, TableMismatch
from fatebox_rules.game import Bowl, Game, Gauge, Shortcut, SymbolDie
from fatebox_rules.games import all_games, game_ids, load_game
from fatebox_rules.moves import Move, move
from fatebox_rules.params import (
    EVERYONE,
    MOST_SEATS,
    Args,
    Card,
    Choice,
    Field,
    Flag,
    ListOf,
    NewName,
    Number,
    Options,
    Param,
    Ratings,
    Text,
    Who,
)
from fatebox_rules.play import Play, Steps
from fatebox_rules.questions import FUDGE_FACES, Question
from fatebox_rules.records import Answer, Call, Event, Odds, Result, TurnedCard
from fatebox_rules.replay import Progress, Step, odds, replay, replay_what_fits
from fatebox_rules.table import Sheet, Table, absent, between_sessions
from fatebox_rules.words import counted, find, fold, listed, quoted, slug

__all__ = [
    "EVERYONE", "FUDGE_FACES", "MOST_SEATS", "Answer", "Args", "Bowl", "Call", "Card", "Choice",
    "Event", "Field", "Flag", "Game", "Gauge", "ListOf", "Malformed", "Move", "NewName", "Number",
    "Odds", "Options", "Param", "Play", "Progress", "Question", "Ratings", "Refused", "Result",
    "Sheet", "Shortcut", "Step", "Steps", "SymbolDie", "Table", "TableMismatch", "Text",
    "TurnedCard", "Who", "absent", "all_games", "between_sessions", "chance_that", "chances",
    "counted", "find", "fold", "game_ids", "listed", "load_game", "move", "odds", "quoted",
    "replay", "replay_what_fits", "slug", "tarot", "totals",
]  # fmt: skip
