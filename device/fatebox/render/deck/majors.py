"""The pictures of the Major Arcana, each drawn about the middle of its card."""

from collections.abc import Callable

from fatebox.render.deck import motifs
from fatebox.render.deck.motifs import crown, face, figure, flame
from fatebox.render.deck.pen import (
    BLUE,
    FLAME,
    GOLD,
    GREEN,
    INK,
    NIGHT,
    PLUM,
    RED,
    STEEL,
    STONE,
    WHITE,
    WOOD,
    Pen,
    ring,
)


def fool(pen: Pen) -> None:
    pen.shape("-31,30 8,28 16,32 9,38 12,44 4,52 -31,52", STONE)
    walker = pen.at(-5, 0, 0.95, 8)
    walker.rod("-15,4 -17,-34", WOOD, 1)
    walker.disc(-18, -29, 4.5, RED)
    figure(walker, GREEN, GOLD)
    for side, fill in zip(walker.both(), (RED, BLUE), strict=True):
        side.shape("0,-24 0,-31 7,-35 12,-28 7,-29 6,-22", fill)
        side.disc(12, -27, 1.4, GOLD)
    walker.star(16, -6, 3.6, WHITE, 6, 0.6)


def magician(pen: Pen) -> None:
    figure(pen, WHITE, RED, INK)
    motifs.loop(pen.at(0, -33, 1.2))
    pen.twin("26,20 26,24 22,24 22,42 18,42 18,27", WOOD)
    for x, sign in zip((-19, -7, 6, 18), motifs.SIGNS.values(), strict=True):
        sign(pen.at(x, 14, 0.7))


def high_priestess(pen: Pen) -> None:
    for x, fill in ((-22, NIGHT), (22, WHITE)):
        motifs.pillar(pen.at(x, 3, 1.1), fill)
    motifs.crescent(pen.at(0, -27, 0.8, -90), WHITE)
    figure(pen.at(0, 7), STEEL, BLUE, INK)
    pen.twin("0,4 8,2 8,12 0,14", WHITE)


def empress(pen: Pen) -> None:
    for star in ring(12, 17):
        pen.star(star.real, star.imag - 18, 3, GOLD, 6, 0.5)
    figure(pen.at(0, 4, 1.1), WHITE, GREEN, GOLD)
    crown(pen.at(0, -23, 0.8))
    for x in range(-26, 27, 6):
        pen.rod(f"{x},50 {x + 1},38", GOLD, 0.5)
        pen.disc(x + 1, 36 + x % 4, 1.5, GOLD, tall=2.6)


def emperor(pen: Pen) -> None:
    motifs.throne(pen.at(0, 5, 1.1), STONE)
    figure(pen.at(0, 8), RED, PLUM, WHITE)
    pen.twin("4,-8 3,0 0,5", WHITE)
    crown(pen.at(0, -17))
    pen.rod("-15,14 -15,-12", GOLD, 1.2)
    pen.disc(15, 1, 4, GOLD)


def hierophant(pen: Pen) -> None:
    figure(pen.at(0, 2), WHITE, RED, WHITE)
    for tier in range(3):
        crown(pen.at(0, -33 + 5 * tier, 0.6 + 0.15 * tier))
    for side in pen.both():
        key = side.at(0, 36, 1, 58)
        key.rod("0,-14 0,14", GOLD, 1.5)
        key.shape("0,-14 -5,-14 -5,-9 0,-9", GOLD)
        motifs.wheel(key.at(0, 16, 0.4), 4)


def lovers(pen: Pen) -> None:
    motifs.wings(pen.at(0, -19, 0.85), PLUM)
    pen.at(0, -21).twin("0,-3 2,-10 11,-9 11,1 0,11 0,12", RED, soft=True)
    figure(pen.at(-12, 20, 0.78), WHITE, BLUE, GOLD)
    figure(pen.at(12, 20, 0.78), GREEN, RED, INK)


def chariot(pen: Pen) -> None:
    for side in pen.both():
        side.rod("18,-30 18,10", GOLD, 1.2)
    pen.twin("0,-39 23,-31 21,-26", BLUE)
    figure(pen.at(0, -2, 0.8), STEEL, BLUE)
    pen.twin("20,6 17,32", STONE)
    motifs.wings(pen.at(0, 20, 0.45), GOLD)
    for side in pen.both():
        motifs.wheel(side.at(18, 34), 8)


