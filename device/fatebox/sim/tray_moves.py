"""How things come and go in the simulated tray: each move is a scene for every frame."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import cv2

from fatebox.render import Die, Hand, Scene, render
from fatebox_vision.pictures import Picture

_OUTSIDE = 250  # millimetres from the tray's centre, towards the player
_TUMBLE_FRAMES = 6


def reach(before: Scene, after: Scene, x: float, y: float) -> list[Scene]:
    """A hand comes to a place, changes what lies there, and leaves."""
    on_the_way = Hand(x * 0.8, (y + _OUTSIDE) / 2 + 20, -8)
    there = Hand(x * 0.8, y * 0.8 + 20, 0, lift=35)
    return [
        replace(before, hand=on_the_way),
        replace(after, hand=there),
        replace(after, hand=on_the_way),
        after,
    ]


def tumble(scene: Scene, dice: Sequence[Die], rng: Random) -> list[Scene]:
    """Dice leave a hand at the near wall, and roll to where they come to rest."""
    start = rng.uniform(-80, 80)
    scenes = []
    for frame in range(_TUMBLE_FRAMES):
        to_go = (1 - frame / _TUMBLE_FRAMES) ** 1.5
        flying = [_in_flight(die, start + 12 * place, to_go) for place, die in enumerate(dice)]
        hand = Hand(start, 170 + 50 * frame, 10) if frame < 2 else None
        scenes.append(replace(scene, dice=(*scene.dice, *flying), hand=hand))
    return [*scenes, replace(scene, dice=(*scene.dice, *dice))]


def wave(scene: Scene, shadow_only: bool) -> list[Scene]:
    hands = (Hand(x, 40, 15, 90, shadow_only=shadow_only) for x in range(-180, 181, 60))
    return [*(replace(scene, hand=hand) for hand in hands), scene]


def glimpse(scene: Scene) -> Picture:
    """A frame in the middle of a move, which is a blur anyway, drawn coarsely and so quickly."""
    camera = scene.camera
    pixels = camera.pixels[0] // 3, camera.pixels[1] // 3
    coarse = replace(camera, pixels=pixels, scale=camera.scale / 3, blur=0)
    return cv2.resize(render(replace(scene, camera=coarse)), camera.pixels)


def _in_flight(die: Die, start: float, to_go: float) -> Die:
    over, down = max(-130, min(130, start)) - die.x, 95 - die.y
    return replace(
        die,
        x=die.x + over * to_go,
        y=die.y + down * to_go,
        spin=die.spin + 200 * to_go,
        tilt=die.tilt + 420 * to_go,
        towards=math.degrees(math.atan2(down, over)),
        lift=25 * to_go,
        smear=(0.08 * over * to_go + 0.5, 0.08 * down * to_go),
    )
