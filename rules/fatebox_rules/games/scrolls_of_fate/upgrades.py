"""Bringing stored sheets and moves up to date."""

from dataclasses import asdict
from typing import Any

from fatebox_rules import Call, slug
from fatebox_rules.games.scrolls_of_fate.model import FIRST_WEAPON, Weapon, spoken


def _titled(word: str) -> str:
    """Version 1 kept `Long bow` as `long-bow`."""
    return spoken(word).capitalize() if word == slug(word) else word


def gather_weapons(sheet: dict[str, Any]) -> None:
    """Version 1 kept the numbers of the weapon in hand on the sheet, and the rest in `stored`."""
    bare = asdict(Weapon())
    held = {number: sheet.pop(number, usual) for number, usual in bare.items()}
    sheet["weapon"] = _titled(sheet.get("weapon", "")) or ("" if held == bare else FIRST_WEAPON)
    weapons = {sheet["weapon"]: held} if sheet["weapon"] else {}
    for word, numbers in sheet.pop("stored", {}).items():
        name = _titled(word)
        weapons[f"Stored {name}" if name in weapons else name] = bare | numbers
    things = [{"name": name, "kind": "weapon", "values": own} for name, own in weapons.items()]
    sheet["things"] = [*sheet.get("things", ()), *things]


def talent_by_name(call: Call) -> Call:
    """In version 1, `talent` could be stored with `using` for `name`."""
    if call.move != "talent" or "using" not in call.args:
        return call
    args = dict(call.args)
    if (name := args.pop("using")) != "none":
        args["name"] = name
    return Call(call.move, args)
