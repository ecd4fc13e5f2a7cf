"""Asks the dice reader about the tray, telling it all that the box knows."""

import os
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from fatebox.camera.table_file import TableFile
from fatebox.taught.in_use import InUse
from fatebox_vision.dice import Context, DiceReader, Die, Doubt, Lens, TaughtDie
from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import CardArt, SearchArea
from fatebox_vision.tray.places import grown, inside, walls_of

THREADS = min(4, os.cpu_count() or 1)
_SMALL = 0.85  # of the third narrowest die of late
_LARGEST_DIE = 0.16  # in lengths of the floor, where a d6 is 0.07 across


class Surveyor:
    """Reads the dice in the tray, and learns from them. For the camera's thread."""

    def __init__(self, in_use: InUse, table: TableFile) -> None:
        self.table, self.card_art = table, CardArt()
        self.expected: Sequence[str] = ("d6",)  # kinds; with none, any is as likely
        self.overhead = False  # it is known that the tray is seen from straight above
        self.floor: Rect | None = None  # where its walls are known too
        self.at_the_table = True  # and not looking at a photograph or a video of another
        self._in_use = in_use
        self._widths: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=40))

    def survey(self, picture: Picture, search: SearchArea) -> list[Die]:
        """Every die, each kind read with its own taught faces."""
        dice = self._survey(picture, search)
        whole = [die for die in dice if not self._is_small(die)]
        for part in filter(self._is_small, dice):
            die = self._whole(picture, search, part)
            if not any(inside(die.box, grown(other.box, 0.6)) for other in whole):
                whole.append(die)
        return whole

    def _is_small(self, die: Die) -> bool:
        """Smaller than this table's dice of its shape, and so perhaps only a corner of one."""
        widths = sorted(self._widths[_shape(die)])
        return self.at_the_table and len(widths) >= 6 and die.box[2] < _SMALL * widths[2]

    def _whole(self, picture: Picture, search: SearchArea, part: Die) -> Die:
        again = self._survey(picture, replace(search, within=[grown(part.box, 2.2)]))
        for die in again:
            if inside(part.box, die.box) and not self._is_small(die):
                return die
        return replace(part, doubt=part.doubt or Doubt.UNCLEAR)

    def _survey(self, picture: Picture, search: SearchArea) -> list[Die]:
        largest = _LARGEST_DIE * max(self.floor[2:]) if self.floor else max(picture.shape)

        def no_die(box: Rect) -> bool:
            return box[2] > largest or search.skips(box) or self.card_art.explains(picture, box)

        walls = walls_of(self.floor or _middle_of(picture), picture) if self.overhead else []
        props = [*walls, *search.known, *search.things]
        reading = self._reader.survey(
            picture,
            self.expected,
            list(filter(None, map(self._in_use.die, self._in_use.die_names))),
            self.table.memory if self.at_the_table else None,
            Context(Lens() if self.overhead else None, search.within, no_die, props),
        )
        return [die for die in (*reading.dice, *reading.maybe) if not no_die(die.box)]

    def learn(self, picture: Picture, dice: Sequence[Die], confirmed: bool) -> None:
        if self.at_the_table and dice:
            self._reader.learn(self.table.memory, picture, dice, confirmed)
            self.table.unsaved = True
            for die in dice:
                self._widths[_shape(die)].append(die.box[2])

    def other_face(self, picture: Picture, die: Die, taught: TaughtDie, face: str) -> str | None:
        """The face that the die surely shows, where it would be a mistake to teach it as `face`."""
        return self._reader.other_face(picture, die.box, taught, face)

    @cached_property
    def _reader(self) -> DiceReader:
        return DiceReader(THREADS)


def _shape(die: Die) -> str:
    """A corner of a Fudge die may well be taken for a d6."""
    return "d6" if die.kind == "fudge" else die.kind


def _middle_of(picture: Picture) -> Rect:
    """Where walls that do not show, being as dark as the mat, can hardly stand."""
    height, width = picture.shape[:2]
    return round(0.15 * width), round(0.07 * height), round(0.7 * width), round(0.86 * height)
