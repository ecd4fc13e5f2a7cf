"""From the stills at one rest to the dice that lie there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.agreement import agreed
from fatebox_vision.tray.follow import Came, DiceFollower, Followed
from fatebox_vision.tray.hands import Hands, held
from fatebox_vision.tray.motion import Still, difference, new_detail, usual

Survey = Callable[[Picture], Sequence[Die]]
_STANDS_OUT = 30  # grey levels
_FILLED = 0.15  # of a die's square; the pips alone, where a black die lies on black


@dataclass(frozen=True, eq=False)
class Landing:
    """Every die in the tray, from left to right, once all has come to rest."""

    dice: tuple[Followed, ...]
    since: float
    unread: bool = False  # something of a die's size has come, and was not read as one

    def thrown(self, kind: str) -> list[Followed]:
        return [each for each in self.dice if each.die.kind == kind and each.came > Came.NUDGED]


class DiceWatcher:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._follower, self._hands = DiceFollower(), Hands()
        self._frames: list[Sequence[Die]] = []
        self._landed = False
        self._before: tuple[Picture, Sequence[Die]] | None = None

    def see(self, still: Still) -> Landing | None:
        """One landing for each rest: at the second still, or at the third where frames differ."""
        if still.number == 1:
            self._frames, self._landed = [], False
        if self._landed:
            return None
        self._frames.append(self._survey(still.picture))
        if still.number == 1:
            return None
        dice = agreed(self._frames)
        if not still.last and any(die.doubt for die in dice):
            return None
        self._landed = True
        return self._land(dice, still)

    def start_from(self, still: Still) -> None:
        """Whatever lies in this frame was there before."""
        self._land(self._survey(still.picture), still)

    def _land(self, dice: Sequence[Die], still: Still) -> Landing:
        hand = self._hands.find(still)
        followed = [
            replace(each, held=held(each.die.box, hand, still.picture))
            for each in self._follower.see(dice, still)
        ]
        before, self._before = self._before, (still.small, dice)
        unread = before is not None and _unread(before[0], still, [*before[1], *dice])
        return Landing(tuple(sorted(followed, key=lambda each: each.die.box)), still.since, unread)


def _unread(before: Picture, still: Still, dice: Sequence[Die]) -> bool:
    if before.shape != still.small.shape:
        return False
    changed = difference(still.small, before) > _STANDS_OUT
    if changed.mean() > 0.08:  # a card, a hand or the light
        return False
    new = changed & (difference(still.small, usual(still.small)) > _STANDS_OUT)
    for die in dice:  # with their shadows
        x, y, side, _ = (round(part * len(before) / len(still.picture)) for part in die.box)
        new[max(0, y - side) : y + 2 * side, max(0, x - side) : x + 2 * side] = False
    if new.any():  # a shadow's edge is soft
        new &= new_detail(before, still.small).any(axis=2)
    return bool(cv2.blur(new.astype(np.float32), (11, 11)).max() > _FILLED)
