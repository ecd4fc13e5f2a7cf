"""How often the box asks about a clean throw, over simulated evenings at the built tray.

Each evening has its own mat, lamp, aim of the camera and dice, in fonts that training never saw.
The box starts knowing nothing, and the host answers truly whenever it asks.

python -m tests.benchmarks.tray_evenings [--throws 2000] [--misses DIR]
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

import cv2

from fatebox.camera import surveyor
from fatebox.render import BUILT, random_style
from fatebox_vision.dice import KINDS
from tests.benchmarks.dice_throws import unseen_fonts
from tests.device.camera.table import Table

THROWS_AN_EVENING = 50
COCKED_AN_EVENING = 4  # besides those
MATS = ((70, 95, 40), (36, 30, 96), (86, 52, 30), (30, 29, 30), (120, 122, 126))
# The rolls of one evening's game.
GAMES = (
    ("3d6", "3d6", "d12"),
    ("4dF",),
    ("2d10", "2d10", "d6", "d8"),
    ("2d6", "3d6", "5d6"),
    ("d20", "d20", "2d20", "d20+d4", "2d6", "d8", "d100"),
)
SURE, ASKED, WRONG, UNNOTICED = "sure and right", "asked", "SURE AND WRONG", "UNNOTICED"


def built_table(rng):
    """As a maker aims the camera by eye: within a degree or so, and a little off the middle."""
    camera = replace(
        BUILT.camera, x=rng.uniform(-12, 12), y=rng.uniform(-3, 3), turn=rng.uniform(-1.2, 1.2)
    )
    light = replace(
        BUILT.light,
        brightness=rng.uniform(0.85, 1.15),
        tint=(rng.uniform(0.85, 1.05), 1, rng.uniform(0.95, 1.1)),
        hardness=rng.uniform(0, 0.6),
        room=rng.uniform(0.25, 0.45),
    )
    return replace(
        BUILT, tray=replace(BUILT.tray, mat=rng.choice(MATS)), camera=camera, light=light
    )


def by_kind(question, faces):
    return sorted(zip(question.dice, map(str, faces), strict=True))


def play(table, roll, cocked):
    """The outcome, and why the box asked."""
    table.type(f"throw {roll}")
    question = table.question
    table.tray.play(question, cocked)
    table.run(5, until=lambda: not table.tray.busy)
    table.run(0.45, until=lambda: not table.question)
    thrown, proposal = table.tray.truth[-1], table.proposal
    if not table.question:
        table.run(0.04)  # in which it learns from the throw
        said = table.box.state.view.last.steps[0].value
        return (SURE, "") if by_kind(question, said) == by_kind(question, thrown) else (WRONG, said)
    table.type("dice " + " ".join(thrown))
    table.run(0.05)
    return (ASKED, proposal.why) if proposal else (UNNOTICED, "")


def evening(number, misses):
    """Tallies of outcomes by row, and of why the box asked. `misses` is a folder for pictures."""
    cv2.setNumThreads(1)
    surveyor.THREADS = 1  # the evenings are what runs side by side
    rng, fonts, tally, whys = Random(f"evening {number}"), unseen_fonts(), Counter(), Counter()
    styles = {kind: random_style(rng, fonts) for kind in KINDS}
    throws = [False] * THROWS_AN_EVENING + [True] * COCKED_AN_EVENING
    rng.shuffle(throws)
    with tempfile.TemporaryDirectory() as folder:
        scene = built_table(rng)
        table = Table(Path(folder), "game any-dice", seed=number, styles=styles, scene=scene)
        for place, cocked in enumerate(throws):
            roll = rng.choice(GAMES[number % len(GAMES)])
            outcome, why = play(table, roll, cocked)
            half = "first half" if place < len(throws) / 2 else "second half"
            for row in ["cocked"] if cocked else ["clean", f"  {half}", f"  {roll}"]:
                tally[row, outcome] += 1
            if outcome == ASKED and not cocked:
                whys[why] += 1
            if misses and outcome != (ASKED if cocked else SURE):
                what = f"{number}-{place} {roll}{' cocked' if cocked else ''}"
                print(what, table.tray.truth[-1], outcome, why, flush=True)
                (misses / f"{what}.jpg").write_bytes(table.camera_part.preview())
            table.clock.now += 20
        table.close()
    return tally, whys


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="The first evening's number.")
    parser.add_argument("--misses", type=Path, help="A folder for pictures of the misses.")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.throws // THROWS_AN_EVENING)
    with ProcessPoolExecutor(options.jobs) as pool:
        evenings = list(pool.map(partial(evening, misses=options.misses), numbers))
    tally, whys = (sum(counters, Counter()) for counters in zip(*evenings, strict=True))
    outcomes = (SURE, ASKED, WRONG, UNNOTICED)
    print(f"{'':14}" + "".join(f"{outcome:>16}" for outcome in outcomes))
    for row in ["clean", *sorted({row for row, _ in tally} - {"clean"})]:
        print(f"{row:14}" + "".join(f"{tally[row, outcome]:16}" for outcome in outcomes))
    print("Asked:", ", ".join(f"{why} {count}" for why, count in whys.most_common()))
    return bool(tally["clean", WRONG] or tally["clean", UNNOTICED])


if __name__ == "__main__":
    sys.exit(main())
