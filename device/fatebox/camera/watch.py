"""From frames to what is new in the tray, which is posted to the referee's thread."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from fatebox.box.loop import Box
from fatebox.camera.answers import Answers
from fatebox.camera.corrections import Corrections
from fatebox.camera.errands import Errands
from fatebox.camera.faces import dice_needed
from fatebox.camera.framing import Framing, outline_in
from fatebox.camera.keeper import Keeper
from fatebox.camera.lesson import Lesson, Rest, Shot
from fatebox.camera.roles import with_colours
from fatebox.camera.source import Camera, Frame
from fatebox.camera.surveyor import Surveyor
from fatebox.camera.table_file import TableFile
from fatebox.camera.takes import Take, Thing, cards_in
from fatebox.camera.thrown import ThrownDice
from fatebox.camera.turned import TurnedCards
from fatebox.camera.witness import Witness
from fatebox.taught.in_use import InUse
from fatebox_vision.annotate import annotated
from fatebox_vision.cards import CardsReading
from fatebox_vision.dice import Die, judge
from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture, as_jpeg
from fatebox_vision.tray import Came, CardArt, Change, DiceWatcher, Landing, Motion, Outline, Still
from fatebox_vision.tray.heights import Heights
from fatebox_vision.tray.laid_cards import LaidCards

DARK = "The tray is too dark to see. Switch its lamp on."
FOLLOWED = "The camera or the tray was knocked. The tray is found again."
NOTHING_THERE = "No die or taught card is seen in that picture."
_BLACK = 12
_PREVIEW_SIDE, _PREVIEW_QUALITY = 960, 82


@dataclass(frozen=True, eq=False)
class Seen:
    """The latest picture of the tray, and what was read in it if it has not moved since."""

    picture: Picture
    dice: Sequence[Die] = ()
    cards: CardsReading | None = None

    def as_jpeg(self) -> bytes:
        """With what was read drawn on it."""
        picture = annotated(self.picture, self.cards) if self.cards else self.picture
        if self.dice:
            picture = annotated(picture, judge(self.dice))
        return as_jpeg(picture, _PREVIEW_SIDE, _PREVIEW_QUALITY)


class Watch:
    def __init__(self, box: Box, folder: Path, camera: Camera, keeper: Keeper) -> None:
        self.box, self.camera, self.errands = box, camera, Errands(box)
        self.in_use = InUse(folder, box.reporter("taught", "taught.damaged"))
        self.in_use.refresh()
        self.surveyor = Surveyor(
            self.in_use, TableFile(folder, box.reporter("table", "table.unkept"))
        )
        self.lesson: Lesson | None = None
        self.seen: Seen | None = None
        corrections = Corrections(box, self.in_use, self.surveyor, self.errands.send)
        self._turned = TurnedCards(corrections, box.clock)
        self._witness, thrown = Witness(keeper), ThrownDice(box.clock, corrections.settled)
        self._answers = Answers(box, thrown, self._turned, self._witness)
        box.referee.illustrate = self._witness.illustrate
        box.post(lambda: box.on_change(self._answers.follow))
        box.referee.on_restored.append(partial(self.errands.send, self.surveyor.table.load))
        self._framing: Framing | None = None
        self._framed_by: object = None  # the stored corners
        self._take, self._heights = 0, Heights()
        self._idle, self._dark, self._last_seen_at = False, False, box.clock()
        self._blind_since: float | None = None
        self._start_afresh(knowing=False)

    def see(self, frame: Frame) -> None:
        framing, lesson = self._framing_for(frame), self.lesson
        if frame.take != self._take:
            self._take, self.surveyor.at_the_table = frame.take, not frame.take
            self._start_afresh(knowing=True)
            self._new_photograph = frame.photograph
        idle = bool(lesson and not lesson.kind)  # reading would only slow such a lesson down
        if self._idle and not idle:
            self._start_afresh(knowing=False)
        self._idle = idle
        # Only the Pi's camera, on its mast, has controls to hold.
        mounted = self.camera.overhead or framing.set_up or self.in_use.stored.controls
        self.surveyor.overhead = bool(mounted) and not frame.take
        picture = framing.crop(frame)
        still = self._motion.see(picture, self.box.clock())
        resting = self._motion.resting and self.seen
        self.seen = replace(resting, picture=picture) if resting else Seen(picture)
        if still and self._fit_to_read(still, frame, framing) and not idle:
            self._read(still)
        if not self._dark:
            self._last_seen_at = self.box.clock()
        if lesson:
            rest = lesson.rest or Rest(picture, self.surveyor.floor)
            lesson.frame, lesson.rest = frame, rest if self.at_rest else None
            if lesson.aiming:
                self.seen = Seen(frame.picture)

    @property
    def at_rest(self) -> bool:
        return self._motion.resting

    def blinded(self) -> None:
        """Whatever is new at the next rest came while the camera could not see."""
        self.seen, self._motion = None, Motion()
        if self._blind_since is None:
            self._blind_since = self._last_seen_at

    def _framing_for(self, frame: Frame) -> Framing:
        """A camera that is known to hang over the tray needs no set-up to find it."""
        corners = self.in_use.stored.corners
        if not self._framing or corners != self._framed_by:
            outline = Outline(corners) if corners else None
            if self.camera.overhead and not (outline or frame.take):
                outline = outline_in(frame)
            self._framing = Framing(outline, self.box.reporter("tray", "tray.lost"))
            self._framed_by, self._heights = corners, Heights()
            self._start_afresh(knowing=False)
        return self._framing

    def _start_afresh(self, knowing: bool) -> None:
        """`knowing` that the tray was empty, or else to take what lies at the first rest as old."""
        heights = None if self._take else self._heights
        self._motion, self._dice = Motion(), DiceWatcher(self.surveyor.survey, heights)
        self._knowing, self._blind_since = knowing, None
        self._cards, self.surveyor.card_art = LaidCards(), CardArt()
        self._cards_due = self._new_photograph = False
        self._early_cards: CardsReading | None = None
        self._cards_in_view: CardsReading | None = None
        self._dice_in_view: Mapping[Thing, Rect] = {}
        self._last_rest: Picture | None = None
        self.box.post(partial(self._answers.saw, self._turned.start_afresh))

    def _fit_to_read(self, still: Still, frame: Frame, framing: Framing) -> bool:
        if still.number > 1:
            return not self._dark
        dark = int(still.small.max()) < _BLACK
        if dark != self._dark:
            self._dark = dark
            self.box.reporter("lamp", "lamp.dark")(DARK if dark else None)
        if dark and self._blind_since is None:
            self._blind_since = self._last_seen_at
        if not dark and framing.knocked(frame, still.small):
            if self._knowing and not framing.lost:
                self.box.post(partial(self.box.say, FOLLOWED))
            self.blinded()
            return False
        self.surveyor.floor = framing.floor(frame)
        return not dark

    def _read(self, still: Still) -> None:
        """Cards come before dice, since what is printed on them must not be read as one."""
        if still.number == 1:
            self._begin_rest(still)
        elif self._cards_due:
            self._cards_due = False
            self._cards_landed(self._early_cards or self._read_cards(still), still)
            if self._card_is_wanted():
                return  # the answer need not wait for the dice
        if not self._cards_due and (landing := self._dice.see(still, self._expect_dice())):
            self._dice_landed(landing, still)
            self._knowing, self._blind_since, self._last_rest = True, None, still.picture

    def _begin_rest(self, still: Still) -> None:
        """This may be only a hand's pause, so only what is quick or wanted starts here."""
        change, wanted = self.surveyor.card_art.change(still), self._card_is_wanted()
        self._cards_due, self._early_cards = wanted or change != Change.SMALL, None
        if self._cards_due:
            self._dice.put_off()
        if wanted and change != Change.AT_THE_RIM:
            self._early_cards = self._read_cards(still)

    def _card_is_wanted(self) -> bool:
        asked = self._answers.asked
        return bool(asked and asked.question.kind == "card" and not self.lesson)

    def _expect_dice(self) -> int:
        """Tell the surveyor which kinds are likely. Returns how many dice are asked for."""
        asked, lesson = self._answers.asked, self.lesson
        if lesson:
            self.surveyor.expected = (lesson.kind,)
        elif self._answers.takes_any_dice:
            self.surveyor.expected = ()
        elif asked and (needed := dice_needed(asked.question)):
            self.surveyor.expected = tuple(needed)
            return needed.total()
        return 0

    def _dice_landed(self, landing: Landing, still: Still) -> None:
        picture, cards = still.picture, self._cards_in_view
        self._dice_in_view = {each.id: each.die.box for each in landing.dice}
        self.seen = Seen(picture, [each.die for each in landing.dice], cards)
        if self._new_photograph and not (landing.dice or (cards and cards.cards)):
            self.box.post(partial(self.box.say, NOTHING_THERE))
        self._new_photograph = False
        if lesson := self.lesson:
            lesson.shot = Shot(landing, picture)
            return
        unseen = self._blind_since is not None
        if not self._knowing:
            landing = landing.as_old()
        elif self._blind_since is not None:
            landing = replace(landing, since=self._blind_since)
        moved = {each.id for each in landing.dice if each.came != Came.LAY}
        if moved or landing.unread:
            self._witnessed(still, moved)
        self.box.post(
            partial(self._answers.landed, with_colours(landing, picture), picture, unseen)
        )

    def _cards_landed(self, reading: CardsReading, still: Still) -> None:
        lay, self._cards_in_view = cards_in(self._cards_in_view), reading
        # In a photograph, what has a card's shape and no name may be a die seen close.
        self.surveyor.card_art.read(replace(reading, unknown=()) if self._take else reading, still)
        if self.lesson or not self._knowing:
            self.box.post(partial(self._turned.start_from, reading))
            return
        unseen = self._blind_since is not None
        since = still.since if self._blind_since is None else self._blind_since
        if lying := cards_in(reading):
            self._witnessed(still, lying.keys() - lay.keys())
        note = partial(self._turned.add, reading, still.picture, since, unseen)
        self.box.post(partial(self._answers.saw, note))

    def _witnessed(self, still: Still, moved: Iterable[Thing]) -> None:
        """Cards are read before dice, so with a card the last rest's dice are taken to lie on."""
        lying = {**self._dice_in_view, **cards_in(self._cards_in_view)}
        floor, overhead = self.surveyor.floor, self.surveyor.overhead
        take = Take(self._last_rest, still, floor, overhead, lying, frozenset(moved))
        self.box.post(partial(self._witness.saw, take))

    def _read_cards(self, still: Still) -> CardsReading:
        return self._cards.read(self.in_use.card_reader(), still, self.surveyor.floor)
