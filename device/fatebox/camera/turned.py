"""Cards that have been laid and not yet answered anything, in the order that they came."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from fatebox.box.state import Proposal
from fatebox.camera.asked import Asked, Caution, Guess
from fatebox.camera.corrections import Corrections
from fatebox_rules import Answer
from fatebox_vision.cards import CardFollower, CardsReading, Corners
from fatebox_vision.cards.follow import UNTOUCHED, Arrival
from fatebox_vision.pictures import Picture

_MOST_WAITING = 10
_LAID_LATE_S = 20.0
_CAUTIONS = {
    Caution.EARLY: "turned before it was asked",
    Caution.UNSEEN: "it was not seen laid",
    Caution.TAKEN_BACK: "taken back",
}


@dataclass(eq=False)
class _Turned:
    arrival: Arrival
    landed: float
    picture: Picture | None  # held only while its name is in doubt, to learn it from
    caution: Caution | None


class TurnedCards:
    def __init__(self, corrections: Corrections, clock: Callable[[], float]) -> None:
        self._corrections, self._clock = corrections, clock
        self._follower = CardFollower()
        self._readings: deque[CardsReading] = deque(maxlen=3)
        self._asked: Asked | None = None
        self._waiting: list[_Turned] = []
        self._spent: deque[tuple[str, _Turned | None]] = deque(maxlen=6)
        self._drawn: set[str] = set()
        self._picked: dict[str, float] = {}  # when, by hand, before the camera saw them

    def start_afresh(self) -> None:
        """A new watch, of an empty tray: no card of the last is to be taken for one of its own."""
        self._follower = CardFollower()
        self._readings.clear()
        self._waiting = [each for each in self._waiting if each.caution is Caution.TAKEN_BACK]

    def start_from(self, reading: CardsReading) -> None:
        """Nothing in this reading is new."""
        self._follower = CardFollower(reading)
        self._readings = deque([reading], maxlen=3)

    def add(self, reading: CardsReading, picture: Picture, landed: float, unseen: bool) -> None:
        """`unseen` cards came while the camera was blind."""
        picked = {card for card, at in self._picked.items() if landed < at + _LAID_LATE_S}
        arrivals = [each for each in self._arrivals(reading) if each.card not in picked]
        in_place = self._follow_waiting(reading, picture)
        if not arrivals:
            return
        self._make_room_for(len(arrivals), in_place)
        in_time = self._asked and landed >= self._asked.since
        caution = Caution.UNSEEN if unseen else None if in_time else Caution.EARLY
        named = {card.card for card in reading.cards if card.sure}
        for arrival in arrivals:
            # A strange card may be the one that was just picked, and must not get the next name.
            learnable = arrival.card not in named and not picked
            self._waiting.append(_Turned(arrival, landed, picture if learnable else None, caution))
        del self._waiting[:-_MOST_WAITING]

    def asked(self, asked: Asked | None) -> None:
        self._asked = asked
        if not asked:
            self._offer_the_rest()
            return
        self._waiting = [each for each in self._waiting if asked.remembers(each.landed)]
        back = self._drawn & asked.question.options.keys()
        self._drawn -= back
        self._picked = {card: at for card, at in self._picked.items() if card not in back}
        self._follower.shuffled_back(back)

    def guess(self, asked: Asked) -> Guess | None:
        if not self._waiting:
            return None
        first, count = self._waiting[0], asked.question.count
        why, drawn = self._doubt(first), self._is_drawn(first)
        if self._is_swept(first):
            return None
        if len(self._waiting) > count and not why:
            why = f"{len(self._waiting)} cards, not {count}"
        merely_early = first.arrival.sure and first.caution is Caution.EARLY and not drawn
        doubts = frozenset([] if merely_early else [0])
        proposal = Proposal(asked.id, (first.arrival.card,), doubts, why, drawn)
        return Guess(proposal, first.landed, frozenset([first.arrival.card or ""]), merely_early)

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
        if not self._spent or self._spent[-1][0] != answer.value:
            return
        card, turned = self._spent.pop()
        self._drawn.discard(card)
        self._picked.pop(card, None)
        if turned:
            turned.caution, turned.landed = Caution.TAKEN_BACK, self._clock()
            self._waiting.insert(0, turned)
            if turned.picture is not None:
                self._corrections.unlearn_card(card)

    def correct(self, was: Answer, now: Answer) -> None:
        """A card that was learnt in play under the wrong name is learnt again."""
        for place, (card, turned) in enumerate(self._spent):
            if card == was.value:
                self._spent[place] = str(now.value), turned
                self._drawn = self._drawn - {card} | {str(now.value)}
                if turned and turned.picture is not None:
                    self._corrections.unlearn_card(card)
                    self._settle(turned, str(now.value))
                return

    def _doubt(self, turned: _Turned) -> str:
        """Why this card needs a press; empty where it is sure."""
        if self._is_drawn(turned):
            return "already drawn"
        if turned.caution:
            return _CAUTIONS[turned.caution]
        return "" if turned.arrival.sure else turned.arrival.why or "not sure"

    def _is_swept(self, turned: _Turned) -> bool:
        """A doubt is settled by looking at the card, so it is not put over an empty tray."""
        doubted = not turned.arrival.sure or self._is_drawn(turned)
        empty = self._readings and not (self._readings[-1].cards or self._readings[-1].unknown)
        return bool(doubted and empty and turned.caution is not Caution.TAKEN_BACK)

    def _is_drawn(self, turned: _Turned) -> bool:
        card = turned.arrival.card
        return bool(self._asked and card and card not in self._asked.question.options)

    def _arrivals(self, reading: CardsReading) -> list[Arrival]:
        arrivals = [each for each in self._follower.see(reading) if not self._was_hidden(each)]
        self._readings.append(reading)
        for arrival in arrivals:
            self._picked.pop(arrival.card or "", None)
        return arrivals

    def _follow_waiting(self, reading: CardsReading, picture: Picture) -> list[_Turned]:
        """Returns the waiting cards that are still where they were laid."""
        places = [*reading.unknown, *(card.corners for card in reading.cards if not card.covered)]
        in_place = []
        for turned in self._waiting:
            if now := next((p for p in places if _same_place(p, turned.arrival.corners)), None):
                in_place.append(turned)
                if turned.picture is not None:  # it may have been turned face up since
                    turned.picture, turned.arrival = picture, replace(turned.arrival, corners=now)
        # An outline with no name that has gone again was a hand, or nothing worth asking about.
        self._waiting = [each for each in self._waiting if each.arrival.card or each in in_place]
        return in_place

    def _make_room_for(self, new: int, in_place: list[_Turned]) -> None:
        """A doubtful card is dropped once it is taken away, or another is turned in its stead."""
        for turned in list(filter(self._doubt, self._waiting)):
            if turned not in in_place:
                self._waiting.remove(turned)
        for turned in list(filter(self._doubt, self._waiting)):
            if self._asked and len(self._waiting) + new > self._asked.question.count:
                self._waiting.remove(turned)

    def _was_hidden(self, arrival: Arrival) -> bool:
        """No hand lays a card exactly where it just was, so a hand was only resting over it."""
        card, corners = arrival.card, arrival.corners
        named = (each.corners for old in self._readings for each in old.cards if each.card == card)
        unnamed = (place for old in self._readings for place in old.unknown)
        return any(
            max(min(math.dist(one, other) for other in place) for one in corners)
            < UNTOUCHED * math.dist(corners[0], corners[2])
            for place in (named if card else unnamed)
        )

    def _settle(self, turned: _Turned, card: str) -> None:
        if turned.picture is not None:
            self._follower.settle(turned.arrival, card)
            self._corrections.learn_card(card, turned.picture, turned.arrival.corners)
        if turned.arrival.card == card and turned.caution is Caution.EARLY:
            for each in self._waiting:  # one press accepts all that were laid together
                if each.landed == turned.landed and each.caution is Caution.EARLY:
                    each.caution = None

    def _offer_the_rest(self) -> None:
        for turned in self._waiting:
            turned.caution = turned.caution or Caution.EARLY


def _same_place(one: Corners, other: Corners) -> bool:
    centres = ([sum(axis) / 4 for axis in zip(*quad, strict=True)] for quad in (one, other))
    return math.dist(*centres) < 0.05 * math.dist(one[0], one[2])
