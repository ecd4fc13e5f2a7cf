"""One die, ray-cast: rounded edges, engraved marks, patterns, translucency and highlights."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from fatebox.render.marks import CELL, Mark, d4_mark, faces, mark
from fatebox.render.paint import cloud
from fatebox.render.solids import SIDES, Floats, solid
from fatebox.render.style import Colour, Style
from fatebox.render.symbols import Mask

Vector = tuple[float, float, float]


@dataclass(frozen=True)
class Lamp:
    towards: Vector = (-0.25, -0.35, 1.0)  # from the die to the lamp
    power: float = 0.55
    ambient: float = 0.5
    breadth: float = 0.25  # a small lamp makes glints, a broad one a sheen
    glare: float = 0.3  # how much of the lamp a glossy face mirrors
    glints: float = 1.0  # from the room's small lights
    falloff: float = 1.0  # above 1, faces turned from the lamp darken sooner, as under a flash


@dataclass(frozen=True)
class Sprite:
    pixels: Mask  # BGRA, premultiplied
    extent: float  # its width, where the die is 2 between opposite faces
    top: tuple[float, float]  # the top face's centre from the sprite's, in widths
    normals: Floats  # of the faces as the camera meets them, the top first; on a d4, of the corners
    down: float  # the bearing, in radians, from the head of the top face's numeral to its foot


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.sqrt((vectors * vectors).sum(axis=0) + 1e-12))


def _column(values: Vector | Colour) -> Floats:
    return np.array(values, np.float32)[:, None]


@lru_cache(maxsize=8)
def _grid(side: int) -> Floats:
    steps = (np.arange(side, dtype=np.float32) + 0.5) / side - 0.5
    return np.stack([np.tile(steps, side), np.repeat(steps, side), np.zeros(side**2, np.float32)])


def _order(kind: str, face: str, seed: int) -> list[str]:
    """The faces from top to bottom: `face`, the rest as the maker pleased, its opposite."""
    rest = faces(kind)
    opposite = rest[-1 - rest.index(face)]
    rest.remove(face)
    rest.remove(opposite)
    Random(seed).shuffle(rest)
    return [face, *rest, opposite]


def _d4_marks(names: list[str], style: Style) -> list[Mark]:
    """Each corner bears the name of the face opposite it."""
    shape, marks = solid(4), []
    for side, (normal, down) in enumerate(zip(shape.normals, shape.downs, strict=True)):
        bearings = np.arctan2(-shape.normals @ down, -shape.normals @ np.cross(down, normal))
        corners = list(zip(names, bearings.tolist(), strict=True))
        marks.append(d4_mark(corners[:side] + corners[side + 1 :], style))
    return marks


class _Marks:
    """Looks up the ink and depth at points on the die's faces."""

    def __init__(
        self, kind: str, face: str, style: Style, normals: Floats, downs: Floats, side: int
    ) -> None:
        names = _order(kind, face, style.seed)
        marks = _d4_marks(names, style) if kind == "d4" else [mark(kind, n, style) for n in names]
        self._atlas, self._side = np.vstack([m.cell for m in marks]), side
        scale = CELL / solid(SIDES[kind]).face_radius
        rights = np.cross(downs, normals) * [[scale / m.wide] for m in marks]
        downs = downs * [[scale / m.high] for m in marks]
        self._axes = np.hstack([rights, downs]).T.astype(np.float32)

    def at(self, points: Floats, which: NDArray[np.intp]) -> tuple[Floats, Floats]:
        axes = self._axes.take(which, axis=1).reshape(2, 3, -1)
        u, v = np.clip((axes * points).sum(axis=1) + (CELL - 1) / 2, 0, CELL - 1)
        v += which.astype(np.float32) * CELL
        found = cv2.remap(
            self._atlas, u.reshape(self._side, -1), v.reshape(self._side, -1), cv2.INTER_LINEAR
        )
        ink, depth = cv2.split(found.astype(np.float32) / 255)
        return np.asarray(ink, np.float32), np.asarray(depth, np.float32)


