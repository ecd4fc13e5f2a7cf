"""Cards laid in the tray, and what a camera makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from fatebox.render.deck.cards import HEIGHT_MM
from fatebox_vision.pictures import Picture

TRAY_MM = (300, 200)
FRAME = (1200, 800)
MATS = ((52, 84, 38), (36, 30, 96), (86, 52, 30), (24, 23, 24), (120, 122, 126), (150, 180, 200))
DARK_MAT = MATS[3]


@dataclass(frozen=True, eq=False)
class Laid:
    """A face, its centre in millimetres from the tray's top left, and its turn in degrees."""

    face: Picture
    x: float = TRAY_MM[0] / 2
    y: float = TRAY_MM[1] / 2
    turn: float = 0
    sleeved: bool = False


def empty_tray(mat: tuple[int, int, int] = MATS[0]) -> Picture:
    felt = np.random.default_rng(0).normal(1, 0.03, (FRAME[1] // 4, FRAME[0] // 4, 1))
    return cv2.resize(np.clip(felt * mat, 0, 255).astype(np.uint8), FRAME)


def lay_cards(cards: Sequence[Laid], tray: Picture | None = None) -> Picture:
    """The cards, each over those before it, on a copy of a picture of the whole tray."""
    scene = empty_tray() if tray is None else tray.copy()
    per_mm = scene.shape[1] / TRAY_MM[0]
    for card in cards:
        sprite = _sprite(card, per_mm)
        middle = np.array(sprite.shape[1::-1]) / 2
        move = cv2.getRotationMatrix2D(middle.tolist(), -card.turn, 1)
        move[:, 2] += np.array([card.x, card.y]) * per_mm - middle
        placed = cv2.warpAffine(sprite, move, scene.shape[1::-1])
        x, y, width, height = cv2.boundingRect(placed[..., 3].copy())
        if width:
            under, over = (layer[y : y + height, x : x + width] for layer in (scene, placed))
            under[:] = over[..., :3] + under * (1 - over[..., 3:] / np.float32(255))
    return scene


def deal(faces: Sequence[Picture], rng: np.random.Generator, sleeved: bool = False) -> list[Laid]:
    """Up to three cards from left to right, at any turn that leaves them clear of each other."""
    lane = TRAY_MM[0] / max(len(faces), 1)
    laid = []
    for place, face in enumerate(faces):
        size = HEIGHT_MM * np.array([face.shape[1] / face.shape[0], 1]) + 5
        while True:
            turn = rng.uniform(0, 360)
            cos, sin = abs(np.cos(np.radians(turn))), abs(np.sin(np.radians(turn)))
            room = (lane, TRAY_MM[1]) - np.array([[cos, sin], [sin, cos]]) @ size
            if room.min() > 0 or size[0] >= lane:
                break
        x, y = (lane * (place + 0.5), TRAY_MM[1] / 2) + rng.uniform(-0.45, 0.45, 2) * room
        laid.append(Laid(face, x, y, turn, sleeved))
    return laid


def photograph(scene: Picture, rng: np.random.Generator) -> Picture:
    """The scene at a slant, unevenly lit, with a lamp's glare, soft focus and noise."""
    height, width = scene.shape[:2]
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    inwards = np.sign(corners.mean(axis=0) - corners) * rng.uniform(0, 0.08, (4, 2))
    slant = cv2.getPerspectiveTransform(corners, (corners + inwards * width).astype(np.float32))
    mat = np.median(scene[::20, ::20][[0, -1]], axis=(0, 1)).tolist()
    seen = cv2.warpPerspective(scene, slant, (width, height), borderValue=mat)

    y, x = np.mgrid[-1:1:40j, -1.5:1.5:60j]
    light = rng.uniform(0.6, 1.1) * (1 + rng.uniform(-0.2, 0.2) * x + rng.uniform(-0.2, 0.2) * y)
    light = light[..., None] * rng.uniform(0.85, 1.1, 3)
    spot = np.exp(-(((x - rng.uniform(-1, 1)) / rng.uniform(0.1, 0.4)) ** 2))
    spot = spot * np.exp(-(((y - rng.uniform(-0.6, 0.6)) / rng.uniform(0.1, 0.4)) ** 2))
    glare = np.dstack([rng.uniform(0, 230) * spot] * 3)
    light, glare = (
        cv2.resize(layer.astype(np.float32), (width, height)) for layer in (light, glare)
    )
    lit = cv2.GaussianBlur(seen * light + glare, (0, 0), rng.uniform(0.5, 2.2))
    grain = rng.standard_normal((height // 4 + 1, width // 4 + 1, 3), np.float32)
    lit += np.tile(grain * np.float32(rng.uniform(1, 5)), (4, 4, 1))[:height, :width]
    return np.asarray(lit.clip(0, 255).astype(np.uint8))


def _sprite(card: Laid, per_mm: float) -> Picture:
    """The card with its sleeve and shadow: colour already multiplied by opacity, then opacity."""
    scale = HEIGHT_MM * per_mm / card.face.shape[0]
    face = cv2.resize(card.face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    pad, radius, lip = round(4 * per_mm), round(3 * per_mm), round(2 * per_mm)
    colour = np.pad(face, ((pad, pad), (pad, pad), (0, 0))).astype(np.float32)
    solid = np.zeros(colour.shape[:2], np.uint8)
    solid[pad + radius : -pad - radius, pad + radius : -pad - radius] = 1
    away = cv2.distanceTransform(1 - solid, cv2.DIST_L2, 5)
    opacity = np.clip(radius + 1 - away, 0, 1)
    colour *= opacity[..., None]
    opacity = np.maximum(opacity, 0.6 * cv2.GaussianBlur(opacity, (0, 0), 0.6 * per_mm))
    if card.sleeved:
        haze = np.zeros_like(opacity)
        haze[pad - lip - lip // 2 : lip - pad, pad - lip : lip - pad] = 0.3  # the welded seam
        haze[pad - lip - lip // 2 + 2 : lip - pad - 2, pad - lip + 2 : lip - pad - 2] = 0.1
        y, x = np.indices(haze.shape) / len(haze)
        haze *= 1 + 0.7 * np.sin(9 * (x + 0.6 * y) + card.turn)  # ripples in the film
        colour += (235 - colour) * haze[..., None]
        opacity += (1 - opacity) * haze
    return np.asarray(np.dstack([colour, 255 * opacity]).astype(np.uint8))
