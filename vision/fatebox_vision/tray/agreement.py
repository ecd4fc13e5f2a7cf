"""A die is sure only where frames taken at different moments say the same of it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from fatebox_vision.dice import Die, Doubt


def apart(one: Die, other: Die) -> float:
    """From centre to centre, in dice."""
    return math.dist(centre(one), centre(other)) * 2 / (one.box[2] + other.box[2])


def centre(die: Die) -> tuple[float, float]:
    left, top, width, height = die.box
    return left + width / 2, top + height / 2


def agreed(frames: Sequence[Sequence[Die]]) -> list[Die]:
    """Every die that any frame shows, as last seen. Sure needs two sure frames and no dissent."""
    sightings: list[list[Die]] = []
    for frame in reversed(frames):
        unmatched = list(sightings)
        for die in frame:
            nearest = min(unmatched, key=lambda seen: apart(seen[0], die), default=None)
            if nearest and apart(nearest[0], die) < 0.4:
                unmatched.remove(nearest)
                nearest.append(die)
            else:
                sightings.append([die])
    return [_verdict(seen) for seen in sightings]


def _verdict(seen: list[Die]) -> Die:
    sure = [die for die in seen if not die.doubt]
    best = max(sure or seen, key=lambda die: sum(die.face == other.face for other in seen))
    if len(seen) == 1:
        return replace(best, doubt=best.doubt or Doubt.FAINT)
    if len(sure) >= 2 and len({(die.kind, die.face) for die in seen}) == 1:
        return best
    return replace(best, doubt=next((die.doubt for die in seen if die.doubt), Doubt.UNCLEAR))
