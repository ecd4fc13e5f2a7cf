"""Rehearse a Pi's first boot: `make first-boot`, or with ONLY=boots or ONLY=arm64."""

import os
import platform
import shutil
import sys

from tests.first_boot import arm64, machine

BOOTS = ("install", "full_build", "camera_only", "upgrade")
PROGRAMS = {
    "mmdebstrap": "mmdebstrap debian-archive-keyring",
    "systemd-nspawn": "systemd-container",
    "qemu-aarch64-static": "qemu-user-static",
    "dpkg-scanpackages": "dpkg-dev",
    "git": "git",
}


def boots():
    machine.write_card()
    for name in BOOTS:
        yield from (checks := machine.boot(name))
        if any(claim == f"the boot {name} runs to its end" for claim, *_ in checks):
            return  # each boot starts from what the last has left


def main(*only):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64") or os.geteuid():
        sys.exit("This needs root on x86 Debian, about 2 GB under build/, and ten minutes.")
    if missing := [wanted for program, wanted in PROGRAMS.items() if not shutil.which(program)]:
        sys.exit(f"First run: apt-get install {' '.join(missing)}")
    stages = {"boots": boots, "arm64": arm64.checks}
    if unknown := set(only) - set(stages):
        sys.exit(f"ONLY takes boots or arm64, not {unknown.pop()}.")
    passed = failed = 0
    for stage in only or stages:
        for claim, holds, evidence in stages[stage]():
            print(f"ok      {claim}" if holds else f"FAILED  {claim}\n{evidence}", flush=True)
            passed, failed = (passed + 1, failed) if holds else (passed, failed + 1)
    print(f"{passed} passed, {failed} failed")
    sys.exit(f"The guest's commands are in {machine.CARD}/rehearsal/log." if failed else 0)


main(*sys.argv[1:])
