"""Scenes turned into lessons: pictures, each with an array of the right answers."""

import math
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from fatebox_vision.dice.finder import Spot, spots_in, strongest
from fatebox_vision.dice.network import Network
from fatebox_vision.dice.views import (
    COARSE,
    FINE,
    MARKS,
    SHAPES,
    STRIDE,
    USUAL_SIZE,
    WIDE,
    Floats,
    Grain,
    Square,
    cut,
    turned,
)
from training.bank import ALL_MARKS
from training.scenes import Laid, Stage

Lessons = Iterator[tuple[MatLike, Floats]]

PATCH = 128
_LARGEST = 66  # a larger die is left to the finder's pass over a smaller frame

_ROOMY = 1.58  # the side of a lesson's crop, in looks: each showing takes another look within it

# The columns of a reader's answers. Places are as in `views`.
SHAPE, PILED, SEEN, DOWN = 0, 1, 2, 3
TOP, BODY, NORMAL, HINT, TILT = (
    slice(4, 7),
    slice(7, 10),
    slice(10, 12),
    slice(12, 14),
    slice(14, 16),
)
PIPS, COUNTED, MARK = 16, 17, 18
COLUMNS = 19
_LEGIBLE_D4 = 46  # pixels across
# A mirror leaves every other numeral as it was, or upside down.
_HANDED = {MARKS.index(mark) for mark in MARKS if mark.isdigit() and set(mark) & set("245679")}


def finder_lessons(stage: Stage) -> Lessons:
    """For each cell: die or not, how much that matters, the way to its centre, and its size."""
    rng = stage.rng
    y, x = np.mgrid[:PATCH:STRIDE, :PATCH:STRIDE] + (STRIDE - 1) / 2
    while True:
        least, most = rng.choices([(10, 60), (60, 180), (3.5, 9)], [8.5, 0.9, 0.6])[0]
        size = least * (most / least) ** rng.random()
        if rng.random() < 0.45:
            size = rng.uniform(21, 38)  # as they are in the pass that must miss none
        count = rng.randint(0, min(9, int(200 / size)))
        picture, things = stage.scene(PATCH, size, count, real=0.22, packed=0.16)
        answers = np.zeros((5, *x.shape), np.float32)
        answers[1] = 1
        nearest = np.full(x.shape, np.inf)
        for thing in things:
            # The body reader tells a token or a pip from a die far better, so leave that to it.
            if not thing.piece.shape or thing.size > _LARGEST:
                answers[1, np.hypot(thing.x - x, thing.y - y) < 0.45 * thing.size] = 0.35
        for die in things:
            if not die.piece.shape or die.size > 1.5 * _LARGEST:
                continue
            away = np.hypot(die.x - x, die.y - y)
            core = max(0.22 * die.size, float(away.min()) + 0.01, 4.5)
            answers[1, (away < max(core, 0.36 * die.size)) & (answers[0] == 0)] = 0
            if 8 <= die.size <= _LARGEST and not die.hidden:
                own = (away < core) & (away < nearest)
                nearest[own] = away[own]
                answers[0, own], answers[1, own] = 1, 2.2 / max(1, own.sum()) ** 0.5
                answers[2:4, own] = np.array([die.x - x, die.y - y])[:, own] / STRIDE
                answers[4, own] = math.log(die.size / USUAL_SIZE)
        yield picture, answers


def _hint(die: Laid, rng: Random) -> tuple[float, float]:
    """Where "up" is said to be: right, roughly right or at random, but nearest to the top face."""
    normals = die.piece.normals
    assert normals is not None
    for _ in range(8):
        right, rough, wrong = (1, 0.012), (rng.uniform(0, 1.3), 0.06), (rng.choice([0, 1]), 0.25)
        trust, spread = rng.choices([right, rough, wrong], [45, 25, 30])[0]
        x, y = (trust * n + rng.gauss(0, spread) for n in normals[0, :2])
        if x * x + y * y < 0.4:
            facing = normals @ (x, y, math.sqrt(1 - x * x - y * y))
            if facing[0] > facing[1:].max() + 0.02:
                return x, y
    return normals[0, 0], normals[0, 1]


def _crop(picture: MatLike, x: float, y: float, side: float, grain: Grain = COARSE) -> MatLike:
    pixels = round(_ROOMY * grain.pixels)
    return cut(picture, Square(x, y, side * pixels / grain.pixels), pixels)


