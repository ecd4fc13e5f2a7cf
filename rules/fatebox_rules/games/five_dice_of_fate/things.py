"""The kinds of things on a sheet: traits, specializations and gear."""

from dataclasses import replace

from fatebox_rules import NONE, Args, Choice, Kind, Number, Refused, Thing, Using, find, listed
from fatebox_rules.games.five_dice_of_fate import gear, traits
from fatebox_rules.games.five_dice_of_fate.model import (
    ARMOR,
    BOSS,
    ITEM,
    MINION,
    MOST_GEAR_LEVEL,
    SPECIALIZATION,
    SPELL,
    STOPS_A_LEVEL,
    TRAIT,
    TRAITS,
    WEAPON,
    Character,
    FiveDice,
    FiveDiceTable,
    gear_kind,
    spoken,
)


def _usual_level(table: FiveDiceTable, args: Args) -> int:
    """An item is plain, like a rope, until it is given a level."""
    return 0 if args.get("kind") == ITEM == gear_kind(args.get("name") or "") else 1


_LEVEL = Number("level", "Level", 0, MOST_GEAR_LEVEL, default=_usual_level)
_OF = Choice("trait", "Of the trait", tuple(TRAITS), default="skill")
_EXTRA = Number("extra", "Extra dice", 0, 99, default=0)


def _entries(table: FiveDiceTable, args: Args) -> dict[str, str]:
    """Where no trait is named, the entry says which it is."""
    named = find(args.get("thing") or args["name"], TRAITS)
    return {
        entry: spoken(entry) if named else f"{spoken(trait)}: {spoken(entry)}"
        for trait in ([named] if named else TRAITS)
        for entry in traits.entries(trait, table)
    }


def _dice(who: Character, thing: Thing, what: str) -> str:
    adds = thing["extra"] and who.kind != MINION
    return spoken(what) + (f", {1 + thing['extra']} dice" if adds else "")


class _Traits(Kind):
    """There are five, and each goes by its own name: Nature, Skill and so on."""

    def put(self, play: FiveDice, who: Character, thing: Thing, old: Thing | None) -> None:
        trait = find(thing.name, TRAITS)
        if not trait or thing["entry"] not in traits.entries(trait, play.table):
            raise Refused(f"Name a trait ({listed(map(spoken, TRAITS), 'or')}) and pick its entry.")
        super().put(play, who, replace(thing, name=spoken(trait)), old)

    def usual_name(self, values: Args) -> str:
        of_entry = {entry: trait for trait in TRAITS for entry in TRAITS[trait]}
        return spoken((of_entry | {"evil": "nature"}).get(values["entry"], ""))

    def describe(self, who: Character, thing: Thing) -> str:
        return _dice(who, thing, thing["entry"] or "")


class _Specializations(Kind):
    def put(self, play: FiveDice, who: Character, thing: Thing, old: Thing | None) -> None:
        traits.check_word(who, thing.name, old)
        super().put(play, who, thing, old)

    def describe(self, who: Character, thing: Thing) -> str:
        return _dice(who, thing, thing["trait"])


class _Gear(Kind):
    """Its level is the dice that it adds, and its part of the load."""

    def put(self, play: FiveDice, who: Character, thing: Thing, old: Thing | None) -> None:
        if set(thing.name) & set(",:="):
            raise Refused("The name of gear cannot hold , : or =. Pick another.")
        kind = gear_kind(thing.name) if self.id == ITEM else self.id
        super().put(play, who, replace(thing, kind=kind), old)
        gear.warn_the_host(play, who)

    def describe(self, who: Character, thing: Thing) -> str:
        if not (level := thing["level"]):
            return "plain"
        if who.kind == MINION:
            does = "no use to a minion"
        elif self.id == ARMOR:
            does = f"stops {STOPS_A_LEVEL * level}"
        elif gear.is_beyond(who, thing):
            does = "too high to use"
        else:
            does = f"+{level}d6" + (", but not to damage" if who.kind == BOSS else "")
        return f"level {level}, {does}"


ITEMS = _Gear(ITEM, "Item", (_LEVEL,))
WEAPONS = _Gear(WEAPON, "Weapon", (_LEVEL,))
SPELLS = _Gear(SPELL, "Spell", (_LEVEL,))
KINDS = (
    _Specializations(SPECIALIZATION, "Specialization", (_OF, _EXTRA)),
    _Traits(TRAIT, "Trait", (Choice("entry", "Entry", _entries), _EXTRA)),
    ITEMS,
    WEAPONS,
    _Gear(ARMOR, "Armor", (_LEVEL,), "Armor"),
    SPELLS,
)


def _best_weapon(table: FiveDiceTable, args: Args) -> str | None:
    """Where the Damage button starts, for someone who has no ordinary weapon."""
    who = args["who"]
    best = next((each for each in gear.arms(who) if each.kind == WEAPON), None)
    return best.name if best and who.weapon == NONE else None


def _is_plain(thing: Thing, args: Args) -> str | None:
    return None if thing["level"] else f"{thing.name} is plain, and adds no dice. Leave it out."


TO_HURT = Using(
    "using", "With", (WEAPONS, SPELLS, ITEMS),
    several=True, unless=_is_plain, suggested=_best_weapon, resets=("weapon",),
)  # fmt: skip
TO_HEAL = Using("using", "With", (SPELLS, ITEMS), several=True, unless=_is_plain)
