"""Damage, healing, falling and death."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from fatebox_rules import (
    NONE,
    Args,
    Flag,
    Foe,
    Notation,
    Number,
    Odds,
    Refused,
    Result,
    Steps,
    Term,
    Thing,
    Who,
    absent,
    between_sessions,
    chance_of_at_least,
    chances,
    move,
    player_move,
    slug,
)
from fatebox_rules.games.five_dice_of_fate import gear, things, turns
from fatebox_rules.games.five_dice_of_fate.model import (
    ACTIONS,
    BOSS,
    ITEM,
    MINION,
    MOST_LIFE,
    SPELL,
    WEAPON,
    Character,
    FiveDice,
    FiveDiceTable,
    beyond_reach,
    cannot_act,
)

HOLDS_ON = 4


def _through(target: Character, rolled: int) -> int:
    return max(0, rolled - target.protection)


def _dice_with(who: Character, picked: Sequence[Thing], extra: int = 0, **carried: Any) -> int:
    if who.kind in (MINION, BOSS):
        return 1
    return (2 if who.skill == "hurt" else 1) + extra + gear.gear_dice(who, picked, **carried)


def _usual_weapon(table: FiveDiceTable, args: Args) -> str:
    """None where a weapon or a spell is named. An item goes with theirs."""
    named = things.TO_HURT.things(table, args["who"], args["using"])
    return NONE if args["spell"] or any(t.kind != ITEM for t in named) else args["who"].weapon


def damage_odds(
    table: FiveDiceTable, who: Character, target: Character, react: bool, **dice: Any
) -> Odds:
    count = _dice_with(who, things.TO_HURT.things(table, who, dice.pop("using")), **dice)
    rolled, armor = Notation((Term(count, "d6"),)), target.protection
    falls = chance_of_at_least(rolled, armor + target.life) if target.life else Fraction(0)
    return Odds(chance_of_at_least(rolled, armor + 1), {"falls": falls})


@player_move(
    "damage",
    "Damage",
    Who(unless=cannot_act),
    Foe(unless=beyond_reach),
    things.TO_HURT,
    gear.CAST,
    replace(gear.ARMED, default=_usual_weapon),
    gear.ONE_HAND,
    gear.ITEMS,
    Number("extra", "Extra dice", 0, 10, default=0, remembered=False),
    turns.REACT,
    odds=damage_odds,
)
def damage(
    play: FiveDice, who: Character, target: Character, react: bool, **dice: Any
) -> Steps[Result]:
    """Roll damage, less the target's armor. After a successful roll it is the same action."""
    table, last = play.table, play.table.effort
    count = _dice_with(who, things.TO_HURT.things(table, who, dice.pop("using")), **dice)
    if not (last and last.who == who.id and last.succeeded and not last.dealt):
        turns.spend(play, who, fights=True, react=react)
    table.effort = None
    play.title = f"{who.name} hits {target.name}"
    return (yield from _deal(play, who, target, count, f"At {target.name}"))


def strike(play: FiveDice, who: Character, target: Character) -> Steps[Result]:
    """The damage of an attack that has hit, with the gear that its roll named."""
    attack = play.table.attacks[who.id]
    picked = [thing for thing in who.having(WEAPON, SPELL, ITEM) if thing.id in attack.using]
    is_armed = attack.weapon != NONE or any(thing.kind != ITEM for thing in picked)
    if not is_armed and who.kind not in (MINION, BOSS):  # the only weapon or spell is not asked for
        arms = [t for t in gear.arms(who) if not (attack.one_hand and gear.needs_both_hands(t))]
        labels = {thing.name: f"{thing.name} +{thing['level']}d6" for thing in arms}
        arm = yield from play.pick(who, "With", arms, labels=labels, secret=who.npc)
        picked += [arm] if arm else []
    items = [slug(thing.name) for thing in who.things if thing.id in attack.items]
    count = _dice_with(
        who, picked, spell=None, items=items, weapon=attack.weapon, one_hand=attack.one_hand
    )
    hint = gear.hint(who, [thing.id for thing in picked])
    return (yield from _deal(play, who, target, count, hint and f"With {hint}"))


def _deal(
    play: FiveDice, who: Character, target: Character, count: int, hint: str
) -> Steps[Result]:
    rolled = sum((yield from play.dice(who, count, 6, "Damage", hint)))
    return (yield from _wound(play, target, rolled, _through(target, rolled)))


@move(
    "hurt",
    "Hazard",
    Who(unless=beyond_reach),
    Number("amount", "Amount (0: roll)", 0, MOST_LIFE, default=0, bare=True),
    Number("dice", "Dice", 1, 10, default=1),
    Flag("pierce", "Ignores armor"),
    unless=between_sessions,
)
def hurt(play: FiveDice, who: Character, amount: int, dice: int, pierce: bool) -> Steps[Result]:
    """Deal damage that comes from no character, as from a trap."""
    rolled = amount or sum((yield from play.dice(None, dice, 6, "Damage", f"At {who.name}")))
    return (yield from _wound(play, who, rolled, rolled if pierce else _through(who, rolled)))


