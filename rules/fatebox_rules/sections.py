"""A sheet or a board as plain lines, which the page, the OLED and typed play all draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from fatebox_rules.records import Call
from fatebox_rules.table import Sheet, Table, Thing
from fatebox_rules.things import Kind
from fatebox_rules.viewers import Audience


@dataclass(frozen=True)
class Line:
    """Each Call is a form for the host to open, with those arguments filled in."""

    label: str
    value: str = ""
    change: Call | None = None
    remove: Call | None = None
    secret: bool = False  # for the host, and the `seats`
    seats: Sequence[str] = ()
    clock: Sequence[int] = field(default=(), kw_only=True)  # the segments filled, and of how many
    tick: Call | None = field(default=None, kw_only=True)  # this one is made with no form
    own: Call | None = None  # a form for the player whose id is its `who`, and for nobody else

    @property
    def audience(self) -> Audience:
        return Audience(self.secret, self.seats)


@dataclass(frozen=True)
class Section:
    title: str
    lines: Sequence[Line]
    add: Call | None = None


def things_section(kind: Kind, table: Table[Any], who: Sheet) -> Section:
    def line(thing: Thing) -> Line:
        args = {"who": who.name, "thing": thing.name}
        change, remove = Call("relearn", args), Call("forget", args)
        to, own = thing.audience(who), kind.players_form(who, thing)
        secret = thing.hidden or to != who.audience
        value = kind.describe(who, thing)
        return Line(kind.label_of(thing), value, change, remove, secret, to.seats, own)

    lines = [line(thing) for thing in kind.kept_for(table, who).held(table, who)]
    add = Call("learn", {"who": who.name, "kind": kind.id})
    return Section(kind.heading or f"{kind.label}s", lines, add)
