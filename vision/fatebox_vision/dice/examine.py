"""One die, looked at until its face is plain or more looks would not help."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.doubts import doubt_about_pixels, doubt_about_presence
from fatebox_vision.dice.examples import Examples
from fatebox_vision.dice.faces import with_taught
from fatebox_vision.dice.guess import (
    Guess,
    doubt_about_guess,
    guess_at,
    may_be_expected,
    shows_plain_pips,
)
from fatebox_vision.dice.looks import Looker, Sighting
from fatebox_vision.dice.pose import doubt_about_pose, may_lean
from fatebox_vision.dice.reading import Die, Doubt
from fatebox_vision.dice.request import Request
from fatebox_vision.dice.views import MARKS

_FURTHER_LOOKS = ((2, 3), (4, 6))  # how many wide and close ones, in all
_MIRRORED = MARKS.index("mirrored")


@dataclass(frozen=True)
class Seen:
    die: Die
    wanted: float  # the chance that it is a die, and of a kind that is of interest
    sighting: Sighting


class Examiner:
    def __init__(self, looker: Looker, examples: Examples) -> None:
        self._looker, self._examples = looker, examples

    def all_of(self, request: Request, found: Sequence[Sighting]) -> list[Seen]:
        """Those that may be of interest."""
        present = [die for die in found if die.presence > thresholds.PRESENT]
        wanted = [
            die for die in found if not request.only or may_be_expected(die, request.expected)
        ]
        all_found = request.count == sum(die in present for die in wanted)
        # Copies, since each thread goes on looking at its own die while it reads the others.
        others = {die: replace(die, wide=die.wide[:]) for die in present}
        for taught in request.taught.values():
            self._examples.embeddings(taught)

        def examine(die: Sighting) -> Seen:
            rest = [copy for other, copy in others.items() if other is not die]
            return self._one(request, die, rest, all_found)

        seen = self._looker.each(examine, wanted)
        return [each for each in seen if not request.only or each.die.kind in request.expected]

    def guess(self, request: Request, die: Sighting) -> Guess:
        """With as many looks as the face needs."""
        self._looker.look_again(request.picture, die, 1, _first_close_looks(request, die))
        guess = self._guess_so_far(request, die)
        for wide, close in _FURTHER_LOOKS:
            # One look that has slipped off a mark also sees a blank.
            plain = guess.plain and (die.mark != "blank" or len(die.wide) > 1)
            if plain or (request.only and guess.kind not in request.expected):
                break
            self._looker.look_again(request.picture, die, wide, close)
            guess = self._guess_so_far(request, die)
        if die.backwards or _mirrored(die) < thresholds.MAYBE_MIRRORED:
            return guess
        if guess.kind in request.taught:  # a symbol may well look like a numeral in a mirror
            is_taught = guess.face in request.taught[guess.kind].faces
            return guess if is_taught else replace(guess, familiar=False)
        return self._guess_backwards(request, die) or replace(guess, familiar=False)

    def _one(
        self, request: Request, die: Sighting, others: Sequence[Sighting], all_found: bool
    ) -> Seen:
        guess = self.guess(request, die)
        pose = doubt_about_pose(request, die, guess.kind, others, all_found)
        if (pose or may_lean(request, die, others)) and len(die.wide) < 4:
            self._looker.look_again(request.picture, die, wide=4, close=3)
            guess = self.guess(request, die)
            pose = doubt_about_pose(request, die, guess.kind, others, all_found)
        guess = request.table.advised(guess, die)
        mirrored = Doubt.MIRRORED if die.backwards and not request.table.mirrored else None
        doubt = doubt_about_pixels(request.picture, die, guess) or pose
        doubt = doubt_about_presence(die, doubt or doubt_about_guess(guess) or mirrored)
        read = Die(guess.kind, guess.face, die.presence * guess.confidence, die.rect, doubt)
        return Seen(read, die.presence * guess.of_kind if request.only else die.presence, die)

    def _guess_so_far(self, request: Request, die: Sighting) -> Guess:
        table, shape = request.table, request.picture.shape
        patterned = "fudge" in request.expected and table.has_patterned_blanks(die, shape)
        guess = guess_at(
            die, request.expected, request.only, table.kinds_like(die, shape), patterned
        )
        if die.close and (taught := request.taught.get(guess.kind)):
            chances = with_taught(guess.chances, die.embedding, self._examples.embeddings(taught))
            return replace(guess, chances=chances, familiar=True)
        return guess

    def _guess_backwards(self, request: Request, die: Sighting) -> Guess | None:
        """If a mirror makes the face clear, the die keeps the looks that were taken in it."""
        if _mirrored(die) < thresholds.MIRRORED:
            return None
        mirrored = replace(die, close=[], backwards=True)
        self._looker.look_again(request.picture, mirrored, wide=1, close=3)
        guess = self._guess_so_far(request, mirrored)
        if not guess.clear or mirrored.familiarity < thresholds.TELLING:  # a curl is no 6
            return None
        die.close, die.backwards = mirrored.close, True
        return guess


def _mirrored(die: Sighting) -> float:
    return float(die.marks[_MIRRORED]) if die.close else 0


def _first_close_looks(request: Request, die: Sighting) -> int:
    if not shows_plain_pips(die):
        return 2 if request.taught else 1
    return 1 if "d6" in request.taught or request.table.has_corrections("d6") else 0
