"""Spirit dice: changing them, paying the cost of a talent or a spell, and their coming back."""

import re
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Any

from fatebox_rules import Args, Choice, Malformed, Refused, Steps, Thing, fold, quoted
from fatebox_rules.games.scrolls_of_fate.model import (
    DEAD,
    SPIRIT_DICE,
    Character,
    Scrolls,
    ScrollsTable,
)

NO_COST = "none"
_GAPS = {"doubles": 0, "steps": 1}  # between the two dice that pay
_FACES = {"E": (2, 4, 6), "O": (1, 3, 5)} | {str(face): (face,) for face in range(1, 7)}
_USUAL_COSTS = (NO_COST, *"123456EO", *_GAPS)


def hint(who: Character) -> str:
    return f"Spirit {who.pool}"


def change(play: Scrolls, who: Character, old: int, new: int) -> None:
    """Each change is told by itself, since a pool that was told earlier would be stale."""
    who.spirit.remove(old)
    who.spirit = sorted([*who.spirit, new])
    play.write("spirit", f"{who.name}'s spirit {old} becomes {new}", who)


def refresh(play: Scrolls, who: Character) -> Steps[None]:
    rolling = play.dice(who, who.exhausted, 6, "Spirit", "Roll spirit dice", secret=who.npc)
    if thrown := (yield from rolling):
        who.spirit, who.exhausted = sorted(who.spirit + thrown), 0
        play.write("spirit", f"{who.name}'s spirit: {who.pool}", who)


def owed(play: Scrolls) -> list[Character]:
    """Those who have dice to refresh."""
    return [who for who in play.table.seats if who.exhausted and not (who.away or who.has(DEAD))]


def refresh_all(play: Scrolls) -> Steps[None]:
    for who in owed(play):
        yield from refresh(play, who)


def renew(who: Character) -> None:
    """A fresh set, which counts as exhausted until it is rolled."""
    who.spirit, who.exhausted = [], 0 if who.npc or who.has(DEAD) else SPIRIT_DICE


def reward(play: Scrolls, who: Character) -> Steps[None]:
    """A critical in a fight turns any one die to any number."""
    while True:
        changes = {
            f"{old}:{new}": f"Turn a {old} to {new}"
            for old in sorted(set(who.spirit))
            for new in range(6, 0, -1)
            if new != old
        }
        if not (chosen := (yield from play.offer(who, "Critical", changes, hint(who)))):
            return
        old, new = map(int, chosen.split(":"))
        if old in who.spirit:  # else the host corrected the pool meanwhile
            change(play, who, old, new)
            return


def penalty(play: Scrolls, who: Character) -> None:
    """A fumble in a fight turns the highest die to 1."""
    if (highest := max(who.spirit, default=1)) > 1:
        change(play, who, highest, 1)


def ways_to_pay(cost: str, pool: Sequence[int]) -> list[tuple[int, ...]]:
    """The cheapest first."""
    ways: set[tuple[int, ...]]
    if cost in _GAPS:
        ways = {pair for pair in combinations(sorted(pool), 2) if pair[1] - pair[0] == _GAPS[cost]}
    else:
        wanted = "" if cost == NO_COST else cost
        ways = {
            tuple(sorted(dice))
            for dice in permutations(pool, len(wanted))
            if all(die in _FACES[sign] for die, sign in zip(dice, wanted, strict=True))
        }
    return sorted(ways, key=lambda dice: (sum(dice), dice))


def _costs(table: ScrollsTable, args: Args) -> list[str]:
    """For the knob: the usual costs, then the longer ones that this pool can pay."""
    pool = sorted(args["who"].spirit) if args.get("who") else []
    handfuls = [dice for count in range(2, SPIRIT_DICE + 1) for dice in combinations(pool, count)]
    letters = ("".join(sorted("EO"[die % 2] for die in dice)) for dice in handfuls)
    numbers = ("".join(map(str, dice)) for dice in handfuls)
    return list(dict.fromkeys([*_USUAL_COSTS, *letters, *numbers]))


class _Cost(Choice):
    def read(self, raw: Any, table: Any, args: Args) -> str:
        word = fold(str(raw))
        if word in (NO_COST, *_GAPS):
            return word
        signs = re.sub(r"[\s,+]", "", word.replace("even", "e").replace("odd", "o")).upper()
        if 0 < len(signs) <= SPIRIT_DICE and set(signs) <= set(_FACES):
            return "".join(sorted(signs))
        raise Malformed(
            f"{quoted(raw)} is not a cost. Expected none, doubles, steps, "
            f"or up to {SPIRIT_DICE} of 1 to 6, E and O, as in 5, EE or 1,2."
        )


COST = _Cost("cost", "Cost", _costs, open=True, default=NO_COST)


def cost_of(thing: Thing) -> str:
    return str(thing["cost"] or NO_COST)


def cannot_pay(who: Character, cost: str) -> str | None:
    if ways_to_pay(cost, who.spirit):
        return None
    return (
        f"{who.name} cannot pay {cost}: the ready dice are {who.pool}. "
        "Gather spirit, or use another talent."
    )


def pay(play: Scrolls, who: Character, cost: str, name: str) -> Steps[tuple[int, ...]]:
    """Exhaust the dice for the thing of that name. Where several ways pay, the player picks."""
    paid: tuple[int, ...] | None = None
    while paid not in (ways := ways_to_pay(cost, who.spirit)):  # the pool may be corrected
        if reason := cannot_pay(who, cost):
            raise Refused(reason)
        ids = {",".join(map(str, dice)): dice for dice in ways}
        labels = {way: way.replace(",", " ") for way in ids}
        paid = ids[(yield from play.choose(who, "Exhaust", labels, hint(who)))]
    assert paid is not None
    play.say("talent", f"{who.name} uses {name}", who)
    for die in paid:
        who.spirit.remove(die)
    who.exhausted += len(paid)
    if paid:
        play.write("spirit", f"{who.name} exhausts {' '.join(map(str, paid))}", who)
    return paid
