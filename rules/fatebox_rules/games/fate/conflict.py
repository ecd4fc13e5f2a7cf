"""Conflicts: sides, turn order and zones, which bind only while one is on."""

from collections.abc import Sequence
from dataclasses import replace

from fatebox_rules import (
    Args,
    Choice,
    Flag,
    ListOf,
    Phase,
    Ratings,
    Refused,
    Result,
    Who,
    listed,
    move,
    player_move,
)
from fatebox_rules.games.fate import points, zones
from fatebox_rules.games.fate.model import (
    CONCEDED,
    MOST_ZONES,
    Character,
    Conflict,
    Fate,
    FateTable,
    cannot_act,
)
from fatebox_rules.games.fate.skills import ANY_SKILL
from fatebox_rules.games.fate.zones import Zone

_QUICKNESS = {"physical": ("survival", "notice"), "mental": ("will",)}
_PLAYERS, _NPCS = 1, 2
_MOST_SIDES = 9
_CONFLICT = Phase("conflict", lambda table: table.conflict)


def fighters(table: FateTable) -> list[Character]:
    """Those still in the conflict, in turn order."""
    sides = table.conflict.sides if table.conflict else {}
    return [who for who in map(table.sheet, sides) if who.acts]


def up(table: FateTable) -> Character | None:
    """With nobody left to act in this exchange, the first of the next."""
    if not table.conflict:
        return None
    return next(iter(_waiting(table, table.conflict) or fighters(table)), None)


def join(table: FateTable, who: Character) -> None:
    """A newcomer acts last, on the side of their own kind."""
    if table.conflict:
        table.conflict.sides[who.id] = _NPCS if who.npc else _PLAYERS


def check_turn(play: Fate, who: Character, helpers: Sequence[Character], react: bool) -> None:
    if not (conflict := play.table.conflict):
        return
    _turn_over(play, conflict)
    if who.id in conflict.sides and not react:
        _check_up(play.table, who, "act out of turn", typed="Add react.")
    for helper in helpers:
        if helper.id in conflict.acted:
            raise Refused(f"{helper.name} has acted in this exchange. Pick another helper.")


def use_actions(play: Fate, *actors: Character) -> None:
    if conflict := play.table.conflict:
        _turn_over(play, conflict)
        conflict.acted += [who.id for who in actors if who.id in conflict.sides]


def check_reach(table: FateTable, who: Character, target: Character) -> None:
    conflict = table.conflict
    if conflict and {who.id, target.id} <= set(conflict.sides) and who.zone != target.zone:
        raise Refused(
            f"{target.name} is in {zones.name_of(table, target.zone)}. "
            "Move there, or act at a distance.",
            typed="Add ranged.",
        )


def carry_on(play: Fate) -> None:
    """After an action: end the conflict where one side is left, or say who is up."""
    if not (conflict := play.table.conflict):
        return
    left = fighters(play.table)
    if len({conflict.sides[who.id] for who in left}) < 2:
        end_conflict.run(play)
        if left:
            play.say("order", f"Still standing: {listed(who.name for who in left)}")
    else:
        _turn_over(play, conflict)
        who = _waiting(play.table, conflict)[0]
        play.say("order", f"{who.name} is up", who)


def _waiting(table: FateTable, conflict: Conflict) -> list[Character]:
    return [who for who in fighters(table) if who.id not in conflict.acted]


def _turn_over(play: Fate, conflict: Conflict) -> None:
    if not _waiting(play.table, conflict):
        conflict.exchange += 1
        conflict.acted, conflict.moved = [], []
        play.say("order", f"Exchange {conflict.exchange}")


def _check_up(table: FateTable, who: Character, instead: str, typed: str = "") -> None:
    if (first := up(table)) and first is not who:
        raise Refused(f"{first.name} is up. Go to the next turn, or {instead}.", typed=typed)


_FIGHTER = Who(unless=cannot_act)


