"""The search for dice: the cheapest passes first, and dearer ones while dice may be missing."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from fatebox_vision.dice import thresholds
from fatebox_vision.dice.candidates import Candidates
from fatebox_vision.dice.distinct import NESTED, WIDEST, apart, is_cube
from fatebox_vision.dice.finder import Finder, Spot, strongest
from fatebox_vision.dice.looks import Looker, Sighting
from fatebox_vision.dice.passes import Passes
from fatebox_vision.dice.request import Request
from fatebox_vision.dice.surroundings import places_of_twins


class Search:
    def __init__(self, finder: Finder, looker: Looker, request: Request) -> None:
        self._finder, self._request = finder, request
        self._passes, self._candidates = (
            Passes(finder, request.picture),
            Candidates(looker, request),
        )
        self._side = min(request.picture.shape[:2])

    @property
    def crowded(self) -> bool:
        return self._candidates.crowded

    def rounds(self) -> Iterator[list[Sighting]]:
        """All that has been found, after each harder try. Stop when it is enough."""
        request, passes, candidates = self._request, self._passes, self._candidates
        if request.within is not None:
            candidates.add(self._finder.spots_near(request.picture, request.within))
            yield candidates.found()
            return
        if request.overhead:
            candidates.add(passes.usual)
        else:
            if self._has_only_large_dice():
                self._add_and_part_huddles(passes.coarse)
                yield candidates.found()
            self._add_and_part_huddles(passes.usual + passes.coarse)
        yield candidates.found()
        self._try_everything()
        yield candidates.found()

    def may_hide_more(self, found: Sequence[Sighting]) -> bool:
        """The box's tray is often empty, but a photograph is seldom taken of no dice."""
        if self._request.overhead:
            return False
        return not self._candidates.certain() or bool(self._unexplained(found))

    def may_have_overlooked(self, found: Sequence[Sighting]) -> bool:
        """In the box's tray, what the body reader denies is a token."""
        if self._request.overhead:
            return False
        unexplained = self._unexplained(found)
        if not (dice := [die for die in found if die.presence > thresholds.COUNTED]):
            return bool(unexplained)
        huddles = self._candidates.denied(thresholds.SPOT_STRONG)
        return any(each.presence > thresholds.POSSIBLE for each in unexplained) or any(
            _is_mostly_unread(huddle, dice) for huddle in huddles
        )

    def _has_only_large_dice(self) -> bool:
        """Dice on one table are of much the same size. But a large cube may be a square tray."""
        strong = [spot for spot in self._passes.coarse if spot.score > thresholds.SPOT_STRONG]
        self._candidates.look_at(strongest([s for s in strong if s.size > self._passes.large]))
        dice = self._candidates.all
        if not dice or any(is_cube(die) and die.size > self._side / 3 for die in dice):
            return False
        return self._candidates.is_convincing(max(dice, key=lambda die: die.size))

    def _add_and_part_huddles(self, spots: list[Spot]) -> None:
        """Dice that touch can be one die to a coarse pass, and too large for a fine one."""
        self._candidates.add(spots)
        dice = [die for die in self._candidates.certain() if die.size > 0.7 * self._passes.large]
        touching = any(apart(*pair) < 1.1 for pair in combinations(dice, 2))
        if touching or any(
            _is_in_huddle(die, huddle)
            for huddle in self._candidates.denied(thresholds.SPOT_STRONG)
            for die in dice
        ):
            self._candidates.add(self._passes.between + spots)
        self._look_beside(
            [d for d in self._candidates.certain() if d.score < thresholds.SPOT_PLAIN]
        )

    def _look_beside(self, dice: Sequence[Sighting]) -> None:
        """Cubes that lie side by side have no outline between them for the finder."""
        for die in filter(is_cube, dice):
            places = places_of_twins(self._request.picture, die.x, die.y, die.size, die.colour)
            spots = [Spot(x, y, die.size, thresholds.SPOT_STRONG) for x, y in places]
            known = self._candidates.certain()
            free = [spot for spot in spots if all(apart(spot, other) > 0.6 for other in known)]
            self._candidates.look_at(strongest(free))

    def _try_everything(self) -> None:
        """For a die that fills the picture, or is small, or is hard to tell from its ground."""
        request, passes, candidates = self._request, self._passes, self._candidates
        spots = passes.usual + passes.keen(request.table.usual_size(request.picture.shape))
        candidates.look_again_at_all()
        denied = self._unexplained(candidates.found())[:2]
        candidates.look_at([Spot(each.x, each.y, 1.45 * each.size, each.score) for each in denied])
        if not request.overhead:
            height, width = request.picture.shape[:2]
            if 16 < max(width, height) < 1.8 * self._side:
                candidates.look_at([Spot(width / 2, height / 2, 0.85 * self._side, 0.5)])
            spots += passes.between + passes.coarse + passes.coarsest
        candidates.add(spots, hunches=8, faintest=thresholds.SPOT_TRACE)
        self._look_beside(candidates.certain())

    def _unexplained(self, found: Sequence[Sighting]) -> list[Sighting]:
        """What the finder is sure of and the body reader denies: it may be a die, badly framed."""
        dice = [die for die in found if die.presence > thresholds.COUNTED]
        if not dice:
            denied = self._candidates.denied(thresholds.SPOT_STRONG)
            return [each for each in denied if each.size < self._side]
        return [
            each
            for each in self._candidates.denied(thresholds.SPOT_INSISTENT)
            if any(1 / NESTED < each.size / die.size < NESTED for die in dice)
            and all(apart(each, die) > 0.6 for die in dice)
        ]


def _is_in_huddle(die: Sighting, huddle: Sighting) -> bool:
    return NESTED < huddle.size / die.size < WIDEST and apart(huddle, die) < 0.6


def _is_mostly_unread(huddle: Sighting, dice: Sequence[Sighting]) -> bool:
    """Its one known die is at its rim. A die in the middle is only a die with its shadow or cup."""
    inside = [die for die in dice if _is_in_huddle(die, huddle)]
    return len(inside) == 1 and apart(huddle, inside[0]) > 0.35
