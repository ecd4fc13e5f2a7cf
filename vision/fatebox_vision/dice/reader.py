"""Pictures to dice: find, look, look again where in doubt, and say how sure it is."""

import math
from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from fatebox_vision.dice.doubts import doubt_about, doubt_about_picture
from fatebox_vision.dice.faces import face_chances, kind_chances, with_taught
from fatebox_vision.dice.finder import MOST_SPOTS, Finder, Spot
from fatebox_vision.dice.looks import Looker, Sighting
from fatebox_vision.dice.reading import UNKNOWN, Box, DiceReading, Die, Doubt, check_kind, judge
from fatebox_vision.dice.taught import SIDE, Example, TaughtDie
from fatebox_vision.dice.views import Floats, upright_at
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture

MOST_DICE = 30
_SURE = 0.9
_PLAIN = 0.99  # so clear that another look would change nothing
_EXPECTED = 12  # how much likelier a die is to be of the kind that was asked for


def check_request(kind: str, count: int | None, die: TaughtDie | None) -> None:
    check_kind(kind)
    if count is not None and not 1 <= count <= MOST_DICE:
        raise VisionError(f"Ask for 1 to {MOST_DICE} dice, not {count}.")
    if die and die.kind != kind:
        raise VisionError(f"That taught die is a {die.kind}, not a {kind}. Ask for a {die.kind}.")


