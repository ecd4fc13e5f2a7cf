"""The exact chance of a total. Throws are counted by their totals, never one by one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import accumulate
from math import comb
from operator import add
from typing import Any, TypeVar

from fatebox_rules.chance import totals
from fatebox_rules.errors import Refused
from fatebox_rules.notation.terms import MOST_EXPLOSIONS, Explosion, Group, Notation, Term

MOST_STEPS = 1_000_000  # a fraction of a second; play never waits longer for odds

K = TypeVar("K")
Ways = Mapping[int, int]  # a total to its weight


@lru_cache(32)
def chance_of_at_least(notation: Notation, least: int) -> Fraction:
    """Raises Refused where there are too many ways to count."""
    counter = _Counting()
    return counter.at_least(least - notation.plus, *counter.split(notation))


def chance_of_at_most(notation: Notation, most: int) -> Fraction:
    return 1 - chance_of_at_least(notation, most + 1)


@lru_cache(32)
def ways_of(notation: Notation) -> Ways:
    """Every total, with a weight in proportion to its chance."""
    return _Counting().whole(notation)


def _is_plain(term: Term) -> bool:
    bare = Term(term.count, term.kind, term.sign, label=term.label, role=term.role)
    return term == bare and term.faces[0] == 1


def _mapped(ways: Mapping[K, int], change: Callable[[K], int]) -> Ways:
    mapped: Counter[int] = Counter()
    for total, weight in ways.items():
        mapped[change(total)] += weight
    return mapped


def _within(low: int, high: int, total: int) -> int:
    return min(max(total, low), high)


class _Counting:
    def __init__(self) -> None:
        self._steps = 0

    def split(self, notation: Notation) -> tuple[list[Ways], Ways]:
        """Independent amounts whose sum is that of the dice. The plain dice come apart, as one."""
        parts: list[Ways] = []
        plain: list[int] = []
        for term in notation.terms:
            if isinstance(term, Group):
                parts.append(_mapped(self._group(term), term.sign.__mul__))
            elif _is_plain(term):
                plain += [term.sign * len(term.faces)] * term.count
            elif term.selection:
                parts.append(_mapped(self._selected(term), term.sign.__mul__))
            else:
                parts += [_mapped(self._one_die(term), term.sign.__mul__)] * term.count
        self._spend(len(plain) * sum(map(abs, plain)) // 2)
        return parts, totals(plain)

    def whole(self, notation: Notation) -> Ways:
        parts, plain = self.split(notation)
        return reduce(self._joined, [*parts, plain], {notation.plus: 1})

    def at_least(self, least: int, parts: Sequence[Ways], last: Ways) -> Fraction:
        """Totals whose outcome no later part can change are merged as they arise."""
        lowest = min(last) + sum(map(min, parts))
        highest = max(last) + sum(map(max, parts))
        so_far: Ways = {0: 1}
        for part in parts:
            lowest, highest = lowest - min(part), highest - max(part)
            settled = partial(_within, least - highest - 1, least - lowest)
            so_far = _mapped(self._joined(so_far, part), settled)
        # `last` has every total in its range, so its tail can be looked up.
        top = max(last)
        tails = [0, *accumulate(last[total] for total in sorted(last, reverse=True))]
        wins = sum(
            weight * tails[_within(0, len(last), top - (least - total) + 1)]
            for total, weight in so_far.items()
        )
        return Fraction(wins, sum(so_far.values()) * tails[-1])

    def _joined(
        self, ways: Mapping[K, int], more: Mapping[Any, int], join: Callable[[K, Any], K] = add
    ) -> dict[K, int]:
        """What two independent amounts come to."""
        self._spend(len(ways) * len(more))
        joined: defaultdict[K, int] = defaultdict(int)
        for one, weight in ways.items():
            for other, share in more.items():
                joined[join(one, other)] += weight * share
        return dict(joined)

    def _group(self, group: Group) -> Ways:
        selection = group.selection
        keep = selection.keeps(len(group.sums)) if selection else 1
        highest = not selection or selection.keeps_highest

        def with_one_more(kept: tuple[int, ...], total: int) -> tuple[int, ...]:
            return tuple(sorted((*kept, total), reverse=highest)[:keep])

        best: Mapping[tuple[int, ...], int] = {(): 1}
        for ways in map(self.whole, group.sums):
            self._spend(3 * len(best) * len(ways))  # for the sorting
            best = self._joined(best, ways, with_one_more)
        return _mapped(best, lambda kept: group.scaled(sum(kept)))

    def _one_die(self, term: Term) -> Ways:
        if term.explosion and not term.explosion.compounds:
            return self._exploded(term, lambda face: term.worth(term.bounded(face)))
        return _mapped(self._numbers(term), term.worth)

    def _numbers(self, term: Term) -> Ways:
        """What one die comes to, where its explosions are part of it."""
        return _mapped(self._exploded(term, int) if term.explosion else _faces(term), term.bounded)

    def _exploded(self, term: Term, worth: Callable[[int], int]) -> Ways:
        """From the last die that may be thrown back to the first."""
        assert term.explosion
        faces = _faces(term)
        ways = _mapped(faces, worth)
        for _ in range(term.explosion.most):
            later, ways = ways, Counter()
            ended = {0: sum(later.values())}
            for face, weight in faces.items():
                more = later if term.explodes_on(face) else ended
                way = -1 if term.explosion.backfires and face == 1 else 1
                self._spend(len(more))
                for amount, share in more.items():
                    ways[worth(face) + way * amount] += weight * share
        return ways

    def _selected(self, term: Term) -> Ways:
        assert term.selection
        highest = term.selection.keeps_highest
        if not term.explosion or term.explosion.compounds:
            return self._kept(self._numbers(term), term.worth, term.count, term.counting, highest)
        if term.explosion != Explosion():
            raise Refused(
                f"Exact odds are not worked out for keeping some of {term.explosion} dice. "
                "They can be thrown all the same."
            )
        # An exploded pool is some top faces, and some dice that show any other face.
        top, faces = term.faces[-1], dict(_faces(term))
        pools = self._pools(term.count, faces.pop(top, 0), sum(faces.values()))
        others = _mapped(faces, term.bounded)
        ways: Counter[int] = Counter()
        known: dict[tuple[int, int], Ways] = {}
        for (tops, rest), weight in pools.items():
            keep = term.selection.keeps(tops + rest)
            kept_rest = max(keep - tops, 0) if highest else min(keep, rest)
            if (key := (rest, kept_rest)) not in known:
                known[key] = self._kept(others, term.worth, rest, kept_rest, highest)
            self._spend(len(known[key]))
            of_tops = (keep - kept_rest) * term.worth(term.bounded(top))
            for total, share in known[key].items():
                ways[of_tops + total] += weight * share
        return ways

    def _pools(self, count: int, top: int, others: int) -> Mapping[tuple[int, int], int]:
        """By how many top faces and other faces show. The weights of the others are left out."""
        most, pools = MOST_EXPLOSIONS, {(0, 0): 1}
        one = {(tops, 1): top**tops * (top + others) ** (most - tops) for tops in range(most + 1)}
        one[most + 1, 0] = top ** (most + 1)
        for _ in range(count):
            pools = self._joined(pools, one, lambda a, b: (a[0] + b[0], a[1] + b[1]))
        return pools

    def _kept(
        self, faces: Ways, worth: Callable[[int], int], count: int, keep: int, highest: bool
    ) -> Ways:
        """Go through the faces from the best, and say how many of the dice show each."""
        worse = sum(faces.values())
        if keep == 0:
            return {0: worse**count}
        ways: Counter[int] = Counter()
        unfinished = Counter({(0, 0): 1})  # by how many dice are placed, and their total
        for face, own in sorted(faces.items(), reverse=highest):
            worse, value = worse - own, worth(face)
            self._spend((len(unfinished) * keep + keep * count) * (1 + own.bit_length() // 8))
            # With so many placed, the ways for this face to fill all the places that are left.
            filling = [
                sum(
                    comb(count - placed, n) * own**n * worse ** (count - placed - n)
                    for n in range(keep - placed, count - placed + 1)
                )
                for placed in range(keep)
            ]
            before, unfinished = unfinished, Counter()
            for (placed, total), weight in before.items():
                ways[total + (keep - placed) * value] += weight * filling[placed]
                for n in range(keep - placed):
                    state = (placed + n, total + n * value)
                    unfinished[state] += weight * comb(count - placed, n) * own**n
        return ways

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Refused(
                f"Exact odds for these dice take over {MOST_STEPS:,} steps, which is the limit. "
                "They can be thrown all the same."
            )


def _faces(term: Term) -> Ways:
    """What a die shows once it has been rerolled."""
    faces, reroll = term.faces, term.reroll
    if not (reroll and reroll.once):
        return {face: 1 for face in faces if not reroll or face not in reroll.on}
    again = sum(face in reroll.on for face in faces)
    return {face: again + (0 if face in reroll.on else len(faces)) for face in faces}
