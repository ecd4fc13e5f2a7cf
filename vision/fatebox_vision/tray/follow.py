"""Follows each die from one rest to the next, and says how it came to be where it is."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.agreement import apart, centre
from fatebox_vision.tray.motion import Still
from fatebox_vision.tray.patches import patch, shows
from fatebox_vision.tray.trail import seen_bare, seen_gone, uncovered

NUDGE = 1.5  # dice; the furthest that a bump moves one
_REMEMBERED_RESTS = 8


class Came(IntEnum):
    """In rising order of the evidence that a die was thrown."""

    LAY = 0
    NUDGED = 1  # near where it was, same face up
    TIPPED = 2  # near where it was and never seen to leave, but turned over or a while unseen
    SLID = 3  # far from where it was, same face up, and it came out from under a hand
    THROWN = 4


@dataclass(frozen=True)
class Followed:
    id: int
    die: Die
    came: Came
    held: bool = False  # it seems to lie in a hand


@dataclass(eq=False)
class _Known:
    id: int
    die: Die
    patch: Picture
    missed: int = 0  # rests since it was seen: a hand or a card may be hiding it
    lifted: bool = False


class DiceFollower:
    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._before: Still | None = None
        self._ids = itertools.count()

    def see(self, dice: Sequence[Die], still: Still) -> list[Followed]:
        before = self._before
        if before and before.picture.shape != still.picture.shape:
            before, self._known = None, []
        found = self._untouched(dice, still, before)
        loose = [die for die in dice if die not in found]
        taken = {id for id, _ in found.values()}
        missing = [old for old in self._known if old.id not in taken]
        recent = [old for old in missing if old.missed <= 1 and not old.lifted]
        if loose and before:
            found |= _pushed(loose, recent) or _nudged(loose, recent, before, still)
        far = [die for die in loose if die not in found]
        came = Came.SLID if _slid(far, recent, still) else Came.THROWN
        found |= {die: (next(self._ids), came) for die in far}
        followed = [Followed(id, die, came) for die, (id, came) in found.items()]
        taken = {each.id for each in followed}
        hidden = [old for old in missing if old.id not in taken and old.missed < _REMEMBERED_RESTS]
        for old in hidden:
            if shows(still.picture, old.die.box, old.patch):
                continue  # still there, though the reader overlooked it
            old.missed += 1
            old.lifted = old.lifted or seen_bare(old.die, old.die, still)
        seen = [_Known(each.id, each.die, patch(still.picture, each.die.box)) for each in followed]
        self._known, self._before = seen + hidden, still
        return followed

    def _untouched(
        self, dice: Sequence[Die], still: Still, before: Still | None
    ) -> dict[Die, tuple[int, Came]]:
        """Judged by pixels, so that a die misread or overlooked before is no new throw now."""
        found, free = {}, list(self._known)
        for die in dice:
            for old in free:
                if apart(die, old.die) < 0.3 and shows(still.picture, old.die.box, old.patch):
                    # Two faces of one die, lying alike, can look much the same.
                    differs = die.face != old.die.face and not (die.doubt or old.die.doubt)
                    if not differs:
                        found[die] = old.id, Came.LAY
                        free.remove(old)
                    break
            else:
                if before and shows(before.picture, die.box, patch(still.picture, die.box)):
                    found[die] = next(self._ids), Came.LAY
        return found


def _pushed(loose: list[Die], missing: list[_Known]) -> dict[Die, tuple[int, Came]]:
    """Dice that all moved as one, as when the tray or the camera is pushed."""
    if not 2 <= len(loose) <= len(missing):
        return {}
    for first in (old for old in missing if old.die.face == loose[0].face):
        pairs = {loose[0]: first}
        for die in loose[1:]:
            fitting = (
                old
                for old in missing
                if old.die.face == die.face
                and old not in pairs.values()
                and all(_rigid(die, old.die, now, was.die) for now, was in pairs.items())
            )
            if not (match := next(fitting, None)):
                break
            pairs[die] = match
        else:
            # Two dice can be thrown so by chance, once in a thousand times.
            chance = len(pairs) == 2 and apart(loose[0], first.die) > NUDGE
            return {
                die: (old.id, Came.SLID if chance else Came.NUDGED) for die, old in pairs.items()
            }
    return {}


def _rigid(one: Die, one_was: Die, other: Die, other_was: Die) -> bool:
    size = one.box[2]
    now = complex(*centre(one)) - complex(*centre(other))
    was = complex(*centre(one_was)) - complex(*centre(other_was))
    return abs(abs(now) - abs(was)) < 0.2 * size and abs(now - was) < 0.2 * size + 0.3 * abs(was)


def _nudged(
    loose: list[Die], missing: list[_Known], before: Still, still: Still
) -> dict[Die, tuple[int, Came]]:
    near = [
        (die.face != old.die.face, apart(die, old.die), die, old)
        for die in loose
        for old in missing
        if apart(die, old.die) < NUDGE
    ]
    found: dict[Die, tuple[int, Came]] = {}
    for tipped, _, die, old in sorted(near, key=lambda pair: pair[:2]):
        free = die not in found and all(id != old.id for id, _ in found.values())
        if free and not seen_gone(old.die, die, before, still):
            # One that was out of sight for a whole rest may as well have been thrown back there.
            found[die] = old.id, Came.TIPPED if tipped or old.missed else Came.NUDGED
    return found


def _slid(far: list[Die], missing: list[_Known], still: Still) -> bool:
    """Whether these may be the old dice, swept aside."""
    same_faces = Counter(die.face for die in far) <= Counter(old.die.face for old in missing)
    return same_faces and all(uncovered(die, still) for die in far)
