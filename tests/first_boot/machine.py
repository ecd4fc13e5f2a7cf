"""A stand-in Pi: a fresh copy of the Trixie root, booted under systemd with no network."""

import functools
import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.first_boot import roots
from tests.first_boot.fetch import BUILD, REPOSITORY, call, wheels

RELEASE = "7822bed"
CARD = BUILD / "card"
BOOT_S = 900
FILES = {
    "boot/firmware/config.txt": "dtparam=audio=on\n",
    "boot/firmware/cmdline.txt": (
        "root=/dev/vda rw quiet mitigations=off panic=1 console=ttyS0 systemd.mask=getty.target"
        " systemd.mask=timers.target systemd.journald.forward_to_console"
    ),
    # Of what the real one does for `nonint do_wifi_country GB`, the part that outlasts a boot.
    "usr/bin/raspi-config": (
        '#!/bin/sh\nprintf " cfg80211.ieee80211_regdom=$3" >>/boot/firmware/cmdline.txt\n'
    ),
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
ExecStart=/usr/bin/python3 /rehearsal/{name}
# At a shut-down, spare the command by which the check asks what is happening.
KillMode=mixed
StandardOutput=append:/rehearsal/log
"""


@functools.cache
def write_card():
    """As Imager leaves it, with a user whose home holds this tree and the last release."""
    shutil.rmtree(CARD, ignore_errors=True)
    call("cp", "--archive", "--reflink=auto", roots.trixie(), CARD)
    for name, text in FILES.items():
        (CARD / name).parent.mkdir(parents=True, exist_ok=True)
        (CARD / name).write_text(text)
    (CARD / "usr/bin/raspi-config").chmod(0o755)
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
    for tree in (REPOSITORY, CARD / "home/pi/release"):
        shutil.copytree(wheels("trixie", "x86_64", tree), CARD / "srv/wheels", dirs_exist_ok=True)
    call("chroot", CARD, "/bin/sh", "-c", "chown -R pi: /home/pi && chmod 700 /home/pi")


def boot(name):
    """Runs a script of guest/ on the card, and gives its checks once the guest has powered off."""
    _ask_for(name)
    call(
        "timeout", "--kill-after=60", BOOT_S, "systemd-nspawn", "--directory", CARD, "--boot",
        "--private-network", "--register=no", "--keep-unit", "--link-journal=no",
        "--resolv-conf=off", "--console=read-only",
        env=os.environ | {"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"}, stdin=subprocess.DEVNULL,
    )  # fmt: skip
    return _checks(name)


def emulate(name):
    """The same, on a copy of the card, with the card's own kernel.

    The guest's clock counts its instructions and skips its waits, so no load here can hurry it.
    """
    _ask_for(name)
    ports = [CARD / "rehearsal/log", CARD / "rehearsal/results"]
    for number, port in enumerate(ports):
        port.unlink()
        port.symlink_to(f"/dev/ttyS{number}")
    shutil.rmtree(CARD / "srv", ignore_errors=True)  # packages, which are installed by now
    (disk := BUILD / "card.img").unlink(missing_ok=True)
    call("mke2fs", "-t", "ext4", "-d", CARD, disk, "4G")
    for port in ports:
        port.unlink()
    call(
        "timeout", 4 * BOOT_S, "qemu-system-x86_64", "-accel", "tcg", "-m", 2048, "-nic", "none",
        "-icount", "shift=0,sleep=off", "-nodefaults", "-display", "none", "-no-reboot",
        "-kernel", CARD / "vmlinuz", "-initrd", CARD / "initrd.img",
        "-append", (CARD / "boot/firmware/cmdline.txt").read_text(),
        "-drive", f"file={disk},format=raw,if=virtio,cache=unsafe",
        "-serial", f"file:{ports[0]}", "-serial", f"file:{ports[1]}",
    )  # fmt: skip
    disk.unlink()
    return _checks(name)


def _ask_for(name):
    (CARD / "etc/systemd/system/rehearsal.service").write_text(UNIT.format(name=name))
    call("systemctl", f"--root={CARD}", "add-wants", "graphical.target", "rehearsal.service")
    (CARD / "rehearsal/results").write_text("")


def _checks(name):
    checks = [json.loads(line) for line in (CARD / "rehearsal/results").read_text().splitlines()]
    return checks or [(f"the boot {name} checks something", False, "")]


def _git(*words):
    return call("git", "-c", f"safe.directory={REPOSITORY}", "-C", REPOSITORY, *words)
