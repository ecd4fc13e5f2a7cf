"""Things in the tray that are not dice, as square sprites: tokens, coins, fittings and hands."""

from random import Random

import cv2
import numpy as np

from fatebox.render.marks import letter
from fatebox.render.paint import cloud
from fatebox.render.sprite import Lamp, shine
from fatebox.render.style import Colour
from fatebox.render.symbols import Mask

PROPS = ("glass", "coin", "fitting", "pen", "hand")


def _outline(shape: str, side: int, rng: Random) -> Mask:
    mask = np.zeros((side, side), np.uint8)

    def stroke(x: float, y: float, to_x: float, to_y: float, width: float) -> None:
        ends = [(round(u * side), round(v * side)) for u, v in ((x, y), (to_x, to_y))]
        cv2.line(mask, ends[0], ends[1], (255,), max(1, round(width * side)), cv2.LINE_AA)

    if shape == "hand":
        stroke(0.5, 0.5, 0.5, 0.58, 0.25)
        stroke(0.5, 0.6, 0.5, 0.9, 0.18)
        stroke(0.42, 0.58, rng.uniform(0.24, 0.33), 0.43, 0.07)
        for finger in (-1.5, -0.5, 0.5, 1.5):
            tip = 0.5 + finger * rng.uniform(0.06, 0.1), rng.uniform(0.16, 0.26) + finger**2 / 40
            stroke(0.5 + finger * 0.06, 0.45, *tip, 0.056)
    elif shape == "pen":
        stroke(0.5, 0.15, 0.5, 0.85, rng.uniform(0.07, 0.26))
    else:
        oval = rng.uniform(0, 0.07) if shape == "glass" else 0
        stroke(0.5, 0.5 - oval, 0.5, 0.5 + oval, 0.93 - 2 * oval)
    return mask


def draw_prop(shape: str, colour: Colour, lamp: Lamp, seed: int, side: int) -> Mask:
    """One of PROPS (BGRA, premultiplied), puffed up from its outline and lit."""
    rng = Random(seed)
    mask = _outline(shape, side, rng)
    inside = cv2.distanceTransform(mask, cv2.DIST_L2, 5).astype(np.float32)
    thickest = float(inside.max())
    rim = thickest * {"coin": 0.08, "fitting": rng.uniform(0.03, 0.5)}.get(shape, 1)
    height = rim * np.sqrt(1 - (1 - np.minimum(inside / rim, 1)) ** 2)
    tone = 1 + rng.uniform(0, 0.1) * cloud(rng, side, side, side / 6)
    if shape == "coin":
        stamp = cv2.resize(letter(rng.choice("125&@$RQ8"), ""), (side // 3, side // 2))
        relief = 0.3 * cloud(rng, side, side, side / 12) + (inside < 0.15 * thickest)
        relief[side // 4 :, side // 3 :][: side // 2, : side // 3] += stamp / 200
        height += relief * side / 90
    elif shape == "fitting" and rng.random() < 0.6:
        tone *= np.where(inside > thickest * rng.uniform(0.2, 0.8), rng.uniform(0.1, 1.6), 1)
    smooth = cv2.GaussianBlur(height.astype(np.float32), (0, 0), side / 90)
    slopes = [cv2.Sobel(smooth, -1, 1 - axis, axis).ravel() / -8 for axis in (0, 1)]
    normals = np.stack([*slopes, np.ones(side * side, np.float32)])
    normals /= np.linalg.norm(normals, axis=0)
    lit, gleam = shine(normals, np.array([[0], [0], [-1]], np.float32), lamp, rng)
    if shape == "glass":  # light gathers on the side away from the lamp
        lit = lit + 0.6 * np.maximum(-np.array(lamp.towards[:2]) @ normals[:2], 0)
    gloss = {"hand": 15, "glass": 400}.get(shape, 130)
    layers = np.clip(np.outer(lit * tone.ravel(), colour) + gloss * gleam[:, None], 0, 255)
    layers = np.hstack([layers, np.full((side * side, 1), 255)]) * (mask.reshape(-1, 1) / 255)
    return np.asarray(layers, np.uint8).reshape(side, side, 4)
