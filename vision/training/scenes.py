"""Random scenes from the bank, with the truth about everything in them."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from fatebox.sim.render.paint import Shadow, cast, lay
from fatebox_vision.dice.views import MARKS, View, cut, turned
from training.bank import LIKENESSES, Piece, random_decoy, random_die
from training.grounds import photograph, random_ground


@dataclass
class Laid:
    piece: Piece
    x: float
    y: float
    size: float
    angle: float
    piled: bool = False
    hidden: bool = False  # mostly under another die, or lost in darkness or glare

    @property
    def width(self) -> float:
        return self.size / self.piece.size


class Stage:
    def __init__(self, rng: Random, dice: int) -> None:
        self.rng = rng
        self._dice = [random_die(rng) for _ in range(dice)]
        self._pipped = [die for die in self._dice if LIKENESSES[die.likeness].startswith("pips")]
        self._decoys = [random_decoy(rng) for _ in range(dice // 40)]
        self._grounds = [random_ground(rng) for _ in range(dice // 20)]

    def scene(self, side: int, size: float, count: int) -> tuple[MatLike, list[Laid]]:
        """A square picture of up to `count` dice about `size` pixels across, among decoys."""
        rng = self.rng
        middle = rng.uniform(64, 192), rng.uniform(64, 192)
        ground = cv2.copyMakeBorder(rng.choice(self._grounds), 64, 64, 64, 64, cv2.BORDER_REFLECT)
        view = View(middle[0] + 64, middle[1] + 64, rng.uniform(0.4, 1.3) * min(side, 190))
        picture = cut(ground, View(view.x, view.y, view.side, rng.uniform(0, 7)), side)
        twin = rng.choice(self._dice)
        camouflaged = rng.random() < 0.22
        if camouflaged:  # white dice on white paper, black on black
            twin = rng.choice(self._pipped) if rng.random() < 0.7 else twin
            colour = np.median(twin.pixels[24:56:3, 24:56:3, :3], axis=(0, 1)) * rng.uniform(
                0.7, 1.1
            )
            texture = rng.uniform(0, 0.15)
            picture = cv2.addWeighted(
                picture, texture, np.full_like(picture, colour.clip(0, 255)), 1 - texture, 0
            )
        things: list[Laid] = []
        for _ in range(rng.choice([0, 0, 1, 2, 3])):
            self._place(things, rng.choice(self._decoys), side, size * rng.uniform(0.6, 1.5))
        for _ in range(count):
            if camouflaged and rng.random() < 0.5:
                self._place(things, twin, side, size)
            elif things and things[-1].piece.shape and rng.random() < 0.1:  # one of a set
                self._place(things, things[-1].piece, side, things[-1].size)
            else:
                self._place(things, rng.choice(self._dice), side, size * rng.uniform(0.82, 1.22))
        bearing, length = rng.uniform(0, 7), rng.choice([0.15, 0.3, 1.2]) * rng.random()
        shadow = Shadow(
            length * math.cos(bearing),
            length * math.sin(bearing),
            softness=0.02 + 0.25 * rng.random() ** 2,
            darkness=rng.uniform(0.1, 0.9),
        )
        if rng.random() < 0.15:  # a low bare bulb throws a shadow shaped like a second die
            over, down = turned(size * rng.uniform(0.4, 1), 0, bearing)
            shadow = Shadow(0.15 * over / size, 0.15 * down / size, 0.03, rng.uniform(0.4, 0.9))
        else:
            over = down = 0
        for thing in things:
            if thing.piece.shape or rng.random() < 0.5:
                where = thing.piece.pixels, thing.x + over, thing.y + down, thing.width
                cast(picture, *where, shadow, math.degrees(thing.angle))
        for thing in things:
            where = thing.piece.pixels, thing.x, thing.y, thing.width
            lay(picture, *where, math.degrees(thing.angle))
        picture = photograph(picture, rng, size)
        for die in things:
            if die.piece.shape and die.piece.likeness != MARKS.index("blank"):
                over, down = turned(*die.piece.top, die.angle)
                top = die.x + over * die.width, die.y + down * die.width
                face = cut(picture, View(*top, 0.6 * die.piece.close * die.width), 16)
                die.hidden |= bool(np.max(cv2.meanStdDev(face)[1]) < min(4.5, size / 8))
        return picture, things

    def _place(self, things: list[Laid], piece: Piece, side: int, size: float) -> None:
        """Anywhere free, often touching the last die and now and then on top of it."""
        rng = self.rng
        last = things[-1] if things and things[-1].piece.shape and not things[-1].piled else None
        for _ in range(6):
            margin = min(0.35 * size, side / 3)
            x, y = rng.uniform(margin, side - margin), rng.uniform(margin, side - margin)
            under = None
            if last and (chance := rng.random()) < (0.55 if piece is last.piece else 0.4):
                under = last if chance < 0.1 else None
                apart = rng.uniform(0.15, 0.55) if under else rng.uniform(0.82, 1.1)
                apart, bearing = apart * (size + last.size) / 2, rng.uniform(0, 7)
                x, y = last.x + apart * math.cos(bearing), last.y + apart * math.sin(bearing)
            crowded = any(
                math.hypot(x - t.x, y - t.y) < 0.41 * (size + t.size)
                for t in things
                if t is not under
            )
            if not crowded and min(x, y) > 0 and max(x, y) < side:
                things.append(Laid(piece, x, y, size, rng.uniform(0, 2 * math.pi), bool(under)))
                if under:
                    under.piled = under.hidden = True
                return