def _body(style: Style, side: int, edge: Floats, rng: Random) -> Floats:
    """The plastic's own colour at each pixel; `edge` is 0 mid-face and 1 on an edge."""
    mix: Floats = np.zeros(side * side, np.float32)
    if style.pattern == "marbled":
        swirl = cloud(rng, side, side, side * rng.uniform(0.15, 0.6), rng.uniform(1, 4)).ravel()
        mix = 0.5 + 0.5 * np.sin(swirl * rng.uniform(0.8, 4))
    elif style.pattern == "speckled":
        flecks = cloud(rng, side, side, side * rng.uniform(0.02, 0.06)).ravel()
        mix = np.clip(flecks * rng.uniform(0.4, 2) + rng.uniform(-0.6, 0.5), 0, 1)
    elif style.pattern == "pearly":  # thin bright wisps in broad sheens
        swirl = cloud(rng, side, side, side * rng.uniform(0.15, 0.5), rng.uniform(1.5, 4)).ravel()
        sheen = np.clip(cloud(rng, side, side, side * rng.uniform(0.2, 0.5)).ravel() + 0.2, 0, 1)
        mix = sheen * (0.3 + 0.7 * np.abs(np.sin(swirl * rng.uniform(1, 3))) ** rng.uniform(2, 12))
    elif style.pattern == "glitter":
        flecks = cloud(rng, side, side, side * rng.uniform(0.02, 0.055)).ravel()
        mix = np.clip((flecks - rng.uniform(1.1, 2)) * 3, 0, 1)
    elif style.pattern in ("framed", "ornate"):
        mix = np.clip((edge - rng.uniform(0.72, 0.9)) * 25, 0, 1)
    body = _column(style.body) + (_column(style.vein) - _column(style.body)) * mix
    if style.pattern == "ornate":
        lace = np.sin(3 * cloud(rng, side, side, side * rng.uniform(0.07, 0.16)).ravel())
        lace = np.clip(3 * lace - 1, 0, 1) * np.clip((edge - rng.uniform(0.55, 0.75)) * 20, 0, 1)
        body += (_column(style.ink) - body) * lace
    return np.asarray(body)


def shine(normals: Floats, rays: Floats, lamp: Lamp, rng: Random) -> tuple[Floats, Floats]:
    """Diffuse light, and what a glossy surface mirrors: the lamp and two lights of the room."""
    towards = _unit(_column(lamp.towards))[:, 0]
    facing = np.maximum(towards @ normals, 0) ** lamp.falloff
    lit = lamp.ambient * (0.6 + 0.4 * normals[2]) + lamp.power * facing
    mirrored = rays - 2 * (rays * normals).sum(axis=0) * normals
    gleam = lamp.glare * np.clip(2 - (1 - towards @ mirrored) * (4 / lamp.breadth**2), 0, 1)
    for _ in range(2):
        angle = rng.uniform(0, 2 * np.pi)
        window = _unit(_column((np.cos(angle), np.sin(angle), rng.uniform(-0.2, 0.9))))[:, 0]
        near = np.clip(1.5 - (1 - window @ mirrored) * rng.uniform(6, 30), 0, 1)
        gleam += rng.random() ** 2 * 0.8 * near
    return lit, gleam


