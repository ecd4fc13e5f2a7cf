"""What goes into a move and what comes out. All of it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

# Events of these kinds retell the play; the others are what changed.
_RETOLD = ("dice", "card", "step")


@dataclass(frozen=True)
class Call:
    """A move's name, and those of its arguments that were given."""

    move: str
    args: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    """The question's kind, whom it asked and which die tell a replay whether it still fits."""

    kind: str
    who: str | None
    value: list[str] | str | None  # faces as shown, a card, an option, or None for a skip
    die: str = ""
    source: str = ""  # "camera", "knob", "typed" or "page"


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
    secret: bool = False  # for the host alone

    @property
    def is_change(self) -> bool:
        return self.kind not in _RETOLD

    @property
    def turned(self) -> TurnedCard | None:
        """The card that this event shows, where it came of `play.show_card`."""
        if self.kind != "card" or not self.data.keys() >= set(TurnedCard._fields):
            return None
        return TurnedCard(*(self.data[name] for name in TurnedCard._fields))


@dataclass(frozen=True)
class Result:
    outcome: str = "done"  # "success", "failure" or a word of the game's
    headline: str = ""  # the OLED's one large word, where the outcome will not do
    detail: str = ""  # a few words beneath it: "Great +4 vs Fair +2"
    facts: Mapping[str, Any] = field(default_factory=dict)  # beside `outcome` in JSON

    @property
    def word(self) -> str:
        return self.headline or self.outcome.replace("-", " ").capitalize()


@dataclass(frozen=True)
class Odds:
    success: Fraction
    others: Mapping[str, Fraction] = field(default_factory=dict)  # such as "tie"
