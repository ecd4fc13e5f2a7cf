"""The project's own tarot deck, drawn from nothing but code."""

from functools import cache

import cv2
import numpy as np

from fatebox.render.deck import motifs
from fatebox.render.deck.majors import PICTURES
from fatebox.render.deck.minors import draw_minor
from fatebox.render.deck.pen import GOLD, INK, NIGHT, PAPER, WHITE, Colour, Pen, colour, mixed, ring
from fatebox_rules.tarot import CARDS, MAJORS, NUMERALS, RANKS, SUITS, title
from fatebox_vision.cards import BACK, Deck
from fatebox_vision.pictures import Picture

WIDTH_MM, HEIGHT_MM = 70, 120
PER_MM = 6

_DAY = [colour(c) for c in ("f3d27a", "a9d3e3", "f0b9a0", "c9dfb4", "d6c3e0", "8fc6c0", "f5e3a8")]
_NIGHT = [NIGHT, colour("35204a"), colour("173c4a")]
_LAND = [colour(c) for c in ("5d8f55", "b98a4c", "4f7fa8", "8a6b8f", "a65f45")]


def draw_card(card: str, dark: bool = False, per_mm: int = PER_MM) -> Picture:
    """A card's face; `dark` gives the dim, black-bordered printing."""
    number = CARDS.index(card)
    rng = np.random.default_rng(number)
    pen = _blank(per_mm)
    if number < len(MAJORS):
        picture, night = PICTURES[number]
        _scenery(pen, number, night, rng)
        picture(pen)
        numeral = NUMERALS[number]
    else:
        suit, rank = divmod(number - len(MAJORS), len(RANKS))
        _scenery(pen, number + suit, (rank + suit) % 5 == 4, rng)
        draw_minor(pen, SUITS[suit], rank + 1)
        numeral = NUMERALS[rank + 1] if rank < 10 else ""
    pen.twin("30,50 30,60", PAPER)
    pen.at(0, 55).write(title(card).upper(), 4.2, 55)
    if numeral:
        pen.twin("10,-50 10,-45 7,-42", PAPER)
        pen.at(0, -46).write(numeral, 4.2, 15)
    return _finished(pen, dark)


def draw_back(dark: bool = False, per_mm: int = PER_MM) -> Picture:
    """The same either way up, so that it gives nothing away."""
    pen = _blank(per_mm).at(0, 5)
    pen.twin("31,-56 31,56", NIGHT)
    for row in range(-5, 6):
        for x in range(-30 + row % 2 * 6, 31, 12):
            pen.star(x, row * 10, 3.4, GOLD if row % 2 else mixed(NIGHT, WHITE, 0.5), 4, 0.4)
    pen.disc(0, 0, 23, NIGHT)
    motifs.wheel(pen.at(0, 0, 2.1), 16)
    pen.star(0, 0, 12, GOLD, 8, 0.5)
    for end in (0, 180):
        motifs.crescent(pen.at(0, 0, 1, end).at(0, -36, 0.9, -90), WHITE)
    return _finished(pen.at(0, -5), dark)


def drawn_deck(dark: bool = False) -> Deck:
    """The whole deck and its back, as taught."""
    return Deck.from_bytes(_taught(dark))


@cache
def _taught(dark: bool) -> bytes:
    """Kept as a file's bytes, which are a fifth of the size of its pictures."""
    deck = Deck(CARDS).with_card(BACK, draw_back(dark))
    for card in CARDS:
        deck = deck.with_card(card, draw_card(card, dark))
    return deck.to_bytes()


def _blank(per_mm: int) -> Pen:
    canvas = np.full((HEIGHT_MM * per_mm, WIDTH_MM * per_mm, 3), PAPER, np.uint8)
    return Pen(canvas, per_mm, complex(WIDTH_MM / 2, 55))


def _scenery(pen: Pen, number: int, night: bool, rng: np.random.Generator) -> None:
    sky = _NIGHT[number % len(_NIGHT)] if night else _DAY[number % len(_DAY)]
    pen.twin("31,-51 31,51", sky)
    source = complex(rng.uniform(-22, 22), rng.uniform(-40, 0))
    rays = source + ring(2 * int(rng.integers(9, 17)), 130, rng.uniform(0, 90))
    for pair in rays.reshape(-1, 2):
        pen.shape(np.append(pair, source), mixed(sky, WHITE, 0.08 if night else 0.3), ink=False)
    for x, y in rng.uniform((-28, -48), (28, 12), (22 if night else 4, 2)):
        if night:
            pen.star(x, y, rng.uniform(1.2, 2.4), GOLD, 4, 0.4)
        else:
            _cloud(pen.at(x, y, rng.uniform(0.6, 1.1)), mixed(sky, WHITE, 0.75))
    land = mixed(_LAND[number % len(_LAND)], sky, 0.5 if night else 0)
    for depth, y in enumerate((16, 28, 39)):
        ridge = np.linspace(-45, 45, 9) + 1j * (y + rng.uniform(-7, 7, 9))
        fill = mixed(mixed(land, sky, 0.45 - 0.2 * depth), INK, 0.1 * depth)
        pen.shape(np.append(ridge, [60 + 90j, -60 + 90j]), fill, soft=depth > 0)
        for x, below in rng.uniform((-29, 7), (29, 14), (7, 2)):
            pen.at(x, y + below).line("-1.5,-1.6 0,1 0,-3 0,1 1.5,-1.6")


def _cloud(pen: Pen, fill: Colour) -> None:
    pen.shape("-11,2 -9,-3 -5,-1 -4,-6 2,-6 3,-2 8,-4 11,2 9,2 -9,2", fill, soft=True)


def _finished(pen: Pen, dark: bool) -> Picture:
    """Trim the picture to its frame."""
    rim = round(5 * pen.per_mm)
    picture = pen.canvas[rim:-rim, rim:-rim]
    if dark:
        grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        dimmed = (14 + 120 * (np.arange(256) / 255) ** 1.7).astype(np.uint8)
        picture = cv2.LUT(cv2.addWeighted(picture, 0.55, grey, 0.45, 0), dimmed)
        return _bordered(picture, rim, (14, 13, 14))
    rule = round(0.6 * pen.per_mm)
    return _bordered(_bordered(picture, rule, INK), rim - rule, PAPER)


def _bordered(picture: Picture, width: int, fill: Colour) -> Picture:
    return cv2.copyMakeBorder(picture, width, width, width, width, cv2.BORDER_CONSTANT, value=fill)
