"""An evening of throws and cards with everything that is not one in between, on simulated time.

Fails if anything is answered wrongly without a press, or if a throw goes unnoticed.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from fatebox.camera.faces import sign
from fatebox.camera.guides.die import SKIP, marked_dice
from fatebox.render import CTHULHU, SKULLS, random_style
from fatebox.sim.simulation import Simulation
from tests.benchmarks.tray_evenings import built_table
from tests.device.camera.table import Table

CHECKS = ("death", "death", "cthulhu", "turn=1")
CHECKS_AT_A_TABLE = 12


def disturb(tray, rng):
    name, *moves = rng.choice(
        [
            ("a passing hand", tray.wave),
            ("a shadow", lambda: tray.wave(shadow_only=True)),
            ("a change of light", lambda: tray.light(rng.uniform(0.5, 1.2))),
            ("a nudge", tray.nudge),
            ("a resting hand", lambda: tray.hand(True), lambda: tray.hand(False)),
            ("a knock", lambda: tray.knock(8), lambda: tray.knock(-8)),
        ]
    )
    return name, moves


def teach(table, name):
    """As a host would, setting down whatever face the box asks for."""
    table.start("teach-die")
    table.choose(name)
    for _ in range(30):
        if (wanted := table.prompt.headline) == "Taught":
            break
        table.tray.offer(table.prompt.wants)
        table.settle()
        while wanted in table.prompt.options:
            table.choose(wanted)
        if table.prompt.options[0] == SKIP:
            table.choose(SKIP)
    table.choose("Done")


def meant(question, faces):
    if question.kind == "card":
        return list(faces)
    return sorted(str(sign(question, str(face))) for face in faces)


def play_check(table, rng, tally, misses, taught):
    table.type(f"check Ann {rng.choice(CHECKS)}")
    name, moves = disturb(table.tray, rng)
    for move in moves:
        move()
        table.settle()
    outcome = "ANSWERED" if table.answers else "asked" if table.proposal else "ignored"
    tally["disturbances", outcome] += 1
    if outcome != "ignored":
        misses.append(f"{name}: {outcome} {table.answers or table.proposal}")

    if not table.answers:
        question = table.question
        table.tray.play(question)
        table.settle()
        truth, proposal = meant(question, table.tray.truth[-1]), table.proposal
        if table.answers:
            given = (table.box.state.view.open or table.box.state.view.last).steps[0].value
            right = meant(question, given if question.kind == "dice" else [given]) == truth
            outcome = "sure and right" if right else "SURE AND WRONG"
        elif proposal:
            right = meant(question, proposal.values) == truth
            outcome = "asked, guess right" if right else "asked, guess wrong"
        else:
            outcome = "UNNOTICED"
        dice = f"taught {question.die}" if taught else question.die
        tally[dice if question.die else "cards", outcome] += 1
        if outcome != "sure and right":
            misses.append(f"{truth}: {outcome} {table.answers or proposal}")
    table.type("cancel")
    table.clock.now += 15


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=15)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    tally, misses = Counter(), []
    for seed in range(options.seed, options.seed + options.tables):
        rng = Random(seed)
        taught = seed % 5 == 4
        styles = {kind: random_style(rng) for kind in ("d6", "d12")}
        styles = {"d6": SKULLS, "d12": CTHULHU} if taught else styles
        scene = built_table(rng)
        with tempfile.TemporaryDirectory() as folder:
            Simulation.teach_deck(Path(folder))
            table = Table(Path(folder), seed=seed, styles=styles, scene=scene)
            misses.append(f"table {seed}")
            for name in marked_dice() if taught else ():
                teach(table, name)
            for _ in range(CHECKS_AT_A_TABLE):
                play_check(table, rng, tally, misses, taught)
            table.close()
    if options.misses:
        print(*misses, sep="\n")
    for (what, outcome), count in sorted(tally.items()):
        print(f"{what:14}{outcome:22}{count:5}")
    return any(outcome.isupper() for _, outcome in tally)


if __name__ == "__main__":
    sys.exit(main())
