"""Tables, cloths and clutter to lay dice on, and what cameras do to a picture."""

from random import Random

import cv2
import numpy as np
from cv2.typing import MatLike

from fatebox.render.deck import draw_card
from fatebox.render.marks import letter
from fatebox.render.paint import cloud
from fatebox.render.solids import Floats
from fatebox.render.style import hsv, random_colour
from fatebox_rules.tarot import CARDS
from fatebox_vision.dice.views import turned
from fatebox_vision.pictures import reduced
from training.bank import SYMBOLS
from training.fonts import font, fonts

_SIDE = 256


def _weave(rng: Random) -> Floats:
    y, x = np.mgrid[:_SIDE, :_SIDE].astype(np.float32) * rng.uniform(0.15, 1.6)
    wobble = cloud(rng, _SIDE, _SIDE, rng.uniform(3, 30)) * rng.uniform(0, 2)
    across, down = np.sin(x + wobble), np.sin(y * rng.uniform(0.5, 1.5) - wobble)
    return np.asarray(rng.choice([across * down, (across + down) / 2, across]) * rng.uniform(1, 3))


def _surface(rng: Random) -> MatLike:
    """Paper, felt, wood, carpet or cloth."""
    one, other = np.array(random_colour(rng)), np.array(random_colour(rng))
    kind = rng.choices(["plain", "wood", "carpet", "cloth", "stone"], [5, 2, 2, 1.5, 1])[0]
    if kind == "wood":
        one = np.array(hsv(rng.uniform(0.02, 0.12), rng.uniform(0.3, 0.9), rng.uniform(0.25, 0.9)))
        rings = cloud(rng, _SIDE, _SIDE, rng.uniform(6, 50), rng.uniform(4, 20))
        pattern = np.sin(rings * rng.uniform(1, 8)) * rng.uniform(0.1, 0.8)
    elif kind == "cloth":
        pattern = _weave(rng)
    else:
        grain = {"plain": (20, 150), "carpet": (1.5, 7), "stone": (6, 30)}[kind]
        pattern = cloud(rng, _SIDE, _SIDE, rng.uniform(*grain), rng.uniform(1, 2))
        pattern = pattern * (rng.uniform(0, 0.12) if kind == "plain" else rng.uniform(0.2, 1.5))
    if kind == "wood" or rng.random() < 0.7:
        other = one * rng.uniform(0.1, 0.7)
    if kind in ("carpet", "cloth") and rng.random() < 0.5:  # tufts, lit from one side
        pattern = np.abs(pattern) - np.roll(np.abs(pattern), 2, axis=0) + rng.uniform(-0.3, 1.2)
    mix = np.clip(0.3 + 0.5 * pattern, 0, 1)[:, :, None]
    fibres = 1 + cloud(rng, _SIDE, _SIDE, rng.uniform(1, 3)) * 0.12 * rng.random() ** 2
    return np.asarray(np.clip((one + (other - one) * mix) * fibres[:, :, None], 0, 255), np.uint8)


def _print_on(ground: MatLike, rng: Random) -> None:
    """Lettering and emblems, as on cards and character sheets."""
    ink, height = np.array(random_colour(rng)), rng.randint(6, 40)
    emblem = rng.choice([name for name in SYMBOLS if len(name) == 1] + ["●"] * 20)
    face, is_text = rng.choice(fonts()), rng.random() < 0.5
    x, y = rng.randrange(_SIDE), rng.randrange(_SIDE)
    for _ in range(rng.randint(1, 10)):
        if is_text:
            mask = letter(rng.choice("0123456789AEIOTHRSNXV"), face)
        else:
            mask = letter(emblem, font("DejaVuSans"))
            x, y = rng.randrange(_SIDE), rng.randrange(_SIDE)
        width = max(2, height * mask.shape[1] // len(mask))
        part = ground[y : y + height, x : x + width]
        alpha = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)[:, :, None] / 255
        part[:] = part + (ink - part) * alpha[: len(part), : part.shape[1]]
        x += width + 2


def _artwork(ground: MatLike, rng: Random) -> None:
    """Outlined shapes, hatching and emblems, as crowded as an old card's picture."""
    palette, line = [random_colour(rng) for _ in range(5)], hsv(0, 0, rng.uniform(0, 0.25))
    reach = rng.uniform(8, 35)
    for _ in range(rng.randint(20, 130)):
        x, y, radius = rng.uniform(0, _SIDE), rng.uniform(0, _SIDE), reach * rng.uniform(0.3, 1.5)
        corners, ragged = rng.choice([3, 7, 9, 24]), rng.choice([0.02, 0.3, 0.5])
        rim = [
            turned(radius * rng.gauss(1, ragged), 0, x + 2 * np.pi * corner / corners)
            for corner in range(corners)
        ]
        outline = [np.asarray(np.array(rim) * (1, rng.uniform(0.5, 1.5)) + (x, y), np.int32)]
        if rng.random() < 0.75:
            cv2.fillPoly(ground, outline, rng.choice(palette), cv2.LINE_AA)
        cv2.polylines(ground, outline, True, line, rng.randint(1, 2), cv2.LINE_AA)


