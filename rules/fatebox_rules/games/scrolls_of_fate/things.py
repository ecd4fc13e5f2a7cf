"""Talents, weapons and spells, as they stand on a sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fatebox_rules import NOTE, Args, Choice, Flag, Kind, Number, Thing
from fatebox_rules.games.scrolls_of_fate.model import (
    CONDITIONS,
    CURABLE,
    ELEMENTS,
    MOST_HP,
    POISONED,
    TIMINGS,
    Character,
    Scrolls,
    Weapon,
    numbers,
    spoken,
)
from fatebox_rules.games.scrolls_of_fate.spirit import COST, cannot_pay, cost_of

ARM_NUMBERS = (
    Number("rank", "Damage rank", 1, 20, default=Weapon.rank),
    Number("cr", "CR (0: rank + 1)", 0, 30, default=Weapon.cr),
    Number("range", "Range", 1, 99, default=Weapon.range),
    Choice("element", "Element", ELEMENTS, default=Weapon.element),
)
_EFFECTS = (
    Number("dice", "Dice", 0, 4, default=0),
    Number("modifier", "Modifier", -50, 50, default=0),
    Number("damage", "Damage", -99, 99, default=0),
    Number("guard", "Guard", 0, 99, default=0),
    Number("ward", "Ward", 0, 99, default=0),
)
_DEEDS = (
    Flag("intercept", "Steps in for ally"),
    Number("heals", "HP restored", 0, MOST_HP, default=0),
    Choice("cures", "Cures", CURABLE),
    Choice("gives", "Gives", CONDITIONS),
    Number("poison", "Poison rating", 1, MOST_HP),
)


def total(talents: Iterable[Thing], effect: str) -> int:
    return sum(talent[effect] or 0 for talent in talents)


def effects(talent: Thing) -> str:
    """What it does to a roll: "guard +3"."""
    return ", ".join(f"{each.name} {talent[each.name]:+}" for each in _EFFECTS if talent[each.name])


def deeds(talent: Thing) -> str:
    """What it does besides: "heals 5"."""
    rating = f" {talent['poison'] or 1}" if talent["gives"] == POISONED else ""
    told = [
        talent["intercept"] and "steps in",
        talent["heals"] and f"heals {talent['heals']}",
        talent["cures"] and f"cures {spoken(talent['cures'])}",
        talent["gives"] and f"gives {spoken(talent['gives'])}{rating}",
    ]
    return ", ".join(filter(None, told))


def is_reaction(talent: Thing) -> bool:
    return bool(talent["reaction"] or talent["intercept"])


def unaffordable(thing: Thing, args: Args) -> str | None:
    """For `Using(unless=...)`."""
    return cannot_pay(args["who"], cost_of(thing))


class _Talents(Kind):
    def describe(self, who: Any, thing: Thing) -> str:
        timing = "reaction" if is_reaction(thing) else thing["timing"]
        told = [f"cost {cost_of(thing)}", timing, effects(thing), deeds(thing), thing["text"]]
        return ", ".join(filter(None, told))


class _Arms(Kind):
    def describe(self, who: Any, thing: Thing) -> str:
        arm = numbers(thing)
        told = f"rank {arm.rank}, CR {arm.critical_rank}, range {arm.range}"
        rest = replace(thing, values=thing.values | dict.fromkeys(("rank", "cr", "range")))
        return ", ".join(filter(None, [told, super().describe(who, rest)]))


class _Weapons(_Arms):
    """A new weapon goes to empty hands."""

    def put(self, play: Scrolls, who: Character, thing: Thing, old: Thing | None) -> None:
        if who.wielded is old:
            who.weapon = thing.id or thing.name
        super().put(play, who, thing, old)

    def drop(self, play: Scrolls, who: Character, thing: Thing) -> None:
        if who.wielded is thing:
            who.weapon = ""
        super().drop(play, who, thing)


TALENT = _Talents(
    "talent",
    "Talent",
    (
        COST,
        Flag("reaction", "Reaction"),
        Choice("timing", "Timing", TIMINGS),
        *_EFFECTS,
        *_DEEDS,
        NOTE,
    ),
)
WEAPON = _Weapons("weapon", "Weapon", ARM_NUMBERS)
SPELL = _Arms("spell", "Spell", (*ARM_NUMBERS, COST, NOTE))
KINDS = (TALENT, WEAPON, SPELL)
