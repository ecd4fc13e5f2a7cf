"""Scenes turned into lessons: pictures, each with an array of the right answers."""

import math
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from fatebox_vision.dice import views
from fatebox_vision.dice.finder import Spot, search, strongest
from fatebox_vision.dice.views import STRIDE, USUAL_SIZE, WIDE, Floats, View, cut, turned
from training.scenes import Laid, Stage

Lessons = Iterator[tuple[MatLike, Floats]]

PATCH = 128
_LARGEST = 66  # a larger die is left to the finder's pass over a smaller frame

# The columns of the face reader's answers; -1 where a class is not asked.
SHAPE, LIKENESS, PILED, IS_CLOSE = 0, 1, 2, 3
TOP, BODY, TILT, HINT = slice(4, 7), slice(7, 10), slice(10, 12), slice(12, 14)
COLUMNS = 14


def finder_lessons(stage: Stage) -> Lessons:
    """For each cell: die or not, how much that matters, the way to its centre, and its size."""
    rng = stage.rng
    y, x = np.mgrid[:PATCH:STRIDE, :PATCH:STRIDE] + (STRIDE - 1) / 2
    while True:
        least, most = rng.choices([(10, 60), (60, 180), (3.5, 9)], [8.5, 0.9, 0.6])[0]
        size = least * (most / least) ** rng.random()
        picture, things = stage.scene(PATCH, size, rng.randint(0, min(9, int(200 / size))))
        answers = np.zeros((5, *x.shape), np.float32)
        answers[1] = 1
        nearest = np.full(x.shape, np.inf)
        for die in things:
            if not die.piece.shape or die.size > 1.5 * _LARGEST:
                continue
            away = np.hypot(die.x - x, die.y - y)
            core = max(0.22 * die.size, float(away.min()) + 0.01, 4.5)
            answers[1, (away < max(core, 0.36 * die.size)) & (answers[0] == 0)] = 0
            if 8 <= die.size <= _LARGEST and not die.hidden:
                own = (away < core) & (away < nearest)
                nearest[own] = away[own]
                answers[0, own], answers[1, own] = 1, 1.6 / max(1, own.sum()) ** 0.5
                answers[2:4, own] = np.array([die.x - x, die.y - y])[:, own] / STRIDE
                answers[4, own] = math.log(die.size / USUAL_SIZE)
        yield picture, answers


def _hint(die: Laid, rng: Random) -> tuple[float, float]:
    """Where "up" is said to be: roughly right or at random, but nearest to the top face."""
    normals = die.piece.normals
    assert normals is not None
    for _ in range(8):
        trust = rng.uniform(0.3, 1.3) if rng.random() < 0.6 else 0
        x, y = (trust * n + rng.gauss(0, 0.07 if trust else 0.22) for n in normals[0, :2])
        if x * x + y * y < 0.4:
            facing = normals @ (x, y, math.sqrt(1 - x * x - y * y))
            if facing[0] > facing[1:].max() + 0.04:
                return x, y
    return normals[0, 0], normals[0, 1]


def _look(picture: MatLike, die: Laid, rng: Random, close: bool) -> tuple[MatLike, Floats]:
    piece = die.piece
    assert piece.normals is not None
    over, down = turned(piece.top[0] * die.width, piece.top[1] * die.width, die.angle)
    top, body = (die.x + over, die.y + down, piece.close * die.width), (die.x, die.y, die.size)
    x, y, side = top if close else (die.x, die.y, die.size * WIDE)
    slip = side * rng.choice([0.025, 0.025, 0.055])
    side *= math.exp(rng.gauss(0, 0.09 if close else 0.12))
    view = View(rng.gauss(x, slip), rng.gauss(y, slip), side, rng.uniform(0, 2 * math.pi))
    answers = np.zeros(COLUMNS, np.float32)
    answers[:4] = piece.shape, -1 if die.hidden else piece.likeness, die.piled, close
    for columns, (x, y, length) in ((TOP, top), (BODY, body)):
        offset = turned((x - view.x) / side, (y - view.y) / side, -view.angle)
        answers[columns] = *offset, math.log(length / side)
    x, y = _hint(die, rng)
    ups = np.array([(x, y, math.sqrt(1 - x * x - y * y)), (0, 0, 1)])
    answers[TILT] = np.arccos(np.clip((ups @ piece.normals.T).max(axis=1), -1, 1))
    answers[HINT] = turned(x, y, die.angle - view.angle)
    return cut(picture, view), answers


def _blanks(picture: MatLike, things: list[Laid], spots: list[Spot], rng: Random) -> Lessons:
    """Those of the spots that are no die."""
    for spot in spots:
        if all(
            math.hypot(spot.x - die.x, spot.y - die.y) > 0.55 * die.size
            or not 0.4 < spot.size / die.size < 2.2
            for die in things
            if die.piece.shape
        ):
            answers = np.zeros(COLUMNS, np.float32)
            answers[LIKENESS], answers[HINT] = -1, (rng.gauss(0, 0.2), rng.gauss(0, 0.2))
            side = spot.size * WIDE * rng.uniform(0.85, 1.15)
            yield cut(picture, View(spot.x, spot.y, side, rng.uniform(0, 7))), answers


def reader_lessons(stage: Stage, finder: cv2.dnn.Net) -> Lessons:
    """Wide and close looks at dice, and at whatever the finder mistakes for dice."""
    rng = stage.rng
    while True:
        sparse = rng.random() < 0.25
        size = rng.uniform(7, 50) if sparse else rng.uniform(32, 72)
        side = 208 if sparse else int(size * 4.2)
        picture, things = stage.scene(side, size, rng.choice([0, 2, 6] if sparse else [4, 8, 12]))
        for die in things:
            inside = min(die.x, die.y, side - die.x, side - die.y) > 0.3 * size
            if die.piece.shape and inside and size > 30 and (die.piled or not die.hidden):
                yield _look(picture, die, rng, close=False)
                if not die.hidden:
                    yield _look(picture, die, rng, close=True)
                    if views.SHAPES[die.piece.shape] != "d6":
                        yield _look(picture, die, rng, close=True)
        small = cv2.resize(picture, (96, 96), interpolation=cv2.INTER_AREA)
        spots = strongest(search(finder, small, picture.shape))[:16]
        spots += [Spot(t.x, t.y, t.size, 0) for t in things if not t.piece.shape]
        for thing in things[-1:]:  # its shadow, a gap, a part of it, or a group
            for apart, across in ((0.8, 1), rng.choice([(0.25, 0.25), (1, 3.5)])):
                over, down = turned(apart * size, 0, rng.uniform(0, 7))
                spots.append(Spot(thing.x + over, thing.y + down, across * size, 0))
        spots.append(Spot(rng.uniform(0, side), rng.uniform(0, side), rng.uniform(15, 70), 0))
        yield from _blanks(picture, things, spots, rng)
