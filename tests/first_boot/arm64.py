"""The readers and a short demo on a Pi 4's processor, under qemu, against this machine."""

import json
import os
import shutil
import sys

import cv2

from fatebox.render.deck import drawn_deck
from fatebox.sim.tray import SimulatedTray
from fatebox.taught.decks import deck_shelf
from tests.first_boot import roots
from tests.first_boot.fetch import BUILD, REPOSITORY, call, unzip_all, wheels

WORK = BUILD / "arm64"
PHOTOS = REPOSITORY.parent / "shared/photos/d6"
CARDS = (("the-tower",), ("three-of-cups", "the-moon"), ("two-of-swords", "the-fool"))


def checks():
    for release in ("trixie", "bookworm"):
        found = list(wheels(release, "aarch64").glob("*.whl"))  # or the rehearsal ends here
        yield f"all {len(found)} packages have an arm64 wheel for {release}", found, ""
    shutil.rmtree(WORK, ignore_errors=True)
    unzip_all(wheels("bookworm", "aarch64"), WORK / "packages")
    for numpy in (WORK / "packages").glob("numpy*"):  # apt's is the one to try
        shutil.rmtree(numpy)
    deck_shelf(WORK / "data").save("drawn", drawn_deck())
    dice, cards = _pictures()
    dice += sorted(PHOTOS.glob("*/*.jpg"))[::25][:6]
    for claim, words, gist in (
        (f"{len(dice)} pictures of dice read", ["read", "dice", *dice], _dice),
        (f"{len(cards)} pictures of cards read", ["read", "cards", *cards], _cards),
        ("a demo of two checks plays", ["demo", "--checks", "2"], _play),
    ):
        here, there = ([gist(line) for line in _fatebox(on, words)] for on in (_native, _qemu))
        yield f"{claim} on arm64 as on this machine", here and here == there, f"{here}\n{there}"


def _pictures():
    now = [0.0]
    tray = SimulatedTray(lambda: now[0], seed=1)

    def snap(name, lay):
        tray.sweep()
        lay()
        now[0] += 60
        tray.capture()
        cv2.imwrite(str(path := WORK / f"{name}.png"), tray.picture())
        return path

    dice = [snap(f"dice-{count}", lambda n=count: tray.throw(["d6"] * n)) for count in range(2, 6)]
    return dice, [snap(laid[0], lambda laid=laid: tray.turn(*laid)) for laid in CARDS]


def _native():
    return [sys.executable], {}


def _qemu():
    root = roots.bookworm_arm64()
    libraries = ":".join(f"/usr/lib/aarch64-linux-gnu/{name}" for name in ("blas", "lapack"))
    folders = [WORK / "packages", *(REPOSITORY / name for name in ("device", "rules", "vision"))]
    command = ["unshare", "--net", "qemu-aarch64-static", "-cpu", "cortex-a72", "-L", root]
    command += ["-E", f"LD_LIBRARY_PATH={libraries}", root / "usr/bin/python3"]
    cache = {"PYTHONPYCACHEPREFIX": str(BUILD / "arm64-bytecode")}
    return command, cache | {"PYTHONPATH": ":".join(map(str, folders))}


def _fatebox(machine, words):
    python, variables = machine()
    folder = shutil.copytree(WORK / "data", WORK / f"data{machine.__name__}", dirs_exist_ok=True)
    data = ["--data", folder]
    said = call(*python, "-m", "fatebox", *words, *data, "--json", env=os.environ | variables)
    return [json.loads(line) for line in said.splitlines() if line.startswith("{")]


def _dice(reading):
    return reading["sure"], sorted(die["face"] for die in reading["dice"])


def _cards(reading):
    return reading["sure"], sorted(card["card"] for card in reading["cards"])


def _play(line):
    """A check, or the totals that follow the checks."""
    if "verdict" not in line:
        return line["sure_right"], line["sure_wrong"]
    return line["verdict"], [(throw["thrown"], throw["read"]) for throw in line["throws"]]
