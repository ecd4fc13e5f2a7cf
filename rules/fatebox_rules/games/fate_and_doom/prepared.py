"""The ready party and foes, making a character on a phone, and saving and bringing in one."""

from fatebox_rules import Call, MakingStep, Preparing, learning, made
from fatebox_rules.games.fate_and_doom.campaign import refresh
from fatebox_rules.games.fate_and_doom.model import (
    ALIVE,
    DEMONIC,
    IMMORTAL,
    Character,
    Doom,
    DoomTable,
)
from fatebox_rules.games.fate_and_doom.things import ATTRIBUTE, SKILL, WEAPON

_ATTRIBUTES = ("Might", "Agility", "Grit", "Wits", "Presence")


def _made(who: str, things: dict[str, int | str], *scores: int, **seat: object) -> list[Call]:
    """A number is a skill's TN, and dice are a weapon's damage."""
    named: dict[str, dict[str, int | str]] = {
        name: {"tn" if isinstance(value, int) else "damage": value}
        for name, value in things.items()
    }
    named |= {name: {"score": score} for name, score in zip(_ATTRIBUTES, scores, strict=False)}
    return made(who, seat, named)


class Prepared(Preparing[DoomTable, Character]):
    ready = (
        *_made("Garrick", {"Swordplay": 13, "Longsword": "d8+1", "Riding": 11},
               14, 10, 13, 9, 10, hp=16),
        *_made("Wren", {"Stealth": 13, "Knife": "d4+1", "Locks": 12}, 7, 13, 8, 10, 8, hp=10),
        *_made("Azhrel", {"Hexing": 12, "Claws": "2d4", "Bargaining": 14},
               12, 13, 11, 14, 15, hp=13, soul=DEMONIC),
        *_made("Seraph", {"Archery": 13, "Bow": "d8", "Old lore": 15},
               13, 16, 14, 16, 15, hp=14, soul=IMMORTAL),
        *_made("Brigand", {"Brawling": 9, "Cudgel": "d6"}, hp=6, npc=True),
        *_made("Grave Hound", {"Hunting": 11, "Bite": "d6+1"}, hp=9, npc=True),
        *_made("Ogre", {"Smashing": 11, "Tree trunk": "2d8+2"}, hp=30, npc=True),
        *_made("Ash Duke", {"Duelling": 14, "Cinder blade": "2d6+2", "Lies": 15},
               hp=40, npc=True, soul=DEMONIC),
    )  # fmt: skip

    making = (
        MakingStep("Your character", "An immortal soul has d8 for Fate dice.", ("who", "soul")),
        MakingStep(
            "Scores", "The lower the five attributes' average, the more Fate dice you get.",
            ("attributes", "hp"),
        ),
        learning("Name the attributes", "A score with a name can be rolled with a tap.", ATTRIBUTE),
        learning("Skills", "Add each with its target number.", SKILL),
        learning("Weapons", "Add each with its damage.", WEAPON),
    )  # fmt: skip

    def rest(self, sheet: Character) -> None:
        """Doom dice stay: only a ritual or their use removes them."""
        sheet.hp, sheet.status = sheet.max_hp, ALIVE
        sheet.fate_dice, sheet.doom_struck = 0, False

    def join(self, play: Doom, sheet: Character) -> None:
        sheet.max_hp = max(sheet.max_hp, sheet.hp)
        refresh(play, sheet)

    def enter(self, play: Doom, sheet: Character) -> None:
        """Dice that were spent stay spent."""
