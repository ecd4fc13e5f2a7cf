"""Absorbing a hit with stress and consequences, or being taken out."""

import re
from dataclasses import replace
from itertools import combinations

from fatebox_rules import (
    PUBLIC,
    Number,
    Refused,
    Result,
    Steps,
    Who,
    between_sessions,
    counted,
    move,
)
from fatebox_rules.games.fate import aspects, conflict
from fatebox_rules.games.fate.model import (
    CONSEQUENCES,
    MILD,
    MODERATE,
    MOST,
    SEVERE,
    TAKEN_OUT,
    Aspect,
    Character,
    Fate,
    FateTable,
    cannot_act,
)

_Way = tuple[int, tuple[str, ...]]  # a stress box, or 0 for none, and consequences
STAND_IN = re.compile(rf".+'s ({'|'.join(CONSEQUENCES)})( \d+)?")  # for one with no name
_HURTS = {  # for a knob to pick from: of the body, and of the mind
    MILD: (("Bruised", "Winded", "Grazed", "Dazed"), ("Flustered", "On edge", "Stung")),
    MODERATE: (("Deep cut", "Cracked rib", "Bad limp", "Burnt"), ("Shaken", "Ashamed", "Afraid")),
    SEVERE: (("Broken leg", "Gut wound", "Maimed"), ("Broken nerve", "Haunted", "In despair")),
}


def ways_to_absorb(who: Character, shifts: int) -> dict[str, _Way]:
    """Those with no needless part, the least lasting first."""
    boxes = [box for box in range(who.boxes + 1) if box not in who.stress]
    slots = [] if who.nameless else [kind for kind in CONSEQUENCES if kind not in who.consequences]
    hurts = [some for size in range(len(slots) + 1) for some in combinations(slots, size)]
    ways = {}
    for some in sorted(hurts, key=lambda some: some[::-1]):  # the names sort by severity
        for box in boxes:
            parts = {f"box-{box}": box} if box else {}
            parts |= {kind: CONSEQUENCES[kind] for kind in some}
            if 0 <= sum(parts.values()) - shifts < min(parts.values(), default=0):
                ways["+".join(parts)] = (box, some)
    return ways


def absorb(
    play: Fate, who: Character, shifts: int, attacker: Character | None, verdict: Result
) -> Steps[Result]:
    """Take the hit. The verdict comes back with the word for how that went."""
    hit = counted(shifts, "shift")
    play.say("step", f"{who.name} is hit for {hit}", who, shifts=shifts)
    left = _thin_out(play, who, shifts)
    absorbed = replace(verdict, headline=f"Hit {shifts}")
    if not left:
        return absorbed
    ways = ways_to_absorb(who, left)
    options = {id: id.replace("-", " ").replace("+", " + ").capitalize() for id in ways}
    options[TAKEN_OUT] = "Taken out"
    if who.nameless:  # they are not asked, and check the lowest box that will do
        chosen = next(iter(options))
    else:
        chosen = yield from play.choose(who, "Absorb", options, f"{who.name} takes {hit}")
    if chosen == TAKEN_OUT:
        who.status, who.fallen = TAKEN_OUT, who.mob
        play.say("status", f"{who.name} is taken out", who, word="Taken out")
        return replace(verdict, headline="Out")
    if chosen not in ways_to_absorb(who, left):
        raise Refused(f"After the correction, {who.name} cannot take that. Pick another, or undo.")
    box, hurts = ways[chosen]
    if box:
        who.stress = sorted([*who.stress, box])
        play.write("stress", f"{who.name} checks box {box}", who)
    for kind in hurts:
        aspect = suffer(play.table, who, kind)
        who.suffered += 1
        play.say("consequence", f"{who.name}: {kind} consequence", who, severity=kind)
        aspects.grant(play, aspect, attacker, 1)
    return absorbed


def _thin_out(play: Fate, who: Character, shifts: int) -> int:
    """What is more than one of a mob can take goes on to the next. Gives the shifts left."""
    before = who.fallen
    while who.members > 1 and shifts and not ways_to_absorb(who, shifts):
        shifts -= 1 + max(box for box in range(who.boxes + 1) if box not in who.stress)
        who.fallen, who.stress = who.fallen + 1, []
    if (fell := who.fallen - before) and (not shifts or ways_to_absorb(who, shifts)):
        play.say("status", f"{who.name}: {counted(fell, 'falls', 'fall')}", who)
    return shifts


def name_consequences(play: Fate, verdict: Result) -> Steps[Result]:
    """Offer to name each that this move dealt. It comes last, so the next move can decline it."""
    play.provisional = verdict
    for event in [event for event in play.events if "severity" in event.data]:
        who, severity = play.table.sheet(event.who_id), event.data["severity"]
        usual = _HURTS[severity][play.table.mental]
        names = {name: name for name in usual}
        name = yield from play.offer(
            who, "Name it", names, f"Name the {severity} consequence",
            open=True, audiences=dict.fromkeys(names, PUBLIC),
        )  # fmt: skip
        for aspect in play.table.aspects_on(who, severity):  # a correction may have cleared it
            if name and name != aspect.name:
                # Two can have the same hurt, but no two aspects the same name.
                taken = any(other.key == Aspect(name).key for other in play.table.standing)
                aspects.rename(play, aspect, f"{name} ({who.name})" if taken else name)
    return verdict


def suffer(table: FateTable, who: Character, kind: str, name: str = "") -> Aspect:
    """Fill a free consequence slot."""
    aspect = aspects.place(table, Aspect(name, kind, who.id), f"{who.name}'s {kind}")
    who.consequences = [each for each in CONSEQUENCES if each in (*who.consequences, kind)]
    who.healing = who.healing and kind != MODERATE
    return aspect


@move(
    "hit",
    "Take a hit",
    Who(unless=cannot_act),
    Number("shifts", "Shifts", 1, MOST, required=True),
    Who("by", "Dealt by", required=False),
    group="Conflict",
    unless=between_sessions,
)
def hit(play: Fate, who: Character, shifts: int, by: Character | None) -> Steps[Result]:
    """Absorb shifts that came of no roll here."""
    result = yield from absorb(play, who, shifts, by, Result("absorbed"))
    if who.status == TAKEN_OUT:
        result = replace(result, outcome=TAKEN_OUT)
    conflict.carry_on(play)
    return (yield from name_consequences(play, result))
