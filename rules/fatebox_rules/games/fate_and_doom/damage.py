"""Damage dealt and taken, and healing."""

from dataclasses import replace
from typing import Any

from fatebox_rules import (
    NONE,
    Call,
    CutIn,
    Dice,
    Foe,
    Number,
    Refused,
    Result,
    Steps,
    Using,
    Who,
    between_sessions,
    move,
    pass_turn,
    player_move,
    roll_dice,
)
from fatebox_rules.games.fate_and_doom import dice as fate
from fatebox_rules.games.fate_and_doom.dice import FATE_PARAMS, Sway
from fatebox_rules.games.fate_and_doom.model import (
    DEAD,
    DEMONIC,
    MOST_DICE,
    MOST_HP,
    Character,
    Doom,
    DoomTable,
    cannot_act,
    dead,
    settle,
)
from fatebox_rules.games.fate_and_doom.things import DAMAGE_DICE, WEAPON

_USUAL = {each: each for each in DAMAGE_DICE} | {NONE: "No dice"}
_DICE = Dice("dice", "Dice", _USUAL, default="d6")
_BONUS = Number("bonus", "Plus", -99, MOST_HP, default=0)
_WEAPON = Using("using", "Weapon", (WEAPON,), resets=("dice", "bonus"))
# Typed with no target, damage is only rolled. The button starts at a foe.
_TARGET = Foe(label="To", required=False, unless=cannot_act, aimed=lambda table, args: False)


@player_move(
    "damage",
    "Deal damage",
    Who(unless=cannot_act),
    replace(_WEAPON, suggested=_WEAPON.first),
    replace(_DICE, default=_WEAPON.gives("damage", _DICE.default)),
    _BONUS,
    *FATE_PARAMS,
    replace(_TARGET, suggested=_TARGET.first),
    Number("target_luck", "Their luck dice", 0, MOST_DICE, default=0, remembered=False, own=False),
)
def damage(
    play: Doom, who: Character, using: str | None, target: Character | None, **args: Any
) -> Steps[Result]:
    """Roll damage; the dealer's luck adds to it, and the target's takes from it."""
    if args["target_luck"] and not target:
        raise Refused("The target's luck needs a target. Name one.")
    if using:
        play.title = f"{who.name}: {using}" + (f" at {target.name}" if target else "")
    elif target:
        play.title = f"{who.name} hits {target.name}"
    theirs = fate.lucky(target, args["target_luck"], -1) if target else []
    sways, has_the_turn = fate.declared(who, args, theirs), play.table.up is who
    fate.spend(play, sways)
    amount = yield from _roll(play, who, args["dice"], args["bonus"], sways, 1)
    result = _land(play, target, amount)
    if has_the_turn:
        pass_turn(play, who)
    return result


def strike(
    play: Doom, who: Character, target: Character, weapon: str | None, dice: str | None
) -> Steps[Result]:
    """The damage of a hit. Until its first dice fall, either side can cut in with luck."""
    dice = dice or (yield from _weapons_dice(play, who, weapon))
    table, spent = play.table, {who: 0, target: 0}

    def openings() -> list[CutIn]:
        return [
            CutIn(
                f"{each.name}: {'+' if each is who else '-'}d{each.sides}",
                Call(luck.name, {"who": each.name}),
                audience=each.audience,
            )
            for each in spent
            if not _no_luck(table, each)
        ]

    table.blow = [who.id, target.id]
    while True:
        sways = [*fate.lucky(who, spent[who]), *fate.lucky(target, spent[target], -1)]
        amount = yield from play.open_to(openings, _roll(play, who, dice, 0, sways, 1))
        if not isinstance(amount, CutIn):
            table.blow = []
            return _land(play, target, amount)
        lucky = table.sheet(amount.call.args["who"])
        fate.spend(play, fate.lucky(lucky, 1))
        spent[lucky] += 1


def _weapons_dice(play: Doom, who: Character, weapon: str | None) -> Steps[str]:
    held = [who.thing(weapon)] if weapon else list(filter(who.shows, who.having(WEAPON.id)))
    labels = {each.name: f"{each.name} {each['damage']}" for each in held}
    picked = yield from play.pick(who, "Weapon", held, labels=labels, secret=who.npc)
    return str((picked and picked["damage"]) or _DICE.default)


def _no_blow(table: DoomTable) -> str | None:
    return None if table.blow else "No hit waits for its damage. Declare luck with the roll."


def _no_luck(table: DoomTable, who: Character) -> str | None:
    if who.id not in table.blow:
        return f"{who.name} neither deals this damage nor takes it. Pick one who does."
    if who.soul == DEMONIC:
        return f"{who.name} is demonic, and cannot invoke luck."
    return None if who.fate_dice else f"{who.name} has no Fate dice left."


@move("luck", "Luck on the damage", Who(unless=_no_luck), unless=_no_blow, own=True)
def luck(play: Doom, who: Character) -> None:
    """After a hit, spend a Fate die to add to the damage dealt or take from the damage suffered."""
    raise Refused("Luck is spent before the damage is thrown.")  # in time, it is a cut-in


@move(
    "hurt",
    "Take damage",
    Who(unless=cannot_act),
    _DICE,
    _BONUS,
    *FATE_PARAMS,
    unless=between_sessions,
)
def hurt(play: Doom, who: Character, dice: str, bonus: int, **spent: Any) -> Steps[Result]:
    """Roll the damage of a trap or an enemy with no sheet; the victim's luck takes from it."""
    sways = fate.declared(who, spent)
    fate.spend(play, sways)
    return _land(play, who, (yield from _roll(play, None, dice, bonus, sways, -1)))


def _roll(
    play: Doom, roller: Character | None, dice: str, bonus: int, sways: list[Sway], way: int
) -> Steps[int]:
    for sway in sways:
        bonus += yield from fate.roll(play, [sway], "damage", way)
        play.table.blow = []  # no more can be declared once some are seen
    notation = fate.notation(dice)
    plus = notation.plus + bonus
    rolled = yield from roll_dice(play, roller, notation, "Damage", f"{plus:+}" if plus else "")
    return max(0, rolled.total + bonus)


def _land(play: Doom, victim: Character | None, amount: int) -> Result:
    facts = {"damage": amount}
    if victim and amount:
        was_up, victim.hp = victim.hp > 0, max(victim.hp - amount, -MOST_HP)
        net = {victim.name: {"HP": -amount}}
        play.say("damage", f"{victim.name} takes {amount}", victim, amount=amount, net=net)
        play.write("hp", f"{victim.name} is at {victim.hp} HP", victim)
        settle(play, victim)
        if was_up and victim.hp <= 0 and victim.status != DEAD:
            play.say("down", f"{victim.name} is down", victim, word="Down")
        if victim.status == DEAD:
            return Result(DEAD, detail=f"{victim.name} takes {amount}", facts=facts)
    return Result("damage", f"Hit {amount}" if victim else f"{amount} damage", facts=facts)


@move("heal", "Heal", Who(unless=dead), Number("hp", "HP", 1, MOST_HP, default=1))
def heal(play: Doom, who: Character, hp: int) -> None:
    """Give back hit points, up to the most that the character has."""
    gained = max(0, min(hp, who.max_hp - who.hp))
    who.hp += gained
    play.write("hp", f"{who.name} is at {who.hp} HP", who, net={who.name: {"HP": gained}})
