"""What else a turn can be spent on: moving, engaging, items, cover and waiting."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from math import ceil
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Foe,
    Move,
    Number,
    Param,
    Refused,
    Result,
    Text,
    Who,
    counted,
    find,
    listed,
    move,
    player_move,
)
from fatebox_rules.games.scrolls_of_fate import harm, rounds
from fatebox_rules.games.scrolls_of_fate.attacks import unseen
from fatebox_rules.games.scrolls_of_fate.model import (
    BLINDED,
    COVERED,
    CURABLE,
    DEAD,
    DOWNED,
    FLYING,
    IMMOBILIZED,
    MOST_HP,
    TAKEN_OUT,
    Character,
    Scrolls,
    ScrollsTable,
    beyond_reach,
    cannot_act,
    numbers,
    spoken,
)
from fatebox_rules.games.scrolls_of_fate.things import ARM_NUMBERS, WEAPON

SIMPLE, COMBAT, FULL, WITHDRAW = PACES = "simple", "combat", "full", "withdraw"
_ACTOR = Who(unless=cannot_act)


def reach(who: Character, pace: str) -> int:
    """How many squares a move covers."""
    full = who.initiative_now + 5
    squares = {SIMPLE: 1, FULL: full}.get(pace, ceil(full / 3))
    return ceil(squares / 2) if who.has(BLINDED) else squares


@player_move(
    "move",
    "Move",
    _ACTOR,
    Choice("pace", "Pace", PACES, default=COMBAT, bare=True),
    Number("squares", "Squares", 1, 99),
    group="Fight",
)
def make_move(play: Scrolls, who: Character, pace: str, squares: int | None) -> Result:
    """Make a simple, combat or full move, or withdraw; the box says how far."""
    table, most = play.table, reach(who, pace)
    if who.has(IMMOBILIZED):
        raise Refused(f"{who.name} is immobilized and cannot move. Cure that first.")
    if table.round:
        if pace != WITHDRAW and (foes := table.engaged_with(who)):
            names = listed(foe.name for foe in foes)
            raise Refused(f"{who.name} is engaged with {names}. Withdraw instead.")
        if (squares or 0) > most:
            raise Refused(f"That move covers {counted(most, 'square')}. Move less far.")
        if pace != SIMPLE:
            rounds.spend(play, who)
        elif who.stepped:
            raise Refused(f"{who.name} has made this round's simple move. Make a combat move.")
        who.stepped |= pace == SIMPLE
        who.withdrawn |= pace == WITHDRAW
    far = counted(squares or most, "square")
    play.say("move", f"{who.name} {'withdraws' if pace == WITHDRAW else 'moves'} {far}", who)
    table.disengage(who)
    harm.lift(play, who, COVERED)
    rounds.carry_on(play)
    detail = far if squares else f"Up to {far}"
    return Result(headline="Move", detail=detail, facts={"squares": squares or most})


def _action(name: str, label: str, *params: Param) -> Callable[[Callable[..., None]], Move]:
    """Declare a move that costs its `who` one action timing."""

    def declare(act: Callable[..., None]) -> Move:
        @wraps(act)
        def run(play: Scrolls, who: Character, **args: Any) -> None:
            rounds.spend(play, who)
            act(play, who, **args)
            rounds.carry_on(play)

        return player_move(name, label, _ACTOR, *params, group="Fight")(run)

    return declare


def _unengageable(table: ScrollsTable, who: Character) -> str | None:
    if who.out:
        return f"{who.name} is {spoken(who.out)}. Engage someone who is standing."
    return unseen(table, who)


@_action("engage", "Engage", Foe(unless=_unengageable))
def engage(play: Scrolls, who: Character, target: Character) -> None:
    """Engage an adjacent character, so that neither can leave but by withdrawing."""
    if target in play.table.engaged_with(who):
        raise Refused(f"{who.name} and {target.name} are engaged already.")
    if target.has(FLYING) and not who.has(FLYING):
        raise Refused(f"{target.name} is flying. Only another flyer can engage them.")
    play.table.engagements.append([who.id, target.id])
    play.say("engage", f"{who.name} engages {target.name}", who)
    harm.lift(play, target, FLYING)


def _not_helpless(table: ScrollsTable, who: Character) -> str | None:
    return beyond_reach(table, who) if who.out else f"{who.name} is not downed. Attack instead."


@_action("coup-de-grace", "Coup de grace", Who("target", "Target", unless=_not_helpless))
def coup_de_grace(play: Scrolls, who: Character, target: Character) -> None:
    """Take out someone who is downed, or kill someone who is taken out."""
    harm.afflict(play, target, TAKEN_OUT if target.out == DOWNED else DEAD)


@_action("take-cover", "Take cover")
def take_cover(play: Scrolls, who: Character) -> None:
    """Become covered."""
    harm.afflict(play, who, COVERED)


@_action(
    "use",
    "Use an item",
    Text("item", "Item", bare=True, longest=40),
    Who("target", "On", required=False, unless=beyond_reach),
    Number("heals", "HP restored", 0, MOST_HP, default=0, own=False),
    Choice("cures", "Cures", CURABLE, own=False),
)
def use(
    play: Scrolls,
    who: Character,
    item: str,
    target: Character | None,
    heals: int,
    cures: str | None,
) -> None:
    """Use an item, which may restore HP or cure a condition."""
    target = target or who
    play.say("item", f"{who.name} uses {item or 'an item'}", who)
    if cures and not target.has(cures):
        raise Refused(f"{target.name} is not {spoken(cures)}. Pick another cure or target.")
    if heals:
        harm.restore(play, target, heals)
    if cures:
        harm.lift(play, target, cures)


def _carried(table: ScrollsTable, args: Args) -> dict[str, str]:
    """The knob cannot spell, so one unused name is always on offer."""
    names = WEAPON.ids(table, args)
    spare = next(name for n in range(1, len(names) + 2) if not find(name := f"Weapon {n}", names))
    return {name: name for name in (*names, spare)}


def _as_it_was(param: Param) -> Param:
    def default(table: ScrollsTable, args: Args) -> Any:
        return getattr(numbers(args["who"].thing_called(args["weapon"], WEAPON.id)), param.name)

    return replace(param, default=default, relative=True)


@_action(
    "equip",
    "Equip a weapon",
    Choice(
        "weapon",
        "Weapon",
        _carried,
        ids=WEAPON.ids,
        open=True,
        as_typed=True,
        required=True,
        bare=True,
    ),
    *(replace(_as_it_was(number), own=False) for number in ARM_NUMBERS),
)
def equip(play: Scrolls, who: Character, weapon: str, **given: Any) -> None:
    """Take up a weapon; a stored one keeps its numbers."""
    who.wield(weapon).values |= given
    play.say("item", f"{who.name} equips {who.in_hand}", who)


@_action("store", "Store the weapon")
def store(play: Scrolls, who: Character) -> None:
    """Put the weapon away, which leaves damage rank 1."""
    if not who.wielded:
        raise Refused(f"{who.name} holds no weapon. Equip one first.")
    play.say("item", f"{who.name} stores {who.in_hand}", who)
    who.weapon = ""


_HOW = Text("how", "How", bare=True)


@_action("manoeuvre", "Manoeuvre", _HOW)
def manoeuvre(play: Scrolls, who: Character, how: str) -> None:
    """Spend an action on a manoeuvre, which is only logged."""
    play.say("action", f"{who.name} manoeuvres" + (how and f": {how}"), who)


@_action("standby", "Standby", _HOW)
def standby(play: Scrolls, who: Character, how: str) -> None:
    """Spend an action standing by, which is only logged."""
    play.say("action", f"{who.name} stands by" + (how and f": {how}"), who)


@move("pass", "Pass", _ACTOR, group="Fight", unless=rounds.FIGHT.is_off, own=True)
def pass_turn(play: Scrolls, who: Character) -> None:
    """Give up the rest of the turn."""
    rounds.need_turn(play.table, who)
    play.say("action", f"{who.name} passes", who)
    rounds.end_turn(play)
