"""What the reader learns of one table: its lens, the size and look of its dice, and their marks.

It holds the latest dice, so a moved camera or a new set is soon learnt and the old forgotten.
"""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fatebox_vision.bundle import Bundle, pack, unpack
from fatebox_vision.dice import thresholds
from fatebox_vision.dice.guess import Guess
from fatebox_vision.dice.lens import Lens, Place, Slant, lens_of
from fatebox_vision.dice.looks import Sighting, of_a_colour, of_a_look
from fatebox_vision.dice.network import weights
from fatebox_vision.dice.views import EMBEDDING, Floats
from fatebox_vision.errors import VisionError

MOST_SEEN, MOST_CONFIRMED = 120, 120
_LEAST_FOR_LENS, _LENS_DICE = 5, 40
_MANY = 8  # dice
_VERSION = 1
_SAME_SHAPE = {"d6": "fudge", "fudge": "d6", "d10": "percentile", "percentile": "d10"}


@dataclass(frozen=True, eq=False)
class Remembered:
    """One die of an earlier throw."""

    throw: int
    aspect: float  # of its picture: one of another shape is from another camera
    kind: str
    face: str
    mark: str  # as printed, which for a d10's 7 may be 70
    place: Place
    size: float  # in diagonals of the picture
    colour: tuple[float, ...]
    slant: Slant
    piled: float
    embedding: Floats
    clear: bool  # the reader was sure of that face
    confirmed: bool  # the host said so
    corrected: bool  # and the reader had said another
    backwards: bool


