"""Faults of the machine and of its taught decks, which no driver names."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from fatebox.bowls.driver import VENDORS
from fatebox.doctor.findings import Finding, diagnose
from fatebox.errors import FateboxError
from fatebox.files import stamp
from fatebox.settings.file import Settings
from fatebox.upkeep.voltage import LOW, is_low
from fatebox_rules import counted
from fatebox_vision.errors import VisionError

LEAST_FREE_MB = 200
I2C_HZ = 400_000


def examine_system(settings: Settings, folder: Path, root: Path = Path("/")) -> Iterator[Finding]:
    yield _disk(folder)
    yield from examine_decks(folder)
    if (low := is_low(root)) is not None:
        yield diagnose(LOW) if low else Finding(LOW.part, "ok", "The Pi's voltage is good.")
    if settings.camera.part == "real" and not settings.camera.webcam:
        yield from _numpy(root)
    if settings.oled.part == "real" and settings.oled.bus == "i2c":
        yield from _i2c_speed(root, settings.oled.port)
    if settings.bowls.part == "real":
        yield from _seized_port(root)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def _disk(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))  # noqa: PTH110
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        advice = "Run as its owner. A card that has turned read-only is failing: back it up."
        return Finding("disk", "fault", f"{folder} cannot be written.", advice)
    free = shutil.disk_usage(nearest).free // 10**6
    if free < LEAST_FREE_MB:
        return Finding("disk", "warning", f"Only {free} MB is free.", "Make room, or change cards.")
    return Finding("disk", "ok", f"{free:,} MB is free for {folder}.")


def examine_decks(folder: Path) -> Iterator[Finding]:
    advice = "Choose Teach a deck, and go on with it: the box asks for those cards again."
    for path in sorted(folder.glob("decks/*.deck")):
        if floors := _floors(folder, name := unquote(path.stem), stamp(path)):
            cards = counted(floors, "card")
            text = f"{name} has the tray's floor for {cards}, so it is never read surely."
            yield Finding("deck", "fault", text, advice)


@lru_cache(maxsize=32)  # the page asks every few seconds
def _floors(folder: Path, name: str, _version: object) -> int:
    from fatebox.taught.decks import deck_shelf  # here, since they need OpenCV
    from fatebox_vision.cards.floors import floors_in

    with suppress(FateboxError, VisionError):  # the camera names a damaged one
        return len(floors_in(deck_shelf(folder).load(name)))
    return 0


def _numpy(root: Path) -> Iterator[Finding]:
    import numpy  # here, so that the first screen does not wait for it

    packages = root / "usr/lib/python3/dist-packages"
    if not (packages / "picamera2").is_dir():
        return
    for record in packages.glob("numpy-*-info"):
        apt = re.sub(r"^numpy-|\.\w+-info$", "", record.name)
        if apt.split(".")[0] != numpy.__version__.split(".")[0]:
            text = f"pip's NumPy {numpy.__version__} hides apt's {apt}, and that breaks picamera2."
            advice = f"Use the installer, or: pip install numpy=={apt} opencv-python-headless"
            yield Finding("NumPy", "fault", text, advice)


def _i2c_speed(root: Path, port: int) -> Iterator[Finding]:
    stated = _read(root / f"sys/bus/i2c/devices/i2c-{port}/of_node/clock-frequency")
    if 0 < (hertz := int.from_bytes(stated)) < I2C_HZ:
        advice = f"Add dtparam=i2c_arm_baudrate={I2C_HZ} to /boot/firmware/config.txt, and reboot."
        yield Finding("I2C", "warning", f"At {hertz // 1000} kHz the OLED is slow.", advice)


def _seized_port(root: Path) -> Iterator[Finding]:
    vendors = {f"{vendor:04x}".encode() for vendor in VENDORS}
    for device in root.glob("sys/bus/usb/devices/*"):
        if _read(device / "idVendor").strip() in vendors and not any(device.glob("*:*/tty*")):
            text = "A USB serial chip is plugged in but has no port. brltty is known to seize it."
            advice = "Unless you use a braille display: `sudo apt remove brltty`, and replug it."
            yield Finding("USB", "fault", text, advice)
