"""First Blow and the order of play, which bind only while a fight is on."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from fatebox_rules import (
    Choice,
    Flag,
    Phase,
    Refused,
    Result,
    Steps,
    Who,
    counted,
    move,
    player_move,
)
from fatebox_rules.games.five_dice_of_fate.model import (
    ACTIONS,
    BADDIES,
    MINION,
    Character,
    FiveDice,
    FiveDiceTable,
    cannot_act,
)

W = TypeVar("W", Character, Character | None)

REACT = Flag("react", "Out of turn", remembered=False, own=False)
_FIGHT = Phase("fight", lambda table: table.order)


def ready(table: FiveDiceTable) -> list[Character]:
    """Those whose turn it is and who have something left to do in it."""
    if not table.order:
        return []
    return [who for who in _sharing(table, table.order[0]) if _has_more(who)]


def up(table: FiveDiceTable) -> str | None:
    """Their id. Someone who has made both their rolls stays up, since damage may follow."""
    if not table.order:
        return None
    if table.order[0]:
        return table.order[0]
    if (effort := table.effort) and effort.hit and table.sheet(effort.who).npc:
        return effort.who
    return next((who.id for who in ready(table)), None)


def place_name(table: FiveDiceTable) -> str:
    return f"{table.name_of(table.order[0])} is" if table.order[0] else "The baddies are"


def spend(
    play: FiveDice, who: Character, *, fights: bool = False, react: bool | None = None
) -> None:
    """Pay for an action before it happens; `carry_on` follows it. A minion fights once a round.

    `react` is the move's own switch for acting out of turn, at no cost, where it has one.
    """
    if react:
        return
    need_free_mind(who)
    take_turn(play, who, may_react=react is not None)
    if play.table.order:
        who.acted = ACTIONS if fights and who.kind == MINION else who.acted + 1


def need_free_mind(who: Character) -> None:
    if who.concentrating:
        raise Refused(f"{who.name} is concentrating and can do nothing else. Release it first.")


def take_turn(play: FiveDice, who: Character, *, may_react: bool = False) -> None:
    table = play.table
    table.effort = None
    if not table.order:
        return
    carry_on(play)
    if who in ready(table):
        return
    if who in _sharing(table, table.order[0]):
        raise Refused(f"{who.name} has no action left. Go to the next turn.")
    advice = f"{place_name(table)} up. Go to the next turn"
    if may_react:
        raise Refused(f"{advice}, or roll out of turn.", typed="Add react.")
    raise Refused(f"{advice}.")


def carry_on(play: FiveDice) -> None:
    """End a turn that has nothing left in it. Baddies with no sheets wait for the host."""
    table = play.table
    if table.order and _sharing(table, table.order[0]) and not ready(table):
        end_turn(play)


def _sharing(table: FiveDiceTable, place: str) -> list[Character]:
    return [table.sheet(place)] if place else [who for who in table.seats if who.npc]


def _has_more(who: Character) -> bool:
    """A fallen player's turn is their death roll."""
    able = who.standing or (who.status == "fallen" and not who.npc)
    return able and not who.away and who.acted < ACTIONS


def end_turn(play: FiveDice) -> None:
    table = play.table
    if table.effort:
        table.effort.hit = False
    for _ in range(2 * len(table.order)):  # twice round, as everyone may owe a turn
        table.order.append(table.order.pop(0))
        if _begin_turn(play):
            return
    play.say("order", "Nobody can act")


def _begin_turn(play: FiveDice) -> bool:
    table = play.table
    place = table.order[0]
    sharing = _sharing(table, place)
    for who in sharing:
        who.acted, who.spare_turn = 0, False
        if who.owes_turn:
            who.owes_turn = False
            if who.standing:
                play.say("order", f"{who.name} gave this turn up", who)
                return False
    if sharing and not ready(table):
        return False
    play.say("order", f"{place_name(table)} up")
    return True


def roll_off(
    play: FiveDice,
    among: Sequence[W],
    count: int,
    label: str,
    best: Callable[[Iterable[int]], int],
) -> Steps[W]:
    """Those who tie for the best total roll again. None rolls for the baddies."""
    hint = "Lowest goes first" if best is min else "Highest goes first"
    while len(among) > 1:
        totals = []
        for who in among:
            faces = yield from play.dice(who, count, 6, label, hint if who else "For the baddies")
            totals.append(sum(faces))
        among = [who for who, total in zip(among, totals, strict=True) if total == best(totals)]
        hint = "A tie: roll again"
    return among[0]


@move("start-fight", "Fight: First Blow", group="Fight", unless=_FIGHT.is_on)
def start_fight(play: FiveDice) -> Steps[Result]:
    """Roll for First Blow; play goes clockwise from the winner."""
    table = play.table
    rollers: list[Character | None] = [who for who in table.players if who.standing]
    if not rollers:
        raise Refused("No player can fight. Seat or heal someone first.")
    first = yield from roll_off(play, [*rollers, None], 2, "First Blow", max)
    # The host, who plays the baddies, sits between the last seat and the first.
    places = [*(who.id for who in table.seats if not who.npc), BADDIES]
    start = places.index(first.id if first else BADDIES)
    table.order, table.effort, table.attacks = places[start:] + places[:start], None, {}
    _begin_turn(play)
    return Result(headline=first.name if first else "Baddies", detail="First Blow")


@move("next", "Next turn", group="Fight", unless=_FIGHT.is_off, own=True)
def next_turn(play: FiveDice) -> Result:
    """End the turn of whoever is up."""
    end_turn(play)
    return Result(headline=play.table.name_of(play.table.order[0]) or "Baddies")


@move("forfeit", "Out of time", group="Fight", unless=_FIGHT.is_off)
def forfeit(play: FiveDice) -> None:
    """Call a slow player's turn forfeit; they can still use it to help someone."""
    who = next(iter(ready(play.table)), None)
    if not who or who.npc or not who.standing:
        raise Refused("No player is deciding on an action. Go to the next turn.")
    who.spare_turn = True
    play.say("order", f"{who.name} is out of time", who)
    end_turn(play)


@move("end-fight", "End the fight", group="Fight", unless=_FIGHT.is_off)
def end_fight(play: FiveDice) -> None:
    """Drop the order of play; the fallen stop rolling for their lives."""
    table = play.table
    table.order, table.effort, table.attacks = [], None, {}
    play.say("order", "The fight is over")
    for who in table.seats:
        who.acted, who.owes_turn, who.spare_turn = 0, False, False
        if who.status == "fallen" and not who.npc:
            who.stable = True
            play.say("life", f"{who.name} is stable at 0", who)


_DEEDS = {"look": "looks around", "talk": "talks", "use": "uses something"}


@player_move(
    "act",
    "Look, talk or use",
    Who(unless=cannot_act),
    Choice("action", "Action", tuple(_DEEDS), required=True, bare=True),
    group="Fight",
)
def act(play: FiveDice, who: Character, action: str) -> None:
    """Spend an action on something that needs no roll."""
    spend(play, who)
    play.say("action", f"{who.name} {_DEEDS[action]}", who)
    carry_on(play)


@player_move("move", "Move", Who(unless=cannot_act), group="Fight")
def make_move(play: FiveDice, who: Character) -> Steps[Result]:
    """Spend an action to move up to one die of spaces."""
    spend(play, who)
    (spaces,) = yield from play.dice(who, 1, 6, "Move")
    play.say("move", f"{who.name} moves up to {spaces}", who)
    carry_on(play)
    return Result("done", f"Move {spaces}", f"Up to {counted(spaces, 'space')}", {"spaces": spaces})
