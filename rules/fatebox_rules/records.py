"""What goes into a move and what comes out. All of it is stored."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple

from fatebox_rules.viewers import PUBLIC, Audience

# Events of these kinds retell the play; the others are what changed.
_RETOLD = ("why", "heading", "reading", "clue", "dice", "card", "step", "outcome")
BOX = "box"  # the source of an answer that the box threw or drew itself


class Gravity(IntEnum):
    """How much an event matters. From GRAVE up, it outranks the move's own result."""

    RETOLD = 0  # dice, cards and the working
    BOOKKEEPING = 1  # who is up, and a gain that came to nothing
    CHANGE = 2  # a number on a sheet
    NEWS = 3  # something for the story: an insight, a consequence
    GLORY = 4  # a legendary roll
    GRAVE = 5  # out of the fight, or out of their mind
    FATAL = 6


@dataclass(frozen=True)
class Call:
    """A move's name, and those of its arguments that were given.

    `args` are as they came out at the table: names, and numbers. Where that would mean something
    else after a correction, `meant` has what was meant: an id, or "+=1". A replay goes by that.
    """

    move: str
    args: Mapping[str, Any] = field(default_factory=dict)
    meant: Mapping[str, Any] = field(default_factory=dict, compare=False)
    stamp: str = field(default="", compare=False)  # its own in the campaign; empty in format 1
    by: str = field(default="", compare=False)  # the id of the seat that made it; else the host

    @property
    def given(self) -> dict[str, Any]:
        """The arguments that make the same call at any table."""
        return {**self.args, **self.meant}


@dataclass(frozen=True)
class Answer:
    """The question's kind, whom it asked and which die tell a replay whether it still fits."""

    kind: str
    who: str | None
    value: list[str] | str | None  # faces as shown, a card, an option, or None for a skip
    die: str = ""
    source: str = ""  # "camera", "knob", "typed", "page" or BOX
    secret: bool = False  # the table is not shown its faces
    who_id: str = field(default="", compare=False)
    meant: str = field(default="", compare=False)  # see `Question.meanings`
    by: str = field(default="", compare=False)  # the id of the seat that gave it; else the host
    picture: str = field(default="", compare=False)  # the name of what a camera saw
    picture_secret: bool = field(default=False, compare=False)  # something secret is in it

    @property
    def values(self) -> list[str]:
        """Each face, or else the one card or option; none for a skip."""
        return [self.value] if isinstance(self.value, str) else list(self.value or ())

    def pictured_as(self, other: "Answer") -> "Answer":
        return replace(self, picture=other.picture, picture_secret=other.picture_secret)


@dataclass(frozen=True)
class CutIn:
    """A move that can be made while this question waits, and becomes part of the open move."""

    label: str  # says who, and what: "Bob: Block"
    call: Call
    usable: bool = True  # one that is not stays off the menus, and trying it says why
    audience: Audience = PUBLIC

    def matches(self, call: Call) -> bool:
        return call.move == self.call.move and self.call.args.items() <= call.args.items()


class TurnedCard(NamedTuple):
    card: str  # its id
    title: str
    gist: str  # what it does in this game, in a line


@dataclass(frozen=True)
class Event:
    """`tokens` events with `bowl` and `change` in their data are what the bowls tick off."""

    kind: str
    text: str
    who: str | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
    secret: bool = False  # for the host, and the `seats`
    who_id: str = field(default="", compare=False)  # `who` is their name at the time
    seats: Sequence[str] = field(default=(), compare=False)

    @property
    def audience(self) -> Audience:
        return Audience(self.secret, self.seats)

    @property
    def is_change(self) -> bool:
        return self.kind not in _RETOLD

    @property
    def word(self) -> str:
        """The one large word of a grave event: "Dead"."""
        return str(self.data.get("word", ""))

    @property
    def net(self) -> Mapping[str, Mapping[str, int]]:
        """The numbers that it moved, by character and as they are shown: Ann's "fate" by -2."""
        moved: Mapping[str, Mapping[str, int]] = self.data.get("net", {})
        return moved

    @property
    def turned(self) -> TurnedCard | None:
        """The card that this event shows, where it came of `play.show_card`."""
        if self.kind != "card" or not self.data.keys() >= set(TurnedCard._fields):
            return None
        return TurnedCard(*(self.data[name] for name in TurnedCard._fields))


def why_of(events: Sequence[Event]) -> str:
    """What a roll was for, where that was said."""
    return events[0].text if events and events[0].kind == "why" else ""


def net_changes(events: Iterable[Event]) -> dict[str, dict[str, int]]:
    """What the events come to for each character. What cancels out is left out."""
    sums: dict[str, dict[str, int]] = {}
    for event in events:
        for name, moved in event.net.items():
            own = sums.setdefault(name, {})
            own |= {noun: own.get(noun, 0) + change for noun, change in moved.items()}
    left = {name: {noun: n for noun, n in own.items() if n} for name, own in sums.items()}
    return {name: own for name, own in left.items() if own}


@dataclass(frozen=True)
class Result:
    outcome: str = "done"  # "success", "failure" or a word of the game's
    headline: str = ""  # the OLED's one large word, where the outcome will not do
    detail: str = ""  # a few words beneath it: "Great +4 vs Fair +2"
    facts: Mapping[str, Any] = field(default_factory=dict)  # beside `outcome` in JSON
    secret: bool = False  # with `seats`, the `play.audience` that the move came to
    seats: Sequence[str] = field(default=(), compare=False)

    @property
    def audience(self) -> Audience:
        return Audience(self.secret, self.seats)

    @property
    def look(self) -> str:
        """Which of the displays' looks and sounds a degree of success has, if any."""
        return str(self.facts.get("look", ""))

    @property
    def word(self) -> str:
        return self.headline or self.outcome.replace("-", " ").capitalize()


@dataclass(frozen=True)
class Odds:
    success: Fraction
    others: Mapping[str, Fraction] = field(default_factory=dict)  # such as "tie"
