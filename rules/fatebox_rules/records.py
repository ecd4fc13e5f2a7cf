"""What goes into a move and what comes out. All of it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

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