def strength(pen: Pen) -> None:
    motifs.loop(pen.at(0, -30, 2))
    pen.star(0, 10, 28, FLAME, 18, 0.78)
    pen.star(0, 10, 22, RED, 14, 0.78)
    for side in pen.both():
        side.disc(11, -2, 4, GOLD)
    face(pen.at(0, 10, 2.8), GOLD)
    pen.twin("3.4,11 0,15", INK)
    for side in pen.both():
        side.line("4,15 13,13")
        side.line("4,16 12,18")


def hermit(pen: Pen) -> None:
    pen.shape("-31,50 -14,34 -4,38 8,33 31,50", WHITE)
    pen.shape("5,-36 -3,-20 13,-20", STONE)
    figure(pen.at(5, 2, 1.1), STONE, STONE, STONE)
    pen.at(5, -15).twin("4,0 2.5,8 0,15", WHITE)
    pen.rod("22,-22 21,38", WOOD, 1.3)
    pen.star(-15, -10, 13, GOLD, 12, 0.55)
    pen.at(-15, -10).twin("0,-8 4,-4 4,6", WHITE)
    flame(pen.at(-15, -7, 0.6))


def wheel_of_fortune(pen: Pen) -> None:
    motifs.wheel(pen.at(0, 2, 2.3), 12)
    for corner, sign in zip(ring(4, 1.41, 45), motifs.SIGNS.values(), strict=True):
        sign(pen.at(21 * corner.real, 3 + 34 * corner.imag, 0.75))


def justice(pen: Pen) -> None:
    motifs.sword(pen.at(0, 3, 3.5))
    pen.rod("-19,-17 0,-22 19,-17", GOLD, 1.6)
    for side in pen.both():
        side.line("19,-17 11,3", INK, 0.6)
        side.line("19,-17 27,3", INK, 0.6)
        side.at(19, 3).twin("9,0 6,4 0,5.5", GOLD)


def hanged_man(pen: Pen) -> None:
    for side in pen.both():
        side.rod("24,50 22,0 24,-36", WOOD, 4)
        for y in (-28, -10, 12):
            motifs.leaf(side.at(21, y, 1.2, -120))
    pen.rod("-28,-34 0,-36 28,-34", WOOD, 4)
    pen.rod("0,-35 0,-20", WHITE, 1)
    pen.star(0, 25, 13, GOLD, 16, 0.7)
    figure(pen.at(0, 7, 0.9, 180), BLUE, RED)


def death(pen: Pen) -> None:
    pen.rod("19,46 8,-36", WOOD, 1.8)
    pen.shape("9,-37 -8,-38 -22,-31 -28,-19 -18,-27 -6,-31 10,-31", STEEL)
    pen.twin("0,-24 14,-18 19,8 24,50", INK, soft=True)
    pen.twin("0,-15 12,-13 14,3 8,8 7,18 0,19", WHITE, soft=True)
    for side in pen.both():
        side.disc(5.2, -1, 3.5, INK)
        side.line("1.4,11 1.4,17")
        side.line("4,11 4,16")
    pen.twin("0,4 2,8.5", INK)
    pen.star(0, 32, 7, WHITE, 5, 0.75)
    pen.disc(0, 32, 2.4, GOLD)


def temperance(pen: Pen) -> None:
    motifs.wings(pen.at(0, -6), RED)
    figure(pen.at(0, 6, 1.05), WHITE, STEEL, GOLD)
    pen.rod("-10,-2 -2,2 4,4 13,8", BLUE, 2.2)
    motifs.cup(pen.at(-16, -1, 0.7, 75))
    motifs.cup(pen.at(16, 13, 0.7, -15))


def devil(pen: Pen) -> None:
    motifs.wings(pen.at(0, 2, 1.05), PLUM)
    for side in pen.both():
        side.shape("4,-16 13,-22 13,-36 20,-22 11,-9", WHITE)
    pen.twin("0,-18 11,-15 13,-3 6,10 0,22", RED)
    for side in pen.both():
        side.shape("2,-4 9,-8 8,-2", GOLD)
    pen.line("-5,5 0,9 5,5", INK, 0.9)
    for x in range(-24, 25, 8):
        flame(pen.at(x, 47, 1.5 + x % 3 / 3))


