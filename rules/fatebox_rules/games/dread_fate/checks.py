"""The check: any mix of Turns, Death, a Sanity roll and Cthulhu. And its odds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from fatebox_rules import (
    Args,
    Companions,
    Flag,
    Foe,
    Number,
    Odds,
    Refused,
    Result,
    Steps,
    Who,
    absent,
    listed,
    pass_turn,
    player_move,
)
from fatebox_rules.games.dread_fate import arcana
from fatebox_rules.games.dread_fate.model import FATE, SANITY, Character, Dread, DreadTable
from fatebox_rules.games.dread_fate.rolls import CTHULHU_ODDS, DEATH_ODDS, roll_cthulhu, roll_death
from fatebox_rules.games.dread_fate.tokens import STAYS_ABLE

MOST_TURNS = 10
_OUTCOMES = {True: "success", False: "failure", None: "lapsed"}
_MARKS = {"success": "✓", "failure": "✗", "lapsed": "lapsed"}


def _takes_no_checks(table: DreadTable, who: Character) -> str | None:
    if who.npc:
        return f"{who.name} is an NPC, and NPCs never roll. Have a player check against them."
    if not who.rolls_cthulhu:
        return f"{who.name} is {who.condition} and takes no checks. Pick someone else."
    return absent(table, who)


def _no_target(table: DreadTable, who: Character) -> str | None:
    if not who.in_the_story:
        return f"{who.name} is {who.condition}. Pick another target."
    return absent(table, who)


def _attacks(table: DreadTable, args: Args) -> bool:
    return bool(table.order and (args["death"] or args["cthulhu"]))


def check_odds(
    table: DreadTable, who: Any, turn: int, also: Sequence[Character] = (), **asked: Any
) -> Odds:
    with_skulls = asked["death"] + asked[SANITY]
    dice = DEATH_ODDS**with_skulls * CTHULHU_ODDS ** asked["cthulhu"]
    if len(table.meant(who, also)) > 1 or not isinstance(who, Character):
        if turn:
            raise Refused("A Turn for several has no exact odds. Ask for one character's.")
        return Odds(dice ** len(_takers(table, who, also, with_skulls > 0)))
    minors, strength = table.deck.safe_turn(turn) if turn else (Fraction(1), Fraction(0))
    if (with_skulls or asked["cthulhu"]) and who.sanity == 1 and who.psychosis is None:
        strength *= STAYS_ABLE  # Strength takes the last sanity, and the catatonic roll nothing
    return Odds((minors + strength) * dice)


@player_move(
    "check",
    "Check",
    Who(unless=_takes_no_checks, everyone=True),
    Number("turn", "Turns", 0, MOST_TURNS, default=0),
    Flag("death", "Death"),
    Flag("sanity", "Sanity roll"),
    Flag("cthulhu", "Cthulhu"),
    Foe(label="Against", required=False, unless=_no_target, aimed=_attacks, nobody="Not an attack"),
    Companions("also", "Along with", Who(unless=_takes_no_checks), own=False),
    Flag("react", "Out of turn", own=False),
    odds=check_odds,
)
def check(
    play: Dread,
    who: Character | str,
    target: Character | None,
    also: list[Character],
    react: bool,
    **asked: Any,
) -> Steps[Result]:
    """Call for Turns, Death, a Sanity roll and Cthulhu, in any mix."""
    turn, parts = asked["turn"], [part for part, wanted in asked.items() if wanted]
    if not parts:
        raise Refused(
            "A check needs a Turn, Death, a Sanity roll or Cthulhu. Pick at least one.",
            typed="Add turn=N, death, sanity or cthulhu.",
        )
    takers = _takers(play.table, who, also, parts != ["cthulhu"])
    alone = who if isinstance(who, Character) and takers == [who] else None
    if target and target in takers:
        raise Refused(f"{target.name} cannot be their own target. Pick another.")
    if target and not target.npc and parts != ["turn"]:
        raise Refused("Player against player takes Turns only. Drop the dice.")
    actor = alone if parts != ["sanity"] and not react else None
    if actor:
        play.table.need_turn(actor)
    has_the_turn = actor is play.table.up
    play.table.begun = True

    names = [f"Turn {turn}" if part == "turn" and turn > 1 else part.title() for part in parts]
    whose = ", ".join(taker.name for taker in takers) if isinstance(who, Character) else "Everyone"
    play.title = f"{whose}: {listed(names)}"
    if target:
        play.title += f" vs {target.name}"
    outcomes = {}
    for taker in takers:
        play.next_odds = check_odds(play.table, taker, **asked).success
        outcomes[taker.name] = shown = yield from _play_parts(play, taker, parts, turn)
        if not alone:
            play.say("outcome", f"{taker.name}: {_outcome(shown)}", taker, outcome=_outcome(shown))
        if target and target.npc and parts != ["sanity"] and _outcome(shown) == "success":
            wear_down(play, target, play.table.options["attack_cost"])
    if actor and has_the_turn:
        pass_turn(play, actor)

    if alone:
        shown = outcomes[alone.name]
        return Result(_outcome(shown), detail=_marked(shown), facts={"parts": shown})
    each = {name: _outcome(shown) for name, shown in outcomes.items()}
    passed = list(each.values()).count("success")
    headline = f"{passed} of {len(each)}" if 0 < passed < len(each) else ""
    return Result(_outcome(each), headline, _marked(each), {"each": each})


def _marked(outcomes: dict[str, str]) -> str:
    marks = (f"{name[:1].upper()}{name[1:]} {_MARKS[each]}" for name, each in outcomes.items())
    return "  ".join(marks) if len(outcomes) > 1 else ""


def wear_down(play: Dread, npc: Character, amount: int) -> None:
    if amount and npc.dedication:
        npc.dedication = max(0, npc.dedication - amount)
        net = {npc.name: {"Dedication": -amount}}  # what it had left is a secret
        play.say("dedication", f"{npc.name} loses {amount} Dedication", npc, net=net)
        if not npc.dedication:
            play.say("dedication", f"{npc.name} leaves the story", npc, word="Gone")


def _takers(
    table: DreadTable, who: Character | str, also: Sequence[Character], needs_life: bool
) -> list[Character]:
    """Everyone is whoever can; someone who is named must be able to."""
    asked = table.meant(who, also)
    takers = [each for each in asked if (each.rolls_death if needs_life else each.rolls_cthulhu)]
    if isinstance(who, Character) and (unable := [each for each in asked if each not in takers]):
        raise Refused(f"{unable[0].name} is walking dead, and rolls only Cthulhu.")
    if not takers:
        raise Refused("Nobody here can take that check.")
    return takers


def _play_parts(play: Dread, who: Character, parts: list[str], turns: int) -> Steps[dict[str, str]]:
    outcomes = {}
    for part in parts:
        if part == "turn":
            passed = yield from arcana.turn(play, who, turns)
        elif part == "cthulhu":
            passed = yield from roll_cthulhu(play, who)
        else:
            passed = yield from roll_death(play, who, FATE if part == "death" else SANITY)
        outcomes[part] = _OUTCOMES[passed]
        if passed is not None and len(parts) > 1:
            play.say("step", f"{part.title()}: {outcomes[part]}", who)
    return outcomes


def _outcome(parts: dict[str, str]) -> str:
    return _OUTCOMES[all(outcome == "success" for outcome in parts.values())]
