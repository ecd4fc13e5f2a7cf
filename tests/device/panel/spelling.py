"""Spelling with the knob, by reading the screen."""

from fatebox.panel.keys import KNOB, LEFT, MIDDLE, RIGHT
from fatebox.panel.screens import Spelling


def spell(rig, text):
    for letter in text.replace(" ", "_"):
        for _ in range(3):
            if _turn_to(rig, letter):
                break
            rig.press(LEFT)
        else:
            raise LookupError(f"The knob has no {letter}")
        rig.press(KNOB)
    rig.press(RIGHT)


def _turn_to(rig, letter):
    start = _letter(rig)
    while _letter(rig).lower() != letter.lower():
        rig.turn(1)
        if _letter(rig) == start:
            return False
    if _letter(rig) != letter:
        rig.press(MIDDLE)
    return True


def _letter(rig):
    screen = rig.screen
    assert isinstance(screen, Spelling)
    return screen.ring[len(screen.ring) // 2]
