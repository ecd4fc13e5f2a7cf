"""A die that no hand took is still in the tray: one of those that seem new is it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fatebox_vision.dice import Die, Doubt
from fatebox_vision.tray.flight import Flight
from fatebox_vision.tray.places import apart

_IN_ITS_PLACE = 0.5  # dice
_FURTHEST = 5  # dice; a knock that sends one further is asked about


@dataclass
class Knocks:
    knocked: dict[Die, int] = field(default_factory=dict)  # with the id that each had
    suspects: set[Die] = field(default_factory=set)  # each may be thrown, or an old die


def knocks(loose: Sequence[Die], missing: Mapping[int, Die], flight: Flight) -> Knocks:
    """`loose` dice lie where none did, and the `missing`, by id, lay there at the last rest."""
    found, struck = Knocks(), {}
    for id, old in missing.items():
        if old.doubt == Doubt.FAINT or not flight.is_astray(old):
            continue
        alike = (die for die in loose if may_be_one(old, die))
        heirs = [die for die in alike if flight.may_have_become(old, die)]
        if flight.was_handled(old):
            found.suspects.update(die for die in heirs if die.face == old.face)
        else:
            struck[id] = sorted(heirs, key=lambda die: (die.face != old.face, apart(die, old)))
    if len(loose) <= len(struck):  # none came in: with new faces, they were thrown by a jolt
        if Counter(map(_shown, loose)) <= Counter(_shown(missing[id]) for id in struck):
            found.suspects.update(loose)
        return found
    for id in sorted(struck, key=lambda id: all(d.face != missing[id].face for d in struck[id])):
        old, heirs = missing[id], [die for die in struck[id] if die not in found.knocked]
        if not (heirs and flight.was_seen and _is_plainly(old, heirs[0])):
            found.suspects.update(heirs or loose)  # with none, it went by way of a wall
            continue
        found.knocked[heirs[0]] = id
        if apart(old, heirs[0]) > _IN_ITS_PLACE:  # it may have rolled, and another show its face
            rivals = (die for die in heirs if apart(old, die) < _FURTHEST)
            found.suspects.update(die for die in rivals if _shown(die) != _shown(heirs[0]))
    return found


def may_be_one(old: Die, die: Die) -> bool:
    return die.doubt != Doubt.FAINT and (old.kind == die.kind or bool(old.doubt or die.doubt))


def _is_plainly(old: Die, die: Die) -> bool:
    """Another face in the same place may be a die that lies on the old one."""
    if die.doubt == Doubt.STACKED or old.kind != die.kind:
        return False
    return apart(old, die) < _FURTHEST and (old.face == die.face or apart(old, die) > 1)


def _shown(die: Die) -> tuple[str, str]:
    return die.kind, die.face
