"""Rounds, turns and timings, which bind only while a fight is on."""

from fatebox_rules import Phase, Refused, Result, Steps, between_sessions, move
from fatebox_rules.games.scrolls_of_fate import harm, spirit
from fatebox_rules.games.scrolls_of_fate.model import (
    ACTION,
    FREE,
    IMMOBILIZED,
    PARALYZED,
    POISONED,
    PREP,
    START,
    Character,
    Scrolls,
    ScrollsTable,
)

FIGHT = Phase("fight", lambda table: table.round)


def spend(play: Scrolls, who: Character, timing: str = ACTION) -> None:
    """Pay for an action before it happens; `carry_on` follows it."""
    table = play.table
    if timing == FREE:
        return
    if who.has(IMMOBILIZED):
        raise Refused(f"{who.name} is immobilized and takes only free actions. Cure that first.")
    if not table.round:
        return
    _is_decided(table)  # takes note of a foe who has only just joined
    if timing == START and not table.starting:
        raise Refused("Start timings come before a round's first action. Wait for the next round.")
    if timing != START:
        need_turn(table, who)
        table.starting = False
    if not who.timings.get(timing):
        raise Refused(f"{who.name} has no {timing} timing left. Wait for the next round.")
    who.timings[timing] -= 1


def need_turn(table: ScrollsTable, who: Character) -> None:
    if table.up != who.id:
        raise Refused(f"{table.up_name or 'Nobody'} is up, not {who.name}. Go to the next turn.")


def carry_on(play: Scrolls) -> None:
    """End a turn that has nothing left in it, or nobody left to fight."""
    table = play.table
    if _is_decided(table) or (table.up and not _can_go_on(table.sheet(table.up))):
        end_turn(play)


def end_turn(play: Scrolls) -> None:
    """A round or a fight's end that needs dice waits for `next`, so that no verdict is held up."""
    play.table.starting = False
    if _next_up(play):
        return
    if spirit.owed(play):
        over = "One side is down" if _is_decided(play.table) else "Round over"
        play.say("order", f"{over}: refresh next")
    else:
        _go_round(play)


def _is_decided(table: ScrollsTable) -> bool:
    """Players against NPCs, until one side has nobody standing. Other fights the host ends."""
    sides = {who.npc for who in table.seats if not (who.away or who.out)}
    table.two_sides |= table.round > 0 and len(sides) > 1
    return table.two_sides and len(sides) < 2


def _go_round(play: Scrolls) -> None:
    if not _is_decided(play.table):
        _ready_all(play)
    if _is_decided(play.table):  # poison may have done it just now
        _finish(play)


def _finish(play: Scrolls) -> None:
    stand_down(play.table)
    play.say("order", "The fight is over")


def _can_go_on(who: Character) -> bool:
    return not who.out and who.timings.get(ACTION, 0) > 0


def _next_up(play: Scrolls) -> bool:
    table = play.table
    table.up = None
    while not _is_decided(table) and table.waiting:
        who = table.sheet(table.waiting.pop(0))
        if not who.away and not who.out:
            _begin_turn(play, who)
            if _can_go_on(who):
                table.up = who.id
                play.say("order", f"{who.name} is up", who)
                return True
    return False


def _begin_turn(play: Scrolls, who: Character) -> None:
    who.withdrawn = False
    who.timings |= {PREP: 1, ACTION: who.actions}
    if who.has(POISONED):
        harm.wound(play, who, who.poison, "poison")
    if who.has(PARALYZED):
        who.timings |= {PREP: 0, ACTION: who.actions - 1}
        play.say("order", f"{who.name} loses an action", who)


def _ready_all(play: Scrolls) -> None:
    table = play.table
    table.round += 1
    table.starting = True
    table.waiting = [who.id for who in sorted(table.seats, key=lambda who: -who.initiative_now)]
    for who in table.seats:
        who.timings, who.stepped = {START: 1}, False
    play.say("order", f"Round {table.round}")
    _next_up(play)


def stand_down(table: ScrollsTable) -> None:
    table.round, table.up, table.waiting, table.starting = 0, None, [], False
    table.engagements, table.two_sides = [], False
    for who in table.seats:
        who.timings, who.stepped, who.withdrawn = {}, False, False


@move("start-fight", "Start a fight", group="Fight", unless=FIGHT.is_on)
def start_fight(play: Scrolls) -> Steps[Result]:
    """Begin the first round; the highest initiative goes first."""
    if all(who.away or who.out for who in play.table.seats):
        raise Refused("Nobody can act. Seat someone first.")
    yield from spirit.refresh_all(play)
    _go_round(play)
    return Result(headline=play.table.up_name or "Nobody")


@move("next", "Next turn", group="Fight", unless=FIGHT.is_off, own=True)
def next_turn(play: Scrolls) -> Steps[Result]:
    """End this turn; after the last, refresh spirit dice and begin a new round."""
    play.table.starting = False
    if not _next_up(play):
        yield from spirit.refresh_all(play)
        _go_round(play)
    return Result(headline=play.table.up_name or ("Nobody" if play.table.round else "Over"))


@move("end-fight", "End the fight", group="Fight", unless=FIGHT.is_off)
def end_fight(play: Scrolls) -> Steps[None]:
    """End the fight and refresh spirit dice."""
    _finish(play)
    yield from spirit.refresh_all(play)


@move("end-scene", "End the scene", unless=between_sessions)
def end_scene(play: Scrolls) -> Steps[None]:
    """End the scene, with any fight in it, and refresh spirit dice."""
    stand_down(play.table)
    play.say("scene", "The scene ends")
    yield from spirit.refresh_all(play)
