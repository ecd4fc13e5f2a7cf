"""How a bar lamp lights the tray: the fall-off, and the shadows of the walls and the mast."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

from fatebox.render.scene import Camera, Light, Tray
from fatebox.render.solids import Floats

_POINTS = (25, 3)  # that stand for the lamp, along it and across
_CELLS = (96, 216)  # values computed across the picture, and down it, where the edges are sharp
EXPOSURE = 0.82  # so that white is not burnt out where the lamp is nearest


def lamplight(x: Floats, y: Floats, z: float, tray: Tray, light: Light) -> Floats:
    """The light on level surfaces at these places, where the open middle of the floor gets 1."""
    (length, width), rise = light.bar or (0, 0), light.height - z
    direct, unhindered = np.zeros(np.broadcast(x, y).shape, np.float32), 0.0
    for lamp_y in light.y + np.linspace(-0.5, 0.5, _POINTS[1]) * width:
        for lamp_x in light.x + np.linspace(-0.5, 0.5, _POINTS[0]) * length:
            over, down = np.float32(lamp_x) - x, np.float32(lamp_y) - y
            falling = rise / np.sqrt(over**2 + down**2 + rise**2) ** 3
            direct += np.where(_hidden(x, y, over, down, z, tray, light), 0, falling)
            unhindered += light.height / (lamp_x**2 + lamp_y**2 + light.height**2) ** 1.5
    return np.asarray(light.room + (1 - light.room) * direct / unhindered, np.float32)


def light_at(z: float, tray: Tray, camera: Camera, light: Light) -> MatLike:
    """For each pixel, in 128ths, at this height. A wall is lit as the floor at its foot is."""
    return _light_at(z, tray, camera, replace(light, brightness=1))


@lru_cache(maxsize=4)
def _light_at(z: float, tray: Tray, camera: Camera, light: Light) -> MatLike:
    (width, height), nearer = camera.pixels, (camera.height - z) / camera.height
    rows, columns = np.mgrid[0 : height - 1 : 1j * _CELLS[1], 0 : width - 1 : 1j * _CELLS[0]]
    x, y = camera.place(columns, rows)
    x, y = camera.x + (x - camera.x) * nearer, camera.y + (y - camera.y) * nearer
    # Just inside, so that the lamp's ends are not hidden by the walls that they hang over.
    across, down = tray.width / 2 - 0.1, tray.depth / 2 - 0.1
    inside = x.clip(-across, across).astype(np.float32), y.clip(-down, down).astype(np.float32)
    at_the_rim = camera.x + (x - camera.x) * (camera.height - tray.wall_height) / (
        camera.height - z
    )
    gains = np.where(abs(at_the_rim) < across, lamplight(*inside, z, tray, light), 1)
    whole = cv2.resize(cv2.convertScaleAbs(gains, alpha=128 * EXPOSURE), camera.pixels)
    return cv2.cvtColor(whole, cv2.COLOR_GRAY2BGR)


def _hidden(
    x: Floats, y: Floats, over: Floats, down: Floats, z: float, tray: Tray, light: Light
) -> Floats:
    """Whether a wall or the mast is in the way of a point of the lamp."""
    way = max(0, tray.wall_height - z) / (light.height - z)  # of the ray, until it clears the walls
    hidden = (abs(x + way * over) > tray.width / 2) | (abs(y + way * down) > tray.depth / 2)
    if mast := tray.mast:
        hidden |= abs(x + over * (mast.y - y) / down) < mast.side / 2
    return np.asarray(hidden)
