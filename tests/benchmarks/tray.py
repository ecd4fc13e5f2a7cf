"""What a still frame costs, and the time from the first still frame to the OLED's pixels.

The whole box runs on simulated hardware at 30 frames a second; stages are in CPU time, with
the reader on one thread. The baseline is the last release, running its own copy of this file.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from fatebox.app.rig import Rig
from fatebox.camera.part import CameraPart
from fatebox.camera.source import FRAME_S
from fatebox.camera.watch import Watch
from fatebox.panel.oled import Oled
from fatebox.referee.referee import Referee
from fatebox.render import BUILT, Die, render
from fatebox.sim.simulation import Simulation
from fatebox_rules.tarot import CARDS, MAJORS
from fatebox_vision.cards import CardReader
from fatebox_vision.dice import OVERHEAD, DiceReader
from fatebox_vision.tray import Motion
from tests.tools import REPOSITORY

CHECKS = 30
RELEASE = "7822bed"
STAGES = {
    "motion": (Motion, "see"),
    "reading dice": (DiceReader, "survey"),
    "reading cards": (CardReader, "read"),
    "telling new from old": (Watch, "see"),
    "rules and store": (Referee, "answer"),
    "drawing and sending": (Oled, "step"),
}


def summary(name, seconds):
    median, tail = 1000 * np.percentile(seconds, [50, 95])
    print(f"  {name:42}median {median:7.2f} ms   95th percentile {tail:7.2f} ms")


def still_frames(rig):
    (camera_part,) = (part for part in rig.parts if isinstance(part, CameraPart))
    scenes = [
        replace(BUILT, dice=[Die("d6", "4")], light=replace(BUILT.light, brightness=b))
        for b in (1, 1, 0.88)
    ]
    steady, other, dimmed = (render(scene, seed) for seed, scene in enumerate(scenes))
    motion, frame = Motion(), rig.hardware.tray.capture()
    motion.see(steady, 0)

    def whole_frames():
        greys = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (steady, other))
        cv2.countNonZero(cv2.GaussianBlur(cv2.absdiff(*greys), (21, 21), 0))

    print("A still frame of 1536 × 864")
    for name, job in {
        "all that the box does with it": lambda: camera_part.watch.see(frame),
        "motion alone, under a wavering light": lambda: motion.see(dimmed, 1),
        "baseline: blurred whole-frame difference": whole_frames,
    }.items():
        spent = []
        for _ in range(300):
            start = time.thread_time()
            job()
            spent.append(time.thread_time() - start)
        summary(name, spent)


def on_more_cores():
    frame = render(replace(BUILT, dice=[Die("d12", "7", 40 * n - 100) for n in range(6)]))
    print("Six d12 in a whole frame, by the clock")
    for threads in sorted({1, min(4, os.cpu_count())}):
        reader, spent = DiceReader(threads), []
        for _ in range(60):
            start = time.perf_counter()
            reader.survey(frame, context=OVERHEAD)
            spent.append(time.perf_counter() - start)
        summary(f"on {threads} threads", spent)


class Stopwatch(ExitStack):
    """Each stage's own time, without that of the stages inside it."""

    def __init__(self):
        super().__init__()
        self.spent, self._inside = defaultdict(float), 0.0
        for stage, (owner, name) in STAGES.items():
            self.enter_context(patch.object(owner, name, self._timed(stage, getattr(owner, name))))

    def _timed(self, stage, method):
        def timed(*arguments, **options):
            outer, self._inside, start = self._inside, 0.0, time.thread_time()
            result = method(*arguments, **options)
            whole = time.thread_time() - start
            self.spent[stage] += whole - self._inside
            self._inside = outer + whole
            return result

        return timed


def one_check(rig, part, play):
    """None where the box asked instead of answering."""
    tray, oled = rig.hardware.tray, rig.hardware.oled
    rig.box.post(lambda: rig.box.referee.move("check", {"who": "Ann", **part}))
    rig.wait(0.3)
    play(tray)
    rig.wait(5, until=lambda: not tray.busy)
    asking, stopped = oled.picture(), rig.clock.now
    with Stopwatch() as watch:
        rig.wait(1, until=lambda: not rig.view.open and oled.picture() != asking)
    spent = {**watch.spent, "all the work": sum(watch.spent.values())}
    spent["waiting for frames"] = rig.clock.now - stopped
    answered = not rig.view.open
    rig.box.post(rig.box.referee.cancel)
    rig.wait(3 * FRAME_S)
    return spent if answered else None


def release_s_work():
    """Milliseconds for three d6 and for a card; none outside a clone of the repository."""
    archive = subprocess.run(["git", "-C", REPOSITORY, "archive", RELEASE], capture_output=True)
    if archive.returncode:
        return []
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        Path(folder, "pi_heif.py").write_text("from pillow_heif import *")  # which it imports
        packages = os.pathsep.join(f"{folder}/{name}" for name in ("device", "rules", "vision"))
        said = subprocess.check_output(
            [sys.executable, "-m", "tests.benchmarks.tray", "--alone"],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": packages},
            text=True,
        )
    return [float(ms) for ms in re.findall(r"all the work +median +([\d.]+)", said)]


@patch("fatebox.camera.surveyor.THREADS", 1)
def main():
    baselines = [] if "--alone" in sys.argv else release_s_work()
    cv2.setNumThreads(1)
    minors = (card for card in CARDS if card not in MAJORS)
    checks = {
        "Three d6": ({"death": True}, lambda tray: tray.throw(["d6"] * 3)),
        "A card": ({"turn": 1}, lambda tray: (tray.sweep(), tray.turn(next(minors)))),
    }
    with tempfile.TemporaryDirectory() as folder:
        Simulation.teach_deck(Path(folder))
        with Rig(Path(folder)) as rig:
            still_frames(rig)
            on_more_cores()
            rig.box.post(lambda: rig.box.referee.start("dread-fate"))
            rig.box.post(lambda: rig.box.referee.move("seat", {"who": "Ann"}))
            for name, check in checks.items():
                sure = list(filter(None, (one_check(rig, *check) for _ in range(CHECKS))))
                print(f"{name}, first still frame to OLED ({len(sure)} of {CHECKS} were sure)")
                for stage in (*STAGES, "all the work", "waiting for frames"):
                    summary(stage, [spent.get(stage, 0) for spent in sure])
                if baselines:
                    was, now = baselines.pop(0), np.median([each["all the work"] for each in sure])
                    print(
                        f"  release {RELEASE}: {was:.1f} ms; this is {1000 * now / was:.2f} of it"
                    )


if __name__ == "__main__":
    main()
