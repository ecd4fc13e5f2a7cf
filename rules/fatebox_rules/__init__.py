"""The games that Fatebox referees, with no I/O, clock or randomness.

A game imports only the names here, which docs/adding-a-game.md describes. The submodules are
for the box alone.
"""

from fatebox_rules import tarot
from fatebox_rules.chance import chance_that, chances
from fatebox_rules.cues import CLUE, tell_clue
from fatebox_rules.dice_kinds import FUDGE_FACES
from fatebox_rules.errors import Malformed, Refused
from fatebox_rules.game import Bowl, Game, Gauge, Shortcut, SymbolDie
from fatebox_rules.ids import Ids, as_id, hold_ids
from fatebox_rules.lists import Companions, ListOf, Ratings
from fatebox_rules.lookup import Topic, topics
from fatebox_rules.moves import Move, move, player_move
from fatebox_rules.notation.odds import chance_of_at_least, chance_of_at_most, ways_of
from fatebox_rules.notation.parser import parse_dice
from fatebox_rules.notation.rolling import Dice, Rolled, roll_dice
from fatebox_rules.notation.terms import Explosion, Group, Notation, Selection, Term
from fatebox_rules.notation.throw import THROW_EDGES, THROW_PLUS, THROW_SECRET, THROW_TARGETS, Throw
from fatebox_rules.paper import COUNTER, COUNTER_PICK
from fatebox_rules.params import (
    EVERYONE,
    MOST_SEATS,
    NONE,
    Args,
    Card,
    Choice,
    Field,
    Flag,
    Foe,
    NewName,
    Number,
    Param,
    Text,
    Who,
)
from fatebox_rules.play import Play, Steps
from fatebox_rules.preparing import MakingStep, Preparing, learning, made, seat_move
from fatebox_rules.records import Answer, Call, CutIn, Event, Gravity, Odds, Result
from fatebox_rules.replay import replay
from fatebox_rules.sections import Line, Section
from fatebox_rules.table import Phase, Sheet, Table, Thing, absent, between_sessions, has_no_player
from fatebox_rules.things import HIDDEN, NOTE, PARAGRAPHS, READERS, Kind, ThingName, Using
from fatebox_rules.turn_order import ORDER_MOVES, OrderedTable, pass_turn
from fatebox_rules.viewers import HOST_ONLY, PUBLIC, TABLE, Audience, Viewer
from fatebox_rules.words import counted, find, fold, listed, nearest, quoted, slug

__all__ = [
    "CLUE",
    "COUNTER",
    "COUNTER_PICK",
    "EVERYONE",
    "FUDGE_FACES",
    "HIDDEN",
    "HOST_ONLY",
    "MOST_SEATS",
    "NONE",
    "NOTE",
    "ORDER_MOVES",
    "PARAGRAPHS",
    "PUBLIC",
    "READERS",
    "TABLE",
    "THROW_EDGES",
    "THROW_PLUS",
    "THROW_SECRET",
    "THROW_TARGETS",
    "Answer",
    "Args",
    "Audience",
    "Bowl",
    "Call",
    "Card",
    "Choice",
    "Companions",
    "CutIn",
    "Dice",
    "Event",
    "Explosion",
    "Field",
    "Flag",
    "Foe",
    "Game",
    "Gauge",
    "Gravity",
    "Group",
    "Ids",
    "Kind",
    "Line",
    "ListOf",
    "MakingStep",
    "Malformed",
    "Move",
    "NewName",
    "Notation",
    "Number",
    "Odds",
    "OrderedTable",
    "Param",
    "Phase",
    "Play",
    "Preparing",
    "Ratings",
    "Refused",
    "Result",
    "Rolled",
    "Section",
    "Selection",
    "Sheet",
    "Shortcut",
    "Steps",
    "SymbolDie",
    "Table",
    "Term",
    "Text",
    "Thing",
    "ThingName",
    "Throw",
    "Topic",
    "Using",
    "Viewer",
    "Who",
    "absent",
    "as_id",
    "between_sessions",
    "chance_of_at_least",
    "chance_of_at_most",
    "chance_that",
    "chances",
    "counted",
    "find",
    "fold",
    "has_no_player",
    "hold_ids",
    "learning",
    "listed",
    "made",
    "move",
    "nearest",
    "parse_dice",
    "pass_turn",
    "player_move",
    "quoted",
    "replay",
    "roll_dice",
    "seat_move",
    "slug",
    "tarot",
    "tell_clue",
    "topics",
    "ways_of",
]  # fmt: skip
