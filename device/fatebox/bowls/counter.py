"""Counts one bowl's tokens by the steps between settled weights.

Tokens differ too much to count a bowlful by its total, and the zero wanders. A step of a few
tokens, taken between two readings a second apart, suffers from neither.
"""

import math
from collections import deque
from dataclasses import dataclass

# Weights are in tokens. Times are in readings, ten a second.
DRIFT_BAND = 0.08  # a change under this is drift, and is followed
DRIFT_GAIN = 0.02
QUICK = 5  # readings that settle a small step which arrived sharply
SLOW = 20  # readings that settle any other
SHARP = 0.3
FEW = 3
MOST_STEP = 24  # more than a bag: a hand or a mug
LIFTED = -2.5  # below the empty bowl
RESTLESS = 300
MOST_LEARNT = 300
ODDS = 200  # a count this much likelier than the next is sure


@dataclass
class Memory:
    """What outlasts a restart. Weights are in the converter's counts."""

    token: float  # negative where the cell is wired the other way up
    weighed: int  # how many tokens that mean rests on
    empty: float
    level: float
    count: int


@dataclass(frozen=True)
class Step:
    tokens: int  # into the bowl; negative when taken out
    plausible: tuple[int, ...]  # every count that the weight could be, likeliest first
    watched: bool  # False when it happened while the box was off or the cable out

    @property
    def sure(self) -> bool:
        return self.watched and len(self.plausible) == 1


class Counter:
    def __init__(self, memory: Memory, spread: float) -> None:
        self.memory = memory
        self.lifted = False
        self._spread = spread
        self._noise = 0.01  # the mean change from one reading to the next, at rest
        self._recent: deque[float] = deque(maxlen=SLOW)
        self._last = memory.level
        self._unsettled = 1
        self._watched = False

    @property
    def settled(self) -> bool:
        return not self._unsettled

    @property
    def restless(self) -> bool:
        """No hand stays so long: a loose wire, a draught, or something leaning on the bowl."""
        return self._unsettled > RESTLESS and not self.lifted

    def interrupt(self) -> None:
        """Readings were missed, so the next step may be partly drift."""
        self._recent.clear()
        self._unsettled, self._watched = 1, False

    def correct(self, count: int) -> None:
        """The host has said what the bowl holds."""
        memory = self.memory
        if self._unsettled and self._recent:
            memory.level = self._last
            self._rest()
        memory.count = count
        memory.empty = memory.level - count * memory.token

    def feed(self, raw: float) -> Step | None:
        memory = self.memory
        last, self._last = self._last, raw
        if not self._unsettled:
            change = raw - memory.level
            if -DRIFT_BAND < change / memory.token < DRIFT_BAND:
                memory.level += change * DRIFT_GAIN
                memory.empty += change * DRIFT_GAIN
                self._noise += (abs((raw - last) / memory.token) - self._noise) * 0.002
                return None
            self._recent.extend([0.0] * SLOW)
        self._unsettled += 1
        self._recent.append((raw - memory.level) / memory.token)
        weight = self._settled_weight()
        return None if weight is None else self._land(weight)

    def _settled_weight(self) -> float | None:
        """A resting finger can be nearly still for a moment, but does not arrive there sharply."""
        recent = list(self._recent)
        if len(recent) < 2 * QUICK:
            return None
        before, window = recent[-2 * QUICK : -QUICK], recent[-QUICK:]
        weight, wobble = sum(window) / QUICK, max(window) - min(window)
        still = min(4 * self._noise + 0.005, 0.15)
        if self._watched and self._unsettled > QUICK:
            if abs(weight) < 0.2 and wobble < 0.1:
                return weight
            sharp = max(abs(earlier - weight) for earlier in before) > SHARP
            near_whole = 0.6 < abs(weight) < FEW + 0.7
            # A hand only ever adds weight, so a loss needs less proof.
            if sharp and near_whole and wobble < (still if weight > 0 else max(still, 0.1)):
                return weight
        if len(recent) == SLOW and max(recent) - min(recent) < max(2 * still, 0.1):
            return sum(recent) / SLOW
        return None

    def _land(self, weight: float) -> Step | None:
        memory = self.memory
        held = (memory.level - memory.empty) / memory.token + weight
        self.lifted = held < LIFTED
        if self.lifted or weight > MOST_STEP:
            return None  # the old level stands until the bowl is itself again
        plausible = self._plausible(weight)
        if self._watched and abs(held) < 0.35 and abs(plausible[0] + memory.count) <= 1:
            plausible = (-memory.count,)  # an empty bowl ends any old miscount
        step = Step(plausible[0], plausible, self._watched)
        memory.level += weight * memory.token
        memory.count += step.tokens
        if not memory.count:
            memory.empty = memory.level
        elif not (step.tokens and step.watched):
            memory.empty += (weight - step.tokens) * memory.token
        if step.sure and abs(weight - step.tokens) < 0.5:
            self._learn(abs(weight), abs(step.tokens))
        self._rest()
        return step if step.tokens else None

    def _plausible(self, weight: float) -> tuple[int, ...]:
        # Unwatched, the zero may have wandered by a token.
        floor = 0.06 if self._watched else 0.5

        def surprise(count: int) -> float:
            variance = floor**2 + self._spread**2 * (abs(count) + count**2 / self.memory.weighed)
            return (weight - count) ** 2 / (2 * variance) + math.log(variance) / 2

        near = {max(round(weight) + off, -self.memory.count) for off in range(-2, 3)}
        ranked = sorted(near, key=surprise)
        return tuple(n for n in ranked if surprise(n) - surprise(ranked[0]) < math.log(ODDS))

    def _learn(self, weight: float, tokens: int) -> None:
        """Ten tokens give the mean to 3%; every sure step improves on it."""
        memory = self.memory
        if tokens:
            memory.token *= (memory.weighed + weight) / (memory.weighed + tokens)
            memory.weighed = min(memory.weighed + tokens, MOST_LEARNT)

    def _rest(self) -> None:
        self._unsettled, self._watched, self.lifted = 0, True, False
