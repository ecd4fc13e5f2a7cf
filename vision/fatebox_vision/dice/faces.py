"""From the marks that were seen to the faces that a kind of die can show."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fatebox_vision.dice.reading import FACES, UNKNOWN
from fatebox_vision.dice.views import MARKS, SHAPES, Floats

_FUDGE = {"plus": "+", "minus": "-", "blank": "0"}
_IS_FUDGE = np.isin(MARKS, list(_FUDGE))
_ALIKE = 0.76  # the nearness at which a taught face and "none of them" are equally likely
_STEEPNESS = 30


def kind_chances(shapes: Floats, marks: Floats) -> dict[str, float]:
    """Given that it is a die. Fudge dice are the cubes that bear Fudge marks."""
    chances = dict(zip(SHAPES[1:], (shapes[1:] / (shapes[1:].sum() + 1e-9)).tolist(), strict=True))
    fudge = chances["d6"] * float(marks[_IS_FUDGE].sum())
    return {**chances, "d6": chances["d6"] - fudge, "fudge": fudge}


def _face(kind: str, mark: str) -> str:
    if mark == "symbol":
        return UNKNOWN
    if kind == "fudge":
        return _FUDGE.get(mark, "")
    if kind in ("d6", "d8") and mark == "9":  # with no 9 to tell it from, a 6 is often unmarked
        return "6"
    return {"d6": mark.removeprefix("pips-"), "d10": "10" if mark == "0" else mark}.get(kind, mark)


@cache
def _meanings(kind: str) -> Floats:
    names = (*FACES[kind], UNKNOWN)
    return np.array([[_face(kind, mark) == name for mark in MARKS] for name in names], np.float32)


def face_chances(kind: str, marks: Floats) -> dict[str, float]:
    """Marks that the kind cannot bear count against every face, but only a little."""
    chances = _meanings(kind) @ marks
    chances /= chances.sum() + 0.1 * (1 - chances.sum())
    return dict(zip((*FACES[kind], UNKNOWN), chances.tolist(), strict=True))


def with_taught(
    chances: dict[str, float], embedding: Floats, taught: Sequence[tuple[str, Floats]]
) -> dict[str, float]:
    """A taught face wins as far as it is alike; what is left goes by the untaught chances."""
    nearest: dict[str, float] = {}
    for face, example in taught:
        nearest[face] = max(nearest.get(face, -1), float(example @ embedding))
    odds = {face: float(np.exp(_STEEPNESS * (near - _ALIKE))) for face, near in nearest.items()}
    total = 1 + sum(odds.values())
    return {face: (chances.get(face, 0) + odds.get(face, 0)) / total for face in chances | odds}
