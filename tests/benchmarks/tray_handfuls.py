"""Evenings of handfuls that nobody asked for, through the whole box, against the simulator's truth.

Dice are left lying, knocked, stacked and thrown out, with Back, sweeps, photographs and lessons
in between. Each evening has its own mat, lamp, aim and dice, and the box starts knowing nothing.

python -m tests.benchmarks.tray_handfuls [--throws 5000] [--first 0] [--misses DIR]
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

import cv2

from fatebox.render import landing, random_style, render
from fatebox.sim.tray_mishaps import knocks, leaves, stacks
from fatebox_rules.dice_kinds import HUNDRED, PERCENTILE, dice_in, hundred
from fatebox_vision.dice import KINDS
from tests.benchmarks.dice_throws import unseen_fonts
from tests.benchmarks.tray_evenings import ASKED, SURE, UNNOTICED, WRONG, built_table
from tests.device.camera.table import Table

THROWS_AN_EVENING = 50
MOST_LYING = 9
# The handfuls of one evening's game.
GAMES = (
    ("d6 d6", "d6 d6 d6", "d6", "d6 d6 d6 d6 d6", "d6 d6 d12"),
    ("d20", "d20 d20", "d20 d4", "d6 d6", "d8", "d20 d8 d6", "d12", "d10 percentile"),
    ("d10 d10", "d10 d10 d10 d10", "d10 percentile", "d8 d8 d4", "d12 d12 d6"),
    ("fudge fudge fudge fudge", "d6 d6", "d20 d6 d6", "d4 d4", "d20 d12 d10 d8 d6 d4"),
)
CLEAN, AMONG = "clean, into an empty tray", "clean, among old dice"
THROWS = {
    CLEAN: (52, None),
    AMONG: (24, None),
    "a die knocked": (7, knocks),
    "a die knocked over": (3, partial(knocks, rolls=True)),
    "a stack": (4, stacks),
    "a stack that flew as one": (2, partial(stacks, together=True)),
    "a die thrown out": (6, leaves),
    "a photograph": (2, None),
}
BETWEEN = {"nothing": 76, "Back": 5, "a sweep": 8, "a lesson": 2, "a nudge": 4, "a hand": 5}


def as_answered(kinds, faces):
    """Each die's kind and face, a percentile die and its d10 being one d100."""
    dice = list(zip(kinds, faces, strict=True))
    if PERCENTILE in kinds:
        return [(HUNDRED, hundred(dict(dice)[PERCENTILE], dict(dice)["d10"]))]
    return sorted(dice)


