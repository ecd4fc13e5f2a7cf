"""Pictures to dice: find, look, look again where in doubt, and say how sure it is."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.counting import MAY_HAVE_MISSED, counted, is_short, uncounted
from fatebox_vision.dice.doubts import doubt_about_picture
from fatebox_vision.dice.examine import Examiner, Seen
from fatebox_vision.dice.examples import Examples
from fatebox_vision.dice.finder import Finder
from fatebox_vision.dice.guess import Guess
from fatebox_vision.dice.lens import place_in
from fatebox_vision.dice.looks import Looker, Sighting
from fatebox_vision.dice.memory import Remembered, TableMemory
from fatebox_vision.dice.reading import DiceReading, Die, Doubt, Rect, check_kind, judge
from fatebox_vision.dice.request import Request
from fatebox_vision.dice.search import Search
from fatebox_vision.dice.taught import Example, TaughtDie
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture

MOST_DICE = 30
_NOTHING_TO_LEARN = (Doubt.DARK, Doubt.BLURRED, Doubt.SMALL, Doubt.CUT)

Taught = TaughtDie | Sequence[TaughtDie] | None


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
    """Keep one and reuse it, from one thread at a time; it spreads a throw over `threads`.

    `overhead` promises that pictures show the whole tray from straight above, as the box's do.
    Without it, the reader allows for a photograph taken through any lens.
    """

    def __init__(self, overhead: bool = False, threads: int = 1) -> None:
        self._overhead, self._finder, self._looker = overhead, Finder(), Looker(threads)
        self._examples = Examples(self._looker)
        self._examiner = Examiner(self._looker, self._examples)

    def read(
        self,
        picture: Picture,
        kind: str,
        count: int | None = None,
        die: TaughtDie | None = None,
        table: TableMemory | None = None,
    ) -> DiceReading:
        """The dice of one kind, others being ignored; `count` says how many there should be."""
        check_request(kind, count, die)
        request = Request(picture, self._overhead, (kind,), True, count, _by_kind(die))
        return self._read(request, {kind: count} if count else {}, table)

    def read_mixed(
        self,
        picture: Picture,
        counts: Mapping[str, int],
        die: Taught = None,
        table: TableMemory | None = None,
    ) -> DiceReading:
        """So many dice of each kind, as in {"d20": 1, "d4": 2}."""
        check_handful(counts)
        total = sum(counts.values())
        request = Request(picture, self._overhead, tuple(counts), True, total, _by_kind(die))
        return self._read(request, counts, table)

    def survey(
        self,
        picture: Picture,
        expect: str | Sequence[str] | None = None,
        die: Taught = None,
        ignore: Callable[[Rect], bool] | None = None,
        *,
        within: Sequence[Rect] | None = None,
        props: Sequence[Rect] = (),
        table: TableMemory | None = None,
    ) -> DiceReading:
        """Every die, each with its own kind and doubt. A close call goes to an expected kind.

        Only dice whose centres are `within` those regions are read, and `ignore` is asked about
        each place before time is spent on it. `props` are other things that a die could lean on.
        """
        if isinstance(die, TaughtDie) and (expect is None or isinstance(expect, str)):
            check_request(expect := expect or die.kind, None, die)
        expected = (expect,) if expect and isinstance(expect, str) else tuple(expect or ())
        for kind in expected:
            check_kind(kind)
        request = Request(
            picture,
            self._overhead,
            expected,
            False,
            None,
            _by_kind(die),
            within=within,
            ignore=ignore,
            props=props,
        )
        seen, why = self._see(replace(request, table=table) if table else request, {})
        return _with(judge([each.die for each in seen if each.wanted > thresholds.COUNTED]), why)

    def study(self, table: TableMemory, picture: Picture) -> None:
        """Learn from a picture of an earlier throw, of which nothing is known."""
        dice = self.survey(picture).dice
        self.learn(table, picture, [die for die in dice if die.doubt != Doubt.FAINT], False)

    def learn(
        self, table: TableMemory, picture: Picture, dice: Sequence[Die], confirmed: bool
    ) -> None:
        """Remember a throw. If the host `confirmed` it, each die's face is as the host gave it."""

        def remember(die: Die) -> Remembered:
            request = Request(picture, self._overhead, (die.kind,), only=True)
            seen = Sighting.in_rect(die.box, (0, 0))
            seen.upright = request.upright(seen.x, seen.y)
            self._looker.look_again(picture, seen, wide=1, close=1)
            guess = self._examiner.guess(request, seen)
            return _remembered(picture, die, seen, guess, confirmed)

        fit = [die for die in dice if die.doubt not in _NOTHING_TO_LEARN]
        table.add(self._looker.each(remember, fit))

    def other_face(self, picture: Picture, box: Rect, taught: TaughtDie, face: str) -> str | None:
        """The face that the die in `box` surely shows, if it is a mistake to teach it as `face`."""
        example = TaughtDie(taught.kind).with_example(face, picture, box).examples[0]
        return self._examples.other_face(example, taught)

    def misnamed(self, taught: TaughtDie) -> dict[Example, str]:
        """Each example that surely shows another face, with that face."""
        others = {each: self._examples.other_face(each, taught) for each in taught.examples}
        return {example: face for example, face in others.items() if face}

    def _read(
        self, request: Request, counts: Mapping[str, int], table: TableMemory | None
    ) -> DiceReading:
        """The table's memory is asked only in doubt, or of a kind that the host has corrected."""
        if table and any(map(table.has_corrections, request.expected)):
            return self._reading(replace(request, table=table), counts)
        plain = self._reading(request, counts)
        if plain.sure or not table:
            return plain
        advised = self._reading(replace(request, table=table), counts)
        makes_up_the_count = len(plain.dice) < len(advised.dice) == request.count
        return advised if advised.sure or makes_up_the_count else plain

    def _reading(self, request: Request, counts: Mapping[str, int]) -> DiceReading:
        seen, why = self._see(request, counts)
        return _with(counted(request, seen, counts) if counts else uncounted(seen), why)

    def _see(self, request: Request, counts: Mapping[str, int]) -> tuple[list[Seen], str]:
        """Everything that may be a die, and any doubt about the whole picture."""
        search = Search(self._finder, self._looker, request)
        for found in search.rounds():
            seen = self._examiner.all_of(request, found)
            if not (is_short(seen, counts) if counts else search.may_hide_more(found)):
                break
        whole = request.within is None and all(each.die.doubt for each in seen)
        if whole and (doubt := doubt_about_picture(request.picture)):
            return seen, doubt.value
        if search.crowded:
            return seen, "too much in view"
        return seen, MAY_HAVE_MISSED if not counts and search.may_have_overlooked(found) else ""


def _by_kind(taught: Taught) -> dict[str, TaughtDie]:
    return {die.kind: die for die in ([taught] if isinstance(taught, TaughtDie) else taught or ())}


def _remembered(
    picture: Picture, die: Die, seen: Sighting, guess: Guess, confirmed: bool
) -> Remembered:
    # A host also overrules a die that was read well, and that says nothing of its mark.
    credible = confirmed and guess.chances.get(die.face, 0) > thresholds.CREDIBLE
    return Remembered(
        throw=0,
        aspect=picture.shape[1] / picture.shape[0],
        kind=die.kind,
        face=die.face,
        mark=seen.mark,
        place=place_in(picture.shape, seen.x, seen.y),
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


def _with(reading: DiceReading, why: str) -> DiceReading:
    """Bad light or focus explains every other doubt; any other reason comes last."""
    first = reading.sure or why in (Doubt.DARK, Doubt.BLURRED)
    return replace(reading, why=why) if first else reading
