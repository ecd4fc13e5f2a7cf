"""The four actions, and what each outcome does."""

from functools import partial
from typing import Any

from fatebox_rules import (
    Args,
    Call,
    Choice,
    CutIn,
    Flag,
    Refused,
    Result,
    Steps,
    Who,
    counted,
    player_move,
)
from fatebox_rules.games.fate import aspects, conflict, contest, harm, ladder, stunts
from fatebox_rules.games.fate.ladder import FAILURE, STYLE, SUCCESS, TIE, skill_name
from fatebox_rules.games.fate.model import (
    NEW,
    SITUATION,
    Aspect,
    Character,
    Fate,
    FateTable,
    aspect_ids,
)
from fatebox_rules.games.fate.opposed import FOE, Action, action_odds, own_params, target_params
from fatebox_rules.games.fate.skills import attack_skill, best_attack, defence_skill, usual_defence
from fatebox_rules.games.fate.zones import Zone

_OVERCOME = {
    FAILURE: "Not done",
    TIE: "Done, at a minor cost",
    SUCCESS: "Done",
    STYLE: "Done, with a boost",
}
_ADVANTAGE = {
    FAILURE: "No advantage",
    TIE: "Only a boost",
    SUCCESS: "1 free invocation",
    STYLE: "2 free invocations",
}
_ATTACK = {FAILURE: "No effect", TIE: "No harm, but a boost"}
_DEFEND = {
    FAILURE: "The opponent succeeds",
    TIE: "The opponent ties",
    SUCCESS: "Fended off",
    STYLE: "Fended off, with a boost",
}
_action = partial(player_move, odds=action_odds)


@_action(
    "overcome",
    "Overcome",
    *own_params(stunts.OVERCOME),
    *target_params(),
    Zone(label="To reach zone", low=0, default=0, remembered=False),
    contest.TASK,
)
def overcome(play: Fate, zone: int, task: str, **args: Any) -> Steps[Result]:
    """Get past an obstacle, against a number or someone's roll."""
    action = Action(**args)
    if zone and not play.table.conflict:
        raise Refused("Zones count only in a conflict. Drop the zone, or start one.")

    def verdict() -> Result:
        return action.result(_OVERCOME[action.outcome])

    endings = {FAILURE: {"cost": "Succeed, serious cost"}}
    yield from action.begin(play, "Overcome")
    at_a_cost = yield from action.roll(play, verdict, endings)
    result = verdict()
    if at_a_cost:
        result = action.result("Done, at a serious cost", "Costly", "success-at-a-cost")
    if at_a_cost or action.outcome == TIE:
        play.say("cost", result.facts["meaning"], action.who)
    elif action.outcome == STYLE:
        aspects.boost(play, action.who)
    if zone and result.outcome != FAILURE:
        conflict.arrive(play, action.who, zone)
    contest.record_task(play, task, result.outcome)
    action.end(play)
    return result


def _new_or_existing(table: FateTable, args: Args) -> dict[str, str]:
    return {NEW: "A new one"} | aspects.every_aspect(table, args)


