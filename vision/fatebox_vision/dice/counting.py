"""From everything that may be a die to the reading of the throw."""

from collections.abc import Sequence
from dataclasses import replace

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.examine import Seen
from fatebox_vision.dice.reading import MAY_HAVE_MISSED, DiceReading, Die, Doubt, judge
from fatebox_vision.dice.request import Request


def uncounted(request: Request, seen: Sequence[Seen]) -> DiceReading:
    """Sure only if nothing is left that may be a die. A photograph is seldom taken of none."""
    reading = judge([each.die for each in seen if each.wanted > thresholds.COUNTED])
    least = thresholds.MAYBE_MISSED if reading.dice or request.context.lens else thresholds.POSSIBLE
    unexplained = (each.die for each in seen if least < each.wanted <= thresholds.COUNTED)
    maybe = tuple(replace(die, doubt=Doubt.FAINT) for die in unexplained)
    return DiceReading(reading.dice, reading.why or (MAY_HAVE_MISSED if maybe else ""), maybe)


def counted(request: Request, seen: Sequence[Seen]) -> DiceReading:
    """Where several kinds are asked for, a wrong count names its kind."""
    dice: list[Die] = []
    reasons = []
    for kind, count in request.counts.items():
        own = _thrown(request, [each for each in seen if each.die.kind == kind], count)
        reading = judge(_likeliest(own, count), count, kind if len(request.counts) > 1 else "")
        dice += reading.dice
        reasons.append(reading.why)
    return DiceReading(judge(dice).dice, next(filter(None, reasons), ""))


def _thrown(request: Request, seen: list[Seen], count: int) -> list[Seen]:
    """Without what lay there in earlier pictures too, if that leaves just enough."""
    moved = [each for each in seen if not request.table.never_moves(each.sighting)]
    return moved if sum(each.wanted > thresholds.PRESENT for each in moved) == count else seen


def _likeliest(seen: list[Seen], count: int) -> list[Die]:
    """The likeliest dice up to the count, and beyond it those that are hard to deny."""
    ranked = sorted(seen, key=lambda each: -each.wanted)
    if len(ranked) >= count and ranked[count - 1].wanted > thresholds.PRESENT:
        return [each.die for each in ranked if each.wanted > thresholds.PRESENT]
    extra = [each for each in ranked[count:] if each.wanted > thresholds.MAYBE_MISSED]
    return [_as_one_of_too_few(each) for each in ranked[:count] + extra]


def _as_one_of_too_few(seen: Seen) -> Die:
    if seen.sighting.piled > thresholds.PILED_IF_SHORT:
        return replace(seen.die, doubt=seen.die.doubt or Doubt.STACKED)
    return seen.die
