"""What the dice reader answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from fatebox_vision.errors import VisionError

FACES = {
    **{f"d{n}": tuple(str(face) for face in range(1, n + 1)) for n in (4, 6, 8, 10, 12, 20)},
    "fudge": ("+", "-", "0"),
    "percentile": tuple(f"{tens}0" for tens in range(10)),
}
KINDS = tuple(FACES)
UNKNOWN = "?"  # the face of a symbol that has not been taught
MAY_HAVE_MISSED = "may have missed a die"

Rect = tuple[int, int, int, int]  # left, top, width, height


class Doubt(StrEnum):
    """Why one die is unsure; each fits a line of the panel."""

    DARK = "too dark"
    BLURRED = "blurred"
    SMALL = "too small to read"
    CUT = "cut by the frame"
    STACKED = "stacked"
    COCKED = "cocked"
    SLANTED = "seen at a slant"
    MIRRORED = "picture is mirrored"
    SYMBOL = "untaught symbol"
    FAINT = "may not be a die"
    KIND = "may be another kind"
    UNCLEAR = "face unclear"


@dataclass(frozen=True)
class Die:
    kind: str
    face: str  # the best guess, even in doubt
    confidence: float
    box: Rect
    doubt: Doubt | None = None
    top: float = 0  # the size of its top face, in pixels, to compare with dice of its kind
    piled: float = 0  # the chance, by its look alone, that it lies on another


@dataclass(frozen=True)
class DiceReading:
    dice: tuple[Die, ...]  # from left to right
    why: str = ""  # it is unsure
    maybe: tuple[Die, ...] = ()  # what is probably no die, but is not explained either

    @property
    def sure(self) -> bool:
        return not self.why


def check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise VisionError(f"No die is of the kind {kind[:20]!r}. Use one of {', '.join(KINDS)}.")


def judge(dice: Sequence[Die], count: int | None = None, kind: str = "") -> DiceReading:
    """The reading that these dice make when `count` were asked for; of too many, the best stay."""
    why = next((str(doubt) for doubt in Doubt if any(die.doubt == doubt for die in dice)), "")
    if count is not None and len(dice) != count:
        if why not in (Doubt.DARK, Doubt.BLURRED, Doubt.STACKED):
            noun = kind or ("die" if len(dice) == 1 else "dice")
            why = f"{len(dice) or 'no'} {noun}, not {count}"
        dice = sorted(dice, key=lambda d: (d.doubt in (Doubt.FAINT, Doubt.KIND), -d.confidence))
    return DiceReading(tuple(sorted(dice[:count], key=lambda die: die.box)), why)
