"""A five-hour evening on simulated time, with every part running: memory must stay level."""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from fatebox.app.demo import Demo
from fatebox.app.rig import Rig
from fatebox.settings.file import Settings
from fatebox_rules.games import load_game

MOST_MB, MOST_GROWTH_MB = 250, 10
BETWEEN_CHECKS_S = 150


def megabytes(field):
    status = Path("/proc/self/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) // 1024


def run(hours, seed):
    levels, throws = [], Counter()
    settings = Settings().simulated().changed(page={"port": 0})
    with tempfile.TemporaryDirectory() as folder, Rig(Path(folder), settings, seed) as rig:
        demo = Demo(rig, load_game("dread-fate"), seed, None)
        demo.open_campaign()
        while rig.clock() < hours * 3600:
            for throw in demo.play_check().throws:
                throws[f"{throw.how}, {'right' if throw.right else 'wrong'}"] += 1
            rig.wait(BETWEEN_CHECKS_S)
            levels.append(megabytes("VmRSS"))
    fifth = len(levels) // 5
    by_fifth = [max(levels[n * fifth : (n + 1) * fifth]) for n in range(5)]
    peak = megabytes("VmHWM")
    print(json.dumps({"checks": len(levels), "mb_by_fifth": by_fifth, "peak_mb": peak, **throws}))
    assert by_fifth[-1] - by_fifth[1] < MOST_GROWTH_MB  # the first fifth fills the caches
    assert peak < MOST_MB, f"Memory is level, but peaks at {peak} MB, over {MOST_MB}."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=5)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    run(options.hours, options.seed)
