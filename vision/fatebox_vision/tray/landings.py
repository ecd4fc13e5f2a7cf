"""From the still frames of one rest to the dice that lie there.

The first frame is read, and only where the mat has changed. The second confirms it by pixels.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from fatebox_vision.dice import Die, Doubt
from fatebox_vision.dice.reading import MAY_HAVE_MISSED, Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray.flight import Flight
from fatebox_vision.tray.follow import Came, DiceFollower, Followed
from fatebox_vision.tray.hands import Hands, held
from fatebox_vision.tray.heights import Heights
from fatebox_vision.tray.mat import Mat
from fatebox_vision.tray.motion import Still
from fatebox_vision.tray.patches import unchanged
from fatebox_vision.tray.places import apart, grown, inside

LOST = "a die left or is hidden"

_SAME_PLACE = 0.45  # dice
_NO_DIE = 2.5  # times the width of the widest die that was read surely
_watches = itertools.count(1)


@dataclass(frozen=True)
class SearchArea:
    """Where a reader is to look, and what else lies there."""

    within: Sequence[Rect] | None = None  # None is everywhere
    known: Sequence[Rect] = ()  # dice that need no second reading
    things: Sequence[Rect] = ()  # that a die may lean on, other than dice

    def skips(self, box: Rect) -> bool:
        return any(inside(box, grown(die, 2 * _SAME_PLACE)) for die in self.known)


Survey = Callable[[Picture, SearchArea], Sequence[Die]]


@dataclass(frozen=True, eq=False)
class Landing:
    """Every die in the tray, from left to right, once all has come to rest."""

    dice: tuple[Followed, ...]
    since: float
    unread: bool = False  # something of a die's size has come, and was not read as one
    watch: int = 0  # which watcher saw it; nothing is known of how two watchers' dice are related
    lost: bool = False  # more dice were thrown than are seen; looked for only with no count

    @property
    def new(self) -> list[Followed]:
        """The dice that were thrown, or may have been."""
        return [each for each in self.dice if each.came > Came.NUDGED]

    @property
    def handful(self) -> list[Followed]:
        """The dice of this throw, where nobody has said how many to expect.

        With no die left as it lay, one that is near an old place may well have been thrown too.
        """
        all_moved = all(each.came != Came.LAY for each in self.dice)
        unknocked = [each for each in self.dice if each.came != Came.KNOCKED]
        return unknocked if self.new and all_moved else self.new

    @property
    def miscount(self) -> str:
        """Why the handful may be short of a die; empty where nothing says so."""
        doubts = {each.die.doubt for each in self.handful if not each.held}
        if self.lost:
            return LOST
        return MAY_HAVE_MISSED if self.unread or doubts & {Doubt.FAINT, Doubt.STACKED} else ""

    def as_old(self) -> "Landing":
        """The same dice, where they are known to be no throw."""
        lying = tuple(replace(each, came=Came.LAY) for each in self.dice)
        return replace(self, dice=lying, unread=False, lost=False)

    def thrown(self, kind: str) -> list[Followed]:
        return [each for each in self.new if each.die.kind == kind]

    def nudged(self, kind: str) -> list[Followed]:
        return [each for each in self.dice if each.came == Came.NUDGED and each.die.kind == kind]


@dataclass(frozen=True)
class _Reading:
    picture: Picture
    untouched: list[Die]  # since the rest before
    read: list[Die]
    search: SearchArea


class DiceWatcher:
    def __init__(self, survey: Survey, heights: Heights | None = None) -> None:
        """`heights` are what an earlier watch of the same tray has learnt."""
        self._survey, self._watch, self._heights = survey, next(_watches), heights or Heights()
        self._follower, self._hands = DiceFollower(), Hands()
        self._widest = 0
        self._mat: Mat | None = None
        self._in_tray: Sequence[Die] = ()
        self._early: _Reading | None = None
        self._landed_at: float | None = None
        self._tidy: Callable[[], None] | None = None  # for which no answer need wait

    def see(self, still: Still, expected: int = 0) -> Landing | None:
        """One landing for each rest. With fewer new dice than `expected`, it looks everywhere."""
        self._catch_up()
        if still.number == 1:
            self._early, self._landed_at = self._read(still), None
            return None
        if self._landed_at == still.since:
            return None
        early, self._early, self._landed_at = self._early, None, still.since
        reading = self._confirmed(early, still.picture) if early else self._read(still)
        if reading.search.within and len(reading.read) < expected:
            reading = self._with_overlooked(reading, still.picture)
        return self._land(reading, still, expected)

    def put_off(self) -> None:
        """A rest has begun whose first frame will not be shown to `see`."""
        self._early = self._landed_at = None

    def start_from(self, still: Still) -> None:
        """Whatever lies in this frame was there before."""
        self._catch_up()
        self._land(self._read(still), still)

    def _catch_up(self) -> None:
        tidy, self._tidy = self._tidy, None
        if tidy:
            tidy()

    def _read(self, still: Still) -> _Reading:
        mat = self._mat
        if not (mat and mat.fits(still)):
            return _Reading(
                still.picture, [], [*self._survey(still.picture, SearchArea())], SearchArea()
            )
        mat.relight(still)
        untouched = [d for d in self._in_tray if not d.doubt and mat.is_as_before(still, d.box)]
        within = mat.changes(still)
        if within is not None:
            others = (die.box for die in self._in_tray if die not in untouched)
            within += [
                box
                for box in others
                if not (mat.is_bare(still, box) or any(inside(box, part) for part in within))
            ]
        height, width = still.picture.shape[:2]
        regions = [(0, 0, width, height)] if within is None else within
        things = [thing for region in regions for thing in mat.things_in(region)]
        search = SearchArea(within, [die.box for die in untouched], things)
        read = self._survey(still.picture, search) if regions else []
        return _Reading(still.picture, untouched, [*read], search)

    def _confirmed(self, early: _Reading, picture: Picture) -> _Reading:
        """Only a die whose pixels have changed since the first frame is read again."""
        stirred = [die for die in early.read if not unchanged(early.picture, picture, die.box)]
        if not stirred:
            return early
        steady = [die for die in early.read if die not in stirred]
        known = [die.box for die in (*early.untouched, *steady)]
        within = [grown(die.box, 1.5) for die in stirred]
        again = self._survey(picture, replace(early.search, within=within, known=known))
        return replace(early, read=steady + [_agreed(die, again) for die in stirred])

    def _with_overlooked(self, reading: _Reading, picture: Picture) -> _Reading:
        """A die of the mat's own colour may change it too little to be looked for."""
        known = [die.box for die in (*reading.untouched, *reading.read)]
        more = self._survey(picture, replace(reading.search, within=None, known=known))
        return replace(reading, read=[*reading.read, *more])

    def _land(self, reading: _Reading, still: Still, expected: int = 0) -> Landing:
        if not (self._mat and self._mat.fits(still)):
            self._mat, still = Mat(still), replace(still, trail=())  # with nothing to hold it to
        mat, dice = self._mat, self._of_a_die_s_size([*reading.untouched, *reading.read], still)
        flight = Flight(still, mat, dice)
        followed = self._follower.see(dice, still, mat, flight)
        if (hand := self._hands.find(still, mat.bare)) is not None:
            followed = [replace(f, held=held(f.die.box, hand, still.picture)) for f in followed]
        unread = mat.has_unread(still, [die.box for die in (*self._in_tray, *dice)])
        self._in_tray = dice

        def tidy() -> None:
            self._follower.remember(followed, still, mat)
            mat.settle(still, [die.box for die in dice], hand)

        self._tidy = tidy
        new = sum(each.came > Came.NUDGED for each in followed)
        checked = self._heights.checked(followed, still, mat, short=not 0 < expected <= new)
        moved = [each.die for each in followed if each.came != Came.LAY]
        lost = bool(new and not expected) and flight.lost_a_die(moved)
        in_order = tuple(sorted(checked, key=lambda f: f.die.box))
        return Landing(in_order, still.since, unread, self._watch, lost)

    def _of_a_die_s_size(self, found: list[Die], still: Still) -> list[Die]:
        """A fist, or the whole tray, can pass for a doubtful die that is seen very close."""
        self._widest = max([self._widest, *(die.box[2] for die in found if not die.doubt)])
        most = min(_NO_DIE * self._widest or math.inf, *still.picture.shape[:2])
        return [die for die in found if not die.doubt or die.box[2] < most]


def _agreed(first: Die, second_frame: Sequence[Die]) -> Die:
    """A die that stirred is sure only where both frames give it the same face."""
    second = min(second_frame, key=lambda die: apart(die, first), default=None)
    if second is None or apart(second, first) > _SAME_PLACE:
        return replace(first, doubt=first.doubt or Doubt.FAINT)
    if (second.kind, second.face) != (first.kind, first.face):
        return replace(second, doubt=second.doubt or Doubt.UNCLEAR)
    return second
