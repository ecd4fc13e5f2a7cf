"""Kinds of dice, by name: `d6`, `d100`, `fudge`, and a mix of them such as `d20+2d4`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

FUDGE = "fudge"
FUDGE_FACES = {1: "-", 2: "-", 3: "0", 4: "0", 5: "+", 6: "+"}
HUNDRED = "d100"
PERCENTILE = "percentile"  # the die that shows a d100's tens; a d10 shows its units
TENS_FACES = {number: f"{number % 10}0" for number in range(1, 11)}
_LETTERS = {FUDGE: "dF", PERCENTILE: "d00"}


def sides_of(kind: str) -> int:
    if kind in _LETTERS:
        return len(FUDGE_FACES if kind == FUDGE else TENS_FACES)
    return int(kind.removeprefix("d"))


def written(kinds: Iterable[str]) -> str:
    """`d20+2d4`, in the order given."""
    return "+".join(some(len(list(run)), kind) for kind, run in groupby(kinds))


def some(count: int, kind: str) -> str:
    """`2d6`, `d20`, `4dF`."""
    return f"{'' if count == 1 else count}{_LETTERS.get(kind, kind)}"


def dice_in(die: str, count: int) -> tuple[str, ...]:
    """The kind of each face of an answer, from the answer's `die` and its number of faces."""
    if "+" not in die:
        return (die,) * count
    kinds: list[str] = []
    for run in die.split("+"):
        number, sides = run.split("d")
        named = (kind for kind, letters in _LETTERS.items() if letters == f"d{sides}")
        kinds += [next(named, f"d{sides}")] * int(number or 1)
    return tuple(kinds)


def paired(kinds: Sequence[str]) -> list[str]:
    """Each percentile die makes a d100 with a d10, even where that d10 has yet to be thrown."""
    counts = Counter(kinds)
    hundreds = counts.pop(PERCENTILE, 0)
    counts.update({HUNDRED: hundreds, "d10": -hundreds})
    return list(counts.elements())


def handful(kinds: Sequence[str]) -> str:
    """The notation for dice that were thrown together, the largest first."""
    return written(sorted(paired(kinds), key=lambda kind: (kind == FUDGE, -sides_of(kind))))


def hundred(tens: str, units: str) -> str:
    """A d100's face. The d10's ten is a 0 here, and two noughts are 100."""
    return str(int(tens) % 100 + int(units) % 10 or 100)
