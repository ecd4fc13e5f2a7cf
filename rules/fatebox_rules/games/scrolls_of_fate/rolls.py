"""One roll, from the size of its pool to the last swap. Play and odds both judge it here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from fatebox_rules import PUBLIC, Audience, Result, Steps, Thing, chances
from fatebox_rules.games.scrolls_of_fate import spirit
from fatebox_rules.games.scrolls_of_fate.model import (
    BLINDED,
    FLYING,
    PAINED,
    STAGGERED,
    Character,
    Scrolls,
    ScrollsTable,
)
from fatebox_rules.games.scrolls_of_fate.things import deeds, effects, total

USUAL_DICE, MOST_DICE = 2, 5
ACTIVE, PASSIVE, ACCURACY, EVASION = KINDS = "active", "passive", "accuracy", "evasion"
CRITICAL, PLAIN, FUMBLE = 1, 0, -1
_GRADE_NAMES = {CRITICAL: " critical", PLAIN: "", FUMBLE: " fumble"}
_SWAYS = (  # a condition, what it adds, and to which kinds of check
    (STAGGERED, -2, (ACCURACY, EVASION)),
    (BLINDED, -2, (ACTIVE, ACCURACY)),
    (FLYING, 1, (ACTIVE, ACCURACY)),
)


class Score(NamedTuple):
    grade: int
    total: int

    def standing(self, table: ScrollsTable) -> tuple[int, int]:
        """What is compared: where grades decide, totals only settle like against like."""
        return (self.grade if table.options["criticals_decide"] else PLAIN, self.total)

    @property
    def facts(self) -> dict[str, int]:
        grade = self.grade
        return {"total": self.total, "critical": grade == CRITICAL, "fumble": grade == FUMBLE}

    def __str__(self) -> str:
        return f"{self.total}{_GRADE_NAMES[self.grade]}"


@dataclass(frozen=True)
class Roll:
    """Dice on the table."""

    rolled: tuple[int, ...]
    modifier: int
    judged_after_swaps: bool
    swaps: tuple[tuple[int, int], ...] = ()  # a die given to the spirit pool, and one taken

    @property
    def unswapped(self) -> list[int]:
        kept = list(self.rolled)
        for given, _ in self.swaps:
            kept.remove(given)
        return kept

    @property
    def dice(self) -> list[int]:
        return [*self.unswapped, *(taken for _, taken in self.swaps)]

    @property
    def score(self) -> Score:
        judged = self.dice if self.judged_after_swaps else self.rolled
        grade = CRITICAL if judged.count(6) >= 2 else FUMBLE if max(judged) == 1 else PLAIN
        return Score(grade, sum(self.dice) + self.modifier)

    def swapped(self, give: int, take: int) -> "Roll":
        return replace(self, swaps=(*self.swaps, (give, take)))

    def at_best(self, pool: Sequence[int]) -> "Roll":
        """After every swap that raises it."""
        best = self
        for give, take in zip(sorted(self.unswapped), sorted(pool, reverse=True), strict=False):
            if take > give:
                best = best.swapped(give, take)
        return best


@dataclass(frozen=True)
class Pool:
    """Dice in the hand, with all that the roller's state does to them."""

    dice: int
    modifier: int
    pained: bool
    judged_after_swaps: bool

    @property
    def count(self) -> int:
        return min(MOST_DICE, max(1, self.dice))

    def with_talents(self, talents: Sequence[Thing]) -> "Pool":
        dice, modifier = total(talents, "dice"), total(talents, "modifier")
        return replace(self, dice=self.dice + dice, modifier=self.modifier + modifier)

    def land(self, faces: Sequence[int]) -> Roll:
        rolled = sorted(faces)
        if self.pained:
            rolled[0] = 1
        return Roll(tuple(rolled), self.modifier, self.judged_after_swaps)

    def scores(self) -> Mapping[Score, Fraction]:
        return chances(self.count, lambda faces: self.land(faces).score)


def pool_for(table: ScrollsTable, who: Character, kind: str, dice: int, modifier: int) -> Pool:
    if kind in (ACCURACY, EVASION):
        modifier += who.accuracy if kind == ACCURACY else who.evasion
    modifier += sum(change for each, change, kinds in _SWAYS if who.has(each) and kind in kinds)
    dice = dice - 1 if who.withdrawn else dice
    return Pool(dice, modifier, who.has(PAINED), table.options["judge_after_swaps"])


