"""One roll under its system: which dice to ask for, the verdict, and the odds of each degree."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, islice, product
from math import comb, factorial, prod
from typing import Any

from fatebox_rules import (
    NONE,
    THROW_TARGETS,
    Notation,
    Odds,
    Play,
    Refused,
    Result,
    Rolled,
    Sheet,
    Steps,
    Term,
    Throw,
    parse_dice,
    roll_dice,
    ways_of,
)
from fatebox_rules.games.any_dice.systems.bands import banded
from fatebox_rules.games.any_dice.systems.system import Fell, Part, Roll, System
from fatebox_rules.games.any_dice.systems.twelve import PLAIN, SYSTEMS

MOST_CLASSES = 50_000  # of throws, each judged once; play never waits long for odds
MOST_DICE = 100
_TOO_MANY = (
    f"Exact odds for these dice weigh over {MOST_CLASSES:,} throws, which is the limit. "
    "They can be thrown all the same."
)

Chains = Sequence[list[int]]  # all that each die has shown, in the order asked


class Check:
    """Raises Refused where the roll cannot be made."""

    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        self.system, roll = _settled(roll)
        self.throw = throw = _throw_of(roll)
        self._ruled = replace(roll, against=throw.against, under=throw.under)
        own = _own_dice(self.system, throw)
        notation = throw.notation if own else throw.rolled
        parts = self.system.parts(own, self._ruled) if own else []
        self._main, self._side = (*parts, Part(), Part())[:2]
        at = notation.terms.index(own) if own else len(notation.terms)
        before = Notation(notation.terms[:at])
        after = Notation(notation.terms[at + 1 :], notation.plus)
        self._rest = _joined(before, after)
        self._damage = parse_dice(roll.damage) if roll.damage else Notation()
        self._pieces = [before, self._main.notation, self._side.notation, after, self._damage]
        self.notation = _joined(*self._pieces)
        if not self.notation.dice:
            raise Refused(f"{notation} has no dice. Throw 1 or more.")

    def play(self, play: Play[Any], who: Sheet | None, name: str, lying: Chains) -> Steps[Chains]:
        """`lying` are dice that have fallen; those with an empty chain are thrown again."""
        label, dice = name or str(self.throw.notation), len(self.notation.dice)
        rolled = yield from roll_dice(play, who, self.notation, label, self.hint, lying=lying)
        may_double = self.system.doubles == "dice" and self._damage.terms
        if not (may_double and self.system.judge(self._fell(rolled.chains)).id == "critical"):
            return rolled.chains
        more, hint = Notation(self._damage.terms), "The damage dice again"
        again = yield from roll_dice(play, who, more, "Critical hit", hint, lying=lying[dice:])
        return [*rolled.chains, *again.chains]

    def result(self, chains: Chains) -> Result:
        before, main, side, after, damage, more = self._rolled(chains)
        sums = [before, *(r for r, p in ((main, self._main), (side, self._side)) if not p.alike)]
        pools = [r for r, p in ((main, self._main), (side, self._side)) if p.alike and r.dice]
        summed = _together(*sums, after)
        result = self.throw.result(summed)
        if self.system.degrees:
            working = [summed.working, *map(_faces, pools)]
            result = self._judged(self._fell(chains), " · ".join(filter(None, working)))
        elif self.roll.blind:
            result = replace(result, detail=f"{summed.total}: {summed.working}")
        whole = self.throw.result(_together(before, main, side, after, damage, more)).facts
        facts = {**whole, **result.facts, **{key: whole[key] for key in ("faces", "kinds", "kept")}}
        also = list(facts.get("also", ()))
        if damage.dice and result.outcome != "failure":
            twice = self.system.doubles == "total" and facts.get("degree") == "critical"
            facts["damage"] = max(0, damage.total + more.total) * (2 if twice else 1)
            also.append(f"{facts['damage']} damage")
        detail = " · ".join(filter(None, [*also, result.detail]))
        return replace(result, detail=detail, facts=facts | ({"also": also} if also else {}))

    def odds(self) -> Odds:
        """`others` has each degree, with its outcome where that alone tells two apart."""
        if not self.system.degrees:
            return self.throw.odds()
        rest, main, side = ways_of(self._rest), _ways(self._main), _ways(self._side)
        if len(main) * len(side) * len(rest) > MOST_CLASSES:
            raise Refused(_TOO_MANY)
        weights: Counter[tuple[str, str]] = Counter()
        for (one, a), (other, b), (more, c) in product(main.items(), side.items(), rest.items()):
            degree = self.system.judge(Fell(self._ruled, one, other, more))
            weights[degree.id, degree.outcome] += a * b * c
        if any(outcome == "total" for _, outcome in weights) and self.system.targets:
            raise Refused("Odds need a target. Give one.", typed="Add against= or under=.")
        ids, whole = Counter(id for id, _ in weights), weights.total()
        others = {
            f"{outcome}-{id}" if ids[id] > 1 or id == "success" else id: Fraction(weight, whole)
            for (id, outcome), weight in weights.items()
        }
        won = sum(weight for (_, outcome), weight in weights.items() if outcome == "success")
        return Odds(Fraction(won, whole), others)

    @property
    def hint(self) -> str:
        """The order of dice that differ, and the goal."""
        parts = (part.dice for part in (self._main, self._side))
        dice = [each for each in parts if isinstance(each, Term) and each.count]
        order = ", then ".join(f"{each.count} {each.role or 'plain'}" for each in dice)
        differ = len(dice) > 1 and any(each.role for each in dice)
        goal = "" if self.roll.blind else self.throw.goal
        if goal and self.system.must_beat and self.throw.against is not None:
            goal = f"Over {self.throw.against}"
        return " · ".join(filter(None, [order if differ else "", goal]))

    def _rolled(self, chains: Chains) -> list[Rolled]:
        """Each piece, and then the damage dice of a critical hit."""
        rest = iter(chains)
        pieces = [Rolled(each, list(islice(rest, len(each.dice)))) for each in self._pieces]
        more = list(rest)
        return [*pieces, Rolled(Notation(self._damage.terms if more else ()), more)]

    def _fell(self, chains: Chains) -> Fell:
        before, main, side, after, *_ = self._rolled(chains)
        one, other = (
            [die.number for die in rolled.dice] if part.alike else [rolled.total]
            for rolled, part in ((main, self._main), (side, self._side))
        )
        return Fell(self._ruled, one, other, before.total + after.total)

    def _judged(self, fell: Fell, working: str) -> Result:
        degree = self.system.judge(fell)
        word = degree.word if isinstance(degree.word, str) else degree.word(fell)
        total = "" if str(fell.total) in word.split() else str(fell.total)
        if fell.target is not None and not self.roll.blind and self.system.targets:
            total = f"{fell.total} vs {fell.target}"
        detail = working if total in ("", working) else f"{total}: {working}"
        facts = {"total": fell.total, "degree": degree.id, "look": degree.look}
        return Result(degree.outcome, word, detail, facts | dict(self.system.facts(fell)))


def _settled(roll: Roll) -> tuple[System, Roll]:
    """The system that reads this roll, and the roll with its modifier and its edge in place."""
    bare = _throw_of(replace(roll, plus=0, adv=False, dis=False))
    has_target = bare.goal and not (bare.counts_hits and bare.against == 1)
    if roll.bands and not has_target and (own := banded(roll.bands, bare.notation)):
        return own, roll
    system = SYSTEMS[roll.system]
    if not (dice := _own_dice(system, bare)):
        return PLAIN, roll
    if system.plus == "under" and roll.plus and bare.against is None:
        skill = (bare.under or 0) + roll.plus  # with none given, the modifier is the skill
        roll = replace(roll, plus=0, under=None if bare.under is None and skill < 0 else skill)
    elif system.plus == "dice" and roll.plus:
        pool = replace(dice, count=max(0, min(dice.count + roll.plus, MOST_DICE)))
        roll = replace(roll, plus=0, against=bare.against, dice=f"{bare.times}x{Notation((pool,))}")
    if system.edge:
        edged = system.edge(roll, roll.adv) if roll.adv != roll.dis else roll
        roll = replace(edged, adv=False, dis=False)
    roll = system.prepare(roll)
    return PLAIN if roll.system == NONE else system, roll


def _throw_of(roll: Roll) -> Throw:
    targets = {target.name: getattr(roll, target.name) for target in THROW_TARGETS}
    return Throw.of(roll.dice, roll.plus, roll.adv, roll.dis, **targets)


def _own_dice(system: System, throw: Throw) -> Term | None:
    """The term that the system reads, if it reads this throw at all."""
    terms, plus = throw.notation.terms, throw.notation.plus
    if throw.counts_hits or (throw.goal and not system.targets) or (system.alone and terms[1:]):
        return None
    for term in terms:
        if not isinstance(term, Term) or term.sign < 0:
            continue
        is_sum = system.plus == "dice" and (plus or term.selection)
        if re.fullmatch(system.dice, f"{term.counting}{term.kind}") and not is_sum:
            return term
    return None


def _joined(*notations: Notation) -> Notation:
    terms = tuple(term for each in notations for term in each.terms)
    return Notation(terms, sum(each.plus for each in notations))


def _together(*rolled: Rolled) -> Rolled:
    chains = [chain for each in rolled for chain in each.chains]
    return Rolled(_joined(*(each.notation for each in rolled)), chains)


def _faces(pool: Rolled) -> str:
    return " ".join([*(die.face for die in pool.dice), pool.notation.terms[0].label]).strip()


def _ways(part: Part) -> Mapping[tuple[int, ...], int]:
    """The weight of each thing that a system can be told of a part."""
    if not (part.alike and isinstance(dice := part.dice, Term)):
        return {(total,): weight for total, weight in ways_of(part.notation).items()}
    if dice.explosion or dice.reroll or dice.least or dice.most:
        raise Refused(
            "Exact odds are for a pool that is thrown once. It can be thrown all the same."
        )
    if comb(dice.count + len(part.alike) - 1, dice.count) > MOST_CLASSES:
        raise Refused(_TOO_MANY)
    shares, ways = {alike[0]: len(alike) for alike in part.alike}, {}
    for faces in combinations_with_replacement(shares, dice.count):
        orders = factorial(dice.count) // prod(map(factorial, Counter(faces).values()))
        ways[faces] = orders * prod(shares[face] for face in faces)
    return ways
