"""Weapons, armor, spells and items: carrying them, and the dice that they add."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from fatebox_rules import Args, Choice, Flag, ListOf, Ratings, Refused, Who, absent, move
from fatebox_rules.games.five_dice_of_fate.table import (
    NONE,
    WEAPON_DICE,
    WORN_ARMOR,
    Character,
    FiveDice,
    FiveDiceTable,
    beyond_reach,
    cannot_act,
    spoken,
)

MOST_LOAD = 5


def of_sheet(attribute: str, otherwise: Any = ()) -> Callable[[FiveDiceTable, Args], Any]:
    """For a default or for options that come from the sheet of the move's `who`."""
    return lambda table, args: getattr(args.get("who"), attribute, otherwise)


def _names(attribute: str) -> Callable[[FiveDiceTable, Args], list[str]]:
    return lambda table, args: list(of_sheet(attribute)(table, args))


# None is remembered, or one character would start from the last one's gear.
WEAPON = Choice("weapon", "Weapon", tuple(WEAPON_DICE), default=NONE, remembered=False)
ONE_HAND = Flag("one_hand", "In one hand", remembered=False)
SPELL = Choice("spell", "Spell", _names("spells"), remembered=False)
ITEMS = ListOf("items", "Items", Choice("items", "Item", _names("items")), remembered=False)

_SPELLS = Choice("spells", "Spell", ("frost", "fire", "splash", "fix", "heal"), open=True)
_ITEMS = Choice("items", "Item", ("amulet", "sword", "armor", "device", "tool"), open=True)
CARRIED = (
    WEAPON,
    Choice("worn", "Worn armor", tuple(WORN_ARMOR), default=NONE),
    Ratings("spells", "Spells", _SPELLS, 1, MOST_LOAD),
    Ratings("items", "Special items", _ITEMS, 1, MOST_LOAD),
)


def gear_dice(
    who: Character,
    spell: str | None,
    items: Sequence[str],
    weapon: str = NONE,
    one_hand: bool = False,
) -> int:
    """The better of weapon and spell, and the best one item."""
    if one_hand and weapon == "heavy":
        raise Refused("A heavy ranged weapon needs both hands. Pick another weapon.")
    armed = min(WEAPON_DICE[weapon], 1) if one_hand else WEAPON_DICE[weapon]
    cast = _level(who, who.spells, spell) if spell else 0
    return max(armed, cast) + max((_level(who, who.items, item) for item in items), default=0)


def _level(who: Character, levels: Mapping[str, int], name: str) -> int:
    if levels[name] > who.level:
        raise Refused(
            f"{spoken(name)} is level {levels[name]}, above {who.name}'s {who.level}. "
            "Use something else."
        )
    return levels[name]


def check_load(who: Character) -> None:
    if who.load > MOST_LOAD:
        raise Refused(
            f"That is {who.load} levels of spells and items, and {MOST_LOAD} is the most. "
            "Leave something behind."
        )


@move(
    "equip",
    "Change the load",
    Who(unless=beyond_reach),
    *(replace(param, default=of_sheet(param.name, param.default)) for param in CARRIED),
)
def equip(play: FiveDice, who: Character, **carried: Any) -> None:
    """Change a character's weapon, worn armor, spells and items."""
    vars(who).update(carried)
    check_load(who)
    play.say("gear", f"{who.name}'s load: {who.load} of {MOST_LOAD}", who)


def _cannot_concentrate(table: FiveDiceTable, who: Character) -> str | None:
    return f"{who.name} is concentrating already." if who.concentrating else cannot_act(table, who)


def _not_concentrating(table: FiveDiceTable, who: Character) -> str | None:
    return absent(table, who) if who.concentrating else f"{who.name} is not concentrating."


@move("concentrate", "Concentrate", Who(unless=_cannot_concentrate))
def concentrate(play: FiveDice, who: Character) -> None:
    """Keep something going, and take no other action meanwhile."""
    who.concentrating = True
    play.say("concentration", f"{who.name} concentrates", who)


@move("release", "Stop concentrating", Who(unless=_not_concentrating))
def release(play: FiveDice, who: Character) -> None:
    """Let go of what was being kept going."""
    who.concentrating = False
    play.say("concentration", f"{who.name} lets go", who)
