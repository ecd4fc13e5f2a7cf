"""The box and its commands on a file system that is really full, or really read-only.

It mounts a small tmpfs of its own, which takes root; without that it says so and passes.
"""

import json
import logging
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from fatebox.panel.keys import KNOB
from fatebox.store.archive import read_archive
from fatebox.store.damage import backups
from tests.soak.stored import Started, fill


class Disk:
    def __init__(self, root):
        self.root, self.data = root, root / "data"

    def fill_up(self, leaving=0):
        with suppress(OSError), (self.root / "filler").open("wb", buffering=0) as file:
            while True:
                file.write(bytes(4096))
        with (self.root / "filler").open("r+b") as file:
            file.truncate(file.seek(0, 2) - leaving)

    def lock(self):
        subprocess.run(["mount", "-o", "remount,ro", self.root], check=True)

    def mend(self):
        subprocess.run(["mount", "-o", "remount,rw", self.root], check=True)
        (self.root / "filler").unlink(missing_ok=True)


class CannotMount(Exception):
    pass


@contextmanager
def small_disk():
    with tempfile.TemporaryDirectory() as root:
        try:
            command = ["mount", "-t", "tmpfs", "-o", "size=8m", "fatebox-soak", root]
            subprocess.run(command, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise CannotMount from error
        try:
            yield Disk(Path(root))
        finally:
            subprocess.run(["umount", "--lazy", root], check=True)


@contextmanager
def spoilt(trouble, killed):
    """A played folder on a bad disk, and what it holds. A `killed` box left its log behind."""
    with small_disk() as disk, tempfile.TemporaryDirectory() as elsewhere:
        fill(disk.data)
        copy = disk.data if not killed else Path(elsewhere, "copy")
        if killed:
            subprocess.run(["cp", "-a", disk.data, copy], check=True)
        with Started(copy) as box:
            whole = box.has
        for name in ("campaigns.sqlite-shm", *([] if killed else ["campaigns.sqlite-wal"])):
            (disk.data / name).unlink(missing_ok=True)
        (disk.fill_up if trouble == "full" else disk.lock)()
        yield disk, whole


def fatebox(*words):
    command = [sys.executable, "-m", "fatebox", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def the_box_says_so_and_opens_once_it_can(trouble, killed):
    with spoilt(trouble, killed) as (disk, whole), Started(disk.data) as box:
        assert box.is_lit
        box.wait(10)
        assert trouble in box.faults[f"store.{trouble}"], box.faults
        assert "Press the knob to start" not in repr(box.panel.screen)
        box.press(KNOB)
        disk.mend()
        box.wait(5)
        assert (box.has, box.faults) == (whole, {})


def the_commands_still_read(trouble, killed):
    with spoilt(trouble, killed) as (disk, whole), tempfile.TemporaryDirectory() as card:
        log = json.loads(fatebox("log", "--json", "--data", disk.data).stdout)
        assert [m["id"] for m in log["moves"]] == [
            m.id for m in next(iter(whole["stories"].values()))
        ]
        assert fatebox("fairness", "--data", disk.data).returncode == 0
        file = Path(card, ".all.zip")
        assert fatebox("backup", file, "--data", disk.data).stderr == ""
        read_archive(file, Path(card))
        with Started(card) as box:
            keyless = whole | {"phones": whole["phones"].for_a_backup()}
            assert (box.has, box.faults) == (keyless, {})
        for words in (("play",), ("restore", file), ("settings", "set", "oled.contrast", 9)):
            assert "disk" in fatebox(*words, "--data", disk.data).stderr, words
        forgot = fatebox("decks", "forget", "Old", "--yes", "--data", disk.data)
        assert forgot.returncode == (trouble == "read-only")


def a_backup_that_met_a_full_disk_is_made_later():
    with small_disk() as disk:
        fill(disk.data)
        disk.fill_up(leaving=200_000)
        with Started(disk.data) as box:
            before = backups(disk.data)
            assert "too full" in box.faults["backup.failed"]
            box.box.referee.move("note", {"text": "There is still room to play"})
            disk.mend()
            box.wait(5)
            assert (box.faults, backups(disk.data)[1:]) == ({}, before)


def run():
    for trouble in ("full", "read-only"):
        for killed in (False, True):
            the_box_says_so_and_opens_once_it_can(trouble, killed)
            the_commands_still_read(trouble, killed)
    a_backup_that_met_a_full_disk_is_made_later()


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    try:
        run()
    except CannotMount:
        print("Skipped: this user may not mount a file system.")
    else:
        print("Full and read-only disks: the box said so, lost nothing, and went on once mended")
