"""Things that recur on the cards. The four suit signs are about 20 mm tall."""

import numpy as np

from fatebox.render.deck.pen import (
    BLUE,
    FLAME,
    GOLD,
    GREEN,
    INK,
    RED,
    SKIN,
    STEEL,
    STONE,
    WHITE,
    WOOD,
    Colour,
    Pen,
    mixed,
    ring,
)


def wand(pen: Pen) -> None:
    for side, y in zip((*pen.both(), pen), (-5, -2, 2), strict=True):
        leaf(side.at(0.5, y, 0.75, 50))
    pen.twin("1.3,-10 1.7,-8 0.9,0 1.2,9 1,10.5", WOOD, soft=True)
    pen.line("-1,5 1,4")
    flame(pen.at(0, -8.5, 0.5))


def cup(pen: Pen) -> None:
    pen.twin("6,-8 5.8,-4 4,-0.8 1,1 0.9,5 4.6,7.4 4.6,8.5", GOLD)
    pen.disc(0, -8, 6, RED, tall=0.25)
    pen.disc(0, 2.6, 1.7, FLAME, tall=0.7)
    for x in (-3, 0, 3):
        pen.disc(x, -3.9 - abs(x) / 9, 0.9, BLUE)


def sword(pen: Pen) -> None:
    pen.twin("0,-11.5 1.6,-8.5 1.4,4", STEEL)
    pen.line("0,-8 0,4")
    pen.rod("0,5 0,9", RED, 1.2)
    pen.rod("-4,3.4 0,5.4 4,3.4", GOLD, 1.1)
    pen.disc(0, 9.6, 1.3, GOLD)


def pentacle(pen: Pen) -> None:
    pen.disc(0, 0, 7.4, GOLD)
    pen.disc(0, 0, 6, GREEN)
    pen.star(0, 0, 5.8, GOLD, 5, 0.4)
    pen.disc(0, 0, 1.2, RED)


SIGNS = {"wands": wand, "cups": cup, "swords": sword, "pentacles": pentacle}


def leaf(pen: Pen) -> None:
    pen.twin("0,0 1.6,-2 1.5,-4 0,-6.5", GREEN)


def flame(pen: Pen) -> None:
    pen.shape("0,1 4,-1 3,-5 1,-6 1,-11 -2,-6 -4,-2", FLAME, soft=True)
    pen.shape("0,0 2,-1 0,-6 -2,-1", GOLD, soft=True, ink=False)


def crown(pen: Pen) -> None:
    pen.twin("0,-7 2,-3 4,-6 5,-2.5 7.5,-5 5.5,1", GOLD)
    pen.disc(0, -1.2, 1, RED)


def face(pen: Pen, fill: Colour = SKIN) -> None:
    pen.disc(0, 0, 5, fill)
    for side in pen.both():
        side.line("1,-0.8 2,0.2 3.2,-0.8")
    pen.line("-1.4,2.4 0,3.2 1.4,2.4")


def figure(pen: Pen, robe: Colour, cloak: Colour, hair: Colour = WOOD) -> None:
    """A robed person, 56 mm tall, with the head at (0, -20) and the hands at (±15, -2)."""
    pen.twin("4,-15 10,-12 16,29", cloak)
    pen.twin("3,-15 7,-12 5,0 11,31", robe)
    for side in pen.both():
        side.line("1.5,2 2,16 3,30")
        side.line("3.5,2 5,16 7,30")
        side.rod("7,-11 11,0 14,-2", robe, 3.4)
        side.disc(15, -2, 1.9, SKIN)
    pen.rod("-5,0 0,2 5,0", GOLD, 1.3)
    pen.disc(0, -20, 6.4, hair, tall=1.1)
    face(pen.at(0, -19.4, 0.95))


def wings(pen: Pen, fill: Colour) -> None:
    for side in pen.both():
        for feather in range(7):
            quill = side.at(3, 0, 1.25 - 0.07 * feather, 38 + 13 * feather)
            quill.twin("0,0 2.6,-9 2.4,-19 0,-23", mixed(fill, INK, feather % 2 / 6), soft=True)


def pillar(pen: Pen, fill: Colour = STONE) -> None:
    pen.twin("5,-36 5,-33 3.4,-31 3.4,31 5,33 5,36", fill)
    for side in pen.both():
        side.line("1.2,-30 1.2,30")


def throne(pen: Pen, fill: Colour) -> None:
    pen.twin("0,-40 8,-33 17,-31 17,4 22,6 22,33", fill)
    pen.twin("0,-35 7,-29 13,-27 13,30", mixed(fill, INK, 0.35))
    for side in pen.both():
        side.disc(17, -33, 2.6, GOLD)


def wheel(pen: Pen, spokes: int) -> None:
    for tip in ring(spokes, 10):
        pen.rod(np.array([0, tip]), GOLD, 0.6)
    rim = ring(48, 10)
    pen.rod(np.append(rim, rim[:2]), WOOD, 1.8)
    for stud in ring(spokes, 10):
        pen.disc(stud.real, stud.imag, 0.55, GOLD)
    pen.disc(0, 0, 2.4, RED)


def horse(pen: Pen, fill: Colour = WHITE) -> None:
    pen.line("-15,-1 -22,0 -20,14", INK, 2.4 * abs(pen.unit))
    for leg in ("-12,4 -15,12 -13,22", "-8,4 -7,12 -9,22", "7,4 8,12 7,22", "10,2 20,7 15,14"):
        pen.rod(leg, fill, 2.6)
    pen.shape("-17,-5 0,-3 7,-6 11,-19 16,-19 25,-8 22,-5 16,-10 14,8 -17,8", fill, soft=True)
    pen.line("5,-5 8,-14 13,-19", INK, 1.8 * abs(pen.unit))
    pen.disc(17, -14, 0.5, INK)


def crescent(pen: Pen, fill: Colour = GOLD) -> None:
    arc = np.exp(1j * np.radians(np.linspace(50, 310, 30)))
    inner = 3.9 + 8.1 * np.exp(1j * np.radians(np.linspace(288, 72, 30)))
    pen.shape(np.concatenate([10 * arc, inner]), fill)


def loop(pen: Pen) -> None:
    """The sign of infinity."""
    turn = np.linspace(0, 2 * np.pi, 40)
    pen.rod(7 * np.sin(turn) + 2.6j * np.sin(2 * turn), GOLD, 0.9)
