"""A move, an undo and start-up with 100,000 stored checks, beside the same with 100."""

import compileall
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from fatebox.referee.referee import Referee
from fatebox.store.journal import Entry, Journal

FIRST_SCREEN = """
import os, sys
from fatebox.sim.oled import SimulatedOled
receive = SimulatedOled._receive
def spy(self, is_data, data):
    receive(self, is_data, data)
    if not is_data and self.picture().getbbox():
        os._exit(0)
SimulatedOled._receive = spy
from fatebox.cli import main
main()
"""


def check(referee, rng):
    referee.move("check", {"who": "Ann", "death": True})
    referee.answer(referee.playing.seq, "dice", [rng.randint(2, 6) for _ in range(3)])


def campaign(folder, checks):
    """One check is played, and its rows are stored again for the rest."""
    with Referee(folder) as referee:
        referee.start("dread-fate")
        for name in ("Ann", "Bob", "Cy", "Dee"):
            referee.move("seat", {"who": name})
        check(referee, random.Random(0))
        view = referee.playing
    played, table, move, seq = view.last, view.game.dump(view.table), view.last.id, view.seq
    with closing(Journal(folder, writing=True)) as journal, journal.transaction():
        for _ in range(checks - 1):
            seq = journal.add_entry("move", Entry(1, move, (played.call, ()), seq))
            move = journal.add_move(replace(played, previous=move), table)
            seq = journal.add_entry("answer", Entry(1, move, None, seq))


def milliseconds(job):
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)


def one_round(folder, rng):
    times = {"opening the store": milliseconds(lambda: Referee(folder).close())}
    with Referee(folder) as referee:
        check(referee, rng)  # starts the log, as the evening's first move would
        times["a check and its answer"] = milliseconds(lambda: check(referee, rng))
        times["an undo"] = milliseconds(referee.undo)
        referee.redo()
    return times


def to_first_screen(folder):
    command = [sys.executable, "-c", FIRST_SCREEN, "run", "--sim", "--port", "0", "--data", folder]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    return {
        "start to first screen": milliseconds(lambda: subprocess.run(command, check=True, **quiet))
    }


def main():
    for package in ("rules", "vision", "device"):  # as pip does when it installs them
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    rng, samples = random.Random(0), {}
    with tempfile.TemporaryDirectory() as scratch:
        folders = {checks: Path(scratch, str(checks)) for checks in (100, 100_000)}
        for checks, folder in folders.items():
            campaign(folder, checks)
        os.sync()
        for job in [lambda folder: one_round(folder, rng)] * 60 + [to_first_screen] * 7:
            for checks, folder in folders.items():
                for name, ms in job(folder).items():
                    samples.setdefault(name, {}).setdefault(checks, []).append(ms)
        size = (folders[100_000] / "campaigns.sqlite").stat().st_size >> 20
    for name, by_size in samples.items():
        few, many = map(statistics.median, by_size.values())
        print(f"{name}: {few:.1f} ms with 100 checks, {many:.1f} with 100,000 ({many / few:.2f}x)")
    print(f"100,000 checks take {size} MB")


if __name__ == "__main__":
    main()
