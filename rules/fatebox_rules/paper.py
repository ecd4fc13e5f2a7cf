"""What else is on the paper, in every game: counters, conditions, free text and clocks.

All are named things. The first three are on a sheet, and clocks on the table.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from fatebox_rules.errors import Refused
from fatebox_rules.moves import move
from fatebox_rules.params import Args, Choice, Number, Who
from fatebox_rules.play import Play
from fatebox_rules.records import Call, Result
from fatebox_rules.sections import Line, Section
from fatebox_rules.table import Sheet, Table, Thing
from fatebox_rules.things import HIDDEN, PARAGRAPHS, Kind, ThingName, ids_of

LARGEST_COUNT = 9999
MOST_CLOCKS = 24
_MOST_SEGMENTS = 24


class _Counters(Kind):
    """A number from 0 to its `most`, where it has one. It starts full unless `now` is given."""

    def values(self, args: Args) -> dict[str, Any]:
        values = super().values(args)
        most = values.get("most", 0)
        return values | {"now": _within(values.get("now", most), most)}

    def describe(self, who: Any, thing: Thing) -> str:
        return f"{thing['now']}/{thing['most']}" if thing["most"] else str(thing["now"])

    def add(self, play: Play[Any], who: Sheet, thing: Thing, amount: int) -> None:
        """As far as it goes."""
        was = thing["now"]
        now = thing.values["now"] = _within(was + amount, thing["most"])
        text = f"{who.name}'s {thing.name} {was} → {self.describe(who, thing)}"
        net = {who.name: {thing.name: now - was}} if now != was else {}
        play.say("counter", text, who, audience=thing.audience(who), net=net)


def _within(number: int, most: int | None) -> int:
    return max(0, min(number, most or LARGEST_COUNT))


COUNTER = _Counters(
    "counter",
    "Counter",
    (Number("most", "Out of", 0, LARGEST_COUNT), Number("now", "Now", 0, LARGEST_COUNT)),
    own=True,
)
CONDITION = Kind("condition", "Condition", own=True)
_NOTE = Kind("note", "Note", (PARAGRAPHS,), own=True)


def paper_kinds(own: Sequence[Kind]) -> list[Kind]:
    """Those that fit beside a game's own kinds, whose words come first."""
    params = {param.name: param for kind in own for param in kind.all_params}
    kinds = [replace(_NOTE, params=(params.get("text", PARAGRAPHS),)), CONDITION]
    if not any(param.name in params for param in COUNTER.params):
        kinds.insert(0, COUNTER)
    return [kind for kind in kinds if all(kind.id != other.id for other in own)]


def _has_no_counter(table: Table[Any], who: Sheet) -> str | None:
    return None if who.having(COUNTER.id) else f"{who.name} has no counter. Add one to the sheet."


COUNTER_PICK = (
    Who(unless=_has_no_counter, resets=("counter",)),
    Choice(
        "counter", "Counter", ids=COUNTER.ids, bare=True,
        default=lambda table, args: next(iter(COUNTER.ids(table, args)), None),
    ),
)  # fmt: skip


@move(
    "count",
    "Change a counter",
    *COUNTER_PICK,
    Number("by", "By", -LARGEST_COUNT, LARGEST_COUNT, default=-1, bare=True),
    group="Sheet",
    anytime=True,
    own=True,
)
def count_by(play: Play[Any], who: Sheet, counter: str, by: int) -> None:
    """Add to a counter, or take from it."""
    COUNTER.add(play, who, who.thing(counter), by)


def _clock_ids(table: Table[Any], args: Args) -> dict[str, str]:
    return ids_of(table.board_clocks)


def _clock(table: Table[Any], name: str) -> Thing | None:
    return next((clock for clock in table.board_clocks if clock.name == name), None)


def _now(name: str, otherwise: Any) -> Any:
    return lambda table, args: it[name] if (it := _clock(table, args["name"])) else otherwise


def _no_clock(table: Table[Any]) -> str | None:
    return None if table.board_clocks else "There is no clock yet. Set one first."


_WHICH = Choice("clock", "Clock", ids=_clock_ids, required=True, bare=True)


@move(
    "clock",
    "Set a clock",
    ThingName("name", "Name", longest=40, bare=True, ids=_clock_ids),
    Number("size", "Segments", 2, _MOST_SEGMENTS, default=_now("size", 4), relative=True),
    Number("filled", "Filled", 0, _MOST_SEGMENTS, default=_now("filled", 0), relative=True),
    replace(HIDDEN, default=_now("hidden", False), relative=True),
    group="Table",
    anytime=True,
)
def clock(play: Play[Any], name: str, size: int, filled: int, hidden: bool) -> Result:
    """Put a clock on the board, or change one that is there."""
    clocks = play.table.board_clocks
    if not (found := _clock(play.table, name)):
        if len(clocks) >= MOST_CLOCKS:
            raise Refused(f"The board holds {MOST_CLOCKS} clocks. Erase one first.")
        stand_ins = (f"Clock {number}" for number in count(1))
        name = name or next(each for each in stand_ins if not _clock(play.table, each))
        id = play.ids.new(name, {other.id for other in clocks}, "clock")
        clocks.append(found := Thing(name, "clock", id=id))
    found.values |= {"size": size, "hidden": hidden}
    return _fill(play, found, filled)


@move(
    "tick",
    "Tick a clock",
    _WHICH,
    Number("by", "By", -_MOST_SEGMENTS, _MOST_SEGMENTS, default=1, bare=True),
    group="Table",
    unless=_no_clock,
    anytime=True,
)
def tick(play: Play[Any], clock: str, by: int) -> Result:
    """Fill so many segments of a clock, or clear them."""
    found = _clock(play.table, clock)
    assert found
    return _fill(play, found, found["filled"] + by)


@move("erase", "Erase a clock", _WHICH, group="Table", unless=_no_clock, anytime=True)
def erase(play: Play[Any], clock: str) -> None:
    """Take a clock off the board."""
    found = _clock(play.table, clock)
    assert found
    play.table.board_clocks.remove(found)
    play.say("clock", f"{clock} is off the board", secret=found.hidden)


def _fill(play: Play[Any], clock: Thing, filled: int) -> Result:
    size = clock["size"]
    filled = clock.values["filled"] = _within(filled, size)
    told = f"{clock.name} is full" if filled == size else f"{clock.name}: {filled} of {size}"
    play.say("clock", told, secret=clock.hidden)
    return Result(headline="Full" if filled == size else f"{filled} of {size}")


def clocks_section(table: Table[Any]) -> list[Section]:
    def line(clock: Thing) -> Line:
        filled, size, which = clock["filled"], clock["size"], {"clock": clock.name}
        return Line(
            clock.name, f"{filled}/{size}", Call("clock", {"name": clock.name}),
            Call("erase", which), clock.hidden, clock=(filled, size),
            tick=Call("tick", which) if filled < size else None,
        )  # fmt: skip

    lines = list(map(line, table.board_clocks))
    return [Section("Clocks", lines, Call("clock"))] if lines else []


PAPER_MOVES = (count_by, clock, tick, erase)
