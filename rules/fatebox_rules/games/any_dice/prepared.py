"""A ready party and some foes, whose rolls suit most games that use a d20."""

from fatebox_rules import Call, Preparing, Sheet
from fatebox_rules.games.any_dice.table import DiceTable

_PARTY = {
    "Brenna": {"Sword attack": "d20+5", "Sword damage": "d8+3", "Athletics": "d20+5"},
    "Odo": {"Bow attack": "d20+5", "Bow damage": "d6+3", "Sneak": "d20+7"},
    "Ysolde": {"Spell attack": "d20+5", "Flame": "3d6", "Lore": "d20+5"},
    "Tam": {"Mace attack": "d20+4", "Mace damage": "d6+2", "Healing": "2d4+3"},
}
_FOES = {
    "Bandit": {"Attack": "d20+3", "Damage": "d6+1"},
    "Wolf": {"Attack": "2d20kh1+4", "Damage": "2d4+2"},
    "Drake": {"Attack": "d20+7", "Damage": "2d8+4", "Breath": "6d6"},
}


def _calls(who: str, rolls: dict[str, str]) -> list[Call]:
    learnt = (Call("learn", {"who": who, "name": n, "dice": dice}) for n, dice in rolls.items())
    return [Call("seat", {"who": who, "npc": who in _FOES}), *learnt]


class _Preparing(Preparing[DiceTable, Sheet]):
    ready = tuple(call for who, rolls in (_PARTY | _FOES).items() for call in _calls(who, rolls))


PREPARING = _Preparing()
