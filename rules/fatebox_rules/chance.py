"""Exact chances for handfuls of dice."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import factorial, prod
from typing import TypeVar

K = TypeVar("K", bound=Hashable)


def chances(
    count: int, judge: Callable[[tuple[int, ...]], K], sides: int = 6
) -> Mapping[K, Fraction]:
    """The chance of each thing that `judge` can make of a throw, whose faces it gets sorted."""
    ways: Counter[K] = Counter()
    for faces, orders in _throws(count, sides):
        ways[judge(faces)] += orders
    return {outcome: Fraction(orders, sides**count) for outcome, orders in ways.items()}


def totals(dice: Iterable[int]) -> dict[int, int]:
    """How many throws give each total. A die is its sides; a negative one is subtracted."""
    lowest, ways = 0, [1]
    for die in dice:
        sides = abs(die)
        lowest += 1 if die > 0 else die
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [upto - before for before, upto in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, lowest))


def chance_that(spread: Mapping[K, Fraction], holds: Callable[[K], object]) -> Fraction:
    return sum((chance for outcome, chance in spread.items() if holds(outcome)), Fraction(0))


@cache
def _throws(count: int, sides: int) -> list[tuple[tuple[int, ...], int]]:
    """Each distinct throw, and in how many orders it can fall."""
    return [
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]
