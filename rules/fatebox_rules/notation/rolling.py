"""Notation in a move: a parameter that takes it, and the questions that roll it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from fatebox_rules.dice_kinds import FUDGE, FUDGE_FACES, PERCENTILE, TENS_FACES
from fatebox_rules.notation.parser import parse_typed
from fatebox_rules.notation.terms import DIGITS, Group, Notation, Term
from fatebox_rules.params import Args, Choice, Field, Options
from fatebox_rules.play import Play, Steps
from fatebox_rules.table import Sheet, Table
from fatebox_rules.words import find

USUAL = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "2d20kh1", "2d20kl1", "4dF")
_FUDGE_WORTH = {"-": -1, "0": 0, "+": 1}
_SHOWN = {FUDGE: {worth: face for face, worth in _FUDGE_WORTH.items()}, PERCENTILE: TENS_FACES}

Chain = list[int]  # all that one die has shown: its first face, its rerolls and its explosions


@dataclass(frozen=True)
class Dice(Choice):
    """Notation such as `2d6+1`, stored as text. `options` are suggestions, and may be words."""

    options: Options = USUAL
    open: bool = field(default=True, kw_only=True)
    whole: bool = field(default=False, kw_only=True)  # a target and repeats are taken too

    def read(self, raw: Any, table: Table[Any], args: Args) -> str:
        return find(str(raw), self.options) or parse_typed(str(raw), whole=self.whole)

    def again(self, raw: Any, table: Table[Any], args: Args) -> str:
        return self.read(f"0{raw}" if str(raw).startswith("-") else raw, table, args)

    def describe(self, table: Table[Any], args: Args) -> Field:
        labels = self.options if isinstance(self.options, dict) else {o: o for o in self.options}
        return self._field("choice", options=labels, open=True)


@dataclass(frozen=True)
class Fallen:
    """One die as it fell."""

    kind: str
    number: int
    kept: bool

    @property
    def face(self) -> str:
        return _SHOWN[self.kind][self.number] if self.kind in _SHOWN else str(self.number)


class _Sum(NamedTuple):
    total: int
    dice: list[Fallen]
    working: str  # with its sign


class Rolled:
    """Notation and its dice: a chain for each of its `dice`.

    `dice` are in the order of the terms. `working` is like `12 (4) + 5`, where the 4 was not kept.
    """

    def __init__(self, notation: Notation, chains: Sequence[Chain]) -> None:
        self.notation, self.chains = notation, chains
        self.total, self.dice, self.working = _summed(notation, iter(chains))


def roll_dice(
    play: Play[Any],
    who: Sheet | None,
    notation: Notation,
    label: str,
    hint: str = "",
    *,
    odds: Fraction | None = None,
    lying: Sequence[Chain] = (),
) -> Steps[Rolled]:
    """Ask for all the dice as one throw, and then for those that explode or are rerolled.

    `lying` has what the first dice show already; one whose chain is empty is thrown.
    """
    dice = notation.dice
    chains = [list(lying[place]) if place < len(lying) else [] for place in range(len(dice))]
    while wanted := [(t, c) for t, c in zip(dice, chains, strict=True) if t.follow(c)[1]]:
        if all(chain for _, chain in wanted):
            label, hint, odds = "Again", _why_again(wanted), None
        asked = [die for term, _ in wanted for die in _as_thrown(term)]
        faces = iter((yield from play.throw(who, asked, label, hint, odds=odds)))
        for term, chain in wanted:
            chain.append(_number(term.kind, faces))
    return Rolled(notation, chains)


def _why_again(wanted: Sequence[tuple[Term, Chain]]) -> str:
    if any(not term.follow(chain)[0][-1] for term, chain in wanted):
        return "A reroll"
    on_top = all(chain[-1] == term.faces[-1] for term, chain in wanted)
    return "The top face explodes" if on_top else "That face brings another die"


def _as_thrown(term: Term) -> list[tuple[str, str]]:
    """The kind and the role of each real die that one of these takes."""
    return [("d6", role) for role in DIGITS.get(term.kind, ())] or [(term.kind, term.role)]


def _number(kind: str, faces: Iterator[int]) -> int:
    if kind in DIGITS:
        return int("".join(str(next(faces)) for _ in DIGITS[kind]))
    return _FUDGE_WORTH[FUDGE_FACES[next(faces)]] if kind == FUDGE else next(faces)


def _summed(notation: Notation, chains: Iterator[Chain]) -> _Sum:
    sums = [
        _of_term(term, [next(chains) for _ in range(term.count)])
        if isinstance(term, Term)
        else _of_group(term, chains)
        for term in notation.terms
    ]
    shown = [
        f"{each.working} {term.label}".strip()
        for each, term in zip(sums, notation.terms, strict=True)
    ]
    if plus := notation.plus:
        shown.append(f"{'+' if plus > 0 else '-'} {abs(plus)}")
    total, dice = sum(each.total for each in sums), [die for each in sums for die in each.dice]
    return _Sum(total + plus, dice, " ".join(shown).removeprefix("+ "))


def _of_group(group: Group, chains: Iterator[Chain]) -> _Sum:
    sums = [_summed(each, chains) for each in group.sums]
    totals = [each.total for each in sums]
    kept = list(zip(sums, group.selection.kept(totals) if group.selection else [True], strict=True))
    dice = [replace(die, kept=die.kept and counts) for each, counts in kept for die in each.dice]
    working = " ".join(each.working if counts else f"({each.working})" for each, counts in kept)
    if group.scale and " " in working:
        working = f"[{working}]"
    working += group.scale.replace("*", " × ").replace("/", " / ")
    total = group.scaled(sum(each.total for each, counts in kept if counts))
    return _Sum(group.sign * total, dice, f"{'+' if group.sign > 0 else '-'} {working}")


def _of_term(term: Term, chains: Sequence[Chain]) -> _Sum:
    # A face is known by when it was thrown and by which die; an entry is faces that count as one.
    entries: list[list[tuple[int, int]]] = []
    for die, chain in enumerate(chains):
        standing = [(when, die) for when, stands in enumerate(term.follow(chain)[0]) if stands]
        compounds = term.explosion and term.explosion.compounds
        entries += [standing] if compounds else [[face] for face in standing]
    faces = {(when, die): face for die, c in enumerate(chains) for when, face in enumerate(c)}
    backfired = {
        face
        for first, *others in entries
        for face in others
        if term.explosion and term.explosion.backfires and faces[first] == 1
    }
    sums = [sum(-faces[f] if f in backfired else faces[f] for f in entry) for entry in entries]
    numbers = list(map(term.bounded, sums))
    counts = term.selection.kept(numbers) if term.selection else [True] * len(numbers)
    kept = {face for entry, c in zip(entries, counts, strict=True) if c for face in entry}
    raised = {e[-1]: now for e, was, now in zip(entries, sums, numbers, strict=True) if now != was}
    dice, shown = [], []
    for face in sorted(faces):
        dice.append(fallen := Fallen(term.kind, faces[face], face in kept))
        added = _added(fallen, -term.sign if face in backfired else term.sign, term)
        shown.append(f"{added} → {raised[face]}" if face in raised and fallen.kept else added)
    total = sum(term.worth(number) for number, c in zip(numbers, counts, strict=True) if c)
    return _Sum(term.sign * total, dice, " ".join(shown))


def _added(die: Fallen, sign: int, term: Term) -> str:
    face = die.face if die.face.isdecimal() and die.number else f"[{die.face}]"
    if not die.kept:
        return f"({die.face})"
    if sign < 0:
        return f"- {face}"
    return f"+ {face}" if term.hits is None and face.isdecimal() else face
