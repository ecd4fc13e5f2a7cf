"""From the marks that were seen to the faces that a kind of die can show."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.reading import FACES, UNKNOWN
from fatebox_vision.dice.views import MARKS, SHAPES, Floats

_FUDGE = {"plus": "+", "minus": "-", "blank": "0"}
_IS_FUDGE = np.isin(MARKS, list(_FUDGE))
_UNBEARABLE = 0.002  # the chance that a mark was misread as one that the kind cannot bear
PIPS = slice(MARKS.index("pips-1"), MARKS.index("pips-6") + 1)


def shape_chances(shapes: Floats) -> dict[str, float]:
    """Given that it is a die."""
    return dict(zip(SHAPES[1:], (shapes[1:] / (shapes[1:].sum() + 1e-9)).tolist(), strict=True))


def kind_chances(shapes: Floats, marks: Floats) -> dict[str, float]:
    """By the shape, and by whether the kind can bear the mark: no cube has an 8."""
    chances = shape_chances(shapes)
    fudge = chances["d6"] * float(marks[_IS_FUDGE].sum())
    # Only a 10 may be on either ten-sided die: then the body reader decides, by the faces round it.
    either = 0.005 * (chances["d10"] + chances["percentile"])
    chances |= {"d6": chances["d6"] - fudge, "fudge": fudge}
    chances |= {kind: chances[kind] + either for kind in ("d10", "percentile")}
    bears = {kind: _bears(kind, marks) for kind in chances}
    bears["d6"] = bears["fudge"] = bears["d6"] + bears["fudge"]  # already told apart by the mark
    odds = {kind: chances[kind] * (bears[kind] + _UNBEARABLE) for kind in chances}
    total = sum(odds.values()) + 1e-12
    return {kind: each / total for kind, each in odds.items()}


def _bears(kind: str, marks: Floats) -> float:
    return float((_meanings(kind) @ marks).sum())


def _face(kind: str, mark: str) -> str:
    match kind, mark.split("-"):
        case "fudge", _:  # what half looks like a symbol on one is the pattern of a blank face
            return _FUDGE.get(mark, "")
        case _, ["symbol" | "mirrored"]:
            return UNKNOWN
        case ("d4", ["tip" | "base", number]) | ("d6", ["pips", number]):
            return number
        case "d4", _:
            return ""
        case "d6" | "d8", ["9"]:  # with no 9 to tell it from, a 6 is often unmarked
            return "6"
        case "d10", ["0"]:
            return "10"
    return mark


@cache
def _meanings(kind: str) -> Floats:
    names = (*FACES[kind], UNKNOWN)
    return np.array([[_face(kind, mark) == name for mark in MARKS] for name in names], np.float32)


def face_chances(kind: str, marks: Floats) -> dict[str, float]:
    """Marks that the kind cannot bear count against every face, but only a little."""
    chances = _meanings(kind) @ marks
    chances /= chances.sum() + 0.1 * (1 - chances.sum())
    return dict(zip((*FACES[kind], UNKNOWN), chances.tolist(), strict=True))


def either_as_d10(marks: Floats, percentile: float) -> dict[str, float]:
    """The faces of a d10, or by that chance of a percentile die thrown for one: 70 is 7."""
    units, tens = face_chances("d10", marks), face_chances("percentile", marks)
    twins = {face: f"{face}0" for face in units} | {"10": "00", UNKNOWN: UNKNOWN}
    return {face: units[face] + percentile * (tens[twins[face]] - units[face]) for face in units}


def with_taught(
    chances: dict[str, float], embedding: Floats, taught: Sequence[tuple[str, Floats]]
) -> dict[str, float]:
    """A taught face wins as far as it is alike; what is left goes by the untaught chances."""
    nearest: dict[str, float] = {}
    for face, example in taught:
        nearest[face] = max(nearest.get(face, -1), float(example @ embedding))
    odds = {
        face: float(np.exp(thresholds.TAUGHT_STEEPNESS * (near - thresholds.TAUGHT_ALIKE)))
        for face, near in nearest.items()
    }
    total = 1 + sum(odds.values())
    return {face: (chances.get(face, 0) + odds.get(face, 0)) / total for face in chances | odds}