def _glints(surface: Floats, flat: Floats, depth: Floats, rng: Random) -> Floats:
    """The thin bright arcs that small lights leave on rims and pips, and streaks on faces."""
    side = len(depth)
    bent = np.clip((1 - (surface * flat).sum(axis=0)) * 150, 0, 1)
    glints = np.zeros(side * side, np.float32)
    for _ in range(rng.choice([0, 1, 2, 3])):
        angle, lean = rng.uniform(0, 2 * np.pi), rng.uniform(0.1, 0.55)
        halfway = _unit(_column((lean * np.cos(angle), lean * np.sin(angle), 1)))[:, 0]
        near = np.clip(1 - (1 - halfway @ surface) * rng.uniform(25, 90), 0, 1)
        glints += near * bent * rng.uniform(0.4, 1.8)
    if (chance := rng.random()) < 0.12:
        streaks = cloud(rng, side, side, side * rng.uniform(0.06, 0.2), rng.uniform(2, 5)).ravel()
        glints += np.clip(streaks - rng.uniform(1.1, 1.9), 0, 0.7)
    elif chance < 0.45:  # moulded faces sink a little, most around their pips
        sunk = cv2.GaussianBlur(depth, (0, 0), side * rng.uniform(0.03, 0.06)) * rng.uniform(0.5, 2)
        across = (_grid(side)[:2] - [[rng.gauss(0, 0.13)], [rng.gauss(0, 0.13)]]).astype(np.float32)
        for axis in (0, 1):
            across[axis] -= cv2.Sobel(sunk, -1, 1 - axis, axis).ravel() * (side / 250)
            across[axis] *= rng.uniform(0.4, 1.3)
        spot = np.clip(1.3 - np.hypot(*across) / rng.uniform(0.03, 0.09), 0, 1)
        glints += spot * (flat[2] > 0.85) * rng.uniform(0.4, 1.3)
    return glints


def _seen(normals: Floats, eye: Floats) -> Floats:
    """Normals turned by the least rotation that brings the camera straight overhead."""
    view = eye / np.linalg.norm(eye)
    half = (view + np.array([0, 0, 1])) / np.sqrt(2 + 2 * view[2])
    return np.asarray((normals - 2 * np.outer(normals @ half, half)) * [1, 1, -1])


def _planes(kind: str, style: Style, pose: Floats) -> tuple[Floats, Floats]:
    normals, downs = solid(SIDES[kind]).normals, solid(SIDES[kind]).downs
    if kind == "percentile" and style.tens_turn:
        downs = np.cross(normals, downs) * (2 - style.tens_turn)
    if style.on_their_heads:
        downs = -downs
    if style.skew and kind != "d4":
        strays = np.random.default_rng(style.seed).normal(0, style.skew, normals.shape)
        strays[0] = 0
        normals = _unit((normals + strays).T).T
        downs = _unit((downs - normals * (downs * normals).sum(axis=1, keepdims=True)).T).T
        downs = downs + np.cross(normals, downs) * (style.seed % 101 / 70 - 0.7)
        downs = _unit(downs.T).T
    elif len(normals) == 12 and style.seed % 5 == 0:
        downs = -downs
    return (normals @ pose.T).astype(np.float32), downs @ pose.T


