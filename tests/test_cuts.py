"""The quick part of `make soak`'s power cuts, and proof that they can catch a bad writer."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# It empties the file, and then waits for the cut, so that no cut can miss the moment.
CARELESS = """
import signal, tests.soak.cuts as cuts
class Careless(cuts.SavingSettings):
    def steps(self):
        self.write(step := self.stored() + 1)
        (self.folder / "settings.toml").write_bytes(b"")
        yield step
        signal.pause()
cuts.JOBS = {Careless: 1}
cuts.run(40, 0)
"""
PLAY_AND_SAVE = """
import os, sys, pathlib, fatebox, fatebox.settings.file as settings
with fatebox.Referee(folder := pathlib.Path(sys.argv[1])) as referee:
    referee.on_change.append(lambda view: os.write(1, b"shown"))
    referee.start("dread-fate")
    referee.move("seat", {"who": "Ann"})
    referee.undo()
    settings.change_setting(folder, "oled.port", 3)
    os.write(1, b"shown")
"""


def python(*words):
    return subprocess.run([sys.executable, *words], cwd=ROOT, capture_output=True, text=True)


def test_forty_cuts_lose_nothing():
    done = python("-m", "tests.soak.cuts", "--cuts", "40")
    assert done.returncode == 0, done.stderr


def test_a_writer_that_overwrites_in_place_is_caught():
    assert "showed 1, has 0" in python("-c", CARELESS).stderr


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_what_is_shown_has_been_flushed_to_the_disk(tmp_path):
    """By the system calls that are really made, SQLite's among them."""
    trace, folder = tmp_path / "trace", tmp_path.resolve() / "data"
    calls = "trace=write,pwrite64,fsync,fdatasync,/rename"
    command = ["strace", "-yo", trace, "-e", calls, sys.executable, "-c", PLAY_AND_SAVE, folder]
    subprocess.run(command, check=True, capture_output=True)
    unflushed, written, shown = set(), False, 0
    for line in trace.read_text().splitlines():
        call, path = line.partition("(")[0], re.search(f'{re.escape(str(folder))}[^>"]*|$', line)[0]
        if '"shown"' in line:
            assert (written, unflushed) == (True, set())
            written, shown = False, shown + 1
        elif not path or path.endswith(("-shm", ".saved", ".lock")):  # these hold no play
            continue
        elif "sync" in call:
            unflushed.discard(path)
        elif "rename" in call:
            assert path not in unflushed
            unflushed.add(str(folder))
        else:
            unflushed.add(path)
            written = True
    assert shown == 4
