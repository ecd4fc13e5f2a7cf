"""Random scenes from the bank, with the truth about everything in them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from fatebox.render.paint import Shadow, cast, lay
from fatebox.render.style import random_colour
from fatebox_vision.dice.views import MARKS, Square, cut, turned
from training.bank import ALL_MARKS, Piece, random_decoy, random_die
from training.grounds import cup, photograph, random_card, random_ground, wall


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


@dataclass(frozen=True)
class Stock:
    dice: list[Piece]
    decoys: list[Piece]
    grounds: list[MatLike]
    cards: list[MatLike]


def random_stock(seed: str, dice: int) -> Stock:
    rng = Random(seed)
    return Stock(
        [random_die(rng) for _ in range(dice)],
        [random_decoy(rng) for _ in range(dice // 40)],
        [random_ground(rng) for _ in range(dice // 40)],
        [random_card(rng) for _ in range(1 + dice // 200)],
    )


class Stage:
    def __init__(self, rng: Random, stocks: Sequence[Stock]) -> None:
        self.rng = rng
        self._dice = [die for stock in stocks for die in stock.dice]
        self._pipped = [die for die in self._dice if ALL_MARKS[die.mark].startswith("pips")]
        self._decoys = [decoy for stock in stocks for decoy in stock.decoys]
        self._grounds = [ground for stock in stocks for ground in stock.grounds]
        self._cards = [card for stock in stocks for card in stock.cards]

    def scene(self, side: int, size: float, count: int) -> tuple[MatLike, list[Laid]]:
        """A square picture of up to `count` dice about `size` pixels across, among decoys."""
        rng = self.rng
        picture = self._ground(side)
        twin = rng.choice(self._dice)
        camouflaged = rng.random() < 0.2
        if camouflaged:  # white dice on white paper, black on black
            twin = rng.choice(self._pipped) if rng.random() < 0.55 else twin
            middle = cv2.resize(twin.pixels, (16, 16), interpolation=cv2.INTER_NEAREST)[4:12, 4:12]
            colour = np.median(middle[:, :, :3], axis=(0, 1)) * rng.uniform(0.7, 1.1)
            colour += rng.uniform(0, 25) if colour.max() < 60 else 0
            texture = rng.uniform(0, 0.15)
            picture = cv2.addWeighted(
                picture, texture, np.full_like(picture, colour.clip(0, 255)), 1 - texture, 0
            )
        elif rng.random() < 0.3:
            self._deal(picture, size)
        things: list[Laid] = []
        for _ in range(rng.choice([0, 0, 1, 2, 3])):
            self._place(things, rng.choice(self._decoys), side, size * rng.uniform(0.6, 1.5))
        for _ in range(count):
            if camouflaged and rng.random() < 0.5:
                self._place(things, twin, side, size)
            elif things and things[-1].piece.shape and rng.random() < 0.14:  # one of a set
                self._place(things, things[-1].piece, side, things[-1].size)
            else:
                self._place(things, rng.choice(self._dice), side, size * rng.uniform(0.82, 1.22))
        if things and rng.random() < 0.07:
            x, y = (part + rng.gauss(0, 0.15 * size) for part in (things[-1].x, things[-1].y))
            cup(picture, x, y, size * rng.uniform(0.65, 1.3), rng)
        elif things and rng.random() < 0.12:
            wall(picture, things[-1].x, things[-1].y, size, rng)
        if rng.random() < 0.07:
            self._reflect(picture, things)
        bearing, length = rng.uniform(0, 7), rng.choice([0.15, 0.4, 0.7, 1.2]) * rng.random()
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
            if thing.piled and not thing.hidden:  # its shadow falls on the die beneath, too
                cast(picture, *where, shadow, math.degrees(thing.angle))
            lay(picture, *where, math.degrees(thing.angle))
        picture = photograph(picture, rng, size)
        for die in things:
            if die.piece.shape and die.piece.mark != MARKS.index("blank"):
                over, down = turned(*die.piece.top, die.angle)
                top = die.x + over * die.width, die.y + down * die.width
                face = cut(picture, Square(*top, 0.6 * die.piece.close * die.width), 16)
                die.hidden |= bool(np.max(cv2.meanStdDev(face)[1]) < min(4.5, size / 8))
        return picture, things

    def tray_of(self, floor: MatLike) -> MatLike:
        """A scene in a square tray on a table, whose dice must not pass for pips."""
        rim = self.rng.randint(0, len(floor) // 10)
        tray = cv2.copyMakeBorder(
            floor, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=random_colour(self.rng)
        )
        table = self._ground(2 * len(floor))
        corner = (len(table) - len(tray)) // 2
        table[corner : corner + len(tray), corner : corner + len(tray)] = tray
        return table

    def _ground(self, side: int) -> MatLike:
        rng = self.rng
        ground, zoom = rng.choice(self._grounds), side / min(side, 190) / rng.uniform(0.4, 1.5)
        x, y = rng.uniform(64, 192), rng.uniform(64, 192)
        matrix = np.asarray(cv2.getRotationMatrix2D((x, y), rng.uniform(0, 360), zoom), float)
        matrix[:, 2] += (side / 2 - x, side / 2 - y)
        return cv2.warpAffine(ground, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)

    def _reflect(self, picture: MatLike, things: Sequence[Laid]) -> None:
        """A glossy floor or wall shows a faint twin, which is neither a die nor a stack."""
        strength, bearing = self.rng.uniform(0.1, 0.35), self.rng.uniform(0, 7)
        for thing in things:
            over, down = turned(thing.size * self.rng.uniform(0.15, 0.9), 0, bearing)
            faint = cv2.convertScaleAbs(cv2.blur(thing.piece.pixels, (5, 5)), alpha=strength)
            lay(
                picture,
                faint,
                thing.x + over,
                thing.y + down,
                thing.width,
                math.degrees(thing.angle),
            )

    def _deal(self, picture: MatLike, size: float) -> None:
        """A card, about as large beside a die as real ones are."""
        rng, side = self.rng, len(picture)
        card, width = rng.choice(self._cards), size * rng.uniform(2.4, 5.5)
        while card.shape[1] > 1.4 * width:
            card = cv2.resize(card, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        x, y = card.shape[1] * rng.uniform(0.2, 0.8), len(card) * rng.uniform(0.15, 0.85)
        zoom = width / card.shape[1]
        matrix = np.asarray(cv2.getRotationMatrix2D((x, y), rng.uniform(0, 360), zoom), float)
        matrix[:, 2] += (side / 2 - x, side / 2 - y)
        cv2.warpAffine(card, matrix, (side, side), picture, borderMode=cv2.BORDER_TRANSPARENT)

    def _place(self, things: list[Laid], piece: Piece, side: int, size: float) -> None:
        """Anywhere free, often touching the last die and now and then on top of it."""
        rng = self.rng
        last = things[-1] if things and things[-1].piece.shape and not things[-1].piled else None
        for _ in range(6):
            margin = min(0.35 * size, side / 3)
            x, y = rng.uniform(margin, side - margin), rng.uniform(margin, side - margin)
            under = None
            if last and (chance := rng.random()) < (0.55 if piece is last.piece else 0.4):
                under = last if chance < (0.25 if piece is last.piece else 0.05) else None
                apart = rng.triangular(0.03, 0.6, 0.15) if under else rng.uniform(0.82, 1.1)
                apart, bearing = apart * (size + last.size) / 2, rng.uniform(0, 7)
                x, y = last.x + apart * math.cos(bearing), last.y + apart * math.sin(bearing)
            crowded = any(
                math.hypot(x - t.x, y - t.y) < 0.41 * (size + t.size)
                for t in things
                if t is not under
            )
            if not crowded and min(x, y) > 0 and max(x, y) < side:
                size = last.size * rng.uniform(0.98, 1.15) if last and under else size
                things.append(Laid(piece, x, y, size, rng.uniform(0, 2 * math.pi), bool(under)))
                if under:
                    under.piled = under.hidden = True
                return
