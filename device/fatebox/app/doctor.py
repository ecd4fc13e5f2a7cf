"""The doctor from a terminal: it asks the running box, or runs one for a few seconds."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fatebox.app.assembly import assemble
from fatebox.app.rig import Rig
from fatebox.app.running_box import ask_box
from fatebox.box.parts import Threads
from fatebox.doctor.findings import Finding
from fatebox.doctor.part import STARTING, Doctor
from fatebox.doctor.system import examine_system
from fatebox.errors import FateboxError
from fatebox.settings.file import Settings, read_settings
from fatebox.store.lock import Holder, holder
from fatebox.upkeep.file_watch import SETTINGS

WATCH_S = 7.0  # the board's bootloader, its settling, and two seconds of readings
PATIENCE_S = 20


def examine_box(folder: Path, simulated: bool) -> list[Finding]:
    """Each mistake in the settings is named, and the parts are tried on the sound lines."""
    read = read_settings(folder)
    found = _examine(folder, read.settings.changed(page={"enabled": False}), simulated)
    return [
        *(Finding(SETTINGS, "fault", mistake) for mistake in read.mistakes),
        *(finding for finding in found if finding.part != SETTINGS),
    ]


def _examine(folder: Path, settings: Settings, simulated: bool) -> list[Finding]:
    try:
        if running := holder(folder):
            return _ask(folder, running)
        if simulated:
            return _simulate(folder, settings.simulated())
        folder = folder.absolute()
        with _in_scratch_folder():
            return _run_briefly(folder, settings)
    except FateboxError as error:
        return [Finding("box", "fault", str(error)), *examine_system(settings, folder)]


def _ask(folder: Path, running: Holder) -> list[Finding]:
    """Opening its serial port from here would reset the board in the middle of play."""
    advice = "Choose Doctor in Set-up at the panel, or stop it and ask again."
    if not running.url:
        raise FateboxError(f"{running} holds the data folder, and has no page to ask. {advice}")
    return [Finding(**found) for found in ask_box(folder, running, "doctor", advice)]


def _simulate(folder: Path, settings: Settings) -> list[Finding]:
    """In a scratch folder, so that the simulator's deck does not land among the real ones."""
    with TemporaryDirectory() as scratch, Rig(Path(scratch), settings) as rig:
        rig.wait(WATCH_S)
        return [
            *Doctor(rig.box, settings, folder, rig.parts).examine_parts(),
            *examine_system(settings, folder),
        ]


def _run_briefly(folder: Path, settings: Settings) -> list[Finding]:
    made = assemble(folder, settings)
    threads, start = Threads(made.box, made.parts), time.monotonic()
    findings: list[Finding] = []

    def look_when_due() -> None:
        waited = time.monotonic() - start
        if waited > PATIENCE_S:
            threads.stopping.set()
        if waited > WATCH_S:
            findings[:] = made.doctor.examine()
            if STARTING not in findings:
                threads.stopping.set()

    with closing(made.box):
        threads.run(look_when_due)
    return findings


@contextmanager
def _in_scratch_folder() -> Iterator[None]:
    """Where lgpio can make its pipe. The caller's own folder may be closed to the box's user."""
    before = Path.cwd()
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        try:
            yield
        finally:
            try:
                os.chdir(before)
            except OSError:
                os.chdir("/")
