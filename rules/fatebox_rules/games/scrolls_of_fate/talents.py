"""Paying for talents with spirit dice, and gathering spirit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from fatebox_rules import (
    Args,
    Choice,
    Malformed,
    Number,
    Refused,
    Result,
    Steps,
    Text,
    Who,
    between_sessions,
    fold,
    move,
    quoted,
)
from fatebox_rules.games.scrolls_of_fate import rounds, spirit
from fatebox_rules.games.scrolls_of_fate.table import (
    ACTION,
    FREE,
    PREP,
    SPIRIT_DICE,
    START,
    Character,
    Scrolls,
    ScrollsTable,
    cannot_act,
)

NO_COST = "none"
_GAPS = {"doubles": 0, "steps": 1}  # between the two dice that pay
_FACES = {"E": (2, 4, 6), "O": (1, 3, 5)} | {str(face): (face,) for face in range(1, 7)}
_USUAL_COSTS = (NO_COST, *"123456EO", *_GAPS)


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
    handfuls = [dice for count in range(2, len(pool) + 1) for dice in combinations(pool, count)]
    letters = ("".join(sorted("EO"[die % 2] for die in dice)) for dice in handfuls)
    numbers = ("".join(map(str, dice)) for dice in handfuls)
    return list(dict.fromkeys([*_USUAL_COSTS, *letters, *numbers]))


@dataclass(frozen=True)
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


def _usual_timing(table: ScrollsTable, args: Args) -> str:
    """Out of turn, a talent is taken to be a reaction such as a block."""
    who = args.get("who")
    return FREE if table.round and who and who.name != table.up else ACTION


@move(
    "talent",
    "Use a talent",
    Who(unless=cannot_act),
    _Cost("cost", "Cost", _costs, open=True, default=NO_COST),
    Choice(
        "timing", "Timing", (ACTION, PREP, START, FREE), default=_usual_timing, remembered=False
    ),
    Text("name", "Talent", longest=40, remembered=False),
    unless=between_sessions,
)
def talent(play: Scrolls, who: Character, cost: str, timing: str, name: str) -> Steps[Result]:
    """Exhaust the spirit dice that a talent costs."""
    rounds.spend(play, who, timing)
    paid = yield from _payment(play, who, cost)
    play.say("talent", f"{who.name} uses {name or 'a talent'}", who)
    spirit.exhaust(play, who, paid)
    rounds.carry_on(play)
    detail = f"Exhaust {' '.join(map(str, paid))}" if paid else "No cost"
    return Result("success", "Talent", detail, {"paid": list(paid)})


def _payment(play: Scrolls, who: Character, cost: str) -> Steps[tuple[int, ...]]:
    while True:
        ways = {",".join(map(str, dice)): dice for dice in ways_to_pay(cost, who.spirit)}
        if not ways:
            raise Refused(
                f"{who.name} cannot pay {cost}: the ready dice are {who.pool}. "
                "Gather spirit, or use another talent."
            )
        labels = {way: way.replace(",", " ") for way in ways}
        paid = ways[(yield from play.choose(who, "Exhaust", labels, spirit.hint(who)))]
        if paid in ways_to_pay(cost, who.spirit):  # else the host corrected the pool meanwhile
            return paid


def _no_spirit(table: ScrollsTable, who: Character) -> str | None:
    reason = None if who.spirit else f"{who.name} has no ready spirit dice. Refresh them first."
    return cannot_act(table, who) or reason


def _ready_faces(table: ScrollsTable, args: Args) -> list[str]:
    return [str(die) for die in sorted(set(args["who"].spirit))] if args.get("who") else []


@move(
    "gather",
    "Gather spirit",
    Who(unless=_no_spirit),
    Choice(
        "die", "Die", _ready_faces, default=lambda *given: min(_ready_faces(*given), default=None)
    ),
    Number("to", "Turn it to", 1, 6, default=6),
    unless=between_sessions,
)
def gather(play: Scrolls, who: Character, die: str, to: int) -> Result:
    """Spend an action to turn one ready spirit die to any number."""
    rounds.spend(play, who)
    spirit.change(play, who, int(die), to)
    rounds.carry_on(play)
    return Result(headline="Gathered", detail=f"{die} becomes {to}")


def _none_exhausted(table: ScrollsTable, who: Character) -> str | None:
    return None if who.exhausted else f"{who.name} has no exhausted dice. Pick someone else."


@move("refresh", "Refresh spirit", Who(unless=_none_exhausted), unless=between_sessions)
def refresh(play: Scrolls, who: Character) -> Steps[None]:
    """Roll one character's exhausted dice now, as for someone who arrives late."""
    yield from spirit.refresh(play, who)