def draw_die(
    kind: str, face: str, style: Style, pose: Floats, eye: Vector, lamp: Lamp, side: int
) -> Sprite:
    """`pose` turns the die from lying flat; `eye` is the camera's place from the die's centre."""
    shape, rng, camera = solid(SIDES[kind]), Random(style.seed), _column(eye)
    normals, downs = _planes(kind, style, pose)
    worn = style.worn / 4 if kind == "d4" else style.worn
    ball = shape.reach - worn * (shape.reach - np.hypot(1, shape.face_radius))

    def project(points: Floats) -> Floats:
        return np.asarray(camera[:2] + (points - camera)[:2] * eye[2] / (eye[2] - points[2]))

    extent = 2.06 * float(np.abs(project(pose @ shape.corners.T)).max()) * (1 + style.skew)
    origins = _grid(side) * extent
    rays = _unit(origins - camera)
    heights, slopes = normals @ origins, normals @ rays
    crossings = (1 - heights) / (slopes + 1e-9)
    middle = -(origins * rays).sum(axis=0)
    room = float(ball) ** 2 - (origins * origins).sum(axis=0) + middle**2
    chord = np.sqrt(np.maximum(room, 0))
    enter = np.maximum(np.where(slopes < 0, crossings, -9).max(axis=0), middle - chord)
    leave = np.minimum(np.where(slopes < 0, 9, crossings).min(axis=0), middle + chord)
    cover = np.clip((leave - enter) * (side / extent / 2), 0, 1)
    enter = np.clip(enter, -2 * shape.reach, 2 * shape.reach)
    points, heights = origins + rays * enter, heights + slopes * enter

    # Each nearby face, and the ball that wears the corners, pulls the normal its way.
    radius = np.sqrt((points * points).sum(axis=0))
    bevel = style.bevel * shape.face_radius**1.5
    highest = heights.max(axis=0)
    pull = np.exp(np.maximum(heights - highest, -1) / max(bevel, 0.013))
    rounding = np.exp(np.clip((radius - float(ball) + 1 - highest) / bevel, -30, 10))
    surface = _unit(normals.T @ pull + points * (rounding / radius))
    marks = _Marks(kind, face, style, normals, downs, side)
    nearest = heights.argmax(axis=0)
    ink, depth = marks.at(points, nearest)
    for axis in (0, 1):
        slope = cv2.Sobel(depth, -1, 1 - axis, axis).ravel()
        surface[axis] += slope * (style.depth * side / 260)
    surface = _unit(surface)

    edge = highest
    if style.pattern in ("framed", "ornate"):
        apart = 1 - float(shape.normals[0] @ shape.normals[1])
        edge = 1 - (highest - np.sort(heights, axis=0)[-2]) / apart
    body, painted = _body(style, side, edge, rng), ink.ravel()
    lit, gleam = shine(surface, rays, lamp, rng)
    gleam += lamp.glints * _glints(surface, normals.T.take(nearest, axis=1), depth, rng)
    opacity = cover
    if style.clear:
        behind = points + _unit(rays - 0.5 * surface) * rng.uniform(1.4, 2)
        far = (normals @ behind).argmax(axis=0)
        ghost = cv2.GaussianBlur(marks.at(behind, far)[0], (0, 0), side * rng.uniform(0.01, 0.04))
        facets = np.array([rng.uniform(-0.6, 0.5) for _ in normals], np.float32)[far]
        glow = facets + 0.25 * cloud(rng, side, side, side / 3).ravel()
        body = body * (1 + style.clear * glow)
        body += (_column(style.ink) - body) * ghost.ravel() * (0.3 * style.clear)
        opacity = cover * (1 - 0.35 * style.clear * (1 - painted))
    if style.ghost:
        inward = _unit(rays - 0.5 * surface)
        towards = normals @ inward
        ways = np.where(towards > 0.01, (1 - heights) / np.maximum(towards, 0.01), 9)
        behind = marks.at(points + inward * ways.min(axis=0), ways.argmin(axis=0))[0]
        behind = cv2.GaussianBlur(behind, (0, 0), side * rng.uniform(0.005, 0.02))
        filtered = _column(style.ink) * (_column(style.body) / (max(style.body) + 1)) ** 0.8
        body = body + (filtered - body) * behind.ravel() * style.ghost
    colour = body + (_column(style.ink) - body) * painted
    colour *= lit * (1 - 0.15 * style.depth * depth.ravel())
    colour += (255 * style.gloss) * gleam * (1 - rng.uniform(0, 0.8) * painted)
    layers = np.vstack([np.clip(colour, 0, 255), np.full_like(cover, 255)]) * opacity
    pixels = np.ascontiguousarray(layers.astype(np.uint8).T).reshape(side, side, 4)
    ups, top, down = normals, normals[:1], downs[:1]
    if kind == "d4":  # read from half-way up, and from the side that best faces the camera
        ups, top, down = -normals, -0.5 * top, normals[None, 1 + (normals[1:] @ eye).argmax()]
        down = down - ups[:1] * (down @ ups[0])
    x, y = project(top.T)[:, 0] / extent
    over, under = project((top + 0.01 * down).T)[:, 0] / extent - (x, y)
    seen = _seen(ups, np.array(eye))
    return Sprite(pixels, extent, (float(x), float(y)), seen, float(np.arctan2(under, over)))