def _wide(picture: MatLike, die: Laid, rng: Random) -> tuple[MatLike, Floats]:
    piece, side = die.piece, die.size * WIDE
    answers, mark = np.zeros(COLUMNS, np.float32), ALL_MARKS[piece.mark]
    answers[SHAPE], answers[PIPS] = piece.shape, int(mark[-1]) if mark.startswith("pips-") else 0
    if piece.normals is None:  # a photograph: its camera is tilted, but nobody knows how far
        answers[COUNTED] = answers[PIPS] > 0
        answers[HINT] = turned(rng.gauss(0, 0.1), rng.uniform(-0.5, -0.05), die.angle)
        return _crop(picture, die.x, die.y, side), answers
    answers[PILED], answers[[SEEN, COUNTED]] = die.piled, not die.hidden
    scale = die.width / side
    over, down = turned(piece.top[0] * scale, piece.top[1] * scale, die.angle)
    answers[TOP] = math.log(piece.close * scale), over, down
    answers[BODY] = -math.log(WIDE), 0, 0
    x, y = _hint(die, rng)
    ups = np.array([(x, y, math.sqrt(1 - x * x - y * y)), (0, 0, 1)])
    answers[TILT] = np.arccos(np.clip((ups @ piece.normals.T).max(axis=1), -1, 1))
    answers[NORMAL] = turned(piece.normals[0, 0], piece.normals[0, 1], die.angle)
    answers[HINT] = turned(x, y, die.angle)
    left = top = 0
    if rng.random() < 0.07:  # a picture that the die fills
        reach = [die.size * rng.uniform(0.42, 0.7) for _ in range(4)]
        left, top = max(0, round(die.x - reach[0])), max(0, round(die.y - reach[1]))
        picture = picture[top : round(die.y + reach[2]), left : round(die.x + reach[3])]
    return _crop(picture, die.x - left, die.y - top, side), answers


def _blanks(picture: MatLike, things: list[Laid], spots: list[Spot], rng: Random) -> Lessons:
    """Those of the spots that are no die."""
    for spot in spots:
        if all(
            math.hypot(spot.x - die.x, spot.y - die.y) > 0.58 * die.size
            or not 0.45 < spot.size / die.size < 2.1
            for die in things
            if die.piece.shape
        ):
            answers = np.zeros(COLUMNS, np.float32)
            answers[HINT] = rng.gauss(0, 0.25), rng.gauss(0, 0.25)
            yield _crop(picture, spot.x, spot.y, spot.size * WIDE), answers


def _in_view(things: list[Laid], side: int) -> list[Laid]:
    return [
        die
        for die in things
        if die.piece.shape and min(die.x, die.y, side - die.x, side - die.y) > 0.3 * die.size
    ]


def body_lessons(stage: Stage, finder: Network) -> Lessons:
    """Wide looks at dice, and at whatever the finder mistakes for dice."""
    rng = stage.rng
    while True:
        sparse = rng.random() < 0.3
        size = rng.uniform(7, 55) if sparse else rng.uniform(32, 76)
        side = 208 if sparse else int(size * 4.4)
        count = rng.choice([0, 2, 6] if sparse else [5, 9, 13])
        picture, things = stage.scene(side, size, count, real=0.28, packed=0.09)
        for die in _in_view(things, side):
            if size > 28 and (die.piled or not die.hidden):
                yield _wide(picture, die, rng)
        small = cv2.resize(picture, (96, 96), interpolation=cv2.INTER_AREA)
        spots = strongest(spots_in(small, picture.shape, 0.04, finder))[:16]
        spots += [Spot(t.x, t.y, t.size, 0) for t in things if not t.piece.shape]
        for thing in things[-1:]:  # its shadow, a gap, a part of it, or a group
            apart, across = rng.choice([(0.75, 1), (0.75, 1), (0.25, 0.28), (1, 3.2)])
            over, down = turned(apart * size, 0, rng.uniform(0, 7))
            spots.append(Spot(thing.x + over, thing.y + down, across * size, 0))
        if rng.random() < 0.5:
            spots.append(Spot(rng.uniform(0, side), rng.uniform(0, side), rng.uniform(15, 70), 0))
        yield from _blanks(picture, things, spots, rng)
        if size < 0.2 * side and any(thing.piece.shape for thing in things):
            table = stage.tray_of(picture)
            middle = len(table) / 2
            trays = [Spot(middle, middle, side * rng.uniform(0.9, 1.4), 0) for _ in range(2)]
            yield from _blanks(table, [], trays, rng)


def face_lessons(stage: Stage) -> Lessons:
    """Close looks at top faces."""
    while True:
        size = stage.rng.triangular(28, 105, 68)
        side = int(size * 3.6)
        picture, things = stage.scene(side, size, 14, real=0, packed=0.03)
        for die in _in_view(things, side):
            too_small = SHAPES[die.piece.shape] == "d4" and die.size < _LEGIBLE_D4
            if not (die.hidden or too_small):
                yield _close(picture, die, stage.rng)


def _close(picture: MatLike, die: Laid, rng: Random) -> tuple[MatLike, Floats]:
    piece, answers = die.piece, np.zeros(COLUMNS, np.float32)
    answers[[SHAPE, MARK, DOWN]] = piece.shape, piece.mark, piece.down + die.angle
    over, down = turned(piece.top[0] * die.width, piece.top[1] * die.width, die.angle)
    crop = _crop(picture, die.x + over, die.y + down, piece.close * die.width, FINE)
    if piece.mark in _HANDED and rng.random() < 0.06:
        answers[MARK], answers[DOWN] = MARKS.index("mirrored"), math.pi - answers[DOWN]
        crop = cv2.flip(crop, 1)
    return crop, answers
