"""The marks on one face, as a square cell of two channels: ink, and how deep it is cut."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fatebox.render.style import Style
from fatebox.render.symbols import Mask, symbol

CELL = 96
_TALL = 48  # a numeral's height in its cell
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
_SIXES = (1, 1, 1, 0.85, 0.75, 0.68, 0.6)  # many makers draw a six's two rows together
_TWOS = (1, 1, 0.82, 0.72, 0.62)  # and some a two's pips
# A numeral's least and greatest height, in face radii.
_HEIGHTS = {
    "d6": (0.85, 1.5),
    "d8": (1.1, 1.7),
    "d10": (1.15, 1.7),
    "d12": (0.9, 1.45),
    "d20": (1.05, 1.55),
    "fudge": (0.95, 1.55),
    "percentile": (0.95, 1.6),
}
# On a d4, in face radii: a numeral's least and greatest height, and how far it is from the middle
# towards the corner that it names.
_AT_TIP, _AT_BASE = (0.7, 0.98, 0.8), (0.58, 0.76, -0.56)
_D4_CELL = 3.0


@dataclass(frozen=True)
class Mark:
    cell: Mask
    wide: float  # the cell's extent, in face radii
    high: float


def faces(kind: str) -> list[str]:
    """What is on a die, in an order that puts opposite faces at opposite ends."""
    if kind == "fudge":
        return ["+", "-", "0", "0", "-", "+"]
    if kind == "percentile":
        return [f"{tens}0" for tens in range(10)]
    return [str(number) for number in range(1, int(kind[1:]) + 1)]


def shown(kind: str, face: str, style: Style) -> str:
    """What is printed for a face: a numeral, "pips-3", "tip-3", "plus", a symbol and so on."""
    if name := dict(style.symbols).get(face):
        return name
    if kind == "fudge":
        return {"+": "plus", "-": "minus", "0": "blank"}[face]
    if kind == "d4":
        return f"base-{face}" if style.d4_at_base else f"tip-{face}"
    if kind == "d6" and style.pips:
        return f"pips-{face}"
    return "0" if kind == "d10" and face == "10" and style.seed % 4 else face


def mark(kind: str, face: str, style: Style) -> Mark:
    name = shown(kind, face, style)
    least, most = _HEIGHTS[kind]
    height = least + (most - least) * style.mark_size
    if name.startswith("pips-"):
        radius = style.pip_size * (style.big_one if face == "1" else 1)
        spread = style.pip_spread
        if face == "2":
            spread = min(spread, max(spread * _TWOS[style.seed % 5], 1.15 * radius))
        cell = _pips(int(face), radius, spread, _SIXES[style.seed % 7] if face == "6" else 1)
        if face in ("2", "3") and style.seed % 11 == 10:  # a few set them along an edge
            eighth = cv2.getRotationMatrix2D(
                ((CELL - 1) / 2, (CELL - 1) / 2), 45, min(1, 0.45 / spread)
            )
            cell = np.asarray(cv2.warpAffine(cell, eighth, (CELL, CELL)), np.uint8)
        return Mark(_stamped(cell, face, style) if style.stamp else cell, 2, 2)
    extent = height * CELL / _TALL
    if name in ("plus", "minus", "blank"):
        return Mark(_bars(name, 7 + style.seed % 8, round_ends=style.underline), extent, extent)
    if not name.isdigit():
        extent = (1.35 + 0.35 * style.mark_size) * CELL / 72
        return Mark(_emblem(name, style.font if len(name) == 1 else ""), extent, extent)
    marked = name in ("6", "9") and (kind not in ("d6", "d8") or style.seed % 3 == 0)
    tell = ("_" if style.underline else ".") if marked and not style.bare_six else ""
    flag = style.flag if "1" in name else None
    small = kind == "percentile" and style.small_zero
    cell, width = _numeral(name, style.font, style.weight, tell, style.seed // 7 % 8, flag, small)
    if len(name) == 2:
        extent *= 0.92
    room = 2.25 if kind == "percentile" and style.tens_turn else 1.75
    return Mark(cell, min(extent * style.stretch, room * CELL / width), extent)


def d4_mark(corners: Sequence[tuple[str, float]], style: Style) -> Mark:
    """Three numerals, each upright when its corner is up: (numeral, the corner's bearing)."""
    least, most, away = _AT_BASE if style.d4_at_base else _AT_TIP
    height, per_radius = least + (most - least) * style.mark_size, CELL / _D4_CELL
    ink, middle = np.zeros((CELL, CELL), np.uint8), np.full(2, (CELL - 1) / 2)
    for name, bearing in corners:
        flag = style.flag if name == "1" else None
        cell, _ = _numeral(name, style.font, style.weight, "", style.seed // 7 % 8, flag, False)
        up = np.array([math.cos(bearing), math.sin(bearing)])
        axes = np.c_[(-up[1], up[0]), -up] * (height * per_radius / _TALL) * (style.stretch, 1)
        matrix = np.c_[axes, middle + away * per_radius * up - axes @ middle]
        soft = cv2.blur(cell[:, :, 0], (3, 3))
        ink = np.maximum(ink, cv2.warpAffine(soft, matrix, (CELL, CELL)))
    return Mark(_engraved(ink), _D4_CELL, _D4_CELL)


def _stamped(pips: Mask, face: str, style: Style) -> Mask:
    """Thin lettering round the single pip, and in the middle of the faces that leave it free."""
    rng, ink = Random(f"{style.seed}{face}"), np.zeros((CELL, CELL), np.uint8)
    places = [(0.0, 0.0)] if face in "246" else []
    if face == "1":
        places = [(26 * math.cos(turn / 2), 26 * math.sin(turn / 2)) for turn in range(12)]
    for x, y in places:
        foot = round(CELL / 2 + x - 6), round(CELL / 2 + y + 5)
        cv2.putText(ink, rng.choice("ABGHKMRSW389"), foot, 0, 0.55, (255 * style.stamp,), 2)
    return np.dstack([np.maximum(pips[:, :, 0], ink), pips[:, :, 1]])


def _engraved(ink: Mask) -> Mask:
    return np.dstack([ink, cv2.GaussianBlur(ink, (0, 0), 1.6)]).astype(np.uint8)


@lru_cache(maxsize=4096)
def _pips(count: int, radius: float, spread: float, narrow: float) -> Mask:
    y, x = np.mgrid[-1 : 1 : CELL * 1j, -1 : 1 : CELL * 1j].astype(np.float32)
    across = max(spread * narrow, 1.2 * radius) if narrow < 1 else spread
    nearest = np.min([np.hypot(x - u * across, y - v * spread) for u, v in _PIPS[count]], axis=0)
    ink = np.clip((radius - nearest) * CELL / 2 + 0.5, 0, 1)
    bowl = np.clip(1 - (nearest / (radius * 1.12)) ** 2, 0, 1)
    return np.asarray(np.dstack([ink, bowl]) * 255, np.uint8)


@lru_cache(maxsize=64)
def _bars(name: str, width: int, round_ends: bool) -> Mask:
    ink = np.zeros((CELL, CELL), np.uint8)
    middle, half = CELL // 2, _TALL // 2
    if name != "blank" and round_ends:
        cv2.line(ink, (middle - half + 4, middle), (middle + half - 4, middle), (255,), width)
    elif name != "blank":
        ink[middle - width // 2 : middle + (width + 1) // 2, middle - half : middle + half] = 255
    return _engraved(np.maximum(ink, ink.T) if name == "plus" else ink)


@lru_cache(maxsize=256)
def _font(path: str) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(path, 100) if path else ImageFont.load_default(100)


def _trimmed(ink: Mask) -> Mask:
    x, y, width, height = cv2.boundingRect(ink)
    return ink[y : y + height, x : x + width]


@lru_cache(maxsize=4096)
def letter(character: str, font: str) -> Mask:
    """One character, white on black, with no margin."""
    page = Image.new("L", (240, 200))
    ImageDraw.Draw(page).text((40, 20), character, fill=255, font=_font(font))
    return _trimmed(np.array(page))


def _centred(ink: Mask, width: int, height: int) -> Mask:
    cell = np.zeros((CELL, CELL), np.uint8)
    left, top = (CELL - width) // 2, (CELL - height) // 2
    small = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA)
    cell[top : top + height, left : left + width] = small
    return cell


@lru_cache(maxsize=4096)
def _emblem(name: str, font: str) -> Mask:
    ink = letter(name, font) if len(name) == 1 else _trimmed(symbol(name))
    scale = 72 / max(ink.shape)
    height, width = (max(1, round(side * scale)) for side in ink.shape)
    return _engraved(_centred(ink, width, height))


def _digit(digit: str, font: str, habit: int, flag: tuple[int, int] | None) -> Mask:
    """A font's digit, or one of the forms that engravers use and fonts seldom have."""
    strokes = {
        ("1", 0): [[(0, 0), (0, 72)]],
        ("1", 1): [[(0, 12), (12, 0), (12, 72)]],
        ("1", 2): [[(0, 22), (22, 0), (22, 72)]],
        ("4", 0): [[(14, 0), (0, 52), (48, 52)], [(35, 26), (35, 72)]],
        ("7", 2): [[(0, 0), (44, 0), (14, 72)]],
    }.get((digit, habit))
    if flag and digit == "1":
        strokes = [[(0, flag[1]), (flag[0], 0), (flag[0], 72)]]
    if strokes is None:
        return letter(digit, font)
    stem = letter("l", font)
    width = int(np.clip(np.count_nonzero(stem[len(stem) // 2]), 7, 16))
    ink = np.zeros((120, 120), np.uint8)
    cv2.polylines(ink, [np.array(s, np.int32) + 20 for s in strokes], False, (255,), width)
    return _trimmed(ink)


@lru_cache(maxsize=40_000)
def _numeral(
    text: str,
    font: str,
    weight: int,
    tell: str,
    habit: int,
    flag: tuple[int, int] | None,
    small_last: bool,
) -> tuple[Mask, int]:
    """The cell, and the numeral's width in it."""
    rng = Random(f"{text}{weight}{habit}")
    digits = [_digit(digit, font, habit, flag) for digit in text]
    digits = [np.asarray(cv2.resize(d, (d.shape[1] * 80 // len(d), 80)), np.uint8) for d in digits]
    if small_last:
        last = cv2.resize(digits[-1], (digits[-1].shape[1] * 3 // 4, 58))
        above = 11 if habit % 2 else 22
        digits[-1] = np.pad(np.asarray(last, np.uint8), ((above, 22 - above), (0, 0)))
    gap = np.zeros((80, rng.randint(6, 16)), np.uint8)
    ink = np.pad(np.hstack([digits[0], gap, digits[1]] if len(text) == 2 else digits), 40)
    left, right, foot = 40, ink.shape[1] - 40, 120
    if tell == ".":
        radius = rng.randint(7, 10)
        spot = (right + radius + rng.randint(1, 6), foot - radius + rng.randint(0, 4))
        under = ((left + right) // 2, foot + radius + 6)
        cv2.circle(ink, under if habit == 7 else spot, radius, (255,), -1)
    elif tell:
        top, inset = foot + rng.randint(2, 11), rng.randint(0, (right - left) // 4)
        ink[top : top + rng.randint(5, 13), left + inset : right - inset] = 255
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(weight) + 1,) * 2)
    changed = np.asarray((cv2.dilate if weight > 0 else cv2.erode)(ink, pen), np.uint8)
    ink = _trimmed(changed if changed.sum() > 0.72 * ink.sum() else ink)
    scale = _TALL / 80 * (0.9 if len(ink) > 90 else 1)
    width = min(CELL - 8, round(ink.shape[1] * scale))
    return _engraved(_centred(ink, width, round(len(ink) * scale))), width
