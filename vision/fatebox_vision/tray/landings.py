"""From the looks at one rest to the dice that lie there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.agreement import agreed
from fatebox_vision.tray.hands import Hands, held
from fatebox_vision.tray.lying import Came, DiceFollower, Lying
from fatebox_vision.tray.motion import Look, difference, new_detail, usual

Survey = Callable[[Picture], Sequence[Die]]
_STANDS_OUT = 30  # grey levels
_FILLED = 0.15  # of a die's square; the pips alone, where a black die lies on black


@dataclass(frozen=True, eq=False)
class Landing:
    """Every die in the tray, from left to right, once all has come to rest."""

    dice: tuple[Lying, ...]
    since: float
    unread: bool = False  # something of a die's size has come, and was not read as one

    def thrown(self, kind: str) -> list[Lying]:
        return [each for each in self.dice if each.die.kind == kind and each.came > Came.NUDGED]


class DiceWatcher:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._follower, self._hands = DiceFollower(), Hands()
        self._frames: list[Sequence[Die]] = []
        self._landed = False
        self._before: tuple[Picture, Sequence[Die]] | None = None

    def see(self, look: Look) -> Landing | None:
        """One landing for each rest: at the second look, or at the third where frames differ."""
        if look.number == 1:
            self._frames, self._landed = [], False
        if self._landed:
            return None
        self._frames.append(self._survey(look.picture))
        if look.number == 1:
            return None
        dice = agreed(self._frames)
        if not look.last and any(die.doubt for die in dice):
            return None
        self._landed = True
        return self._land(dice, look)

    def start_from(self, look: Look) -> None:
        """Whatever lies in this frame was there before."""
        self._land(self._survey(look.picture), look)

    def _land(self, dice: Sequence[Die], look: Look) -> Landing:
        hand = self._hands.find(look)
        lying = [
            replace(each, held=held(each.die.box, hand, look.picture))
            for each in self._follower.see(dice, look)
        ]
        before, self._before = self._before, (look.small, dice)
        unread = before is not None and _unread(before[0], look, [*before[1], *dice])
        return Landing(tuple(sorted(lying, key=lambda each: each.die.box)), look.since, unread)


def _unread(before: Picture, look: Look, dice: Sequence[Die]) -> bool:
    if before.shape != look.small.shape:
        return False
    changed = difference(look.small, before) > _STANDS_OUT
    if changed.mean() > 0.08:  # a card, a hand or the light
        return False
    new = changed & (difference(look.small, usual(look.small)) > _STANDS_OUT)
    for die in dice:  # with their shadows
        x, y, side, _ = (round(part * len(before) / len(look.picture)) for part in die.box)
        new[max(0, y - side) : y + 2 * side, max(0, x - side) : x + 2 * side] = False
    if new.any():  # a shadow's edge is soft
        new &= new_detail(before, look.small).any(axis=2)
    return bool(cv2.blur(new.astype(np.float32), (11, 11)).max() > _FILLED)
