"""A ready party and some foes, whose rolls suit most games that use a d20."""

from typing import Any

from fatebox_rules import COUNTER, Call, Preparing, Sheet, made
from fatebox_rules.games.any_dice.model import AC, HP, DiceTable


def _made(who: str, hp: int, ac: int, rolls: dict[str, str], *, npc: bool = False) -> list[Call]:
    """An attack is its dice and then its damage."""
    things: dict[str, dict[str, Any]] = {HP: {"most": hp}, AC: {"now": ac}}
    for name, dice in rolls.items():
        things[name] = dict(zip(("dice", "damage"), dice.split(), strict=False))
    return made(who, {"npc": npc}, things)


class Prepared(Preparing[DiceTable, Sheet]):
    ready = (
        *_made("Brenna", 12, 16, {"Sword": "d20+5 d8+3", "Climb": "d20+5", "Initiative": "d20+1"}),
        *_made("Odo", 10, 14, {"Bow": "d20+5 d6+3", "Sneak": "d20+7", "Initiative": "d20+3"}),
        *_made("Ysolde", 8, 12, {"Bolt": "d20+5 d10", "Flame": "3d6", "Initiative": "d20+2"}),
        *_made("Tam", 11, 16, {"Mace": "d20+4 d6+2", "Healing": "2d4+3"}),
        *_made("Bandit", 11, 12, {"Blade": "d20+3 d6+1", "Initiative": "d20+1"}, npc=True),
        *_made("Wolf", 11, 13, {"Bite": "d20+4 2d4+2", "Initiative": "d20+2"}, npc=True),
        *_made("Drake", 45, 15, {"Claws": "d20+7 2d8+4", "Breath": "6d6"}, npc=True),
    )

    def rest(self, sheet: Sheet) -> None:
        if (hp := sheet.thing_called(HP, COUNTER.id)) and hp["most"]:
            hp.values["now"] = hp["most"]
