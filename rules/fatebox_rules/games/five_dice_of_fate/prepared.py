"""The ready party and foes, making a character on a phone, and saving and bringing in one."""

from typing import Any

from fatebox_rules import Call, MakingStep, Preparing, Steps, learning, made
from fatebox_rules.games.five_dice_of_fate.model import (
    BOSS,
    ITEM,
    MINI_BOSS,
    MINION,
    TRAITS,
    Character,
    FiveDice,
    FiveDiceTable,
    gear_kind,
)
from fatebox_rules.games.five_dice_of_fate.seats import STARTING_SALVES, take_a_place
from fatebox_rules.games.five_dice_of_fate.things import ITEMS, SPELLS


def _things(kinds: dict[str, str]) -> dict[str, dict[str, object]]:
    """A trait stands for a specialization of it. Gear is of level 1."""
    return {
        name: {"trait": kind} if kind in TRAITS else {"kind": kind, "level": 1}
        for name, kind in kinds.items()
    }


def _hero(who: str, life: int, armor: int, traits: str, kinds: dict[str, str]) -> list[Call]:
    entries = dict(zip(TRAITS, traits.split(), strict=True))
    return made(who, {"life": life, "armor": armor, **entries}, _things(kinds))


def _baddie(who: str, kind: str, life: int, armor: int, kinds: dict[str, str]) -> list[Call]:
    """Their numbers are what the dice give, on average, against four players of level 1."""
    return made(who, {"kind": kind, "life": life, "armor": armor}, _things(kinds))


class Prepared(Preparing[FiveDiceTable, Character]):
    ready = (
        *_hero("Hild", 6, 3, "heroic hurt physical poor lieutenant",
               {"Charge": "skill", "War axe": "weapon", "Ring mail": "armor"}),
        *_hero("Finch", 4, 3, "shady take mental destitute snitch",
               {"Patter": "nature", "Sling": "weapon", "Lockpicks": "item"}),
        *_hero("Orrin", 4, 2, "neutral control energy upper-class merchant",
               {"Runes": "gift", "Frost": "spell", "Rowan staff": "item"}),
        *_hero("Mabel", 5, 4, "good heal spiritual middle-class official",
               {"Herbs": "skill", "Mend": "spell", "Cudgel": "weapon"}),
        *_baddie("Goblin", MINION, 4, 0, {"Ambush": "skill"}),
        *_baddie("Giant Rat", MINION, 2, 0, {"Swarming": "skill"}),
        *_baddie("Warlord", MINI_BOSS, 8, 4, {"Maul": "weapon", "Bellow": "nature"}),
        *_baddie("Bone King", BOSS, 14, 7, {"Grave fire": "spell", "Iron crown": "item"}),
    )  # fmt: skip

    making = (
        MakingStep("Your character", "Life and armor are rolled once you are seated.", ("who",)),
        MakingStep("Traits", "Pick one of each, or leave it blank to roll for it.", tuple(TRAITS)),
        MakingStep("Arms", "An ordinary weapon and armor, if you have them.", ("weapon", "worn")),
        MakingStep("Roll the rest", "A die for each trait that you left blank.", (), "roll-traits"),
        MakingStep(
            "Specializations", "One word for each trait. Each that applies adds a die.",
            ("trait", "word"), "specialize",
        ),
        learning("Spells", "Add any that you know. Their levels count towards your load.", SPELLS),
        learning("Items", "Add any that you carry. Their levels count too.", ITEMS),
    )  # fmt: skip

    def rest(self, sheet: Character) -> None:
        sheet.life = sheet.starting_life
        sheet.free_successes = sheet.acted = 0
        sheet.dead = sheet.stable = sheet.concentrating = False
        sheet.owes_turn = sheet.spare_turn = False
        if not sheet.npc:
            sheet.salves = max(sheet.salves, STARTING_SALVES)

    def reword(self, words: dict[str, Any]) -> None:
        """Life and armor that are left out are rolled. An export leaves out only armor of 0."""
        if "starting_life" not in words:
            words["unrolled"] = [number for number in ("life", "armor") if number not in words]
        words.setdefault("life", words.get("starting_life", 1))
        words.setdefault("armor", 0)

    def join(self, play: FiveDice, sheet: Character) -> Steps[None]:
        sheet.starting_life = max(sheet.starting_life, sheet.life)
        for item in sheet.having(ITEM):  # a file need not say that a sword is a weapon
            item.kind = gear_kind(item.name)
        yield from take_a_place(play, sheet)
