"""From frames to what is new in the tray, which is posted to the referee's thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from fatebox.box.loop import Box
from fatebox.camera.answers import Answers
from fatebox.camera.framing import Framing
from fatebox.camera.learning import Errand, Learning
from fatebox.camera.lesson import Lesson
from fatebox.camera.source import Frame
from fatebox.camera.thrown import ThrownDice
from fatebox.camera.turned import TurnedCards
from fatebox.taught.in_use import InUse
from fatebox_vision.cards import CardsReading
from fatebox_vision.dice import KINDS, DiceReader, Die
from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Change, DiceWatcher, Landing, Motion, Outline, Printed, Still
from fatebox_vision.tray.agreement import apart
from fatebox_vision.tray.printed import read_in_tray

DARK = "The tray is too dark to see. Switch its lamp on."
FOLLOWED = "The camera or the tray was knocked. The tray is found again."
_BLACK = 12
_LARGEST_DIE = 0.16  # in lengths of the picture, where a d6 is 0.07 across


@dataclass(frozen=True, eq=False)
class Seen:
    """The latest picture of the tray, and what was read in it if it has not moved since."""

    picture: Picture
    dice: Sequence[Die] = ()
    cards: CardsReading | None = None


class Watch:
    def __init__(self, box: Box, in_use: InUse, send: Callable[[Errand], None]) -> None:
        self.lesson: Lesson | None = None
        self.seen: Seen | None = None
        self._box, self._in_use = box, in_use
        learning = Learning(box, in_use, send)
        self._thrown = ThrownDice(box.clock, learning.corrected)
        self._turned = TurnedCards(learning, box.clock)
        self._answers = Answers(box, self._thrown, self._turned)
        box.post(lambda: box.every_tick(self._answers.follow))
        self._framing = Framing(None, box.reporter("tray", "tray.lost"))
        self._readers = cache(DiceReader)
        self._take, self._overhead, self._expected = 0, False, "d6"
        self._idle, self._dark, self._last_seen_at = False, False, box.clock()
        self._blind_since: float | None = None
        self._start_afresh(knowing=False)

    def see(self, frame: Frame, overhead: bool) -> None:
        corners = self._in_use.stored.corners
        if (outline := Outline(corners) if corners else None) != self._framing.set_up:
            self._framing = Framing(outline, self._box.reporter("tray", "tray.lost"))
            self._start_afresh(knowing=False)
        if frame.take != self._take:
            self._take = frame.take
            self._start_afresh(knowing=True)
        lesson = self.lesson
        idle = bool(lesson and not lesson.kind)  # reading would only slow such a lesson down
        if self._idle and not idle:
            self._start_afresh(knowing=False)
        self._idle = idle
        self._overhead = not frame.take and bool(overhead or outline)
        picture = self._framing.crop(frame)
        still = self._motion.see(picture, self._box.clock())
        resting = self._motion.resting and self.seen
        self.seen = replace(resting, picture=picture) if resting else Seen(picture)
        if still and self._fit_to_read(still, frame) and not idle:
            self._read(still)
        if not self._dark:
            self._last_seen_at = self._box.clock()
        if lesson:
            lesson.see(frame, picture if self._motion.resting else None)

    def blinded(self) -> None:
        """Whatever is new at the next rest came while the camera could not see."""
        self.seen, self._motion = None, Motion()
        if self._blind_since is None:
            self._blind_since = self._last_seen_at

    def _start_afresh(self, knowing: bool) -> None:
        """`knowing` that the tray was empty, or else to take what lies at the first rest as old."""
        self._motion, self._dice, self._knowing = Motion(), DiceWatcher(self._survey), knowing
        self._blind_since = None
        self._printed = Printed()
        self._put_off: Still | None = None
        self._early_cards: CardsReading | None = None
        self._cards_in_view: CardsReading | None = None
        self._box.post(partial(self._turned.start_from, None))

    def _fit_to_read(self, still: Still, frame: Frame) -> bool:
        if still.number > 1:
            return not self._dark
        dark = int(still.small.max()) < _BLACK
        if dark != self._dark:
            self._dark = dark
            self._box.reporter("lamp", "lamp.dark")(DARK if dark else None)
        if dark and self._blind_since is None:
            self._blind_since = self._last_seen_at
        if not dark and self._framing.knocked(frame):
            if self._knowing and not self._framing.lost:
                self._box.post(partial(self._box.say, FOLLOWED))
            self.blinded()
            return False
        return not dark

    def _read(self, still: Still) -> None:
        """The first may be a hand's pause, so only what is quick and wanted starts there."""
        asked, lesson = self._answers.asked, self.lesson
        card_wanted = bool(asked and asked.question.kind == "card" and not lesson)
        if still.number == 1:
            change = self._printed.change(still)
            self._early_cards = None
            self._put_off = still if card_wanted or change != Change.SMALL else None
            if card_wanted and change != Change.AT_THE_RIM:
                self._early_cards = self._read_cards(still.picture)
            if self._put_off:
                return
        elif first := self._put_off:
            self._put_off, reading = None, self._read_cards(still.picture)
            if card_wanted:
                reading = _agreed(reading, self._early_cards or self._read_cards(first.picture))
            self._cards_landed(reading, still, teaching=lesson is not None)
            self._dice.see(first)
        if landing := self._dice.see(still):
            self._dice_landed(landing, still.picture, lesson)
            self._knowing, self._blind_since = True, None

    def _dice_landed(self, landing: Landing, picture: Picture, lesson: Lesson | None) -> None:
        self.seen = Seen(picture, [each.die for each in landing.dice], self._cards_in_view)
        if lesson:
            lesson.landed(landing, picture)
        elif self._knowing:
            unseen = self._blind_since is not None
            if self._blind_since is not None:
                landing = replace(landing, since=self._blind_since)
            self._post(partial(self._thrown.add, landing, picture, unseen))

    def _cards_landed(self, reading: CardsReading, still: Still, teaching: bool) -> None:
        self._cards_in_view = reading
        # In a photograph, what has a card's shape and no name may be a die seen close.
        self._printed.read(replace(reading, unknown=()) if self._take else reading, still)
        if teaching or not self._knowing:
            self._box.post(partial(self._turned.start_from, reading))
            return
        unseen = self._blind_since is not None
        since = still.since if self._blind_since is None else self._blind_since
        self._post(partial(self._turned.add, reading, still.picture, since, unseen))

    def _read_cards(self, picture: Picture) -> CardsReading:
        return read_in_tray(self._in_use.card_reader(), picture)

    def _post(self, note: Callable[[], None]) -> None:
        self._box.post(partial(self._answers.saw, note))

    def _survey(self, picture: Picture) -> list[Die]:
        """Every die, each kind read with its own taught faces."""
        asked, lesson = self._answers.asked, self.lesson
        wanted = lesson.kind if lesson else asked.question.die if asked else ""
        expected = self._expected = wanted if wanted in KINDS else self._expected
        reader = self._readers(self._overhead)

        def no_die(box: Rect) -> bool:
            too_large = self._overhead and box[2] > _LARGEST_DIE * max(picture.shape)
            return too_large or self._printed.explains(picture, box)

        found = reader.survey(picture, expected, self._in_use.die(expected), no_die).dice
        dice = [die for die in found if not no_die(die.box)]
        for kind in sorted({die.kind for die in dice} - {expected}):
            if taught := self._in_use.die(kind):
                again = reader.survey(picture, kind, taught, no_die).dice
                for place, die in enumerate(dice):
                    if die.kind == kind:
                        dice[place] = next((new for new in again if apart(new, die) < 0.4), die)
        return dice


def _agreed(reading: CardsReading, earlier: CardsReading) -> CardsReading:
    """A card stays sure only if the earlier frame names it too."""
    named = {card.card for card in earlier.cards}
    cards = (
        card if card.card in named else replace(card, sure=False, why=card.why or "Hard to see")
        for card in reading.cards
    )
    return replace(reading, cards=tuple(cards))
