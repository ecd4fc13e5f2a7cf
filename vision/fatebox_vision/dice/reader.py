"""Pictures to dice: find, look, look again where in doubt, and say how sure it is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from fatebox_vision.dice import examples, thresholds
from fatebox_vision.dice.counting import counted, uncounted
from fatebox_vision.dice.doubts import doubt_about_picture
from fatebox_vision.dice.examine import examine, studied
from fatebox_vision.dice.looks import Sighting
from fatebox_vision.dice.memory import Remembered, TableMemory
from fatebox_vision.dice.network import shipped
from fatebox_vision.dice.reading import DiceReading, Die, Doubt, Rect, check_kind
from fatebox_vision.dice.request import PHOTOGRAPH, Context, Request, Taught
from fatebox_vision.dice.search import search
from fatebox_vision.dice.taught import Example, TaughtDie
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture

MOST_DICE = 30
_NOTHING_TO_LEARN = (Doubt.DARK, Doubt.BLURRED, Doubt.SMALL, Doubt.CUT)


def check_request(kind: str, count: int | None, die: TaughtDie | None) -> None:
    check_kind(kind)
    if count is not None and not 1 <= count <= MOST_DICE:
        raise VisionError(f"Ask for 1 to {MOST_DICE} dice, not {count}.")
    if die and die.kind != kind:
        raise VisionError(f"That taught die is a {die.kind}, not a {kind}. Ask for a {die.kind}.")


def check_handful(counts: Mapping[str, int]) -> None:
    for kind, count in counts.items():
        check_request(kind, count, None)
    if not 1 <= (total := sum(counts.values())) <= MOST_DICE:
        raise VisionError(f"Ask for 1 to {MOST_DICE} dice in all, not {total}.")


class DiceReader:
    """Reads the dice in pictures, spreading each over so many `threads`."""

    def __init__(self, threads: int = 1) -> None:
        self._threads = threads
        shipped("finder", threads), shipped("bodies"), shipped("faces")  # so that no throw waits

    def read(
        self,
        picture: Picture,
        kind: str,
        count: int | None = None,
        die: TaughtDie | None = None,
        table: TableMemory | None = None,
        context: Context = PHOTOGRAPH,
    ) -> DiceReading:
        """The dice of one kind, others being ignored; `count` says how many there should be."""
        check_request(kind, count, die)
        counts = {kind: count} if count else {}
        return _read(Request(picture, context, (kind,), True, counts, die, self._threads), table)

    def read_mixed(
        self,
        picture: Picture,
        counts: Mapping[str, int],
        die: Taught = None,
        table: TableMemory | None = None,
        context: Context = PHOTOGRAPH,
    ) -> DiceReading:
        """So many dice of each kind, as in {"d20": 1, "d4": 2}."""
        check_handful(counts)
        request = Request(picture, context, tuple(counts), True, counts, die, self._threads)
        return _read(request, table)

    def survey(
        self,
        picture: Picture,
        expect: Sequence[str] = (),
        die: Taught = None,
        table: TableMemory | None = None,
        context: Context = PHOTOGRAPH,
    ) -> DiceReading:
        """Every die, each with its own kind and doubt. A close call goes to an expected kind."""
        for kind in expect:
            check_kind(kind)
        request = Request(picture, context, tuple(expect), False, {}, die, self._threads)
        return _reading(replace(request, table=table) if table else request)

    def study(self, table: TableMemory, picture: Picture) -> None:
        """Learn from a picture of an earlier throw, of which nothing is known."""
        dice = self.survey(picture).dice
        self.learn(table, picture, [die for die in dice if die.doubt != Doubt.FAINT], False)

    def learn(
        self, table: TableMemory, picture: Picture, dice: Sequence[Die], confirmed: bool
    ) -> None:
        """Remember a throw. If the host `confirmed` it, each die's face is as the host gave it."""
        request = Request(picture, only=True, threads=self._threads)
        fit = [die for die in dice if die.doubt not in _NOTHING_TO_LEARN]
        table.add(request.each(partial(_remembered, request, confirmed), fit))

    def other_face(self, picture: Picture, box: Rect, taught: TaughtDie, face: str) -> str | None:
        """The face that the die in `box` surely shows, if it is a mistake to teach it as `face`."""
        example = TaughtDie(taught.kind).with_example(face, picture, box).examples[0]
        return examples.other_face(example, taught)

    def misnamed(self, taught: TaughtDie) -> dict[Example, str]:
        """Each example that surely shows another face, with that face."""
        others = {each: examples.other_face(each, taught) for each in taught.examples}
        return {example: face for example, face in others.items() if face}


def _read(request: Request, table: TableMemory | None) -> DiceReading:
    """The table's memory is asked only in doubt, or of a kind that the host has corrected."""
    if table and any(map(table.has_corrections, request.expected)):
        return _reading(replace(request, table=table))
    plain = _reading(request)
    if plain.sure or not table:
        return plain
    advised = _reading(replace(request, table=table))
    makes_up_the_count = len(plain.dice) < len(advised.dice) == sum(request.counts.values())
    return advised if advised.sure or makes_up_the_count else plain


def _reading(request: Request) -> DiceReading:
    found, unexplained = search(request)
    seen = examine(request, found)
    reading = counted(request, seen) if request.counts else uncounted(request, seen)
    whole = request.context.within is None and all(each.die.doubt for each in seen)
    if whole and (doubt := doubt_about_picture(request.picture)):  # which explains all the rest
        return replace(reading, why=doubt.value)
    return replace(reading, why=reading.why or unexplained)


def _remembered(request: Request, confirmed: bool, die: Die) -> Remembered:
    picture, (left, top, width, height) = request.picture, die.box
    x, y = left + (width - 1) / 2, top + (height - 1) / 2
    seen = Sighting(picture, x, y, (width + height) / 2, 1, request.upright(x, y)).looked(1, 1)
    guess = studied(replace(request, expected=(die.kind,)), seen)
    # A host also overrules a die that was read well, and that says nothing of its mark.
    credible = confirmed and guess.chances.get(die.face, 0) > thresholds.CREDIBLE
    return Remembered(
        throw=0,
        aspect=picture.shape[1] / picture.shape[0],
        kind=die.kind,
        face=die.face,
        mark=seen.mark,
        place=seen.place,
        size=seen.size / math.hypot(*picture.shape[:2]),
        colour=seen.colour,
        slant=seen.slant,
        piled=seen.piled,
        embedding=seen.embedding,
        clear=guess.clear and guess.face == die.face,
        confirmed=credible,
        corrected=credible and guess.face != die.face,
        backwards=seen.backwards,
    )
