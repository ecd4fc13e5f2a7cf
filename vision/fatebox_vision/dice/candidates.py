"""The finder's spots in one picture, each checked once by the body reader."""

from collections.abc import Sequence
from functools import partial

from fatebox_vision.dice import distinct, thresholds
from fatebox_vision.dice.distinct import NESTED, apart, of_a_size
from fatebox_vision.dice.finder import MOST_SPOTS, Spot, same, strongest
from fatebox_vision.dice.looks import Looker, Sighting, rect_at
from fatebox_vision.dice.request import Request

_WHOLE = 1.35  # a die, in its top faces


class Candidates:
    def __init__(self, looker: Looker, request: Request) -> None:
        self._looker, self._request = looker, request
        self._tried: list[Spot] = []
        self.all: list[Sighting] = []
        self.crowded = False  # there was more than it would look at

    def add(
        self, spots: list[Spot], hunches: int = 2, faintest: float = thresholds.SPOT_HUNCH
    ) -> None:
        """The strongest first, since each die that is found spares a look at its marks."""
        likely = strongest([spot for spot in spots if spot.score > thresholds.SPOT_LIKELY])
        self.crowded |= len(likely) == MOST_SPOTS
        strong = [spot for spot in likely if spot.score > thresholds.SPOT_STRONG]
        faint = [spot for spot in spots if faintest < spot.score <= thresholds.SPOT_LIKELY]
        self.look_at(self._new(strong, 0.42))
        self.look_at(self._new(likely[len(strong) :], 0.42))
        self.look_at(strongest(self._new(faint, 0.6), hunches))

    def look_at(self, spots: Sequence[Spot]) -> None:
        wanted = [
            spot for spot in spots if self._request.covers(rect_at(spot.x, spot.y, spot.size))
        ]
        self._tried += wanted
        self.all += self._looker.each(self._sighting, wanted)

    def found(self) -> list[Sighting]:
        """Everything that may be a die, once each."""
        self._looker.each(self._second_opinion, list(filter(self._is_unsettled, self.all)))
        return distinct.distinct(self.all, self.is_convincing)

    def certain(self) -> list[Sighting]:
        return [die for die in self.all if die.presence > thresholds.CERTAIN]

    def denied(self, score: float) -> list[Sighting]:
        """What the finder scored above that, and the body reader takes for no die."""
        return [
            each for each in self.all if each.score > score and each.presence <= thresholds.COUNTED
        ]

    def is_convincing(self, die: Sighting) -> bool:
        return distinct.is_convincing(self._looker, self._request.picture, die)

    def _new(self, spots: Sequence[Spot], room: float) -> list[Spot]:
        certain = self.certain()
        return [
            spot
            for spot in spots
            if not any(same(spot, old) and spot.score < 2 * old.score for old in self._tried)
            and not any(_is_part(spot, die) and apart(spot, die) < room for die in certain)
            and (spot.score > thresholds.SPOT_STRONG or _fits(spot.size, certain))
        ]

    def _sighting(self, spot: Spot) -> Sighting:
        """The finder may take one face for the whole die, which then seems faint or tilted."""
        die = self._look(spot)
        faint = spot.score > thresholds.SPOT_LIKELY and die.odds < thresholds.WELL_FRAMED
        tilted = self._request.overhead and die.tilts[0] > thresholds.SUSPECT_TILT
        if die.presence < thresholds.POSSIBLE or not (faint or tilted):
            return die
        whole = self._look(Spot(die.x, die.y, _WHOLE * die.size, die.score))
        better = whole.odds > max(thresholds.WELL_FRAMED, die.odds / 5)
        return whole if better and whole.size > die.size else die

    def _look(self, spot: Spot) -> Sighting:
        die = Sighting(spot.x, spot.y, spot.size, spot.score, self._request.upright(spot.x, spot.y))
        self._looker.look_wide(self._request.picture, die)
        return die

    def _is_unsettled(self, die: Sighting) -> bool:
        in_doubt = thresholds.WORTH_A_LOOK < die.presence < thresholds.CERTAIN
        return in_doubt and len(die.wide) < 3 and _fits(die.size, self.certain())

    def _second_opinion(self, die: Sighting) -> None:
        """A die whose outline is lost in its ground is still known by its mark, or from before."""
        picture, table = self._request.picture, self._request.table
        self._looker.look_again(picture, die, wide=3, close=0)
        if not thresholds.WORTH_A_LOOK < die.presence < thresholds.CERTAIN:
            return
        self._looker.look_again(picture, die, wide=3, close=1)
        signs = distinct.has_a_telling_mark(die) + table.has_seen_the_like(die, picture.shape)
        if signs and not self._is_one_face_of_two(die):
            die.prior = thresholds.KNOWN**signs
        elif die.marks.max() < thresholds.SURE:
            die.prior = thresholds.MARKLESS

    def _is_one_face_of_two(self, die: Sighting) -> bool:
        """Seen aslant, a cube's top and its side each half look like a die, and each has a mark."""
        return any(
            0.5 < apart(die, other) < 0.75
            and other.score > thresholds.SPOT_INSISTENT
            and of_a_size(die.size, other.size)
            and other.presence > thresholds.POSSIBLE
            for other in self.all
        )

    def look_again_at_all(self) -> None:
        """One look can take a die for another kind."""
        once = [die for die in self.certain() if len(die.wide) == 1]
        self._looker.each(partial(self._looker.look_wide, self._request.picture), once)


def _fits(size: float, certain: Sequence[Sighting]) -> bool:
    return not certain or any(of_a_size(size, die.size) for die in certain)


def _is_part(spot: Spot, die: Sighting) -> bool:
    """A spot on a die is that die or one of its marks, unless it is strong and much smaller."""
    may_be_inside = spot.score > thresholds.SPOT_STRONG and spot.size < die.size / NESTED
    return spot.size < NESTED * die.size and not may_be_inside
