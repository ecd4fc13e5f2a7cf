"""A stand-in Pi: a fresh copy of the Trixie root, booted under systemd with no network."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.first_boot import roots
from tests.first_boot.fetch import BUILD, REPOSITORY, call, wheels

RELEASE = "a74d7fb"
CARD = BUILD / "card"
BOOT_S = 900
FILES = {
    "boot/firmware/config.txt": "dtparam=audio=on\n",
    "etc/hostname": "raspberrypi\n",
    "etc/hosts": "127.0.0.1 localhost raspberrypi\n",
    "etc/sudoers.d/pi": "pi ALL=(ALL) NOPASSWD: ALL\n",
    "etc/apt/sources.list": "deb [trusted=yes] file:/srv/debs ./\n",
    "etc/pip.conf": "[global]\nno-index = yes\nfind-links = /srv/wheels\n",
    # A camera that libcamera lists and picamera2 cannot open, since it has no raw stream.
    "usr/share/libcamera/pipeline/virtual/virtual.yaml": (
        "Virtual0:\n  supported_formats:\n  - {width: 1536, height: 864, frame_rates: [30]}\n"
        "  test_pattern: bars\n"
    ),
}
UNIT = """[Unit]
After=multi-user.target
[Service]
ExecStart=/usr/bin/python3 /rehearsal/boots.py {name}
# At a shut-down, spare the command by which the check asks what is happening.
KillMode=mixed
StandardOutput=append:/rehearsal/log
"""


def write_card():
    """As Imager leaves it, with a user whose home holds this tree and the last release."""
    shutil.rmtree(CARD, ignore_errors=True)
    call("cp", "--archive", "--reflink=auto", roots.trixie(), CARD)
    for name, text in FILES.items():
        (CARD / name).parent.mkdir(parents=True, exist_ok=True)
        (CARD / name).write_text(text)
    shutil.copytree(wheels("trixie", "x86_64"), CARD / "srv/wheels")
    shutil.copytree(roots.raspberry_packages(), CARD / "srv/debs", dirs_exist_ok=True)
    call("sh", "-c", "dpkg-scanpackages . >Packages", cwd=CARD / "srv/debs")
    shutil.copytree(Path(__file__).parent / "guest", CARD / "rehearsal")

    call("chroot", CARD, "/usr/sbin/useradd", "--create-home", "--shell", "/bin/bash", "pi")
    for name in _git("ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (REPOSITORY / name).is_file():
            (copy := CARD / "home/pi/fatebox" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, copy)
    _git("archive", "--prefix=release/", f"--output={BUILD}/release.tar", RELEASE)
    call("tar", "-xf", BUILD / "release.tar", "-C", CARD / "home/pi")
    call("chroot", CARD, "/bin/sh", "-c", "chown -R pi: /home/pi && chmod 700 /home/pi")


def boot(name):
    """Runs that function of guest/boots.py, and gives its checks once the guest has powered off."""
    units, results = CARD / "etc/systemd/system", CARD / "rehearsal/results"
    (units / "rehearsal.service").write_text(UNIT.format(name=name))
    call("systemctl", f"--root={CARD}", "add-wants", "graphical.target", "rehearsal.service")
    results.write_text("")
    call(
        "timeout", "--kill-after=60", BOOT_S, "systemd-nspawn", "--directory", CARD, "--boot",
        "--private-network", "--register=no", "--keep-unit", "--link-journal=no",
        "--resolv-conf=off", "--console=read-only",
        env=os.environ | {"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"}, stdin=subprocess.DEVNULL,
    )  # fmt: skip
    checks = [json.loads(line) for line in results.read_text().splitlines()]
    return checks or [(f"the boot {name} checks something", False, "")]


def _git(*words):
    return call("git", "-c", f"safe.directory={REPOSITORY}", "-C", REPOSITORY, *words)
