"""The real firmware in simavr, with the same handles as the pure-Python board."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.tools import REPOSITORY, attempt, need, run

FIRMWARE = REPOSITORY / "firmware"
_BOOTLOADERS = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")
BOOTLOADERS = {
    "optiboot": _BOOTLOADERS / "optiboot/optiboot_atmega328.hex",
    "old": _BOOTLOADERS / "atmega/ATmegaBOOT_168_atmega328.hex",
}
# How to bring each fault about: the wiring, the value and its noise.
_CAUSES = {
    "": (0, 5000, 25),
    "missing": (1, 5000, 25),
    "stuck": (2, 5000, 25),
    "saturated": (0, 2**23 - 1, 0),
    "ones": (0, -1, 0),
    "frozen": (0, 777, 0),
}


@functools.cache
def _built():
    need("make", "cc", "avr-gcc", "pkg-config")
    if attempt("pkg-config", "--cflags", "simavr").returncode:
        pytest.skip("needs libsimavr-dev and libelf-dev; see .ci/tools.sh")
    folder = tempfile.TemporaryDirectory()
    run("make", "-C", FIRMWARE, f"BUILD={folder.name}", "all", "rig")
    return folder


def build():
    return Path(_built().name)


class Rig:
    def __init__(self, bootloader=None, firmware=None):
        images = [firmware or build() / "bowls.hex"]
        if bootloader:
            if not BOOTLOADERS[bootloader].exists():
                pytest.skip("needs arduino-core-avr; see .ci/tools.sh")
            images.append(BOOTLOADERS[bootloader])
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        self._process = subprocess.Popen([build() / "rig", *images], **pipes)
        self.path = self._process.stdout.readline().strip()
        self._ms = None

    def tell(self, command):
        print(command, file=self._process.stdin)
        answer = self._process.stdout.readline()
        assert answer, f"the rig died on {command}"
        return answer

    def ports(self):
        return [self.path]

    def step(self, now):
        ms, self._ms = self._ms, round(now * 1000)
        if ms is not None:
            self.tell(f"run {self._ms - ms}")

    def load(self, bowl, raw, noise=25):
        self.tell(f"load {'AB'[bowl]} {raw} {noise}")

    def spoil(self, bowl, fault):
        wiring, raw, noise = _CAUSES[fault]
        self.tell(f"wire {'AB'[bowl]} {wiring}")
        self.load(bowl, raw, noise)

    def reset(self):
        self.tell("reset")

    def report(self, bowl):
        return json.loads(self.tell(f"report {'AB'[bowl]}"))

    def close(self):
        self._process.communicate()
