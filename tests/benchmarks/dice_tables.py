"""What eight earlier throws are worth, at rendered tables whose camera looks from one side.

python -m tests.benchmarks.dice_tables [TABLES]
"""

import sys
from collections import Counter
from random import Random

import cv2

from fatebox.render import Tray, random_style, scatter
from fatebox.render.style import hsv
from fatebox_vision.dice import KINDS, DiceReader, TableMemory
from tests.benchmarks.dice_throws import unseen_fonts
from tests.vision.dice.table import SMALL_TRAY, faces_of, from_the_side

EARLIER, LATER = 8, 12


def main(tables=32):
    cv2.setNumThreads(1)
    rng, reader, fonts, tally = Random(0), DiceReader(), unseen_fonts(), Counter()
    for number in range(tables):
        kind, table, aside = KINDS[number % len(KINDS)], TableMemory(), rng.uniform(0, 110)
        dice = [(kind, random_style(rng, fonts))] * rng.randint(1, 3)
        tray = Tray(mat=hsv(rng.random(), rng.uniform(0, 0.8), rng.uniform(0.12, 0.85)))
        for throw in range(EARLIER + LATER):
            thrown = scatter(rng, dice, tray=SMALL_TRAY)
            frame = from_the_side(thrown, aside, tray=tray)
            if throw < EARLIER:
                reader.study(table, frame)
                continue
            for row, memory in (("a strange table", None), ("after 8 throws", table)):
                reading = reader.read(frame, kind, len(dice), table=memory)
                tally[row, faces_of(reading.dice) == faces_of(thrown), reading.sure] += 1
    total = tables * LATER
    print(f"{total} throws      right  sure and right  sure and wrong")
    for row in ("a strange table", "after 8 throws"):
        sure = tally[row, True, True] / total
        right = sure + tally[row, True, False] / total
        print(f"{row:15} {right:7.1%} {sure:15.1%} {tally[row, False, True]:15}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
