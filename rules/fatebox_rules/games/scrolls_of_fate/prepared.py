"""The ready party and foes, making a character on a phone, and saving and bringing in one."""

from typing import Any

from fatebox_rules import MakingStep, Preparing, Steps, find, learning, made
from fatebox_rules.games.scrolls_of_fate import spirit
from fatebox_rules.games.scrolls_of_fate.model import Character, Scrolls, ScrollsTable
from fatebox_rules.games.scrolls_of_fate.things import ARM_NUMBERS, SPELL, TALENT, WEAPON

_UNROLLED = {"spirit": [1, 1, 1, 1]}  # so that seating asks nothing; they roll when they join


class Prepared(Preparing[ScrollsTable, Character]):
    ready = (
        *made("Ronan", {"hp": 32, "initiative": 5, "pd": 3, "guard": 3, "ward": 1, **_UNROLLED}, {
            "Broadsword": {"kind": "weapon", "rank": 2},
            "Cleave": {"cost": "O", "damage": 4},
            "Shield wall": {"cost": "E", "reaction": True, "guard": 4},
            "Step between": {"cost": "5", "intercept": True, "guard": 2},
        }),
        *made("Sable", {"hp": 24, "initiative": 11, "pd": 2, "evasion": 1, "guard": 1,
                        **_UNROLLED}, {
            "Longbow": {"kind": "weapon", "rank": 2, "range": 6},
            "Dagger": {"kind": "weapon", "cr": 3},
            "Take aim": {"cost": "E", "dice": 1},
            "Sidestep": {"cost": "O", "reaction": True, "modifier": 2},
        }),
        *made("Imre", {"hp": 20, "initiative": 7, "md": 4, "ward": 3, **_UNROLLED}, {
            "Staff": {"kind": "weapon"},
            "Ember": {"kind": "spell", "rank": 2, "range": 4, "element": "flame"},
            "Thunderclap": {"kind": "spell", "rank": 4, "range": 3, "element": "shock",
                            "cost": "doubles"},
            "Counterspell": {"cost": "E", "reaction": True, "ward": 5},
        }),
        *made("Pia", {"hp": 26, "initiative": 6, "pd": 1, "md": 2, "guard": 2, "ward": 2,
                      **_UNROLLED}, {
            "Mace": {"kind": "weapon", "rank": 2},
            "Dawnlight": {"kind": "spell", "rank": 2, "range": 3, "element": "radiant"},
            "Shelter": {"cost": "O", "reaction": True, "guard": 3, "ward": 3},
            "Mend": {"cost": "E", "heals": 8},
        }),
        *made("Raider", {"npc": True, "hp": 10, "initiative": 4, "pd": 1},
              {"Hatchet": {"kind": "weapon"}}),
        *made("Wisp", {"npc": True, "hp": 8, "initiative": 12, "evasion": 2, "md": 2, "ward": 2},
              {"Chill": {"kind": "spell", "range": 3, "element": "frost"}}),
        *made("Stone Warden", {"npc": True, "hp": 40, "initiative": 1, "pd": 3, "guard": 5},
              {"Granite fist": {"kind": "weapon", "rank": 2}}),
        *made("Wyvern", {"npc": True, "hp": 70, "initiative": 9, "actions": 2, "accuracy": 1,
                         "pd": 3, "md": 2, "guard": 2, "ward": 2}, {
            "Talons": {"kind": "weapon", "rank": 2},
            "Venom spit": {"kind": "spell", "rank": 2, "range": 4, "element": "blight"},
        }),
    )  # fmt: skip

    making = (
        MakingStep(
            "Your character", "The highest initiative acts first.", ("who", "hp", "initiative")
        ),
        MakingStep(
            "In a fight",
            "Guard stops steel, and ward stops magic. Next you roll four spirit dice.",
            ("guard", "ward", "pd", "md", "accuracy", "evasion"),
        ),
        learning("Weapons", "The first goes in your hand.", WEAPON),
        learning("Spells", "Add any that you know.", SPELL),
        learning("Talents", "Add each with the spirit dice that it costs.", TALENT),
    )  # fmt: skip

    def rest(self, sheet: Character) -> None:
        sheet.hp, sheet.conditions, sheet.poison = sheet.max_hp, [], 0
        sheet.spirit, sheet.exhausted = [], 0
        sheet.timings, sheet.stepped, sheet.withdrawn = {}, False, False

    def reword(self, words: dict[str, Any]) -> None:
        """`rank` and the like are the numbers of the `weapon` that is named."""
        if not (name := words.get("weapon")) or not isinstance(name, str):
            return
        carried = {each["name"]: each for each in words["things"] if each["kind"] == WEAPON.id}
        if not (weapon := carried.get(find(name, carried) or "")):
            words["things"].append(weapon := {"name": name, "kind": WEAPON.id, "values": {}})
        weapon["values"] |= {n.name: words.pop(n.name) for n in ARM_NUMBERS if n.name in words}

    def join(self, play: Scrolls, sheet: Character) -> Steps[None]:
        sheet.max_hp = max(sheet.max_hp, sheet.hp)
        if not sheet.wielded:
            sheet.weapon = next((thing.id for thing in sheet.having("weapon")), "")
        if play.table.round:
            play.table.waiting.append(sheet.id)
        spirit.renew(sheet)
        yield from spirit.refresh(play, sheet)
