"""Counting the ways that dice add up, for exact odds."""

from collections.abc import Iterable
from itertools import accumulate


def totals(dice: Iterable[int]) -> dict[int, int]:
    """How many throws give each total. A die is its sides; a negative one is subtracted."""
    lowest, ways = 0, [1]
    for die in dice:
        sides = abs(die)
        lowest += 1 if die > 0 else die
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [upto - before for before, upto in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, lowest))
