"""Follows each die from one rest to the next, and says how it came to be where it is."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from fatebox_vision.dice import Die
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.flight import Flight
from fatebox_vision.tray.knocks import Knocks, knocks, may_be_one
from fatebox_vision.tray.mat import Mat
from fatebox_vision.tray.motion import Still
from fatebox_vision.tray.patches import patch, shows
from fatebox_vision.tray.places import apart, centre
from fatebox_vision.tray.trail import Trail

NUDGE = 1.5  # dice; the furthest that a bump moves one
_EXACTLY = 0.05  # dice
_REMEMBERED_RESTS = 8
_ids = itertools.count()  # shared by all followers, so that no two dice ever have the same


class Came(IntEnum):
    """In rising order of the evidence that a die was thrown."""

    LAY = 0
    KNOCKED = 1  # by other dice, as they were thrown
    NUDGED = 2  # near where it was, same face up
    TIPPED = 3  # near where it was and never seen to leave, but turned over or a while unseen
    SLID = 4  # where none lay, but it may be an old die that a hand or a throw has moved
    THROWN = 5


@dataclass(frozen=True)
class Followed:
    id: int
    die: Die
    came: Came
    held: bool = False  # it seems to lie in a hand
    colour: tuple[float, ...] = (0, 0, 0)  # in CIE Lab, where it has been measured


@dataclass(eq=False)
class _Known:
    id: int
    die: Die
    patch: Picture
    missed: int = 0  # rests since it was seen: a hand or a card may be hiding it
    lifted: bool = False


_Found = dict[Die, tuple[int, Came]]  # each die's id, and how it came


class DiceFollower:
    def __init__(self) -> None:
        self._known: list[_Known] = []
        self._before: Picture | None = None

    def see(self, dice: Sequence[Die], still: Still, mat: Mat, flight: Flight) -> list[Followed]:
        if self._before is not None and self._before.shape != still.picture.shape:
            self._before, self._known = None, []
        trail = Trail(still, mat.bare)
        found = self._untouched(dice, still, mat)
        loose = [die for die in dice if die not in found]
        recent = [old for old in self._missing(found) if _may_have_moved(old, loose, still.picture)]
        struck = Knocks()
        if pushed := _pushed(loose, recent):
            found |= pushed
        elif loose:
            struck = knocks(loose, {old.id: old.die for old in recent if not old.missed}, flight)
            found |= {die: (id, Came.KNOCKED) for die, id in struck.knocked.items()}
            others = [old for old in recent if old.id not in struck.knocked.values()]
            found |= _nudged([die for die in loose if die not in found], others, trail)
        far = [die for die in loose if die not in found]
        slid = far if _slid(far, recent, trail) else struck.suspects
        found |= {die: (next(_ids), Came.SLID if die in slid else Came.THROWN) for die in far}
        return [Followed(id, die, came) for die, (id, came) in found.items()]

    def remember(self, dice: Sequence[Followed], still: Still, mat: Mat) -> None:
        """After `see`, and before the next rest. A die that leaves a hand is always thrown."""
        trail, seen = Trail(still, mat.bare), {each.id: each for each in dice}
        unseen = [old for old in self._known if old.id not in seen]
        for old in unseen:
            _note_unseen(old, still.picture, trail)
        same = {
            old.id: old for old in self._known if old.id in seen and old.die is seen[old.id].die
        }
        self._known = [
            same.get(each.id) or _Known(each.id, each.die, patch(still.picture, each.die.box))
            for each in dice
            if not each.held
        ] + [old for old in unseen if old.missed < _REMEMBERED_RESTS]
        self._before = still.picture

    def _missing(self, found: _Found) -> list[_Known]:
        taken = {id for id, _ in found.values()}
        return [old for old in self._known if old.id not in taken]

    def _untouched(self, dice: Sequence[Die], still: Still, mat: Mat) -> _Found:
        """Judged by pixels, so that a die misread or overlooked before is no new throw now."""
        found: _Found = {}
        for die in dice:
            near = [old for old in self._missing(found) if apart(die, old.die) < 0.3]
            old = next((old for old in near if _is_in_place(old, die, still.picture)), None)
            if old and not _surely_differ(die, old):
                found[die] = old.id, Came.LAY
            elif not old and self._was_overlooked(die, still, mat):
                found[die] = near[0].id if near else next(_ids), Came.LAY
        return found

    def _was_overlooked(self, die: Die, still: Still, mat: Mat) -> bool:
        """Both by its colours and by its detail, since the edge of a shadow can pass for a die."""
        if self._before is None or not mat.is_much_as_before(still, die.box):
            return False
        return shows(self._before, die.box, patch(still.picture, die.box))


def _is_in_place(old: _Known, die: Die, picture: Picture) -> bool:
    """Of the many dice that were lifted of late, one may by chance have lain much as this one."""
    if old.lifted and apart(die, old.die) > _EXACTLY:
        return False
    return old.die is die or shows(picture, old.die.box, old.patch)


def _may_have_moved(old: _Known, loose: Sequence[Die], picture: Picture) -> bool:
    """One whose pixels are still there was only overlooked, as beside a new die."""
    if old.missed > 1 or old.lifted:
        return False
    near = any(apart(old.die, die) < 0.5 for die in loose)
    return near or not shows(picture, old.die.box, old.patch)


def _surely_differ(die: Die, old: _Known) -> bool:
    """Two faces of one die can look much the same. But one that never stirred is only misread."""
    stirred = old.lifted or apart(die, old.die) > _EXACTLY
    return stirred and die.face != old.die.face and not (die.doubt or old.die.doubt)


def _note_unseen(old: _Known, picture: Picture, trail: Trail) -> None:
    """Even a lifted die is remembered a while: a hand of the mat's colour looks like bare mat."""
    old.lifted = old.lifted or trail.seen_bare(old.die, old.die)
    if old.lifted or not shows(picture, old.die.box, old.patch):  # or else it was only overlooked
        old.missed += 1


def _pushed(loose: list[Die], missing: list[_Known]) -> _Found:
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
    now = complex(*centre(one.box)) - complex(*centre(other.box))
    was = complex(*centre(one_was.box)) - complex(*centre(other_was.box))
    return abs(abs(now) - abs(was)) < 0.2 * size and abs(now - was) < 0.2 * size + 0.3 * abs(was)


def _nudged(loose: list[Die], missing: list[_Known], trail: Trail) -> _Found:
    near = [
        ((die.kind, die.face) != (old.die.kind, old.die.face), apart(die, old.die), die, old)
        for die in loose
        for old in missing
        if apart(die, old.die) < NUDGE and (die.doubt or may_be_one(old.die, die))
    ]
    found: _Found = {}
    for tipped, _, die, old in sorted(near, key=lambda pair: pair[:2]):
        free = die not in found and all(id != old.id for id, _ in found.values())
        if free and not trail.seen_gone(old.die, die):
            # One that was out of sight for a whole rest may as well have been thrown back there.
            found[die] = old.id, Came.TIPPED if tipped or old.missed else Came.NUDGED
    return found


def _slid(far: list[Die], missing: list[_Known], trail: Trail) -> bool:
    """Whether these may be the old dice, swept aside."""
    same_faces = Counter(die.face for die in far) <= Counter(old.die.face for old in missing)
    return same_faces and all(trail.uncovered(die) for die in far)
