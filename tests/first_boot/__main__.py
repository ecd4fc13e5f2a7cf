"""Rehearse a Pi's first boot: `make first-boot`, or with ONLY=boots, wifi or arm64."""

import os
import platform
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.first_boot import arm64, machine

BOOTS = ("install", "full_build", "camera_only", "upgrade")
PROGRAMS = {
    "mmdebstrap": "mmdebstrap debian-archive-keyring",
    "systemd-nspawn": "systemd-container",
    "qemu-aarch64-static": "qemu-user-static",
    "qemu-system-x86_64": "qemu-system-x86",
    "mke2fs": "e2fsprogs",
    "dpkg-scanpackages": "dpkg-dev",
    "git": "git",
}


def boots():
    machine.write_card()
    for name in BOOTS:
        yield from (checks := machine.boot(f"boots.py {name}"))
        if any(claim == f"the boot {name} runs to its end" for claim, *_ in checks):
            return  # each boot starts from what the last has left


def wifi():
    machine.write_card()
    yield from (checks := machine.boot("away.py allow_wifi"))
    if all(holds for _, holds, _ in checks):
        yield from machine.emulate("away.py evening")


def report(name, stage):
    began, results = time.monotonic(), []
    for claim, holds, evidence in stage():
        print(f"ok      {claim}" if holds else f"FAILED  {claim}\n{evidence}", flush=True)
        results.append(bool(holds))
    print(f"{name} took {(time.monotonic() - began) / 60:.1f} minutes", flush=True)
    return results


def main(*only):
    if (platform.system(), platform.machine()) != ("Linux", "x86_64") or os.geteuid():
        sys.exit("This needs root on x86 Debian, and about 4 GB under build/.")
    if missing := [wanted for program, wanted in PROGRAMS.items() if not shutil.which(program)]:
        sys.exit(f"First run: apt-get install {' '.join(missing)}")
    stages = {"boots": boots, "wifi": wifi, "arm64": arm64.checks}
    if unknown := set(only) - set(stages):
        sys.exit(f"ONLY takes boots, wifi or arm64, not {unknown.pop()}.")
    with ThreadPoolExecutor(1) as card, ThreadPoolExecutor(1) as beside:
        runs = [
            (beside if name == "arm64" else card).submit(report, name, stage)
            for name, stage in stages.items()
            if name in (only or stages)
        ]
    results = [holds for run in runs for holds in run.result()]
    print(f"{sum(results)} passed, {(failed := results.count(False))} failed")
    sys.exit(f"The guest's commands are in {machine.CARD}/rehearsal/log." if failed else 0)


main(*sys.argv[1:])
