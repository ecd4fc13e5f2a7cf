"""Bringing a stored sheet up to date."""

from dataclasses import asdict
from typing import Any

from fatebox_rules import NONE, Thing
from fatebox_rules.games.five_dice_of_fate.model import TRAITS, gear_kind, ordinary, spoken


def gather_things(sheet: dict[str, Any]) -> None:
    """Version 1 kept traits, specializations and gear in fields of their own."""
    raised, kinds, things = sheet.pop("raised", {}), sheet.pop("gear_kinds", {}), []

    def add(word: str, kind: str, **values: Any) -> None:
        things.append(Thing(spoken(word), kind, values))

    for trait in TRAITS:
        if entry := sheet.pop(trait, None):
            add(trait, "trait", entry=entry, extra=raised.get(trait, 0))
    for word, trait in sheet.pop("specializations", {}).items():
        add(word, "specialization", trait=trait, extra=raised.get(word, 0))
    for field, kind in (("weapon", "weapon"), ("worn", "armor")):
        if (word := sheet.pop(field, NONE)) != NONE:
            things.append(ordinary(kind, word))
    for word, level in sheet.pop("spells", {}).items():
        add(word, "spell", level=level)
    for word, level in sheet.pop("items", {}).items():
        add(word, kinds.get(word) or gear_kind(word), level=level)
    sheet["things"] = [*map(asdict, things), *sheet.get("things", ())]