@move(
    "start-conflict",
    "Start a conflict",
    Choice("kind", "Kind", tuple(_QUICKNESS), default="physical", bare=True),
    ListOf("among", "Only these", _FIGHTER),
    Ratings("sides", "Sides", _FIGHTER, 1, _MOST_SIDES),
    zones.NAMES,
    Ratings(
        "at",
        "Starting zones",
        _FIGHTER,
        1,
        MOST_ZONES,
        words=lambda table, args: zones.numbered(args["zones"]),
    ),
    replace(ANY_SKILL, label="Order by"),
    group="Conflict",
    unless=_CONFLICT.is_on,
)
def start_conflict(
    play: Fate,
    kind: str,
    among: list[Character],
    sides: dict[Character, int],
    at: dict[Character, int],
    skill: str | None,
    **named: list[str],
) -> Result:
    """Fix sides, zones and turn order. Unless told otherwise, the players face the NPCs."""
    present = [who for who in play.table.seats if who.acts]
    taking_part = [who for who in present if not among or who in (*among, *sides, *at)]
    taking_part.sort(
        key=lambda who: (-_quickness(who, [skill] if skill else _QUICKNESS[kind]), who.npc)
    )
    side = {who.id: sides.get(who, _NPCS if who.npc else _PLAYERS) for who in taking_part}
    if not sides and len(set(side.values())) == 1:  # each for themselves
        side = {id: number for number, id in enumerate(side, _NPCS + 1)}
    if len(set(side.values())) < 2:
        raise Refused("A conflict needs two sides. Seat an opponent, or give other sides.")
    play.table.conflict = Conflict(kind, side, zones.checked(named["zones"]))
    for who in taking_part:
        who.zone = at.get(who, who.zone)
    play.say("order", f"A {kind} conflict: {', '.join(who.name for who in taking_part)}")
    carry_on(play)
    return Result(headline="Conflict")


def _quickness(who: Character, skills: Sequence[str]) -> int:
    listed_skills = (who.skills[skill] for skill in skills if skill in who.skills)
    return max(listed_skills, default=who.rating)


@move("next", "Next turn", group="Conflict", unless=_CONFLICT.is_off, own=True)
def next_turn(play: Fate) -> None:
    """End the turn of whoever is up."""
    if who := up(play.table):
        use_actions(play, who)
    carry_on(play)


def _own_zone(table: FateTable, args: Args) -> int:
    return int(args["who"].zone)


@move(
    "move",
    "Move",
    _FIGHTER,
    Zone(label="To zone", required=True, bare=True, relative=True, default=_own_zone),
    Flag("adjacent", "Next door", default=lambda t, args: abs(args["who"].zone - args["zone"]) < 2),
    Flag("obstacle", "Past an obstacle"),
    group="Conflict",
    unless=_CONFLICT.is_off,
    own=True,
)
def move_zone(play: Fate, who: Character, zone: int, adjacent: bool, obstacle: bool) -> None:
    """One zone an exchange is free; going further, or past an obstacle, takes the action."""
    conflict = play.table.conflict
    assert conflict
    if zone == who.zone:
        raise Refused(
            f"{who.name} is in {zones.name_of(play.table, zone)} already. Pick another zone."
        )
    _turn_over(play, conflict)
    is_free = adjacent and not obstacle and who.id not in conflict.moved
    if not (is_free and who.id in conflict.acted):  # the free step may also follow their action
        _check_up(play.table, who, "correct their zone")
    arrive(play, who, zone)
    if is_free:
        conflict.moved.append(who.id)
    else:
        use_actions(play, who)
        play.say("order", f"That is {who.name}'s action", who)
        carry_on(play)


def arrive(play: Fate, who: Character, zone: int) -> None:
    who.zone = zone
    there = ", ".join(aspect.name for aspect in play.table.public if aspect.zone == zone)
    text = f"{who.name} moves to {zones.name_of(play.table, zone)}"
    play.say("zone", f"{text} ({there})" if there else text, who)


@move(
    "name-zones",
    "Name the zones",
    replace(zones.NAMES, bare=True, relative=True, default=lambda t, a: list(zones.names(t))),
    group="Conflict",
    unless=_CONFLICT.is_off,
)
def name_zones(play: Fate, **named: list[str]) -> None:
    """Give the conflict's zones their names, in order, or add some."""
    assert play.table.conflict
    names = play.table.conflict.zones = zones.checked(named["zones"])
    play.say("zone", f"Zones: {listed(names) or 'no names'}")


@player_move("concede", "Concede", _FIGHTER, group="Conflict")
def concede(play: Fate, who: Character) -> Result:
    """Give in before the opponent rolls: a fate point, and one for each consequence just taken."""
    who.status = CONCEDED
    play.say("status", f"{who.name} concedes, and says how they leave", who)
    points.earn(play, who, 1 + who.suffered)
    carry_on(play)
    return Result(CONCEDED)


@move("end-conflict", "End the conflict", group="Conflict", unless=_CONFLICT.is_off)
def end_conflict(play: Fate) -> None:
    """Drop the turn order and the zones; the scene goes on."""
    if play.table.conflict:
        play.say("order", "The conflict is over")
    play.table.conflict = None
    for who in play.table.seats:
        who.suffered, who.zone = 0, 1
    for aspect in play.table.aspects:
        aspect.zone = 0
