"""Exact chances for handfuls of like dice."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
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
    return _shares(ways)


@cache
def sums(count: int, sides: int = 6) -> Mapping[int, Fraction]:
    """The chance of each total, for more dice than `chances` can list."""
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, orders in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += orders
    return _shares(ways)


def chance_that(spread: Mapping[K, Fraction], holds: Callable[[K], object]) -> Fraction:
    return sum((chance for outcome, chance in spread.items() if holds(outcome)), Fraction(0))


@cache
def _throws(count: int, sides: int) -> list[tuple[tuple[int, ...], int]]:
    """Each distinct throw, and in how many orders it can fall."""
    return [
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    ]


def _shares(ways: Counter[K]) -> dict[K, Fraction]:
    total = ways.total()
    return {outcome: Fraction(orders, total) for outcome, orders in ways.items()}
