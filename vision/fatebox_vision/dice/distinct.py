"""Each die once: no face taken for a small die, and no huddle or tray of dice for a large one."""

import math
from collections.abc import Sequence

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.finder import Spot
from fatebox_vision.dice.guess import is_familiar, shows_plain_pips
from fatebox_vision.dice.looks import Sighting

_NESTED = 1.5  # how much larger one thing must be to hold another
_WIDEST = 3.2  # of a die, in its faces


def distinct(sightings: Sequence[Sighting]) -> list[Sighting]:
    """The likeliest first."""
    possible = [die for die in sightings if die.presence > thresholds.POSSIBLE]
    wholes = [die for die in possible if not _holds_dice(die, possible)]
    kept: list[Sighting] = []
    for die in sorted(wholes, key=lambda die: (-min(die.presence, thresholds.CERTAIN), -die.score)):
        if any(_is_inside(die, other) and _is_convincing(other) for other in wholes):
            continue
        leader = kept[0] if kept and kept[0].presence > thresholds.CERTAIN else die
        if not of_a_size(die.size, leader.size):
            die.prior = thresholds.ODD_SIZE
        if die.presence > thresholds.POSSIBLE and not any(_repeats(die, old) for old in kept):
            kept.append(die)
    return kept


def of_a_size(one: float, other: float) -> bool:
    """As the dice on one table are."""
    return 0.42 < one / other < 2.4


def apart(one: Spot | Sighting, other: Sighting) -> float:
    """From centre to centre, in sizes of the larger."""
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _repeats(die: Sighting, likelier: Sighting) -> bool:
    """Two dice overlap only in a stack, and even there they have two top faces."""
    two = math.dist(die.top[:2], likelier.top[:2]) > 0.3 * die.size
    stack = two and die.presence > thresholds.PRESENT and likelier.piled > thresholds.PILED_IF_SHORT
    return apart(die, likelier) < (0.42 if stack else 0.55)


def _is_convincing(die: Sighting) -> bool:
    """Certainly a die, lying by itself, with a mark that a die might bear."""
    if die.presence < thresholds.CERTAIN or die.piled > thresholds.PILED:
        return False
    if shows_plain_pips(die):
        return True
    return float(die.looked(close=1).marks.max()) > thresholds.LIKELY_MARK and is_familiar(die)


def _holds_dice(large: Sighting, others: Sequence[Sighting]) -> bool:
    """One face of a d20 can pass for a die, and a pip for a 1, but two faces cannot."""
    inside = [die for die in others if _is_inside(die, large) and _is_convincing(die)]
    if any(large.size > _WIDEST * die.size for die in inside):
        return True
    inside = [die for die in inside if die.pips.argmax() != 1]
    return len(inside) > 1 or bool(inside and (large.shape == "d6" or not _is_convincing(large)))


def _is_inside(small: Sighting, large: Sighting) -> bool:
    return large.size > _NESTED * small.size and apart(small, large) < 0.45
