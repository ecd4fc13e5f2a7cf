"""Cards that have been laid and not yet answered anything, in the order that they came."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from fatebox.box.state import Proposal
from fatebox.camera.answers import EARLY, TAKEN_BACK, Guess
from fatebox.camera.asked import Asked
from fatebox_rules import Answer
from fatebox_vision.cards import Arrival, CardFollower, CardsReading, Corners
from fatebox_vision.cards.follow import UNTOUCHED
from fatebox_vision.pictures import Picture

_MOST_WAITING = 10
_LAID_LATE_S = 20.0


class Learner(Protocol):
    def learn_card(self, card: str, picture: Picture, corners: Corners) -> None: ...

    def unlearn_card(self, card: str) -> None: ...


@dataclass(eq=False)
class _Turned:
    arrival: Arrival
    landed: float
    picture: Picture | None  # kept only while its name is in doubt, to learn it from
    offered: str  # why it needs a press though it may be plain to read

    @property
    def doubt(self) -> str:
        return self.offered or ("" if self.arrival.sure else self.arrival.why or "not sure")


class TurnedCards:
    def __init__(self, learner: Learner, clock: Callable[[], float]) -> None:
        self._learner, self._clock = learner, clock
        self._follower: CardFollower | None = None
        self._readings: deque[CardsReading] = deque()
        self._asked: Asked | None = None
        self._waiting: list[_Turned] = []
        self._spent: deque[tuple[str, _Turned | None]] = deque(maxlen=6)
        self._drawn: set[str] = set()
        self._picked: dict[str, float] = {}  # when, by hand, before the camera saw them

    def start_from(self, reading: CardsReading | None) -> None:
        """Nothing in this reading is new; with None, the tray is empty."""
        self._follower = CardFollower(reading)
        self._readings = deque([reading] if reading else [], maxlen=3)

    def add(self, reading: CardsReading, picture: Picture, landed: float, doubt: str) -> None:
        """`doubt` is whatever puts every new card in this reading in doubt."""
        assert self._follower
        picked = {card for card, at in self._picked.items() if landed < at + _LAID_LATE_S}
        arrivals = tuple(each for each in self._follower.see(reading) if not self._was_hidden(each))
        self._readings.append(reading)
        for arrival in arrivals:
            self._picked.pop(arrival.card or "", None)
        arrivals = tuple(arrival for arrival in arrivals if arrival.card not in picked)
        places = [*reading.unknown, *(card.corners for card in reading.cards if not card.covered)]
        lying = []
        for turned in self._waiting:
            if now := next((p for p in places if _same_place(p, turned.arrival.corners)), None):
                lying.append(turned)
                if turned.picture is not None:  # it may have been turned face up since
                    turned.picture, turned.arrival = picture, replace(turned.arrival, corners=now)
        # An outline with no name that has gone again was a hand, or nothing worth asking about.
        self._waiting = [each for each in self._waiting if each.arrival.card or each in lying]
        if not arrivals:
            return
        asked, named = self._asked, {card.card for card in reading.cards if card.sure}
        early = "" if asked and landed >= asked.since else f"turned {EARLY}"
        waiting = [each for each in self._waiting if each in lying or not self._doubt(each)]
        for turned in [each for each in waiting if self._doubt(each)]:
            if asked and len(waiting) + len(arrivals) > asked.question.count:
                waiting.remove(turned)  # another card was turned in its stead
        for arrival in arrivals:
            # A strange card may be the one that was just picked, and must not get the next name.
            unnamed = None if arrival.card in named or picked else picture
            waiting.append(_Turned(arrival, landed, unnamed, doubt or early))
        self._waiting = waiting[-_MOST_WAITING:]

    def asked(self, asked: Asked | None) -> None:
        self._asked = asked
        if not asked:
            self._offer_the_rest()
            return
        self._waiting = [each for each in self._waiting if asked.remembers(each.landed)]
        back = self._drawn & asked.question.options.keys()
        self._drawn -= back
        self._picked = {card: at for card, at in self._picked.items() if card not in back}
        if self._follower:
            self._follower.shuffled_back(back)

    def guess(self, asked: Asked) -> Guess | None:
        if not self._waiting:
            return None
        first, count = self._waiting[0], asked.question.count
        card, why = first.arrival.card, self._doubt(first)
        if len(self._waiting) > count and not why:
            why = f"{len(self._waiting)} cards, not {count}"
        doubts = frozenset([] if first.arrival.sure and why.endswith(EARLY) else [0])
        drawn = card is not None and card not in asked.question.options
        return Guess(Proposal(asked.id, (card,), doubts, why, drawn), first.landed)

    def spend(self, asked: Asked, answer: Answer) -> None:
        card = str(answer.value)
        shown = [each for each in self._waiting if each.arrival.card == card] or self._waiting
        turned = shown[0] if shown else None
        self._spent.append((card, turned))
        self._drawn.add(card)
        if not turned:
            self._picked[card] = self._clock()
        else:
            self._waiting.remove(turned)
            self._settle(turned, card)
        if asked.question.count == 1:
            self._offer_the_rest()

    def take_back(self, answer: Answer) -> None:
        if self._spent and self._spent[-1][0] == answer.value:
            card, turned = self._spent.pop()
            self._drawn.discard(card)
            self._picked.pop(card, None)
            if turned:
                turned.offered, turned.landed = TAKEN_BACK, self._clock()
                self._waiting.insert(0, turned)
                if turned.picture is not None:
                    self._learner.unlearn_card(card)

    def _was_hidden(self, arrival: Arrival) -> bool:
        """No hand lays a card exactly where it just was, so a hand was only resting over it."""
        places = [place for old in self._readings for place in _places(old, arrival.card)]
        untouched = UNTOUCHED * math.dist(arrival.corners[0], arrival.corners[2])
        return any(
            all(
                min(math.dist(one, other) for other in place) < untouched for one in arrival.corners
            )
            for place in places
        )

    def _settle(self, turned: _Turned, card: str) -> None:
        if turned.picture is not None and self._follower:
            self._follower.settle(turned.arrival, card)
            self._learner.learn_card(card, turned.picture, turned.arrival.corners)
        if turned.arrival.card == card and turned.offered.endswith(EARLY):
            for each in self._waiting:  # one press accepts all that were laid together
                if each.landed == turned.landed and each.offered == turned.offered:
                    each.offered = ""

    def _doubt(self, turned: _Turned) -> str:
        card = turned.arrival.card
        drawn = self._asked and card and card not in self._asked.question.options
        return "already drawn" if drawn else turned.doubt

    def _offer_the_rest(self) -> None:
        for turned in self._waiting:
            turned.offered = turned.offered or f"turned {EARLY}"


def _places(reading: CardsReading, card: str | None) -> Sequence[Corners]:
    return (
        [each.corners for each in reading.cards if each.card == card] if card else reading.unknown
    )


def _same_place(one: Corners, other: Corners) -> bool:
    centres = ([sum(axis) / 4 for axis in zip(*quad, strict=True)] for quad in (one, other))
    return math.dist(*centres) < 0.05 * math.dist(one[0], one[2])
