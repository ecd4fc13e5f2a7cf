"""Whether a die lies flat on the floor. It can lean only if there is something to lean on."""

import math
from collections.abc import Sequence

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.lens import degrees_apart, lens_of, place_in, upright_at
from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import Doubt, Rect
from fatebox_vision.dice.request import Request
from fatebox_vision.dice.surroundings import something_beside
from fatebox_vision.dice.views import SHAPES

_REACH = 0.72  # from a die's centre to its farthest corner, in its sizes, with a little to spare


def doubt_about_pose(
    request: Request, die: Sighting, kind: str, others: Sequence[Sighting], all_found: bool
) -> Doubt | None:
    if _is_stacked(request, die, others, all_found):
        return Doubt.STACKED
    known = request.overhead or request.lens
    if kind == "d20" and not known:
        return _doubt_about_d20(request, die, others)
    most = (thresholds.KNOWN_LENS if known else thresholds.ANY_LENS)[kind]
    tilt = _tilt(request, die, kind)
    if tilt <= most.propped or _lies_as_the_others_do(request, die, others, most.propped):
        return None
    if _could_lean(request, die, others):
        return Doubt.COCKED
    if tilt <= most.alone:
        return None
    return Doubt.COCKED if request.overhead else Doubt.SLANTED


def may_lean_on_a_die(die: Sighting, others: Sequence[Sighting]) -> bool:
    """A neighbour hides part of its outline, so one look can understate its tilt."""
    return min(die.tilts) > thresholds.SUSPECT_TILT and _touches_a_die(die, others)


def _touches_a_die(die: Sighting, others: Sequence[Sighting]) -> bool:
    return any(_apart(die, other) < 1.7 * _REACH for other in others)


def _doubt_about_d20(request: Request, die: Sighting, others: Sequence[Sighting]) -> Doubt | None:
    """From the side a d20 often shows some other face squarely, and nothing on it gives that away.

    So through an unknown lens it is trusted only close up, or with bare floor all round it.
    """
    most, tilt = thresholds.ANY_LENS["d20"], min(die.tilts)
    of_other_shapes = sum(SHAPES[int(other.shapes.argmax())] != "d20" for other in others)
    if _lies_as_the_others_do(request, die, others, most.alone, 2 if of_other_shapes > 1 else 3):
        return None
    close_up = die.size > min(request.picture.shape[:2]) / 5
    if tilt <= most.alone and close_up:
        return None
    could_lean = _could_lean(request, die, others)
    bare = not could_lean and not something_beside(request.picture, die.x, die.y, 2 * die.size)
    if tilt <= most.alone and bare:
        return None
    return Doubt.COCKED if could_lean and tilt > most.propped else Doubt.SLANTED


def _is_stacked(
    request: Request, die: Sighting, others: Sequence[Sighting], all_found: bool
) -> bool:
    if any(_apart(die, other) < 0.6 for other in others):
        return True
    unlikely = all_found and not request.overhead
    if die.piled <= (thresholds.PILED_DESPITE_COUNT if unlikely else thresholds.PILED):
        return False
    return not request.table.looks_piled_anyway(die, request.picture.shape)


def _tilt(request: Request, die: Sighting, kind: str) -> float:
    """In degrees, by the kindest lens that this picture may have been taken through."""
    from_flat, from_facing = die.tilts
    if request.overhead and request.lens:
        as_built = upright_at(die.x, die.y, request.picture.shape)
        return min(from_flat, degrees_apart(die.slant, as_built))
    return from_flat if request.overhead or kind == "d20" else min(from_flat, from_facing)


def _lies_as_the_others_do(
    request: Request, die: Sighting, others: Sequence[Sighting], most: float, least: int = 2
) -> bool:
    """Then it is the camera that leans."""
    if request.overhead:
        return False
    shape = request.picture.shape
    dice = [(place_in(shape, other.x, other.y), other.slant) for other in others]
    lens = lens_of(dice, least, thresholds.STEADY_LENS)
    if lens is None:
        return False
    return degrees_apart(die.slant, lens.upright(place_in(shape, die.x, die.y))) < most / 2


def _could_lean(request: Request, die: Sighting, others: Sequence[Sighting]) -> bool:
    return (
        _touches_a_die(die, others)
        or any(_reaches(die, prop) for prop in request.props)
        or _is_at_the_wall(request, die)
        or something_beside(request.picture, die.x, die.y, die.size)
    )


def _is_at_the_wall(request: Request, die: Sighting) -> bool:
    """A picture's edge may hide a wall, unless it was cut close round the die."""
    height, width = request.picture.shape[:2]
    margin = min(die.x, die.y, width - die.x, height - die.y)
    return margin < die.size and min(width, height) > 3 * die.size


def _reaches(die: Sighting, rect: Rect) -> bool:
    left, top, width, height = rect
    over = max(left - die.x, die.x - left - width, 0)
    down = max(top - die.y, die.y - top - height, 0)
    return math.hypot(over, down) < _REACH * die.size


def _apart(one: Sighting, other: Sighting) -> float:
    """From centre to centre, in dice."""
    return 2 * math.hypot(one.x - other.x, one.y - other.y) / (one.size + other.size)
