"""The search for dice: find their size, make one pass at it, and look at all that it shows."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import median

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.distinct import apart, distinct, of_a_size
from fatebox_vision.dice.finder import MOST_SPOTS, Spot, passes_over, strongest
from fatebox_vision.dice.guess import has_a_telling_mark, is_familiar, shows_plain_pips
from fatebox_vision.dice.looks import Sighting, rect_at
from fatebox_vision.dice.network import shipped
from fatebox_vision.dice.reading import MAY_HAVE_MISSED
from fatebox_vision.dice.request import Request
from fatebox_vision.dice.surroundings import has_the_floors_colour

# The sizes of a die to the finder, in the pixels of a pass.
_BEST, _GOOD, _SEEN = 26, (22, 44), (12, 56)
_FIRST_AREA, _MOST_AREA = 384 * 256, 1024 * 768  # the first leaves a die in the tray 24 wide
_COARSER = 0.36  # from one pass to the next, while the size is unknown
_GRID = 5  # blanks like the floor: more than a set of Fudge dice has
_WHOLE = 1.35  # a die, in its top faces


def search(request: Request) -> tuple[list[Sighting], str]:
    """Everything that may be a die, once each, and why that may not be all."""
    passes = _passes(request, *_scales(request))
    rough = _rough_spots(passes)
    seen = _looked_at(request, rough)
    known = _certain(seen)
    if all(die.pips.argmax() == 1 for die in known):  # a tray with a die in it is much like a 1
        faint = [s for spots in passes.values() for s in strongest(spots)[:2] if s not in rough]
        seen += _looked_at(request, faint if known else faint + _close_ups(request))
        rough, known = rough + faint, _certain(seen)
    spots = _pass_at_the_size_of(known or sorted(seen, key=_odds)[-1:], request, passes)
    for die in seen:  # that pass is the one to believe
        scores = (spot.score for spot in spots if _is_at(spot, die))
        die.score = max(thresholds.SPOT_UNCONFIRMED * die.score, *scores, 0)
    new = strongest([spot for spot in spots if _is_unexplained(spot, known)])
    likely = sum(spot.score > thresholds.SPOT_LIKELY for spot in new)
    seen += _looked_at(request, [s for s in new[: likely + thresholds.HUNCHES] if s not in rough])
    seen = request.each(partial(_reframed, request, _certain(seen)), seen)
    request.each(partial(_weigh, request, _certain(seen)), seen)
    found = distinct(seen)
    if sum(die.like_the_floor for die in found) >= _GRID:
        found = distinct([die for die in seen if not die.like_the_floor])
    # A photograph is seldom taken of no dice, so there even the finder's hunch must be explained.
    hunch = any(spot.score > thresholds.SPOT_LIKELY for spot in spots + rough)
    missed = MAY_HAVE_MISSED if hunch and not (found or request.context.lens) else ""
    return found, "too much in view" if likely == MOST_SPOTS else missed


def _scales(request: Request) -> Iterator[float]:
    """From one for small dice to one at which no die could be too large."""
    longest = max((max(region[2:]) for region in request.regions), default=0)
    yield (scale := min(0.7, _scale_for(_FIRST_AREA, request)))
    while scale * longest > 1.3 * _SEEN[1]:
        yield (scale := scale * _COARSER)


def _scale_for(area: int, request: Request) -> float:
    return math.sqrt(area / math.prod(request.picture.shape[:2]))


def _passes(request: Request, *scales: float) -> dict[float, list[Spot]]:
    return passes_over(request.picture, request.regions, scales, shipped("finder", request.threads))


def _rough_spots(passes: Mapping[float, list[Spot]]) -> list[Spot]:
    """The strong ones of any size, each from a pass that sees it well."""
    return strongest(
        [
            spot
            for scale, spots in passes.items()
            for spot in spots
            if spot.score > thresholds.SPOT_STRONG
            and (scale == max(passes) or spot.size * scale > _SEEN[0])
        ]
    )


def _close_ups(request: Request) -> list[Spot]:
    """A die that fills the picture leaves the finder no ground to tell it from."""
    height, width = request.picture.shape[:2]
    side = min(width, height)
    if (
        request.context.lens
        or request.context.within is not None
        or not 16 < max(width, height) < 1.8 * side
    ):
        return []
    return [Spot(width / 2, height / 2, share * side, 0.5) for share in (0.85, 0.6, 0.45)]


def _pass_at_the_size_of(
    dice: Sequence[Sighting], request: Request, passes: Mapping[float, list[Spot]]
) -> list[Spot]:
    """With none to go by, the dice may be too small for the passes so far."""
    sizes = [die.size for die in dice if die.presence > thresholds.WORTH_A_LOOK]
    size = median(sizes or [0.65 * _BEST / max(passes)])
    good = [s for scale in passes if _GOOD[0] < scale * size < _GOOD[1] for s in passes[scale]]
    if _GOOD[0] < max(passes) * size < _GOOD[1]:
        return good
    best = min(_BEST / size, _scale_for(_MOST_AREA, request), 1.5)
    return _passes(request, best)[best] + good


def _is_unexplained(spot: Spot, known: Sequence[Sighting]) -> bool:
    """A spot on a die is that die, unless it is so much smaller that the die may be a tray."""
    if any(apart(spot, die) < 0.42 and spot.size > die.size / 2.4 for die in known):
        return False
    return spot.score > thresholds.SPOT_STRONG or _fits(spot.size, known)


def _looked_at(request: Request, spots: Sequence[Spot]) -> list[Sighting]:
    wanted = (spot for spot in spots if request.covers(rect_at(spot.x, spot.y, spot.size)))
    return request.each(partial(_look, request), wanted)


def _look(request: Request, spot: Spot) -> Sighting:
    upright = request.upright(spot.x, spot.y)
    die = Sighting(request.picture, spot.x, spot.y, spot.size, spot.score, upright).looked(wide=1)
    # Where the mat was seen to change, its own pattern is not what is being looked at.
    if request.context.within is None and die.shapes[0] < 0.9 and die.pips[0] > 0.5:
        die.like_the_floor = has_the_floors_colour(die.picture, die.x, die.y, die.size)
    return die


def _reframed(request: Request, known: Sequence[Sighting], die: Sighting) -> Sighting:
    """The finder may take one face, or its pips, for the whole die, so it tries a wider frame."""
    least = thresholds.SPOT_LIKELY if die.presence > thresholds.POSSIBLE else thresholds.SPOT_STRONG
    plain = shows_plain_pips(die) and float(die.shapes[0]) < thresholds.WELL_FRAMED
    tilted = request.context.lens and die.tilts[0] > thresholds.SUSPECT_TILT
    if die.score < least or (plain and not tilted) or _is_part_of_one(die, known):
        return die
    usual = median(other.size for other in known or [die])
    sizes = [usual] if 0.25 < die.size / usual < 0.8 else []
    sizes += [_WHOLE * die.size] if 0.55 < die.size / usual < 1.5 else []
    for whole in [_look(request, Spot(die.x, die.y, size, die.score)) for size in sizes]:
        others = (other for other in known if other is not die)
        if any(apart(whole, other) < 0.6 for other in others) or not request.covers(whole.rect):
            continue
        plainly_whole = whole.size > die.size and float(whole.shapes[0]) < thresholds.WELL_FRAMED
        if apart(whole, die) < 0.15 and 0.88 < whole.size / die.size < 1.12:
            die.wide += whole.wide  # it came to the same framing, so it is a second opinion
        elif whole.odds > die.odds * (0.2 if plainly_whole else 5):
            die = whole
    return die


def _weigh(request: Request, known: Sequence[Sighting], die: Sighting) -> None:
    """A die whose outline is lost in its ground is still known by its mark, or by its like."""

    def in_doubt() -> bool:
        hopeful = die.presence > thresholds.WORTH_A_LOOK or die.score > thresholds.SPOT_INSISTENT
        return hopeful and die.presence < thresholds.CERTAIN and _fits(die.size, known)

    if _is_part_of_one(die, known) or not (in_doubt() and die.looked(wide=3) and in_doubt()):
        return
    blank_among_pips = die.looked(close=1).mark == "blank" and all(map(shows_plain_pips, known))
    if die.marks.max() < thresholds.LEGIBLE or not is_familiar(die) or (known and blank_among_pips):
        die.prior = thresholds.MARKLESS
    elif die.marks.max() > thresholds.LIKELY_MARK:
        alike = request.table.has_seen_the_like(die) or any(map(die.looks_like, known))
        die.prior = thresholds.KNOWN ** (has_a_telling_mark(die) + alike)


def _certain(seen: Sequence[Sighting]) -> list[Sighting]:
    return distinct([die for die in seen if die.presence > thresholds.CERTAIN])


def _odds(die: Sighting) -> float:
    return die.odds


def _fits(size: float, known: Sequence[Sighting]) -> bool:
    return not known or any(of_a_size(size, die.size) for die in known)


def _is_at(spot: Spot, die: Sighting) -> bool:
    return apart(spot, die) < 0.3 and 0.6 < spot.size / die.size < 1.6


def _is_part_of_one(die: Sighting, known: Sequence[Sighting]) -> bool:
    others = (other for other in known if other is not die)
    return any(apart(die, other) < 0.4 and die.size < 1.2 * other.size for other in others)