class TableMemory:
    """Filled by `DiceReader.learn` and `DiceReader.study`. To forget, use a new one."""

    def __init__(self, dice: Sequence[Remembered] = ()) -> None:
        self._keep(dice)

    def _keep(self, dice: Sequence[Remembered]) -> None:
        """What every reading will ask is worked out now, while nobody waits for it."""
        self._dice = tuple(dice)  # replaced whole, so another thread may store it meanwhile
        looks = [(die.aspect, die.size, *die.colour) for die in dice]
        self._looks = np.array(looks, np.float32).reshape(-1, 5)
        self._lenses = {aspect: self._lens(aspect) for aspect in {d.aspect for d in dice[-1:]}}

    def __len__(self) -> int:
        return len(self._dice)

    def add(self, dice: Sequence[Remembered]) -> None:
        """One throw. What the host says of a die replaces what was only seen of it just before."""
        last = max((die.throw for die in self._dice), default=0)
        said = [die for die in dice if die.confirmed]
        old = [o for o in self._dice if o.throw < last or not any(_in_place(o, d) for d in said)]
        every = [*old, *(replace(die, throw=last + 1) for die in dice)]
        kept = {*[die for die in every if die.confirmed][-MOST_CONFIRMED:], *every[-MOST_SEEN:]}
        self._keep([die for die in every if die in kept])

    def lens(self, shape: tuple[int, ...]) -> Lens | None:
        aspect = _aspect(shape)
        return self._lenses[aspect] if aspect in self._lenses else self._lens(aspect)

    def _lens(self, aspect: float) -> Lens | None:
        dice = self._from_camera(aspect)[-_LENS_DICE:]
        few_others = sum(die.kind != "d20" for die in dice) < 3
        steady = thresholds.STEADY_LENS_OF_D20 if few_others else thresholds.STEADY_LENS
        return lens_of([(die.place, die.slant) for die in dice], _LEAST_FOR_LENS, steady)

    def has_seen_the_like(self, die: Sighting) -> bool:
        return len(self._like(die)) >= 2

    def kinds_like(self, die: Sighting) -> dict[str, float]:
        """The odds for each kind that dice of this look have been, and this very mark on them."""
        like = [old for old in self._like(die) if old.clear or old.confirmed]
        seen = Counter(old.kind for old in like)
        if any(old.kind == "d10" and old.mark.endswith("0") and old.mark != "10" for old in like):
            seen["percentile"] = max(seen["d10"], seen["percentile"])  # a 10 may well be one's
        odds = {kind: thresholds.ALWAYS for kind in seen if seen[kind] == len(like) >= _MANY}
        odds = odds or {kind: thresholds.KNOWN for kind, times in seen.items() if times >= 2}
        told = [old for old in like if die.close and old.confirmed and old.kind in _SAME_SHAPE]
        twins = (old for old in told if old.embedding @ die.embedding > thresholds.SAME_MARK)
        for kind in {old.kind for old in twins}:
            odds[_SAME_SHAPE[kind]] = odds.get(_SAME_SHAPE[kind], 1) / thresholds.TOLD
        return odds

    def has_patterned_blanks(self, die: Sighting) -> bool:
        """The host has said that what seems a symbol on such dice is a Fudge die's blank."""
        said = {(old.kind, old.face, old.mark) for old in self._like(die) if old.confirmed}
        return ("fudge", "0", "symbol") in said

    def looks_piled_anyway(self, die: Sighting) -> bool:
        """Some dice look like two, throw after throw."""
        like = self._like(die)
        piled = sum(old.piled > thresholds.PILED_IF_SHORT for old in like)
        return piled >= max(2, len(like) / 4)

    def never_moves(self, die: Sighting) -> bool:
        """A spare die beside the tray, or a fitting that looks like one."""
        there = [o for o in self._like(die) if math.dist(o.place, die.place) < 0.1 * o.size]
        throws = {old.throw for old in self._from_camera(_aspect(die.picture.shape))}
        return len(there) >= max(3, 0.7 * len(throws)) and len({old.face for old in there}) == 1

    @property
    def mirrored(self) -> bool:
        return sum(die.backwards and (die.clear or die.confirmed) for die in self._dice) >= 2

    def has_corrections(self, kind: str) -> bool:
        return any(die.corrected and die.kind == kind for die in self._dice)

    def advised(self, guess: Guess, die: Sighting) -> Guess:
        """Clear if the same mark is known to be that face, and in doubt if known to be another."""
        if (
            not self._dice
            or not die.close
            or (guess.clear and not self.has_corrections(guess.kind))
        ):
            return guess
        twins = self._same_mark(die, guess.kind)
        if twins and twins[0].corrected and twins[0].face != guess.face and guess.clear:
            return replace(guess, familiar=False)
        faces = {twin.face for twin in twins}
        if guess.clear or len(faces) != 1:
            return guess
        face = faces.pop()
        confirmed = sum(twin.confirmed for twin in twins)
        chance = guess.chances.get(face, 0)
        if chance < thresholds.VOUCHED or (face != guess.face and confirmed < 2):
            return guess
        # The reader's own earlier word may settle a strange style, but not a close rival.
        # Nor does the host's settle a d4, whose faces look alike where they are hard to read.
        odds = 30 if confirmed and guess.kind != "d4" else 1
        total = 1 + (odds - 1) * chance
        chances = {name: each / total for name, each in guess.chances.items()}
        return replace(guess, chances=chances | {face: odds * chance / total}, familiar=True)

    def _same_mark(self, die: Sighting, kind: str) -> list[Remembered]:
        """The nearest first."""
        embedding = die.embedding
        near = {
            old: float(old.embedding @ embedding)
            for old in compress(self._dice, of_a_colour(die, self._looks[:, 2:]))
            if old.kind == kind and (old.clear or old.confirmed)
        }
        twins = [old for old in near if near[old] > thresholds.SAME_MARK]
        return sorted(twins, key=lambda old: -near[old])

    def _from_camera(self, aspect: float) -> list[Remembered]:
        return list(compress(self._dice, self._of_aspect(aspect)))

    def _like(self, die: Sighting) -> list[Remembered]:
        if not self._dice:
            return []
        shape = die.picture.shape
        alike = of_a_look(die, self._looks[:, 1] * math.hypot(*shape[:2]), self._looks[:, 2:])
        return list(compress(self._dice, alike & self._of_aspect(_aspect(shape))))

    def _of_aspect(self, aspect: float) -> NDArray[np.bool_]:
        return np.asarray(abs(self._looks[:, 0] / aspect - 1) < 0.05)

    def to_bytes(self) -> bytes:
        dice = [vars(die) | {"embedding": die.embedding.tolist()} for die in self._dice]
        return pack(Bundle("table", _VERSION, {"weights": _weights_mark(), "dice": dice}, {}))

    @classmethod
    def from_bytes(cls, data: bytes) -> "TableMemory":
        """What other weights saw cannot be compared, so after an upgrade it starts afresh."""
        about = unpack(data, "table", _VERSION).about
        if about.get("weights") != _weights_mark():
            return cls()
        try:
            return cls([_remembered(die) for die in about["dice"][: MOST_SEEN + MOST_CONFIRMED]])
        except (KeyError, TypeError, ValueError) as error:
            raise VisionError("What was learnt of this table is damaged. Forget it.") from error


def _remembered(stored: dict[str, Any]) -> Remembered:
    def numbers(name: str, *shape: int) -> Any:
        return np.asarray_chkfinite(stored[name], float).reshape(shape)

    fields = {name: numbers(name).item() for name in ("throw", "aspect", "size", "piled")}
    fields |= {name: str(stored[name]) for name in ("kind", "face", "mark")}
    fields |= {name: tuple(numbers(name, 2).tolist()) for name in ("place", "slant")}
    fields |= {
        name: bool(stored[name]) for name in ("clear", "confirmed", "corrected", "backwards")
    }
    if min(fields["aspect"], fields["size"]) <= 0:
        raise ValueError("no picture or die has that size")
    embedding = numbers("embedding", EMBEDDING.stop - EMBEDDING.start).astype(np.float32)
    return Remembered(**fields, colour=tuple(numbers("colour", 3).tolist()), embedding=embedding)


def _in_place(one: Remembered, other: Remembered) -> bool:
    return math.dist(one.place, other.place) < 0.2 * one.size


def _aspect(shape: tuple[int, ...]) -> float:
    return shape[1] / shape[0]


@cache
def _weights_mark() -> int:
    return zlib.crc32(weights("faces"))
