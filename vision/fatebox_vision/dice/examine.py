"""Each die that was found, looked at until its face is plain or more looks would not help."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fatebox_vision.dice import examples, thresholds
from fatebox_vision.dice.doubts import doubt_about_pixels, doubt_about_presence
from fatebox_vision.dice.faces import with_taught
from fatebox_vision.dice.guess import (
    Guess,
    doubt_about_guess,
    favoured_by,
    guess_at,
    has_a_plain_mark,
    has_a_telling_mark,
    may_be_expected,
    shows_plain_pips,
)
from fatebox_vision.dice.looks import Sighting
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


def examine(request: Request, found: Sequence[Sighting]) -> list[Seen]:
    """Those that may be of interest: first each by itself, then in the light of the others."""
    present = [die for die in found if die.presence > thresholds.PRESENT]
    wanted = [die for die in found if not request.only or may_be_expected(die, request.expected)]
    for taught in request.taught.values():
        examples.embeddings(taught)  # once, and not by each thread

    def alone(die: Sighting) -> Guess:
        return studied(request, die.looked(wide=4 if die in leaning else 1))

    leaning = {die for die in wanted if may_lean(request, die, _without(die, present))}
    guesses = dict(zip(wanted, request.each(alone, wanted), strict=True))

    def in_company(die: Sighting) -> Seen:
        others, guess = _without(die, present), guesses[die]
        company = {other: guesses[other] for other in others if other in guesses}
        if die.close:
            guess = _guess_so_far(request, die, favoured_by(company, die, request.expected))
        guess = request.table.advised(guess, die)
        mirrored = Doubt.MIRRORED if die.backwards and not request.table.mirrored else None
        doubt = doubt_about_pixels(die, guess)
        doubt = doubt or doubt_about_pose(request, die, guess.kind, others)
        doubt = doubt or doubt_about_guess(guess, asked_for=bool(request.expected))
        doubt = doubt_about_presence(die, doubt or mirrored)
        read = Die(guess.kind, guess.face, die.presence * guess.confidence, die.rect, doubt)
        read = replace(read, top=die.top[2], piled=die.piled)
        return Seen(read, die.presence * guess.of_kind if request.only else die.presence, die)

    seen = map(in_company, wanted)
    return [each for each in seen if not request.only or each.die.kind in request.expected]


def studied(request: Request, die: Sighting) -> Guess:
    """With as many looks as the face needs."""
    guess = _guess_so_far(request, die.looked(close=_first_close_looks(request, die)), {})
    for wide, close in _FURTHER_LOOKS:
        # One look that has slipped off a mark also sees a blank, and a d4's is easily misread.
        hasty = (die.mark == "blank" or guess.kind == "d4") and len(die.close) < 3
        unwanted = request.only and guess.kind not in request.expected
        settled = guess.of_kind > thresholds.PLAIN if unwanted else guess.plain and not hasty
        if settled and len(die.wide) > unwanted:  # nothing is ignored on a single look
            break
        guess = _guess_so_far(request, die.looked(wide, close), {})
    if die.backwards or guess.kind in request.taught or not die.close:
        return guess
    if _mirrored(die) < thresholds.MIRRORED:
        settled = unwanted or has_a_plain_mark(die) or (guess.plain and die.mark == "blank")
        return guess if settled else _through_filters(request, die, guess)
    # If a mirror makes the face clear, the die keeps the looks that were taken in it.
    mirrored = replace(die, close=[], backwards=True).looked(close=3)
    backwards = _guess_so_far(request, mirrored, {})
    if not backwards.clear or mirrored.familiarity < thresholds.TELLING:  # a curl is no 6
        return guess
    die.close, die.backwards = mirrored.close, True
    return backwards


def _through_filters(request: Request, die: Sighting, guess: Guess) -> Guess:
    """The die keeps the looks of a filter that makes its mark plain, unless they only add doubt."""
    if die.tilts[0] > thresholds.TILTS[guess.kind].propped[0]:
        return guess  # it may be the wrong face, which is better left unclear
    for each in die.filters:
        filtered = replace(die, close=[], filter=each).looked(close=3)
        treacherous = filtered.mark in thresholds.SURE_OF  # a filter makes a 1 a plainer 7
        if has_a_telling_mark(filtered, thresholds.PLAIN_FILTERED) and not treacherous:
            disputed = guess.clear and filtered.mark != die.mark
            die.close = filtered.close + (die.close[:3] if disputed else [])
            return _guess_so_far(request, die, {})
    return guess


def _guess_so_far(request: Request, die: Sighting, favour: dict[str, float]) -> Guess:
    patterned = "fudge" in request.expected and request.table.has_patterned_blanks(die)
    usual = request.table.kinds_like(die)
    guess = guess_at(die, request.expected, request.only, usual | favour, patterned)
    if die.close and (taught := request.taught.get(guess.kind)):
        chances = with_taught(guess.chances, die.embedding, examples.embeddings(taught))
        guess = replace(guess, chances=chances, familiar=True)
    # A 2 that may be mirrored may be a 5, but a taught symbol may well look like either.
    if _mirrored(die) > thresholds.MAYBE_MIRRORED and not request.is_taught(guess.kind, guess.face):
        return replace(guess, familiar=False)
    return guess


def _without(die: Sighting, dice: Sequence[Sighting]) -> list[Sighting]:
    return [other for other in dice if other is not die]


def _mirrored(die: Sighting) -> float:
    return float(die.marks[_MIRRORED]) if die.close else 0


def _first_close_looks(request: Request, die: Sighting) -> int:
    if not shows_plain_pips(die):
        return 2  # the first may have slipped off a part of the mark, and aims the second
    if die.pips.argmax() == 1:  # a mark on its side is like one pip
        return 2 if request.taught else 1
    in_the_box = request.context.lens  # where a second opinion is worth its time
    return 1 if in_the_box or "d6" in request.taught or request.table.has_corrections("d6") else 0
