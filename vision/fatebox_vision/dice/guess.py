"""The best guess at one die's kind and face, and whether it is good enough."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fatebox_vision.dice import faces, thresholds
from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.reading import FACES, UNKNOWN, Doubt
from fatebox_vision.dice.views import MARKS, Floats

_ONLY_TENS = set(FACES["percentile"]) - set(FACES["d20"])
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
        least = max(thresholds.SURE_OF.get(it, thresholds.SURE) for it in (self.kind, self.face))
        return self.familiar and self.chances[self.face] > least

    @property
    def plain(self) -> bool:
        """So clear that another look would change nothing."""
        return self.familiar and min(self.chances[self.face], self.of_kind) > thresholds.PLAIN


def doubt_about_guess(guess: Guess, asked_for: bool = True) -> Doubt | None:
    if guess.face == UNKNOWN:
        return Doubt.SYMBOL
    if guess.of_kind < (thresholds.OF_KIND if asked_for else thresholds.OF_UNASKED_KIND):
        return Doubt.KIND
    return None if guess.clear else Doubt.UNCLEAR


def shows_plain_pips(die: Sighting) -> bool:
    """By the wide looks alone."""
    return float(die.pips[1:].max()) > thresholds.PLAIN_PIPS


def has_a_plain_mark(die: Sighting, least: float = thresholds.PLAIN) -> bool:
    return float(die.marks.max()) > least and die.familiarity > thresholds.TELLING


def has_a_telling_mark(die: Sighting, least: float = thresholds.PLAIN) -> bool:
    """A dot, a stroke or a ring may be anything, but a plain 5 is on a die."""
    slight = die.mark in ("pips-1", "0", "1", "minus", "blank", "symbol", "mirrored")
    return has_a_plain_mark(die, least) and not slight


def favoured_by(
    company: Mapping[Sighting, Guess], die: Sighting, expected: Sequence[str]
) -> dict[str, float]:
    """The odds for the kinds that the other dice of its throw speak for."""
    sure = {other: each.kind for other, each in company.items() if each.of_kind > thresholds.PLAIN}
    sure |= {other: "percentile" for other in sure if other.mark in _ONLY_TENS}  # thrown as d10s
    alike = [kind for other, kind in sure.items() if die.looks_like(other)]
    # A set has one die of each shape, all of one look, so a single d8 says nothing.
    favour = {kind: thresholds.KNOWN for kind in alike if alike.count(kind) > 1}
    if die.mark in ("1", "minus") and "d6" in expected and "d6" in sure.values():
        favour["d6"] = 1 / thresholds.EXPECTED  # among pipped dice, a stroke is a stranger
    for other, kind in sure.items():
        if kind == "fudge" or (kind == "d6" and other.mark.isdigit()):
            odds = thresholds.TWIN if die.looks_like(other) else thresholds.FELLOW
            favour[kind] = max(odds, favour.get(kind, 1))
    return favour


def guess_at(
    die: Sighting,
    expected: Sequence[str],
    only: bool,
    favour: Mapping[str, float],
    patterned: bool = False,
) -> Guess:
    """A close call goes to an expected kind, and more readily if `only` those are of interest.

    `favour` has the odds for some kinds, from the dice round it and before it. On `patterned`
    dice, what seems to be a symbol is a blank.
    """
    shapes = die.shapes_by_both
    marks = faces.with_stroke_in_doubt(_marks(die), faces.shape_chances(shapes)["d6"])
    if patterned:
        marks[_BLANK], marks[_SYMBOL] = marks[_BLANK] + marks[_SYMBOL], 0
    odds = faces.kind_odds(shapes, marks)
    kinds = {kind: odds[kind] * favour.get(kind, 1) for kind in odds}
    percentile = 0.0
    if "d10" in expected and "percentile" not in expected:
        kinds["d10"] += kinds["percentile"]
        percentile = kinds.pop("percentile") / (kinds["d10"] + 1e-12)
    kind, of_kind = _likeliest(kinds, expected, only)
    if kind == "d10":
        chances = faces.either_as_d10(marks, percentile)
    else:
        chances = faces.face_chances(kind, marks, favour.get(kind, 1))
    # On a known Fudge die, what is like no mark is the pattern of a blank face.
    known = kind == "fudge" and (patterned or favour.get(kind, 1) >= thresholds.KNOWN)
    return Guess(kind, of_kind, chances, not die.close or known or is_familiar(die))


def may_be_expected(die: Sighting, expected: Sequence[str]) -> bool:
    """By its shape alone."""
    shapes = faces.shape_chances(die.shapes)
    ten_sided = shapes["d10"] + shapes["percentile"]
    shapes |= {"fudge": shapes["d6"], "d10": ten_sided, "percentile": ten_sided}
    return sum(shapes[kind] for kind in expected) > thresholds.MAYBE_OF_KIND


def _marks(die: Sighting) -> Floats:
    """Both readers count pips, and either may be the one that is right."""
    counts = die.pips[1:] / (die.pips[1:].sum() + 1e-9)
    if not die.close:
        marks = np.zeros(len(MARKS), np.float32)
        marks[faces.PIPS] = counts
        return marks
    marks, heed = die.marks.copy(), thresholds.BODY_COUNTS * (1 - die.pips[0])
    both = (marks[faces.PIPS] + 1e-3) * (counts + 1e-3) ** heed
    marks[faces.PIPS] = both * (marks[faces.PIPS].sum() / both.sum())
    return marks


def _likeliest(kinds: dict[str, float], expected: Sequence[str], only: bool) -> tuple[str, float]:
    odds = kinds | {kind: kinds[kind] * thresholds.EXPECTED for kind in expected}
    kind = max(odds, key=odds.__getitem__)
    if only and odds[asked := max(expected, key=odds.__getitem__)] > 0.1 * odds[kind]:
        kind = asked
    return kind, odds[kind] / (sum(odds.values()) + 1e-12)


def is_familiar(die: Sighting) -> bool:
    return die.familiarity > thresholds.FAMILIAR_MARKS.get(die.mark, thresholds.FAMILIAR)
