"""Each die once: no face taken for a small die, and no huddle or tray of dice for a large one."""

import math
from collections.abc import Callable, Sequence

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.finder import Spot
from fatebox_vision.dice.guess import is_familiar, shows_plain_pips
from fatebox_vision.dice.looks import Looker, Sighting
from fatebox_vision.dice.views import SHAPES
from fatebox_vision.pictures import Picture

NESTED = 1.5  # how much larger one thing must be to hold another
WIDEST = 3.2  # of a die, in its faces

Convincing = Callable[[Sighting], bool]


def distinct(sightings: Sequence[Sighting], convincing: Convincing) -> list[Sighting]:
    """The likeliest first."""
    possible = [die for die in sightings if die.presence > thresholds.POSSIBLE]
    wholes = [die for die in possible if not _holds_dice(die, possible, convincing)]
    kept: list[Sighting] = []
    for die in sorted(wholes, key=lambda die: -die.presence):
        if any(_is_inside(die, other) and convincing(other) for other in wholes):
            continue
        leader = kept[0] if kept and kept[0].presence > thresholds.CERTAIN else die
        if not of_a_size(die.size, leader.size):
            die.prior = 0.01
        if die.presence > thresholds.POSSIBLE and not any(_repeats(die, old) for old in kept):
            kept.append(die)
    return kept


def _repeats(die: Sighting, likelier: Sighting) -> bool:
    """Two dice overlap only in a stack."""
    stack = die.presence > thresholds.PRESENT and likelier.piled > thresholds.PILED_IF_SHORT
    return apart(die, likelier) < (0.42 if stack else 0.55)


def is_convincing(looker: Looker, picture: Picture, die: Sighting) -> bool:
    """Certainly a die, lying by itself, with a mark that a die might bear."""
    if die.presence < thresholds.CERTAIN or die.piled > thresholds.PILED:
        return False
    if shows_plain_pips(die):
        return True
    looker.look_again(picture, die, wide=1, close=1)
    return float(die.marks.max()) > thresholds.SURE and is_familiar(die)


def has_a_telling_mark(die: Sighting) -> bool:
    """A dot, a stroke or a ring may be anything, but a plain 5 is on a die."""
    plain = float(die.marks.max()) > thresholds.PLAIN and die.familiarity > thresholds.TELLING
    return plain and die.mark not in ("pips-1", "0", "1", "minus", "blank", "symbol", "mirrored")


def of_a_size(one: float, other: float) -> bool:
    """As the dice on one table are."""
    return 0.42 < one / other < 2.4


def is_cube(die: Sighting) -> bool:
    return SHAPES[int(die.shapes.argmax())] == "d6"


def apart(one: Spot | Sighting, other: Sighting) -> float:
    """From centre to centre, in sizes of the larger."""
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _holds_dice(large: Sighting, others: Sequence[Sighting], convincing: Convincing) -> bool:
    """One face of a d20 can pass for a die, but two cannot, and neither can a pip."""
    inside = [die for die in others if _is_inside(die, large) and convincing(die)]
    if len(inside) != 1:
        return bool(inside)
    return is_cube(large) or large.size > WIDEST * inside[0].size or not convincing(large)


def _is_inside(small: Sighting, large: Sighting) -> bool:
    return large.size > NESTED * small.size and apart(small, large) < 0.45
