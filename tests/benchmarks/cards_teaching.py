"""Teach each drawn deck at the panel, in the simulator's tray, and then read all of it."""

import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from fatebox.render import Flat, Scene, Tray, render
from fatebox.render.deck import draw_back, draw_card
from fatebox.render.deck.scenes import DARK_MAT, MATS
from fatebox.taught.decks import deck_shelf, name_of
from fatebox_vision.cards import BACK, CardReader
from tests.benchmarks.cards_scenes import CARDS, cpu_ms, marks
from tests.device.camera.deck_teacher import DeckTeacher

MOST_TRIES = 3


def measure(name, dark, mat, shelf):
    rng = np.random.default_rng(0)

    def laid(card):
        face = draw_back(dark) if card == BACK else draw_card(card, dark)
        flat = Flat(face, rng.uniform(-70, 70), rng.uniform(-25, 25), rng.uniform(0, 360), 70)
        return render(Scene(flats=[flat], tray=Tray(mat=mat)), seed=int(rng.integers(1000)))

    guide, spent = DeckTeacher(shelf, name), []
    for card in (BACK, *CARDS):
        for _ in range(MOST_TRIES):
            spent.append(cpu_ms(guide.see, laid(card))[1])
            if guide.prompt().headline != name_of(card):
                break
            print(f"  {card} again: {guide.prompt().text}")
        else:
            guide.choose("Skip")
    reader = CardReader(shelf.load(name))
    right, sure, wrong = np.sum([marks(reader.read(laid(card)), [card]) for card in CARDS], axis=0)
    print(
        f"{name}: {len(reader.deck.faces)} faces from {len(spent)} layings, "
        f"{np.median(spent):.0f} ms each and {sum(spent) / 1000:.1f} s in all; "
        f"then {right} of {len(CARDS)} right, {sure} sure and right, {wrong} sure and wrong"
    )
    return reader.deck.complete and not wrong


def main():
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as data:
        shelf = deck_shelf(Path(data))
        held = [measure("drawn", False, MATS[0], shelf), measure("dark", True, DARK_MAT, shelf)]
    return not all(held)


if __name__ == "__main__":
    sys.exit(main())
