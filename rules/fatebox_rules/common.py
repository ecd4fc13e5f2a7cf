"""The moves and options that every game has."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fatebox_rules import codec
from fatebox_rules.auto import auto
from fatebox_rules.errors import Refused
from fatebox_rules.ids import as_id
from fatebox_rules.moves import Move, move
from fatebox_rules.notation.throw import throw
from fatebox_rules.paper import PAPER_MOVES
from fatebox_rules.params import MOST_SEATS, Args, Flag, NewName, Number, Param, Text, Who
from fatebox_rules.play import Play
from fatebox_rules.table import Sheet, Table, absent, between_sessions, has_no_player
from fatebox_rules.thing_moves import learning_moves
from fatebox_rules.things import Kind
from fatebox_rules.words import counted

AnyPlay = Play[Table[Any]]

COMMON_OPTIONS = (Flag("odds", "Show odds", default=True),)


def common_moves(
    correctable: Sequence[Param], options: Sequence[Param], kinds: Sequence[Kind]
) -> list[Move]:
    anyone = Who(backstage=True)
    correctable = [
        _starting_at(param, lambda table, args, name: codec.encode(getattr(args["who"], name)))
        for param in correctable
    ]
    options = [
        _starting_at(param, lambda table, args, name: table.options[name]) for param in options
    ]

    @move("set", "Correct a sheet", anyone, *correctable, group="Correct", anytime=True)
    def correct(play: AnyPlay, who: Sheet, **values: Any) -> None:
        """Set any number on a sheet; this triggers nothing."""
        for name, change in _changes({name: getattr(who, name) for name in values}, values):
            setattr(who, name, values[name])
            text = f"Corrected: {who.name}'s {change} (triggers nothing)"
            play.write("correction", text, who, field=name)

    @move("option", "Table options", *options, group="Table", anytime=True)
    def option(play: AnyPlay, **values: Any) -> None:
        """Change the table's options."""
        for name, change in _changes(play.table.options, values):
            play.table.options[name] = values[name]
            play.say("option", f"Option {change}")

    @move("rename", "Rename", anyone, NewName("name", "New name"), group="Seats")
    def rename(play: AnyPlay, who: Sheet, name: str) -> None:
        """Give a character another name."""
        old, who.name = who.name, name
        play.say("seat", f"{old} is now {name}", who, old=old)
        if not play.ids.kept(who.id):
            play.table = _with_id(play.table, who, as_id(name))

    @move("unseat", "Unseat", anyone, group="Seats")
    def unseat(play: AnyPlay, who: Sheet) -> None:
        """Take a sheet off the table for good; this is no death."""
        play.table.unseat(who)
        play.say("seat", f"{who.name} leaves the table", who)

    seats = (away, back, reseat, rename, unseat)
    table = (throw, end_session, start_session, option, note, whisper, auto)
    return [*learning_moves(kinds), *seats, correct, *table, *PAPER_MOVES]


@move("away", "Away", Who(unless=absent), group="Seats", anytime=True)
def away(play: AnyPlay, who: Sheet) -> None:
    """Mark a character as absent."""
    who.away = True
    play.say("seat", f"{who.name} is away", who)


@move(
    "back",
    "Back at the table",
    Who(unless=lambda table, sheet: None if sheet.away else f"{sheet.name} is not away."),
    group="Seats",
    anytime=True,
)
def back(play: AnyPlay, who: Sheet) -> None:
    """Bring an absent character back."""
    who.away = False
    play.say("seat", f"{who.name} is back", who)


@move(
    "reseat",
    "Change seats",
    Who(),
    Number(
        "place", "Seat", 1, MOST_SEATS, required=True, relative=True,
        default=lambda table, args: table.seats.index(args["who"]) + 1,
    ),
    group="Seats",
    anytime=True,
)  # fmt: skip
def reseat(play: AnyPlay, who: Sheet, place: int) -> None:
    """Move a character to another seat, counted clockwise from the first."""
    seats = play.table.seats
    if place > len(seats):
        raise Refused(f"The table has {counted(len(seats), 'seat')}. Pick one of those.")
    seats.remove(who)
    seats.insert(place - 1, who)
    play.say("seat", f"{who.name} moves to seat {place}", who)


@move("end-session", "End the session", group="Table", unless=between_sessions)
def end_session(play: AnyPlay) -> None:
    """End the session."""
    play.end_session()


@move("start-session", "Next session", group="Table")
def start_session(play: AnyPlay) -> None:
    """Start the next session."""
    play.start_session()


@move(
    "note",
    "Note",
    Text("text", "Text", bare=True, longest=1000),
    Flag("secret", "Host only"),
    group="Table",
    anytime=True,
)
def note(play: AnyPlay, text: str, secret: bool) -> None:
    """Put a line in the story; with no text it is a bookmark."""
    play.say("note", text or "Bookmark", secret=secret)


@move(
    "whisper",
    "Whisper",
    Who(unless=has_no_player),
    Text("text", "Text", bare=True, longest=1000),
    group="Table",
    anytime=True,
    own=True,
)
def whisper(play: Play[Any], who: Sheet, text: str) -> None:
    """A line for one player and the host alone; with no text, it asks for a word in private."""
    lead = f"{who.name} to the host" if play.by == who.id else f"The host to {who.name}"
    play.whisper(who, text or "A word in private?", lead)


def _with_id(table: Table[Any], who: Sheet, id: str) -> Table[Any]:
    """Played again, a rename of format 1 must leave the id that the moves after it hold."""
    stored = json.dumps(codec.encode(table)).replace(json.dumps(who.id), json.dumps(id))
    changed: Table[Any] = codec.decode(type(table), json.loads(stored), type(who))
    return changed


def _starting_at(param: Param, current: Callable[[Any, Args, str], Any]) -> Param:
    """A parameter that, left out, leaves things as they are, and with a sign changes them."""
    return replace(
        param,
        required=False,
        bare=False,
        relative=True,
        default=lambda table, args: current(table, args, param.name),
    )


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """The name of each value that differs, and how."""
    for name in (name for name in new if old[name] != new[name]):
        yield name, f"{name.replace('_', ' ')} {_shown(old[name])} → {_shown(new[name])}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        value = [f"{key}:{item}" for key, item in value.items()]
    if isinstance(value, list | tuple):
        value = ",".join(map(str, value))
    return "none" if value in (None, "") else str(value)