class Evening:
    def __init__(self, folder, number, fonts=("",)):
        self.rng = rng = Random(f"handfuls {number}")
        self.styles = {kind: random_style(rng, fonts) for kind in KINDS}
        self.scene, self.handfuls = built_table(rng), GAMES[number % len(GAMES)]
        self.table = Table(
            folder, "game any-dice", seed=number, styles=self.styles, scene=self.scene
        )
        self.tray, self.lying = self.table.tray, 0
        self.tidy = False  # what lies there may be knocked: there is no stack, and none is out

    def throw(self, how):
        """What sort of throw it was, its outcome, and what the box said."""
        table, kinds = self.table, self.rng.choice(self.handfuls).split()
        among = "knocked" in how or how == AMONG
        if among and not (self.tidy and 0 < self.lying <= MOST_LYING - len(kinds)):
            how, among = CLEAN, False
        if "stack" in how:
            kinds = [kind := self.rng.choice(["d6", "d6", "d6", "d8", "d12"]), kind, kind]
            kinds = kinds[self.rng.randrange(2) :]
        elif how == "a die thrown out" and len(kinds) == 1:
            kinds *= 2
        elif how in ("a die thrown out", AMONG) and self.rng.random() < 0.3:
            self.table.tray.wave(shadow_only=True)
        last = self._last()
        if how == "a photograph":
            faces = self._photograph(kinds)
        else:
            self.tray.throw(kinds, keep=among, mishap=THROWS[how][1])
            faces = self.tray.truth[-1]
        self.lying = 0 if how == "a photograph" else len(kinds) + among * self.lying
        self.tidy = "stack" not in how and how != "a die thrown out"
        self._settle()
        truth = as_answered(kinds, faces)
        if table.question:
            said = table.proposal and (table.proposal.why, table.proposal.values)
            self._answer(truth)
            return how, ASKED if said else UNNOTICED, said
        if self._last() == last:
            return how, UNNOTICED, None
        said = self._stored()
        whole = how != "a die thrown out"
        return how, SURE if said == truth and whole else WRONG, (said, truth)

    def between(self, what):
        """Nothing here is a throw, so no total may come of it."""
        table, last = self.table, self._last()
        if what == "Back" and self._stored():
            table.type("undo")
            self.tray.wave()
            self._settle()
            answered = not table.question
            if table.proposal and table.proposal.complete and self.rng.random() < 0.5:
                table.accept()
            elif not answered:
                table.type("cancel")
            return what, WRONG if answered else SURE, None
        if what == "a lesson":
            table.start("teach-die")
            table.choose(table.prompt.options[0])
            self.tray.throw(["d6"] * 3)
            self._settle()
            table.do(table.box.close_guide)
            self.lying, self.tidy = 3, True
        elif what == "a sweep":
            self.tray.sweep()
            self.lying = 0
        elif what == "a nudge" and self.tidy and self.lying == 1:  # it would push through others
            self.tray.nudge()
        else:
            what = "a hand"
            self.tray.wave()
        self._settle()
        if table.question:
            said = table.proposal and table.proposal.why
            table.type("cancel")
            return what, ASKED, said
        return (what, SURE, None) if self._last() == last else (what, WRONG, self._stored())

    def _settle(self):
        self.table.run(5, until=lambda: not self.tray.busy)
        self.table.run(0.35)

    def _last(self):
        last = self.table.box.state.view.last
        return last and last.id

    def _stored(self):
        last = self.table.box.state.view.last
        if not (last and last.call.move == "handful"):
            return None
        answer = last.steps[0]
        kinds = dice_in(answer.die, len(answer.value))
        return sorted(zip(kinds, map(str, answer.value), strict=True))

    def _photograph(self, kinds):
        other = built_table(self.rng)
        styled = [(kind, random_style(self.rng)) for kind in kinds]
        dice = landing.thrown(self.rng, styled, [], other.tray)
        self.tray.show(render(replace(other, dice=dice)))
        return [die.face for die in dice]

    def _answer(self, truth):
        """The host enters the faces if the box has the right dice, and else drops the throw."""
        asked, faces = self.table.question.dice, list(truth)
        if Counter(asked) != Counter(kind for kind, _ in truth) or not self.tidy:
            self.table.type("cancel")
            return
        in_order = [faces.pop([k for k, _ in faces].index(kind))[1] for kind in asked]
        self.table.type("dice " + " ".join(in_order))

    def play(self, throws):
        for _ in range(throws):
            yield self.throw(self.rng.choices(list(THROWS), [n for n, _ in THROWS.values()])[0])
            (what,) = self.rng.choices(list(BETWEEN), BETWEEN.values())
            if what != "nothing":
                yield self.between(what)
            self.table.clock.now += self.rng.choice([1, 5, 30])


@patch("fatebox.camera.surveyor.THREADS", 1)  # the evenings are what runs side by side
def evening(number, misses):
    cv2.setNumThreads(1)
    tally, whys = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        played = Evening(Path(folder), number, unseen_fonts())
        for place, (how, outcome, said) in enumerate(played.play(THROWS_AN_EVENING)):
            tally[how, outcome] += 1
            needless = outcome == ASKED and how in (CLEAN, AMONG, *BETWEEN)
            if needless and how in THROWS:
                whys[said[0]] += 1
            if misses and (needless or outcome in (WRONG, UNNOTICED)):
                print(f"{number}-{place}", how, outcome, said, played.tray.truth[-1:], flush=True)
                (misses / f"{number}-{place}.jpg").write_bytes(played.table.camera_part.preview())
        played.table.close()
    return tally, whys


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=5000)
    parser.add_argument("--first", type=int, default=0, help="The first evening's number.")
    parser.add_argument("--misses", type=Path, help="A folder for pictures of the misses.")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.misses:
        options.misses.mkdir(parents=True, exist_ok=True)
    numbers = range(options.first, options.first + options.throws // THROWS_AN_EVENING)
    with ProcessPoolExecutor(options.jobs) as pool:
        evenings = list(pool.map(partial(evening, misses=options.misses), numbers))
    tally, whys = (sum(counters, Counter()) for counters in zip(*evenings, strict=True))
    outcomes = (SURE, ASKED, WRONG, UNNOTICED)
    print(f"{'':28}" + "".join(f"{outcome:>16}" for outcome in outcomes))
    for row in (*THROWS, *list(BETWEEN)[1:]):
        print(f"{row:28}" + "".join(f"{tally[row, outcome]:16}" for outcome in outcomes))
    print("Asked of clean throws:", ", ".join(f"{why} {n}" for why, n in whys.most_common()))
    return any(outcome in (WRONG, UNNOTICED) for _, outcome in tally)


if __name__ == "__main__":
    sys.exit(main())