@_action(
    "advantage",
    "Create advantage",
    *own_params(stunts.ADVANTAGE),
    Choice("aspect", "Aspect", _new_or_existing, ids=aspect_ids, default=NEW, remembered=False),
    aspects.SCENE_NAME,
    Who("on", "Attached to", required=False, remembered=False),
    aspects.ZONE,
    Flag("discover", "Already there", remembered=False),
    *target_params(),
)
def advantage(
    play: Fate, aspect: str, name: str, on: Character | None, zone: int, discover: bool, **args: Any
) -> Steps[Result]:
    """Create or discover an aspect, or use one in play, for free invocations."""
    action = Action(**args)
    found = None if aspect == NEW else play.table.aspect(aspect)
    if found and (name or on or zone):
        raise Refused("An aspect in play has its name and place already. Leave those out.")
    aspects.check_new(play.table, name)
    aspects.check_place(play.table, SITUATION, on, zone)
    is_new = not (found or discover)

    def verdict() -> Result:
        if action.outcome == TIE and not is_new:
            return action.result(_ADVANTAGE[SUCCESS], "Success")
        return action.result(_ADVANTAGE[action.outcome])

    endings = {FAILURE: {"anyway": "Make it; foe invokes free"}}
    yield from action.begin(play, "Advantage")
    anyway = yield from action.roll(play, verdict, endings)
    if action.outcome == TIE and is_new:
        aspects.boost(play, action.who)
    elif anyway or action.outcome != FAILURE:
        if not found:
            stand_in = f"{skill_name(action.skill)} edge"
            found = aspects.add(play, Aspect(name, on=on.id if on else None, zone=zone), stand_in)
        elif play.table.is_secret(found):
            found.hidden, found.revealed = False, True
            play.say("aspect", f"Discovered: {found.name}", action.who)
        holder = action.target if anyway else action.who
        aspects.grant(play, found, holder, 2 if action.outcome == STYLE else 1)
    action.end(play)
    return action.result("The foe invokes it free") if anyway else verdict()


def _concedes(play: Fate, action: Action, target: Character) -> Steps[bool]:
    """Ask for the attacker's dice. Until they fall, the target may give in instead."""
    cut_in = CutIn(f"{target.name} concedes", Call("concede", {"who": target.name}))
    throw = ladder.throw(play, action.mine, action.efforts)
    return (yield from play.open_to(lambda: [cut_in], throw)) is cut_in


@_action("attack", "Attack", *own_params(stunts.ATTACK, best_attack), *target_params(FOE))
def attack(play: Fate, **args: Any) -> Steps[Result]:
    """Try to harm someone, who defends with a roll or a number and absorbs the hit."""
    action = Action(**args)

    def verdict(traded: bool = False) -> Result:
        damage = max(0, action.shifts - 1 if traded else action.shifts)
        word = f"Hit {damage}" if damage else "Tie" if action.outcome == TIE else "Miss"
        meaning = _ATTACK.get(action.outcome) or f"{counted(damage, 'shift')} to absorb"
        return action.result(meaning, word, damage=damage)

    yield from action.begin(play, "Attack", attack_skill(play.table))
    if action.target and (yield from _concedes(play, action, action.target)):
        action.use_actions(play)
        conceded: Result = conflict.concede.run(play, action.target)
        return conceded
    endings = {STYLE: {"trade": "1 less damage, a boost"}}
    traded = yield from action.roll(play, verdict, endings)
    if traded or action.outcome == TIE:
        aspects.boost(play, action.who)
    play.provisional = result = verdict(bool(traded))
    if action.target and action.outcome in (SUCCESS, STYLE):
        damage = result.facts["damage"]
        result = yield from harm.absorb(play, action.target, damage, action.who, result)
    action.end(play)
    return (yield from harm.name_consequences(play, result))


@_action(
    "defend",
    "Defend",
    *own_params(stunts.DEFEND, lambda table, args: usual_defence(table, args["who"])),
    Flag("attack", "It is an attack"),
    Who("by", "Whose action", required=False),
)
def defend(play: Fate, attack: bool, by: Character | None, **args: Any) -> Steps[Result]:
    """Resist a fixed number, such as a trap's. Against a roll, the opponent's action asks."""
    action = Action(**args, react=True)
    who = action.who
    if by is who:
        raise Refused(f"{who.name} cannot defend against themself. Pick another.")

    def verdict() -> Result:
        return action.result(_DEFEND[action.outcome])

    yield from action.begin(play, "Defend", defence_skill(play.table))
    yield from action.roll(play, verdict, {})
    result = verdict()
    if action.outcome == STYLE:
        aspects.boost(play, who)
    elif action.outcome == FAILURE and attack:
        result = yield from harm.absorb(play, who, -action.shifts, by, result)
    elif action.outcome == TIE and attack and by:
        aspects.boost(play, by)
    elif action.outcome != SUCCESS:
        play.say("defence", _DEFEND[action.outcome], who)
    action.end(play)
    return (yield from harm.name_consequences(play, result))