def tower(pen: Pen) -> None:
    pen.twin("13,-24 13,-16 10,-14 13,50", STONE)
    for row, y in enumerate(range(-12, 48, 6)):
        pen.line(f"-10,{y} 10,{y}")
        pen.line(f"{row % 3 * 6 - 6},{y} {row % 3 * 6 - 6},{y + 6}")
    for x, y in ((-4, -3), (4, 12), (0, 38)):
        pen.at(x, y).twin("0,-5 2.5,-2 2.5,5", INK)
    for x, y in ((-8, -23), (0, -24), (8, -23), (-21, 6), (22, 16), (-23, 28)):
        flame(pen.at(x, y, 1.1))
    crown(pen.at(-19, -28, 1.1, -40))
    pen.shape("30,-44 16,-33 21,-30 7,-14 28,-30 23,-34 31,-38", GOLD)


def star(pen: Pen) -> None:
    pen.star(0, -10, 21, GOLD, 8, 0.36)
    for small in ring(7, 26, 90):
        pen.star(small.real * 0.9, small.imag - 8, 5, WHITE, 8, 0.45)
    for size, fill in ((27, BLUE), (19, STEEL), (11, BLUE)):
        pen.disc(0, 38, size, fill, tall=0.3)


def moon(pen: Pen) -> None:
    pen.star(0, -14, 23, STEEL, 24, 0.8)
    pen.disc(0, -14, 17, NIGHT)
    motifs.crescent(pen.at(0, -14, 1.7, -20))
    pen.rod("0,50 -12,40 12,32 -4,24 0,17", GOLD, 3)
    for side in pen.both():
        side.at(22, 22).twin("5,-14 5,-9 3.6,-8 4.4,16", STONE)


def sun(pen: Pen) -> None:
    pen.at(0, -10, 1, 15).star(0, 0, 28, FLAME, 12, 0.5)
    pen.star(0, -10, 26, GOLD, 12, 0.55)
    face(pen.at(0, -10, 2.7), GOLD)
    for x, y in ((-21, 30), (-7, 35), (7, 31), (21, 36)):
        pen.rod(f"{x},{y} {x + 1},50", GREEN, 1)
        pen.star(x, y, 6.5, GOLD, 12, 0.65)
        pen.disc(x, y, 2.8, WOOD)


def judgement(pen: Pen) -> None:
    motifs.wings(pen.at(0, -19), WHITE)
    pen.star(0, -25, 10, FLAME, 12, 0.75)
    face(pen.at(0, -25, 1.2))
    pen.at(0, -21, 1, -16).twin("0.7,0 1.4,22 3,29 8,34", GOLD)
    for x in (-19, 0, 19):
        figure(pen.at(x, 32, 0.45), STEEL, WHITE)
        pen.at(x, 42).twin("8.5,-3 7,5", STONE)


def world(pen: Pen) -> None:
    pen.disc(0, 3, 22, BLUE, tall=1.6)
    for step, spot in enumerate(ring(36)):
        for lean in (-35, 35):
            motifs.leaf(pen.at(22 * spot.real, 3 + 35 * spot.imag, 1.05, 90 + 10 * step + lean))
    figure(pen.at(0, 1, 0.85), WHITE, PLUM, GOLD)
    for y in (-32, 38):
        pen.star(0, y, 5, RED, 4, 0.6)


# In the deck's order, each with whether it is set at night.
PICTURES: tuple[tuple[Callable[[Pen], None], bool], ...] = (
    (fool, False),
    (magician, False),
    (high_priestess, True),
    (empress, False),
    (emperor, False),
    (hierophant, False),
    (lovers, False),
    (chariot, False),
    (strength, False),
    (hermit, True),
    (wheel_of_fortune, True),
    (justice, False),
    (hanged_man, False),
    (death, False),
    (temperance, False),
    (devil, True),
    (tower, True),
    (star, True),
    (moon, True),
    (sun, False),
    (judgement, False),
    (world, False),
)
