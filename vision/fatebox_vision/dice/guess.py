"""The best guess at one die's kind and face, and whether it is good enough."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fatebox_vision.dice import faces, thresholds
from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import KINDS, UNKNOWN, Doubt
from fatebox_vision.dice.views import MARKS, Floats

_BLANK, _SYMBOL = MARKS.index("blank"), MARKS.index("symbol")


@dataclass(frozen=True)
class Guess:
    kind: str
    of_kind: float  # the chance that it is of that kind
    chances: dict[str, float]  # of each face
    familiar: bool  # its mark is like the usual one, or a taught one

    @cached_property
    def face(self) -> str:
        """A symbol that is only the likeliest is more often a plain face under glare."""
        if self.chances[UNKNOWN] >= thresholds.STRANGE:
            return UNKNOWN
        return max((face for face in self.chances if face != UNKNOWN), key=self.chances.__getitem__)

    @property
    def confidence(self) -> float:
        chance = self.chances[self.face]
        return chance**3 / (chance**3 + (1 - chance) ** 3)

    @property
    def clear(self) -> bool:
        """One close rival is worse than a little doubt spread thinly."""
        best = self.face
        rival = max(chance for face, chance in self.chances.items() if face not in (best, UNKNOWN))
        return self.familiar and self.chances[best] > thresholds.SURE and rival < thresholds.RIVAL

    @property
    def plain(self) -> bool:
        """So clear that another look would change nothing."""
        return self.familiar and min(self.chances[self.face], self.of_kind) > thresholds.PLAIN


def doubt_about_guess(guess: Guess) -> Doubt | None:
    if guess.face == UNKNOWN:
        return Doubt.SYMBOL
    if guess.of_kind < thresholds.OF_KIND:
        return Doubt.KIND
    return None if guess.clear else Doubt.UNCLEAR


def shows_plain_pips(die: Sighting) -> bool:
    """By the wide looks alone."""
    return float(die.pips[1:].max()) > thresholds.PLAIN_PIPS


def guess_at(
    die: Sighting,
    expected: Sequence[str],
    only: bool,
    usual: Collection[str] = (),
    patterned: bool = False,
) -> Guess:
    """A close call goes to an expected kind, and more readily if `only` those are of interest.

    `usual` are the kinds that dice of this look have been at this table. On `patterned` ones,
    what seems to be a symbol is a blank.
    """
    favour = dict.fromkeys(KINDS, 1.0) | dict.fromkeys(usual, thresholds.KNOWN)
    asked = favour | {kind: favour[kind] * thresholds.EXPECTED for kind in expected}
    marks = faces.with_stroke_as(_marks(die), asked["d6"] / asked["fudge"])
    if patterned:
        marks[_BLANK], marks[_SYMBOL] = marks[_BLANK] + marks[_SYMBOL], 0
    kinds = {
        kind: chance * favour[kind]
        for kind, chance in faces.kind_chances(die.shapes, marks).items()
    }
    percentile = 0.0
    if "d10" in expected and "percentile" not in expected:
        kinds["d10"] += kinds["percentile"]
        percentile = kinds.pop("percentile") / (kinds["d10"] + 1e-12)
    kind, of_kind = _likeliest(kinds, expected, only)
    if kind == "d10":
        chances = faces.either_as_d10(marks, percentile)
    else:
        chances = faces.face_chances(kind, marks, favour[kind])
    # On a known Fudge die, what is like no mark is the pattern of a blank face.
    known = kind == "fudge" and (patterned or kind in usual)
    return Guess(kind, of_kind, chances, not die.close or known or is_familiar(die))


def may_be_expected(die: Sighting, expected: Sequence[str]) -> bool:
    """By its shape alone."""
    shapes = faces.shape_chances(die.shapes)
    ten_sided = shapes["d10"] + shapes["percentile"]
    shapes |= {"fudge": shapes["d6"], "d10": ten_sided, "percentile": ten_sided}
    return sum(shapes[kind] for kind in expected) > thresholds.MAYBE_OF_KIND


def _marks(die: Sighting) -> Floats:
    if die.close:
        return die.marks
    marks = np.zeros(len(MARKS), np.float32)
    marks[faces.PIPS.start + die.pips[1:].argmax()] = die.pips[1:].max()
    return marks


def _likeliest(kinds: dict[str, float], expected: Sequence[str], only: bool) -> tuple[str, float]:
    odds = kinds | {kind: kinds[kind] * thresholds.EXPECTED for kind in expected}
    kind = max(odds, key=odds.__getitem__)
    if only and odds[asked := max(expected, key=odds.__getitem__)] > 0.1 * odds[kind]:
        kind = asked
    return kind, odds[kind] / (sum(odds.values()) + 1e-12)


def is_familiar(die: Sighting) -> bool:
    return die.familiarity > thresholds.FAMILIAR_MARKS.get(die.mark, thresholds.FAMILIAR)