class DiceReader:
    """Keep one and reuse it, from one thread at a time.

    `overhead` promises that pictures show the whole tray from straight above, as the box's do.
    A smaller tilt then counts as cocked than in a photograph taken from who knows where.
    """

    def __init__(self, overhead: bool = False) -> None:
        self._overhead, self._finder, self._looker = overhead, Finder(), Looker()
        self._likenesses = WeakKeyDictionary[Example, Floats]()

    def read(
        self, picture: Picture, kind: str, count: int | None = None, die: TaughtDie | None = None
    ) -> DiceReading:
        """The dice of one kind, others being ignored; `count` says how many there should be."""
        check_request(kind, count, die)
        seen, why = self._see(picture, kind, die)
        dice = [found for found, chance in seen if found.kind == kind and chance > 0.5]
        unsettled = sorted(
            ((found, chance) for found, chance in seen if found not in dice), key=lambda s: -s[1]
        )
        if count is None and any(chance > 0.25 for _, chance in unsettled):
            why = why or "may have missed a die"
        if count is not None:  # the best guess at what is missing
            dice += [f for f, _ in unsettled if f.kind == kind][: max(0, count - len(dice))]
        reading = judge(dice, count)
        return (
            replace(reading, why=why)
            if why in (Doubt.DARK, Doubt.BLURRED) or reading.sure
            else reading
        )

    def survey(
        self,
        picture: Picture,
        expect: str | None = None,
        die: TaughtDie | None = None,
        ignore: Callable[[Box], bool] | None = None,
    ) -> DiceReading:
        """Every die, each with its own kind and doubt. A close call goes to the expected kind.

        `ignore` is asked about each place where a die may be, before time is spent on it.
        """
        if expect := expect or (die.kind if die else None):
            check_request(expect, None, die)
        seen, why = self._see(picture, expect, die, every=True, ignore=ignore)
        reading = judge([found for found, chance in seen if chance > 0.5])
        return replace(reading, why=why) if why else reading

    def _see(
        self,
        picture: Picture,
        expect: str | None,
        taught: TaughtDie | None,
        every: bool = False,
        ignore: Callable[[Box], bool] | None = None,
    ) -> tuple[list[tuple[Die, float]], str]:
        """Each die with the chance that it is one that is wanted, and any doubt about them all."""
        if (
            picture.ndim != 3
            or picture.shape[2] != 3
            or picture.dtype != np.uint8
            or not picture.size
        ):
            raise VisionError("A picture must be 8-bit blue, green and red. Use `load_picture`.")
        spots = [s for s in self._finder.spots(picture) if not (ignore and ignore(_box(s)))]
        sightings: list[Sighting] = []
        for spot in spots:
            if any(other.presence > _PLAIN and _within(spot, other, 0.42) for other in sightings):
                continue
            upright = upright_at(spot.x, spot.y, picture.shape)
            sighting = Sighting(spot.x, spot.y, spot.size, spot.score, upright)
            self._looker.look_wide(picture, sighting)
            if 0.02 < sighting.presence < _PLAIN:
                self._looker.look_again(picture, sighting, wide=3, close=0)
            if sighting.presence > 0.05:
                sightings.append(sighting)
        sightings = _distinct(sightings)
        seen = []
        for sighting in sightings:
            others = [o for o in sightings if o is not sighting and o.presence > 0.5]
            seen.append(self._settle(picture, sighting, others, expect, taught, every))
        if all(s.presence < _SURE for s in sightings) and (doubt := doubt_about_picture(picture)):
            return seen, doubt.value
        return seen, "too much in view" if len(spots) == MOST_SPOTS else ""

    def _settle(
        self,
        picture: Picture,
        die: Sighting,
        others: list[Sighting],
        expect: str | None,
        taught: TaughtDie | None,
        every: bool,
    ) -> tuple[Die, float]:
        """Take more looks until the answer is plain, or until more would not help."""
        # Pips and Fudge marks are large enough for the wide look alone.
        first = 0 if die.shapes[1] > _PLAIN and not taught else 1
        for wide, close in ((1, first), (1, 2 if taught else 1), (2, 3), (4, 6)):
            self._looker.look_again(picture, die, wide, close)
            kinds = kind_chances(die.shapes, die.marks)
            kinds = {name: p * (_EXPECTED if name == expect else 1) for name, p in kinds.items()}
            kind = max(kinds, key=kinds.__getitem__)
            if expect and not every and kinds[expect] > 0.02 * kinds[kind]:
                kind = expect
            of_kind = kinds[kind] / sum(kinds.values())
            chances = face_chances(kind, die.marks)
            if taught and kind == taught.kind:
                chances = with_taught(chances, die.likeness, self._examples(taught))
            face = max(chances, key=chances.__getitem__)
            doubt = doubt_about(picture, die, kind, others, self._overhead)
            if not doubt and min(chances[face], of_kind) > _PLAIN:
                break
        if face == UNKNOWN:
            doubt = doubt or Doubt.SYMBOL
        elif die.presence < _SURE:
            doubt = doubt or Doubt.FAINT
        elif of_kind < 0.8:
            doubt = doubt or Doubt.KIND
        elif chances[face] < _SURE:
            doubt = doubt or Doubt.UNCLEAR
        wanted = die.presence * (1 if every else of_kind if kind == expect else 0)
        return Die(kind, face, chances[face] * die.presence, _box(die), doubt), wanted

    def _examples(self, taught: TaughtDie) -> list[tuple[str, Floats]]:
        for example in taught.examples:
            if example not in self._likenesses:
                die = Sighting((SIDE - 1) / 2, (SIDE - 1) / 2, SIDE / 2, 1, example.upright)
                self._looker.look_again(example.crop, die, wide=2, close=5)
                self._likenesses[example] = die.likeness
        return [(example.face, self._likenesses[example]) for example in taught.examples]


def _box(die: Spot | Sighting) -> Box:
    side = max(1, round(die.size))
    return round(die.x - (side - 1) / 2), round(die.y - (side - 1) / 2), side, side


def _within(one: Spot | Sighting, other: Sighting, sizes: float) -> bool:
    return math.hypot(one.x - other.x, one.y - other.y) < sizes * max(one.size, other.size)


def _distinct(sightings: list[Sighting]) -> list[Sighting]:
    """Without second sightings of one die, pips taken for small dice, or groups for large ones."""
    kept: list[Sighting] = []
    for die in sorted(sightings, key=lambda sighting: -sighting.presence):
        if not any(_within(die, other, 0.42 if die.presence > _SURE else 0.55) for other in kept):
            kept.append(die)
    return kept
