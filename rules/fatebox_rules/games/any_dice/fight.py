"""A turn order from everyone's initiative, and a throw's total taken off a counter."""

from collections.abc import Iterator

from fatebox_rules import (
    COUNTER,
    COUNTER_PICK,
    Call,
    CutIn,
    Flag,
    Line,
    Play,
    Refused,
    Result,
    Section,
    Sheet,
    Steps,
    Throw,
    Who,
    absent,
    find,
    move,
    roll_dice,
)
from fatebox_rules.games.any_dice.model import HP, DiceTable, LastThrow, is_down
from fatebox_rules.games.any_dice.rolls import no_throw
from fatebox_rules.games.any_dice.saved import saved_rolls, system_of

_THROWS = ("throw", "handful", "reroll", "take")


@move("initiative", "Initiative", Who(label="Only", required=False, unless=absent), group="Fight")
def initiative(play: Play[DiceTable], who: Sheet | None) -> Steps[Result]:
    """Everyone here rolls for a place in the turn order; with a name, one joins the fight."""
    table, play.title = play.table, "Initiative"
    if who and not table.initiative:
        raise Refused("There is no order to join. Have everyone roll initiative first.")
    totals = dict(table.initiative) if who else {}
    for sheet in [who] if who else list(filter(table.acts, table.seats)):
        rolls = saved_rolls(table, sheet)
        saved = rolls.get(find("Initiative", rolls) or "")
        dice = saved["dice"] if saved else system_of(table, {}).initiative
        thrown = Throw.of(dice, adv=bool(saved and saved["adv"]), dis=bool(saved and saved["dis"]))
        totals[sheet.id] = (yield from roll_dice(play, sheet, thrown.rolled, "Initiative")).total
    # Players win ties, in the order of their seats. Whoever has not rolled goes last.
    seats = sorted(table.seats, key=lambda s: (s.id not in totals, -totals.get(s.id, 0), s.npc))
    at = seats.index(table.up) if who and table.up else 0
    table.order, table.initiative = [sheet.id for sheet in seats[at:] + seats[:at]], totals
    if not table.up:
        raise Refused("Nobody can act. Seat someone first.")
    told = ", ".join(f"{sheet.name} {totals[sheet.id]}" for sheet in seats if sheet.id in totals)
    play.say("order", f"The order is {told}")
    return Result(headline=f"{table.up.name} is up")


@move(
    "take",
    "Take the total",
    *COUNTER_PICK,
    Flag("half", "Half of it"),
    Flag("add", "Add it instead"),
    unless=no_throw,
)
def take(play: Play[DiceTable], who: Sheet, counter: str, half: bool, add: bool) -> Result:
    """Take the last throw's damage, or else its total, off a counter."""
    table, last, thing = play.table, play.table.last, who.thing(counter)
    assert last
    if last.roll.attack and not last.amount:
        raise Refused("That attack did no damage. Throw some, or change the counter itself.")
    amount = (last.amount // 2 if half else last.amount) * (1 if add else -1)
    was_down = is_down(who)
    told = f"{amount:+} {'' if thing.hidden else counter}".replace("-", "−", 1).strip()
    play.title = who.name
    play.say("step", f"{who.name}: {told}", who)
    COUNTER.add(play, who, thing, amount)
    last.taken.append(who.id)
    if (thrower := table.seated(last.who)) and thrower.npc != who.npc and not add:
        table.aims[thrower.id] = who.id
    if is_down(who) and not was_down:
        play.say("down", f"{who.name} is down", who, word="Down")
    return Result(headline=told)


def follow_ups(table: DiceTable, last: Call) -> list[CutIn]:
    """The last throw's amount for each whom it may be meant for, and the next turn."""
    thrown = table.last if last.move in _THROWS else None
    offers = list(_takers(table, thrown)) if thrown and thrown.meant_for and thrown.amount else []
    return [*offers, CutIn("Next turn", Call("next"))] if table.up else offers


def _takers(table: DiceTable, last: LastThrow) -> Iterator[CutIn]:
    thrower, is_harm = table.seated(last.who), last.meant_for == HP
    if last.taken and (last.roll.attack or not is_harm):  # a fireball goes on
        return
    if not is_harm:
        among = [thrower] if thrower else table.players
    elif target := table.seated(last.target):
        among = [target]
    else:
        among = table.foes(thrower) if thrower else [s for s in table.seats if not s.away]
    amount = f"{-last.amount if is_harm else last.amount:+}".replace("-", "−")
    for who in (each for each in among if each.id not in last.taken):
        if (counter := who.thing_called(last.meant_for, COUNTER.id)) and not counter.hidden:
            call = Call("take", {"who": who.name, "counter": counter.name, "add": not is_harm})
            yield CutIn(f"{who.name} {amount} {counter.name}", call, True, last.audience)


def turn_order(table: DiceTable) -> list[Section]:
    """Whoever is up comes first."""
    acting = filter(table.acts, map(table.sheet, table.order))
    lines = [Line(sheet.name, str(table.initiative.get(sheet.id, ""))) for sheet in acting]
    return [Section("Turn order", lines)] if lines else []
