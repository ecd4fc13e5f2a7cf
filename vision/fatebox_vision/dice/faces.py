"""From the marks that were seen to the faces that a kind of die can show."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.reading import FACES, UNKNOWN
from fatebox_vision.dice.views import MARKS, SHAPES, Floats

_FUDGE = {"plus": "+", "minus": "-", "blank": "0"}
_UNBEARABLE = 0.002  # the chance that a mark was misread as one that the kind cannot bear
_STROKES = [MARKS.index("1"), MARKS.index("minus")]
PIPS = slice(MARKS.index("pips-1"), MARKS.index("pips-6") + 1)


def shape_chances(shapes: Floats) -> dict[str, float]:
    """Given that it is a die."""
    chances = shapes[1:].tolist()
    total = sum(chances) + 1e-9
    return {shape: chance / total for shape, chance in zip(SHAPES[1:], chances, strict=True)}


def kind_odds(shapes: Floats, marks: Floats) -> dict[str, float]:
    """By the shape, and by whether the kind can bear the mark: no cube has an 8."""
    odds = shape_chances(shapes)
    # Only a 10 may be on either ten-sided die: then the body reader decides, by the faces round it.
    ten_sided = odds["d10"] + odds["percentile"]
    units, tens = (odds[kind] + 0.005 * ten_sided + 1e-12 for kind in ("d10", "percentile"))
    ratio = (thresholds.TENS_BIAS * tens / units) ** thresholds.TENS_SAYS
    odds["d10"], odds["percentile"] = ten_sided / (1 + ratio), ten_sided * ratio / (1 + ratio)
    odds["fudge"] = odds["d6"]
    bears = (_bearing() @ marks).tolist()
    return {
        kind: odds[kind] * (bear + _UNBEARABLE) for kind, bear in zip(FACES, bears, strict=True)
    }


def with_stroke_in_doubt(marks: Floats, cube: float) -> Floats:
    """On a cube a plain 1 and a minus are the same stroke, so the reader's word counts less."""
    strokes, marks = marks[_STROKES], marks.copy()
    shares = (strokes + 1e-12) ** (1 - cube * (1 - thresholds.STROKE_SAYS))
    marks[_STROKES] = shares * (strokes.sum() / shares.sum())
    return marks


@cache
def _bearing() -> Floats:
    """For each kind, which marks it can bear."""
    return np.array([_meanings(kind).sum(axis=0) for kind in FACES], np.float32)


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


def face_chances(kind: str, marks: Floats, trust: float = 1) -> dict[str, float]:
    """Marks that the kind cannot bear count against every face: less, the more it is trusted."""
    if kind in ("d6", "fudge"):  # which the stroke is was settled with the kind
        marks = marks.copy()
        marks[_STROKES] = np.eye(2)[int(kind == "fudge")] * marks[_STROKES].sum()
    chances = dict(zip((*FACES[kind], UNKNOWN), (_meanings(kind) @ marks).tolist(), strict=True))
    borne = sum(chances.values())
    return {face: chance / (borne + 0.1 / trust * (1 - borne)) for face, chance in chances.items()}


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
