"""Asks the dice reader about the tray, telling it all that the box knows."""

import os
from collections.abc import Sequence
from functools import cache

from fatebox.camera.table_file import TableFile
from fatebox.taught.in_use import InUse
from fatebox_vision.dice import DiceReader, Die, TaughtDie
from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Printed, Search
from fatebox_vision.tray.places import walls_of

THREADS = min(4, os.cpu_count() or 1)
_LARGEST_DIE = 0.16  # in lengths of the floor, where a d6 is 0.07 across


class Surveyor:
    """For the camera's thread."""

    def __init__(self, in_use: InUse, table: TableFile) -> None:
        self.table, self.printed = table, Printed()
        self.expected: Sequence[str] = ("d6",)  # kinds; with none, any is as likely
        self.floor: Rect | None = None  # where it is known that the tray is seen from above
        self.at_the_table = True  # and not looking at a photograph or a video of another
        self._in_use, self._readers = in_use, cache(DiceReader)

    def survey(self, picture: Picture, search: Search) -> list[Die]:
        """Every die, each kind read with its own taught faces."""
        largest = _LARGEST_DIE * max(self.floor[2:]) if self.floor else max(picture.shape)

        def no_die(box: Rect) -> bool:
            return box[2] > largest or search.skips(box) or self.printed.explains(picture, box)

        walls = walls_of(self.floor, picture) if self.floor else []
        reading = self._reader.survey(
            picture,
            self.expected,
            list(filter(None, map(self._in_use.die, self._in_use.die_names))),
            no_die,
            within=search.within,
            props=[*walls, *search.known, *search.things],
            table=self.table.memory if self.at_the_table else None,
        )
        return [die for die in reading.dice if not no_die(die.box)]

    def learn(self, picture: Picture, dice: Sequence[Die], confirmed: bool) -> None:
        if self.at_the_table and dice:
            self._reader.learn(self.table.memory, picture, dice, confirmed)
            self.table.unsaved = True

    def other_face(self, picture: Picture, die: Die, taught: TaughtDie, face: str) -> str | None:
        """The face that the die surely shows, where it would be a mistake to teach it as `face`."""
        return self._reader.other_face(picture, die.box, taught, face)

    @property
    def _reader(self) -> DiceReader:
        return self._readers(self.floor is not None, THREADS)
