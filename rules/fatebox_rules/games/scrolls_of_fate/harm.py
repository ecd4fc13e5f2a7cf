"""Hit points, and conditions coming and going."""

from fatebox_rules.games.scrolls_of_fate.model import (
    COVERED,
    DOWNED,
    FLYING,
    OUT,
    POISONED,
    STAGGERED,
    Character,
    Scrolls,
    spoken,
)

FALL_DAMAGE = 20


def wound(play: Scrolls, who: Character, damage: int, cause: str = "damage") -> None:
    lost = min(damage, who.hp)
    who.hp -= lost
    net = {who.name: {"HP": -damage if who.npc else -lost}}  # what an NPC had left is a secret
    play.say("damage", f"{who.name} takes {damage} {cause}", who, amount=damage, net=net)
    if damage and who.hp:
        play.write("hp", f"{who.name} has {who.hp} HP", who)
    elif damage and not who.out:
        afflict(play, who, DOWNED)


def restore(play: Scrolls, who: Character, hp: int) -> None:
    """Healing also wakes the unconscious."""
    gained = max(0, min(hp, who.max_hp - who.hp))
    who.hp += gained
    play.write("hp", f"{who.name} has {who.hp} HP", who, net={who.name: {"HP": gained}})
    if who.out:
        lift(play, who, who.out)


def afflict(play: Scrolls, who: Character, condition: str, rating: int = 0) -> None:
    """Of two poisons, the stronger counts."""
    if condition == POISONED:
        who.poison = max(who.poison, rating)
    replaced = OUT if condition in OUT else (condition,)
    who.conditions = [*(each for each in who.conditions if each not in replaced), condition]
    word = spoken(condition).capitalize() if condition in OUT else ""
    play.say("condition", f"{who.name} is {spoken(condition)}", who, condition=condition, word=word)
    if condition in (*OUT, FLYING):
        play.table.disengage(who)
    if condition == STAGGERED:
        lift(play, who, COVERED)
        if lift(play, who, FLYING):
            wound(play, who, FALL_DAMAGE, "falling")


def lift(play: Scrolls, who: Character, condition: str) -> bool:
    """Returns whether there was anything to lift."""
    if not who.has(condition):
        return False
    who.conditions = [each for each in who.conditions if each != condition]
    play.say("condition", f"{who.name}: {spoken(condition)} ends", who, condition=condition)
    if condition == POISONED:
        who.poison = 0
    if condition in OUT and not who.hp:
        restore(play, who, 1)
    return True