class Reaction(NamedTuple):
    who: Character
    talent: Thing

    @property
    def audience(self) -> Audience:
        return self.talent.audience(self.who)

    @property
    def label(self) -> str:
        told = ", ".join(filter(None, [deeds(self.talent), effects(self.talent)]))
        return f"{self.who.name}: {self.talent.name}" + (f" ({told})" if told else "")


@dataclass
class Hand:
    """One character's part in a roll. A reaction can add to its pool after the dice have fallen."""

    who: Character
    pool: Pool
    label: str
    faces: list[int] = field(default_factory=list)
    swaps: list[tuple[int, int]] = field(default_factory=list)

    @property
    def roll(self) -> Roll:
        return replace(self.pool.land(self.faces), swaps=tuple(self.swaps))

    @property
    def _lying(self) -> list[str]:
        """For a display, where they no longer lie as they fell."""
        return [str(die) for die in self.roll.dice]

    def throw(self, play: Scrolls, against: str = "", odds: Fraction | None = None) -> Steps[None]:
        """Ask for the dice that have yet to fall."""
        pool, first = self.pool, not self.faces
        hint = f"{pool.modifier:+} {against}".strip() if pool.modifier else against
        count = pool.count - len(self.faces)
        self.faces += yield from play.dice(self.who, count, 6, self.label, hint, odds=odds)
        if first and pool.pained and min(self.faces) > 1:
            play.say("step", f"Pained: the {min(self.faces)} is a 1", self.who, faces=self._lying)

    def swap(
        self,
        play: Scrolls,
        verdict: Callable[[], Result],
        wins: Callable[[Score], bool] | None = None,
        reactions: Callable[[], Mapping[str, Reaction]] | None = None,
    ) -> Steps[str | None]:
        """Offer swaps until they are declined, or one of the reactions is picked and returned.

        `wins` is None where there is no number to beat yet.
        """
        who = self.who
        while True:
            play.provisional = verdict()
            swaps, others = _swaps(self.roll, who.spirit, wins), reactions() if reactions else {}
            outward = {}
            if reactions and any(sheet.npc for sheet in play.table.seats):
                known = {id: each for id, each in others.items() if each.audience == PUBLIC}
                outward = _worded(who, {} if who.npc else swaps, known)
            chosen = yield from play.offer(
                who, **_worded(who, swaps, others), outward=outward,
                audiences={id: each.audience for id, each in others.items()},
                meanings={id: each.who.id + each.talent.id for id, each in others.items()},
                owners={id: each.who.id for id, each in others.items()},
            )  # fmt: skip
            if chosen not in swaps:
                return chosen
            give, take = map(int, chosen.split(":"))
            if take in who.spirit:  # else the host corrected the pool meanwhile
                self.swaps.append((give, take))
                play.say("swap", f"{who.name} swaps {give} for {take}", who, faces=self._lying)
                spirit.change(play, who, take, give)


def _worded(
    who: Character, swaps: Mapping[str, str], reactions: Mapping[str, Reaction]
) -> dict[str, Any]:
    own = {id: f"{who.name}: {label}" if reactions else label for id, label in swaps.items()}
    return {
        "label": "Swap" if swaps else "Reaction",
        "options": own | {id: each.label for id, each in reactions.items()},
        "hint": spirit.hint(who) if swaps else "",
        "shared": bool(reactions),
    }


def _swaps(
    thrown: Roll, pool: Sequence[int], wins: Callable[[Score], bool] | None
) -> dict[str, str]:
    """The best first: a winner that leaves the pool richest, else the greatest gain."""
    ranked = []
    for give in set(thrown.unswapped):
        for take in set(pool) - {give}:
            after, rest = thrown.swapped(give, take), [*pool, give]
            rest.remove(take)
            if wins and wins(after.score):
                order, mark = (0, take - give), " ✓"
            elif wins and wins(after.at_best(rest).score):
                order, mark = (1, give - take), ", swap on"
            else:
                order, mark = (2, give - take), " ✗" if wins else ""
            label = f"{give} for {take} makes {after.score.total}{mark}"
            ranked.append((order, -give, f"{give}:{take}", label))
    return {swap: label for _, _, swap, label in sorted(ranked)}
