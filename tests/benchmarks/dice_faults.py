"""How often a rendered die that must not be trusted is doubted, and for the right reason.

python -m tests.benchmarks.dice_faults [DICE OF EACH FAULT]
"""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

import cv2

from fatebox.render import CTHULHU, SKULLS, render
from fatebox_vision.dice import DiceReader, Doubt
from tests.benchmarks.dice_throws import throws

SIGNS = sorted({name for _, name in (*CTHULHU.symbols, *SKULLS.symbols)})


def cocked(degrees):
    return lambda die, rng: [replace(die, tilt=degrees, towards=rng.uniform(0, 360))]


def stacked(die, rng):
    x, y = (part + rng.uniform(-4, 4) for part in (die.x, die.y))
    return [die, replace(die, x=x, y=y, spin=rng.uniform(0, 360), lift=die.across)]


def marked(die, rng):
    symbols = ((die.face, rng.choice(SIGNS)),)
    return [replace(die, style=replace(die.style, symbols=symbols))]


ROUND = ("d8", "d10", "d12", "d20")
FAULTS = {
    "cube at 15 degrees": (("d6", "fudge"), cocked(15), Doubt.COCKED),
    "cube at 25 degrees": (("d6", "fudge"), cocked(25), Doubt.COCKED),
    "other at 15 degrees": (ROUND, cocked(15), Doubt.COCKED),
    "other at 25 degrees": (ROUND, cocked(25), Doubt.COCKED),
    "d6 on its twin": (("d6",), stacked, Doubt.STACKED),
    "untaught symbol": (("d6", "d12"), marked, Doubt.SYMBOL),
}


def main(total=200):
    cv2.setNumThreads(1)
    reader, rng = DiceReader(overhead=True), Random(0)
    print(f"{'fault':22}   named  unsure otherwise    sure")
    for name, (kinds, spoil, doubt) in FAULTS.items():
        tally = Counter()
        for number, (scene, kind) in enumerate(throws(total, kinds, seed=name)):
            die = scene.dice[0]
            dice = spoil(replace(die, x=0.85 * die.x, y=0.8 * die.y), rng)
            reading = reader.read(render(replace(scene, dice=dice, tokens=()), number), kind, 1)
            tally["sure" if reading.sure else reading.why == doubt] += 1 / total
        print(f"{name:22}{tally[True]:8.1%}{tally[False]:18.1%}{tally['sure']:8.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