def _wound(play: FiveDice, who: Character, rolled: int, taken: int) -> Steps[Result]:
    falls = 0 < who.life <= taken
    lost = min(taken, who.life)
    who.life -= lost
    net = {who.name: {"life": -taken if who.npc else -lost}}  # what an NPC had left is a secret
    play.say("damage", f"{who.name} takes {taken}", who, amount=taken, net=net if lost else {})
    if falls:
        play.say("life", f"{who.name} falls", who, word="Falls")
    elif taken and who.life:
        _tell_life(play, who)
    if taken:
        who.stable = False
    armor = "armor" if who.npc and not taken else f"armor {who.protection}"
    play.provisional = result = Result(
        "success" if taken else "failure",
        "Falls" if falls else f"Hit {taken}" if taken else "Blocked",
        f"{rolled} less {armor}" if rolled > taken else f"{taken} damage" if falls else "",
        {"damage": taken, "rolled": rolled},
    )
    if taken and who.concentrating:
        hint, odds = f"Holds on {HOLDS_ON} or more", Fraction(7 - HOLDS_ON, 6)
        focus = yield from play.dice(who, 1 if who.life else 0, 6, "Focus", hint, odds=odds)
        who.concentrating = sum(focus) >= HOLDS_ON
        how = "holds on" if who.concentrating else "lets go"
        play.say("concentration", f"{who.name} {how}", who)
    turns.carry_on(play)
    return result


def _tell_life(play: FiveDice, who: Character, **data: Any) -> None:
    play.write("life", f"{who.name} has {who.life} life", who, **data)


def _most_hurt(table: FiveDiceTable, args: Args) -> str:
    """Where the Heal button starts: with the healer, unless a friend is worse off."""
    who = args["who"]
    friends = (
        each for each in table.seats if each.npc == who.npc and not beyond_reach(table, each)
    )
    hurt = [each for each in (who, *friends) if each.life < each.starting_life]
    return str(min(hurt, key=lambda each: each.life, default=who).name)


@player_move(
    "heal",
    "Heal",
    Who(unless=cannot_act),
    Who(
        "target",
        "On",
        required=False,
        unless=beyond_reach,
        default=gear.of_sheet("name", None),
        suggested=_most_hurt,
        remembered=False,
    ),
    things.TO_HEAL,
    gear.CAST,
    gear.ITEMS,
    Number("potion", "Potion's dice", 0, 10, default=0, remembered=False, own=False),
    turns.REACT,
)
def heal(
    play: FiveDice, who: Character, target: Character, potion: int, react: bool, **used: Any
) -> Steps[Result]:
    """Heal with a salve, or else with a spell, an item or a potion."""
    turns.need_free_mind(who)
    turns.spend(play, who, react=react)
    picked = things.TO_HEAL.things(play.table, who, used.pop("using"))
    if not (count := potion + gear.gear_dice(who, picked, **used)):
        if not who.salves:
            raise Refused(f"{who.name} has no salve left. Use a spell, an item or a potion.")
        count, who.salves = 1, who.salves - 1
        play.write("gear", f"{who.name}'s salves: {who.salves}", who)
    count = 1 if who.kind == MINION else count + (who.skill == "heal")
    rolled = sum((yield from play.dice(who, count, 6, "Heal", f"On {target.name}")))
    healed = max(0, min(rolled, target.starting_life - target.life))
    if not target.life:
        play.say("life", f"{target.name} gets up", target)
    target.life, target.stable = target.life + healed, False
    _tell_life(play, target, net={target.name: {"life": healed}})
    turns.carry_on(play)
    shown = rolled if target.npc else healed  # how much an NPC lacked is a secret
    return Result("success", f"Heal {shown}", target.name, {"healed": shown})


def _fate_of_the_fallen(faces: Sequence[int]) -> str:
    return "success" if 6 in faces else "dead" if max(faces) == 1 else "nothing"


def death_odds(table: FiveDiceTable, who: Character) -> Odds:
    fates = chances(2, _fate_of_the_fallen)
    return Odds(fates["success"], {"dead": fates["dead"]})


def _not_dying(table: FiveDiceTable, who: Character) -> str | None:
    if who.status != "fallen":
        return f"{who.name} is {who.status}, and only the fallen roll for their lives."
    return absent(table, who)


@player_move("death-roll", "Death roll", Who(unless=_not_dying), group="Fight", odds=death_odds)
def death_roll(play: FiveDice, who: Character) -> Steps[Result]:
    """Take a fallen character's turn: any 6 brings them back, and two 1s kill."""
    if play.table.order and not who.npc:
        turns.take_turn(play, who)
        who.acted = ACTIONS
    outcome = _fate_of_the_fallen((yield from play.dice(who, 2, 6, "Death", "Any 6 revives")))
    if outcome == "success":
        who.life = 1
        play.say("life", f"{who.name} is back at 1 life", who, net={who.name: {"life": 1}})
    elif outcome == "dead":
        who.dead = True
        play.say("death", f"{who.name} is dead", who, word="Dead")
    turns.carry_on(play)
    return Result(outcome, {"success": "Back up", "dead": "Dead", "nothing": "Still down"}[outcome])
