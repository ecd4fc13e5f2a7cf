"""What a system declares. `check.py` plays it, and works out its odds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

from fatebox_rules import NONE, Group, Notation, Shortcut, Term


@dataclass(frozen=True)
class Roll:
    """All that was said about one throw, in the words of `throw`."""

    dice: str = "d20"
    plus: int = 0
    against: int | None = None
    under: int | None = None
    hits: int | None = None
    adv: bool = False
    dis: bool = False
    system: str = NONE
    bands: str = ""
    attack: bool = False
    damage: str = ""
    crit: int = 20
    bonus: int = 0
    penalty: int = 0
    hunger: int = 0
    extra: bool = False
    resist: bool = False
    blind: bool = False  # the target is read off a sheet that the table may not see


class Part(NamedTuple):
    """Dice that a system reads apart from the rest: by their sum or, as a pool, by their faces."""

    dice: Term | Group | None = None
    alike: Sequence[Sequence[int]] = ()  # of a pool: its faces, in sets that are judged the same

    @property
    def notation(self) -> Notation:
        return Notation((self.dice,) if self.dice else ())


@dataclass(slots=True)
class Fell:
    """A throw as a system judges it. A part that is no pool has one number, its sum."""

    roll: Roll
    main: Sequence[int]
    side: Sequence[int]
    rest: int  # what the other dice and the numbers come to
    total: int = 0  # as `System.judge` finds it

    @property
    def natural(self) -> int:
        return self.main[0]

    @property
    def target(self) -> int | None:
        return self.roll.under if self.roll.against is None else self.roll.against

    @property
    def margin(self) -> int:
        """By how much the target is beaten; 0 where there is none."""
        if self.target is None:
            return 0
        return self.target - self.total if self.roll.against is None else self.total - self.target

    @property
    def won(self) -> bool:
        return self.target is not None and self.margin >= 0

    @property
    def lost(self) -> bool:
        return self.margin < 0


class Degree(NamedTuple):
    """The first of a system's degrees that holds is the verdict."""

    id: str
    word: str | Callable[[Fell], str]
    outcome: Literal["success", "partial", "failure", "total"]
    look: str  # and sound: critical, great, good, success, mixed, failure, dire or fumble
    holds: Callable[[Fell], object] = lambda fell: True

    def when(self, holds: Callable[[Fell], object], word: str = "") -> "Degree":
        return self._replace(holds=holds, word=word or self.word)


Readings = Mapping[str, Mapping[str, Any]]  # by label, the words of `throw`; no label is the usual


@dataclass(frozen=True)
class System:
    id: str
    title: str
    dice: str  # the dice that it reads, as a pattern for how many count and their kind: "1d20"
    degrees: Sequence[Degree]
    _: KW_ONLY
    buttons: Sequence[Shortcut] = ()
    words: Sequence[str] = ()  # those of `throw` that only some systems take
    suggested: Sequence[str] = ()  # dice for the knob to turn through
    alone: bool = False  # it does not read a throw that has other dice too
    targets: bool = True  # else a throw that is given one is not the system's
    must_beat: bool = False  # a tie with the target fails
    plus: Literal["total", "under", "dice"] = "total"  # what a modifier is added to
    prepare: Callable[[Roll], Roll] = lambda roll: roll
    edge: Callable[[Roll, bool], Roll] | None = None  # advantage or else disadvantage, if its own
    parts: Callable[[Term, Roll], Sequence[Part]] = lambda dice, roll: [Part(dice)]
    total: Callable[[Fell], int] = lambda fell: fell.natural + fell.rest
    facts: Callable[[Fell], Mapping[str, Any]] = lambda fell: {}
    doubles: Literal["", "dice", "total"] = ""  # what a critical hit doubles of its damage
    fixed: str = ""  # the role of dice that are never thrown again
    handful: Callable[[Counter[str]], Readings] = lambda dice: {}  # if not just those dice
    in_turn: str = ""  # two of this die, thrown unasked one after the other, are one roll
    initiative: str = "d20"

    def judge(self, fell: Fell) -> Degree:
        fell.total = self.total(fell)
        return next(degree for degree in self.degrees if degree.holds(fell))


def button(label: str, *ask: str, **args: Any) -> Shortcut:
    return Shortcut(f"{label}…" if ask else label, "throw", args, ask)