def random_card(rng: Random) -> MatLike:
    """One of the project's own cards, or made-up artwork in a border."""
    if rng.random() < 0.45:
        card = draw_card(rng.choice(list(CARDS)), rng.random() < 0.25)
        return reduced(card, 400)
    halves = [_surface(rng), _surface(rng)]
    for half in halves:
        for draw in rng.choices([_artwork, _print_on], k=3):
            draw(half, rng)
    border = rng.choice([hsv(0.12, 0.15 * rng.random(), 0.93), random_colour(rng)])
    art = np.vstack(halves)[:430]
    return cv2.copyMakeBorder(art, 12, 12, 12, 12, cv2.BORDER_CONSTANT, value=border)


def random_ground(rng: Random) -> MatLike:
    """A surface, often with others laid over it: walls, sheets, cards, cables and crumbs."""
    ground = _surface(rng)
    if rng.random() < 0.06:
        _artwork(ground, rng)

    def spot() -> tuple[int, int]:
        return rng.randrange(_SIDE), rng.randrange(_SIDE)

    for _ in range(rng.choice([0, 0, 1, 2, 4])):
        sides = (rng.choice([rng.uniform(3, 25), rng.uniform(70, 300)]), rng.uniform(100, 400))
        corners = cv2.boxPoints((spot(), sides, rng.choice([0, 90, rng.uniform(0, 180)])))
        outline = [corners.astype(np.int32)]
        mask = cv2.fillPoly(np.zeros((_SIDE, _SIDE), np.uint8), outline, (255,))
        cv2.copyTo(_surface(rng), mask, ground)
        if rng.random() < 0.6:
            cv2.polylines(ground, outline, True, random_colour(rng), rng.randint(1, 6), cv2.LINE_AA)
    for _ in range(rng.choice([0, 0, 0, 2, 6, 30])):
        colour, axes = random_colour(rng), (rng.randint(1, 30), rng.randint(1, 30))
        start, width = rng.uniform(0, 360), rng.choice([-1, 1, 2, 4])
        if rng.random() < 0.4:
            axes, width = (rng.randint(20, 200), rng.randint(20, 200)), rng.randint(1, 5)
        end = start + rng.choice([360, rng.uniform(60, 300)])
        cv2.ellipse(ground, spot(), axes, start, start, end, colour, width, cv2.LINE_AA)
    for _ in range(rng.choice([0, 0, 0, 0, 1, 5])):
        _print_on(ground, rng)
    return ground


def cup(picture: MatLike, x: float, y: float, radius: float, rng: Random) -> None:
    """The rims and mouldings of a cup or a small bowl."""
    shaded = picture.copy()
    for _ in range(rng.randint(2, 7)):
        width, lighter = radius * rng.uniform(0.02, 0.15), rng.uniform(-45, 55)
        colour = [part + lighter for part in cv2.mean(picture)[:3]]
        cv2.circle(shaded, (round(x), round(y)), round(radius), colour, 1 + int(width), cv2.LINE_AA)
        radius += width * rng.uniform(1, 2.5)
    picture[:] = cv2.GaussianBlur(shaded, (0, 0), 0.3 + radius * rng.uniform(0, 0.02))


def wall(picture: MatLike, x: float, y: float, size: float, rng: Random) -> None:
    """A tray's wall, most often dark, with a die against it at x, y."""
    bearing, near = rng.uniform(0, 7), size * rng.uniform(0.05, 0.6)
    corners = [(near, -999), (near, 999), (999, 999), (999, -999)]
    outline = np.array([turned(*corner, bearing) for corner in corners]) + np.array([x, y])
    colour = rng.choice([hsv(0, 0, rng.uniform(0.03, 0.25)), random_colour(rng)])
    cv2.fillConvexPoly(picture, outline.astype(np.int32), colour, cv2.LINE_AA)


def photograph(picture: MatLike, rng: Random, die_size: float) -> MatLike:
    """Uneven light, a hard shadow, focus, exposure, sharpening, noise and compression."""
    height, width = picture.shape[:2]
    light = 1 + rng.uniform(0, 0.2) * cloud(rng, 64, 64, 64 * rng.uniform(0.3, 1))
    if rng.random() < 0.25:
        edge = cloud(rng, 64, 64, 64 * rng.uniform(0.4, 1)) * rng.uniform(2, 25)
        light *= 1 - rng.uniform(0.2, 0.7) * np.clip(edge, 0, 1)
    light *= rng.choices([rng.uniform(0.75, 1.2), rng.uniform(0.25, 0.8), 1.6], [7.5, 1.5, 1])[0]
    tint = cv2.merge([light * rng.uniform(0.85, 1.15) for _ in range(3)])
    gains = cv2.resize(cv2.convertScaleAbs(tint, alpha=100), (width, height))
    picture = cv2.multiply(picture, gains, scale=1 / 100)
    if rng.random() < 0.6:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + die_size * 0.026 * rng.random() ** 3)
    if rng.random() < 0.5:
        curve = 255 * np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.7)
        picture = cv2.LUT(picture, curve.astype(np.uint8))
    if rng.random() < 0.25:
        soft, amount = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2)), rng.uniform(0.3, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if rng.random() < 0.5:
        grain, strength = rng.uniform(0.7, 3), 7 * rng.random() ** 2
        noise = [cloud(rng, width, height, grain) * strength for _ in range(rng.choice([1, 3]))]
        picture = cv2.add(picture, cv2.merge((noise * 3)[:3]), dtype=cv2.CV_8U)
    if rng.random() < 0.08:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.5:
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 95)])[1]
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture
