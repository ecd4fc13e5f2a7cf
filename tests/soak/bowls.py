"""The step counter over simulated five-hour evenings: python -m tests.soak.bowls [EVENINGS] [SEED]

Every sample of both bowls goes through the counter. Four moves in five are asked for by the
ledger, some seconds ahead, and one in twenty of those is paid wrongly. The rest come unasked.
"""

import copy
import heapq
import random
import statistics
import sys
import time
from collections import Counter as Tally
from dataclasses import dataclass

from fatebox.bowls.counter import Counter, Memory
from fatebox.sim.scale import BAG, RATE, Scale

HOURS = 5
WITHIN_S = 1.0
MOST_PHANTOMS = 5  # in the 1,000 hours of a default run; one changes no game
ASKED, PAID_WRONGLY = 0.8, 0.05
# For each bowl and evening. The table shakes at any moment, whatever the hands are doing.
HANDS = {"move": 120, "rummage": 20, "lift": 5, "restart": 2}
TABLE = {"shake": 200, "thump": 30}


@dataclass
class Move:
    began: float
    left: float
    tokens: int
    asked: bool


class Evening:
    """One bowl's evening, calibrated as at the panel: the empty bowl, then ten tokens."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scale = Scale(seed)
        empty = float(self.scale.read(20).mean())
        self.scale.drop(10)
        level = float(self.scale.read(60)[-20:].mean())
        self.counter = Counter(Memory((level - empty) / 10, 10, empty, level, 10), spread=0.1)
        self.samples = 0
        self.steps = []  # (when, step)
        self.moves = []

    def watch(self, until):
        samples = max(0, int(until * RATE) - self.samples)
        counter, feed = self.counter, self.counter.feed
        for index, raw in enumerate(self.scale.read(samples).tolist(), self.samples):
            if step := feed(raw):
                self.steps.append((index / RATE, step))
                counter.expected = ()
        self.samples += samples

    def play(self, hours):
        plan = [
            (self.random.uniform(5, hours * 3600), action)
            for action, times in (HANDS | TABLE).items()
            for _ in range(round(times * hours / HOURS))
        ]
        heapq.heapify(plan)
        free, paying = 0.0, False  # one hand at a time, and one debt
        while plan:
            when, action = heapq.heappop(plan)
            if action not in TABLE and (when < free or (paying and action == "move")):
                heapq.heappush(plan, (max(free, when + 0.5), action))
                continue
            self.watch(when)
            if action in TABLE:
                getattr(self.scale, action)()
            elif action == "move" and self.random.random() < ASKED:
                self.counter.expected, paying = (self.any_tokens(),), True
                heapq.heappush(plan, (when + self.random.uniform(2, 10), "pay"))
            else:
                paying = paying and action != "pay"
                free = self.reach(action) + self.samples / RATE + 1.5
        self.watch(max(free, hours * 3600) + 10)

    def any_tokens(self):
        held = len(self.scale.held)
        return self.random.choice([n for n in (-3, -2, -1, 1, 2, 3) if 0 <= held + n <= BAG])

    def reach(self, action):
        if action == "rummage":
            return self.scale.rummage()
        if action == "lift":
            return self.scale.lift(self.random.uniform(1, 20))
        if action == "restart":
            off = self.random.randint(2 * RATE, 90 * RATE)
            self.scale.read(off)
            self.samples += off
            self.counter = Counter(copy.copy(self.counter.memory), spread=0.1)
            return 2.0
        owed = self.counter.expected
        tokens = owed[0] if owed and self.random.random() > PAID_WRONGLY else self.any_tokens()
        hand = self.random.choice([self.scale.drop, self.scale.place])
        seconds = hand(tokens) if tokens > 0 else self.scale.take(-tokens)
        now = self.samples / RATE
        self.moves.append(Move(now, now + seconds, tokens, tokens in owed))
        return seconds

    def judge(self, tally, delays):
        """The first step after a move began is that move's. Any other is a phantom."""
        ends = [move.began for move in self.moves[1:]] + [float("inf")]
        tally["phantom"] += sum(when < self.moves[0].began for when, _ in self.steps)
        for move, end in zip(self.moves, ends, strict=True):
            steps = [(when, step) for when, step in self.steps if move.began <= when < end]
            tally["phantom"] += max(0, len(steps) - 1)
            if steps:
                delays.append(steps[0][0] - move.left)
            outcome = verdict(move, *steps[0]) if steps else "missed"
            tally[outcome, move.asked] += 1
            tally["moves", move.asked] += 1


def verdict(move, when, step):
    if step.tokens != move.tokens:
        return "wrong and sure" if step.sure else "wrong, marked unsure"
    return "right in time" if when - move.left <= WITHIN_S else "right but late"


def measure(evenings, seed, hours=HOURS):
    tally, delays = Tally(), []
    for bowl in range(2 * evenings):
        evening = Evening(seed * 10_000 + bowl)
        evening.play(hours)
        evening.judge(tally, delays)
    return tally, delays


def share(tally, outcome, kinds=(True, False)):
    return sum(tally[outcome, k] for k in kinds) / sum(tally["moves", k] for k in kinds)


def main(evenings=200, seed=1):
    tally, delays = measure(evenings, seed)
    print(f"{evenings} evenings of {HOURS} hours, two bowls, in {time.process_time():.0f} CPU s")
    print(f"{'':22}{'number':>8}{'of all':>10}{'of asked':>10}{'of unasked':>11}")
    for outcome in sorted({key[0] for key in tally if key != "phantom"}):
        shares = (share(tally, outcome, kinds) for kinds in ((True, False), (True,), (False,)))
        number = tally[outcome, True] + tally[outcome, False]
        print(f"{outcome:22}{number:8}", *(f"{each:9.3%}" for each in shares))
    print(f"{'phantom steps':22}{tally['phantom']:8}")
    centiles = statistics.quantiles(delays, n=100)
    print(f"after the hand left: median {centiles[49]:.2f} s, 99th centile {centiles[98]:.2f} s")
    return share(tally, "right in time") < 0.995 or tally["phantom"] > MOST_PHANTOMS


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
