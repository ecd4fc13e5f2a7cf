"""Pictures to dice: find, look, look again where in doubt, and say how sure it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from fatebox_vision.dice.doubts import doubt_about, doubt_about_picture, doubt_about_presence
from fatebox_vision.dice.faces import face_chances, kind_chances, with_taught
from fatebox_vision.dice.finder import MOST_SPOTS, Finder, Spot, strongest
from fatebox_vision.dice.guess import Guess, doubt_about_guess, is_familiar
from fatebox_vision.dice.looks import Looker, Sighting
from fatebox_vision.dice.reading import DiceReading, Die, Doubt, Rect, check_kind, judge
from fatebox_vision.dice.search import PRESENT, box_of, sightings
from fatebox_vision.dice.taught import SIDE, Example, TaughtDie
from fatebox_vision.dice.views import Floats
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture

MOST_DICE = 30
_MAYBE_PILED = 0.5  # enough to explain a missing die
_EXPECTED = 12  # how much likelier a die is to be of the kind that was asked for


def check_request(kind: str, count: int | None, die: TaughtDie | None) -> None:
    check_kind(kind)
    if count is not None and not 1 <= count <= MOST_DICE:
        raise VisionError(f"Ask for 1 to {MOST_DICE} dice, not {count}.")
    if die and die.kind != kind:
        raise VisionError(f"That taught die is a {die.kind}, not a {kind}. Ask for a {die.kind}.")


@dataclass(frozen=True)
class _Request:
    expect: str | None
    taught: TaughtDie | None
    only: bool  # other kinds are of no interest


@dataclass(frozen=True)
class _Seen:
    die: Die
    wanted: float  # the chance that it is a die, and of a kind that is of interest
    piled: float


class DiceReader:
    """Keep one and reuse it, from one thread at a time.

    `overhead` promises that pictures show the whole tray from straight above, as the box's do.
    Without it, the reader allows for a photograph taken through any lens.
    """

    def __init__(self, overhead: bool = False) -> None:
        self._overhead, self._finder, self._looker = overhead, Finder(), Looker()
        self._embeddings = WeakKeyDictionary[Example, Floats]()

    def read(
        self, picture: Picture, kind: str, count: int | None = None, die: TaughtDie | None = None
    ) -> DiceReading:
        """The dice of one kind, others being ignored; `count` says how many there should be."""
        check_request(kind, count, die)
        request, spots = _Request(kind, die, only=True), self._spots(picture)
        seen, why = self._see(picture, spots, request)
        if count is None:
            if any(0.3 < each.wanted <= 0.5 for each in seen):
                why = why or "may have missed a die"
            return _with(judge([each.die for each in seen if each.wanted > 0.5]), why)
        if sum(each.wanted > 0.5 for each in seen) < count:
            again = self._finder.spots(picture, hunches=8) + self._finder.spots(picture, 1.5, 4)
            spots = strongest(again)
            seen, why = self._see(picture, spots, request)
        return _with(judge(_counted(seen, kind, count), count), why)

    def survey(
        self,
        picture: Picture,
        expect: str | None = None,
        die: TaughtDie | None = None,
        ignore: Callable[[Rect], bool] | None = None,
    ) -> DiceReading:
        """Every die, each with its own kind and doubt. A close call goes to the expected kind.

        `ignore` is asked about each place where a die may be, before time is spent on it.
        """
        if expect := expect or (die.kind if die else None):
            check_request(expect, None, die)
        spots = [spot for spot in self._spots(picture) if not (ignore and ignore(box_of(spot)))]
        seen, why = self._see(picture, spots, _Request(expect, die, only=False))
        return _with(judge([each.die for each in seen if each.wanted > 0.5]), why)

    def _spots(self, picture: Picture) -> list[Spot]:
        if picture.shape[2:] != (3,) or picture.dtype != np.uint8 or not picture.size:
            raise VisionError("A picture must be 8-bit blue, green and red. Use `load_picture`.")
        return self._finder.spots(picture)

    def _see(
        self, picture: Picture, spots: list[Spot], request: _Request
    ) -> tuple[list[_Seen], str]:
        """Everything that may be a die, and any doubt about the whole picture."""
        found, seen = sightings(self._looker, picture, spots), []
        for die in found:
            others = [other for other in found if other is not die and other.presence > PRESENT]
            seen.append(self._settle(picture, die, others, request))
        if all(each.die.doubt for each in seen) and (doubt := doubt_about_picture(picture)):
            return seen, doubt.value
        return seen, "too much in view" if len(spots) == MOST_SPOTS else ""

    def _settle(
        self, picture: Picture, die: Sighting, others: list[Sighting], request: _Request
    ) -> _Seen:
        """Take more looks until the answer is plain, or until more would not help."""
        first = 2 if request.taught else 1
        for wide, close in ((1, first), (2, 3), (4, 6)):
            self._looker.look_again(picture, die, wide, close)
            guess = self._guess(die, request)
            if request.only and guess.kind != request.expect:
                return _Seen(_die(die, guess, None), 0, die.piled)
            doubt = doubt_about(picture, die, guess.kind, others, self._overhead)
            if guess.plain and not doubt:
                break
        doubt = doubt_about_presence(die, doubt or doubt_about_guess(guess))
        wanted = die.presence * guess.of_kind if request.only else die.presence
        return _Seen(_die(die, guess, doubt), wanted, die.piled)

    def _guess(self, die: Sighting, request: _Request) -> Guess:
        kind, of_kind = _kind(die, request)
        chances = face_chances(kind, die.marks)
        if request.taught and kind == request.taught.kind:
            chances = with_taught(chances, die.embedding, self._examples(request.taught))
        return Guess(kind, of_kind, chances, bool(request.taught) or is_familiar(die))

    def _examples(self, taught: TaughtDie) -> list[tuple[str, Floats]]:
        for example in taught.examples:
            if example not in self._embeddings:
                die = Sighting((SIDE - 1) / 2, (SIDE - 1) / 2, SIDE / 2, 1, example.upright)
                self._looker.look_again(example.crop, die, wide=2, close=5)
                self._embeddings[example] = die.embedding
        return [(example.face, self._embeddings[example]) for example in taught.examples]


def _kind(die: Sighting, request: _Request) -> tuple[str, float]:
    kinds = kind_chances(die.shapes, die.marks)
    if request.expect:
        kinds[request.expect] *= _EXPECTED
    kind = max(kinds, key=kinds.__getitem__)
    if request.only and request.expect and kinds[request.expect] > 0.1 * kinds[kind]:
        kind = request.expect
    return kind, kinds[kind] / sum(kinds.values())


def _die(die: Sighting, guess: Guess, doubt: Doubt | None) -> Die:
    return Die(guess.kind, guess.face, die.presence * guess.confidence, box_of(die), doubt)


def _counted(seen: list[_Seen], kind: str, count: int) -> list[Die]:
    """The likeliest dice up to the count, and beyond it those that are hard to deny."""
    ranked = sorted((each for each in seen if each.die.kind == kind), key=lambda each: -each.wanted)
    clear = len(ranked) >= count and ranked[count - 1].wanted > PRESENT
    extra = [each for each in ranked[count:] if each.wanted > (PRESENT if clear else 0.4)]
    if not clear:
        ranked = [_stacked(each) if each.piled > _MAYBE_PILED else each for each in ranked]
    return [each.die for each in ranked[:count] + extra]


def _stacked(seen: _Seen) -> _Seen:
    return replace(seen, die=replace(seen.die, doubt=seen.die.doubt or Doubt.STACKED))


def _with(reading: DiceReading, why: str) -> DiceReading:
    """Bad light or focus explains every other doubt; any other reason comes last."""
    first = reading.sure or why in (Doubt.DARK, Doubt.BLURRED)
    return replace(reading, why=why) if first else reading
