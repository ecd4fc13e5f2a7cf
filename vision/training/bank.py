"""A bank of dice and decoys, ray-cast once and then laid in many scenes."""

import math
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from fatebox.render.marks import faces, shown
from fatebox.render.props import PROPS, draw_prop
from fatebox.render.solids import SIDES, Floats, solid, turn
from fatebox.render.sprite import Lamp, Sprite, Vector, draw_die
from fatebox.render.style import Style, difference, hsv, random_colour, random_style
from fatebox.render.symbols import Mask
from fatebox_vision.dice.views import MARKS, SHAPES
from training.fonts import font, fonts

# Of a sprite: the smaller its marks, the finer.
_SIDES = {4: 136, 6: 72, 8: 84, 10: 84, 12: 84, 20: 104}
_KINDS = {
    "d4": 33,
    "d6": 38,
    "d8": 13,
    "d10": 22,
    "d12": 18,
    "d20": 26,
    "fudge": 14,
    "percentile": 15,
}
# The side of a close look, in face radii.
_CLOSE = {4: 2.9, 6: 2.8, 8: 2.9, 10: 2.9, 12: 2.6, 20: 3.1}
_CONFUSABLE = ("0", "1", "6", "6", "7", "9", "9", "10", "11", "17")  # and so drawn more often
# The share of each kind that bears symbols.
_SYMBOLIC = {
    "d6": 0.14,
    "d8": 0.06,
    "d10": 0.06,
    "d12": 0.22,
    "d20": 0.06,
}

# Stand-ins for the symbols that people will teach. The simulator's skull and Cthulhu signs are
# not among them, so that they can test teaching.
SYMBOLS = (
    *"☀☂☄★☆☎☘☢☣☤☥☪☮☯☸☹☽♀♂♃♆♈♉♊♏♐♔♘♚♛♜♞♠♣♤♥♧♨♪♫♻⚑⚒⚓⚔⚖⚘⚙⚛⚜⚠⚡✂✈✉✎✔✠✦✪✯✱✵✹✿❀❄❖❦➤➹ΩΨΔΣЖ&?@#",
    *(f"doodle-{number}" for number in range(700)),
)
ALL_MARKS = (*MARKS, *SYMBOLS)


@dataclass(frozen=True)
class Piece:
    """A sprite with what the networks must say of it. Lengths are in the sprite's widths."""

    pixels: Mask
    size: float  # the diameter of a circle as large as its outline
    shape: int = 0
    mark: int = 0
    top: tuple[float, float] = (0, 0)
    close: float = 0
    normals: Floats | None = None
    down: float = 0
    across: float = 0  # between opposite faces


def _size(pixels: Mask) -> float:
    return 2 * math.sqrt(np.count_nonzero(pixels[:, :, 3] > 80) / math.pi) / len(pixels)


def _lamp(rng: Random) -> Lamp:
    angle, low = rng.uniform(0, 2 * math.pi), rng.choice([0.4, 1, 2]) * rng.random()
    ambient = rng.uniform(0.1, 0.85)
    return Lamp(
        towards=(low * math.cos(angle), low * math.sin(angle), 1),
        power=(1 - ambient) * rng.uniform(0.9, 1.4) * (1 + 0.2 * low),
        ambient=ambient,
        breadth=rng.uniform(0.15, 0.7),
        glare=rng.random() ** 2 * 0.6,
        falloff=rng.choice([1, 1, 1, rng.uniform(1, 3)]) if low < 0.5 else 1,
    )


def _casino(style: Style, rng: Random) -> Style:
    """Sharp and clear, with large flush pips: those underneath show through."""
    hue, spread = rng.choice([0, 0.62, rng.random()]), rng.choice([0.46, 0.5, 0.54, 0.58, 0.62])
    body = hsv(hue, rng.uniform(0.6, 1), rng.uniform(0.15, 0.7))
    return replace(
        style,
        body=body,
        vein=hsv(hue, rng.uniform(0.7, 1), rng.uniform(0.1, 0.6)),
        ink=hsv(0.1, rng.uniform(0, 0.1), rng.uniform(0.85, 1)),
        clear=rng.choice([0, rng.random()]),
        ghost=rng.uniform(0.25, 0.95),
        stamp=rng.choice([0, rng.uniform(0.2, 0.75)]),
        worn=rng.choice([0, 0, style.worn]),
        depth=rng.choice([0, 0, style.depth]),
        pip_spread=spread,
        pip_size=round(spread * rng.uniform(0.36, 0.5), 2),
        big_one=1,
    )


def _pipped(style: Style, rng: Random) -> Style:
    if rng.random() < 0.15:
        return _casino(style, rng)
    if rng.random() < 0.35:  # pips stay legible on very little
        while difference(style.body, style.ink) > 90:
            style = replace(random_style(rng, contrast=24), pips=True)
    if rng.random() < 0.1:  # told from the body by hue alone
        body = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.15, 0.4))
        ink = hsv(rng.choice([0, rng.random()]), rng.uniform(0.7, 0.9), rng.uniform(0.45, 0.7))
        style = replace(style, body=body, ink=ink, vein=rng.choice([body, style.body]))
    elif rng.random() < 0.14:  # so dark that little but the pips can be seen
        body = hsv(rng.random(), rng.random(), rng.uniform(0.03, 0.2))
        style = replace(style, body=body, vein=body, ink=hsv(0, 0, rng.uniform(0.45, 1)))
    return style


def _huddled(style: Style, rng: Random) -> Style:
    """Pips drawn together, most often because the die was tumbled round."""
    spread = rng.choice([0.3, 0.34, 0.38, 0.42, 0.46])
    worn = rng.uniform(0.7, 1.3) if rng.random() < 0.65 else rng.uniform(0, 0.3)
    pip_size = round(spread * rng.uniform(0.36, 0.56 if worn < 0.5 else 0.49), 2)
    return replace(style, worn=worn, pip_spread=spread, pip_size=pip_size)


def _sparkling(style: Style, rng: Random) -> Style:
    """With wisps or flecks that are nearly as bright as its marks."""
    light, share = rng.choice([style.ink, hsv(0, 0, 1)]), rng.uniform(0.4, 1)
    blue, green, red = (a + (b - a) * share for a, b in zip(style.body, light, strict=True))
    return replace(style, pattern=rng.choice(["pearly", "glitter"]), vein=(blue, green, red))


def _style(rng: Random, kind: str, face: str) -> Style:
    style = random_style(rng, fonts(), contrast=rng.choice([70 if kind == "d4" else 45, 70, 90]))
    if kind == "d6" and style.pips:
        style = _pipped(style, rng)
    if kind == "d6" and not style.ghost and rng.random() < 0.4:
        style = _huddled(style, rng)
    if kind == "d6" and rng.random() < 0.08:  # the single pip is a wide bowl, often red
        style = replace(style, big_one=round(rng.uniform(0.4, 0.68) / style.pip_size, 1))
    if not style.ghost and rng.random() < (0.3 if kind == "d4" else 0.12):
        style = _sparkling(style, rng)
    if kind in ("d10", "d12", "d20") and face in ("6", "9"):
        # The way it stands on its face is a hint, which a dot or a line overrules. With neither
        # it is all that tells, and on a d12 makers do not agree on it.
        bare = rng.random() < 0.1
        turned = 0.5 if kind == "d12" else 0 if bare else 0.15
        style = replace(style, bare_six=bare, on_their_heads=rng.random() < turned)
    if kind == "d12" and rng.random() < 0.25:
        style = replace(style, skew=rng.uniform(0.03, 0.16), worn=rng.uniform(0.3, 1))
    elif rng.random() < 0.03:  # all but regular, its numerals set askew
        style = replace(style, skew=0.002)
    if rng.random() < 0.25:
        across = rng.choice([12, 16, 20, 24, 28, 33])
        steep = rng.choice([0.45, 0.6, 0.8, 1.1] if across < 30 else [0.7, 0.9, 1.1])
        style = replace(style, flag=(across, round(across * steep)))
    if kind != "d4" and rng.random() < 0.04:
        style = replace(style, pattern="ornate", pips=False)
    if rng.random() < _SYMBOLIC.get(kind, 0):
        marked = faces(kind) if rng.random() < 0.6 else [face]
        symbols = tuple((name, rng.choice(SYMBOLS)) for name in marked)
        if len(marked) > 1:
            style = replace(style, font=font("DejaVuSans"))
        elif len(symbols[0][1]) == 1:
            style = replace(style, font=font("DejaVuSans-Bold"))
        style = replace(style, symbols=symbols)
    return style


def _mirror_lamps(sprite: Sprite, rng: Random) -> None:
    """The commas and hooks of light on a polished face that is not quite flat: not pips."""
    side = len(sprite.pixels)
    glints = np.zeros((4 * side, 4 * side), np.uint8)
    for _ in range(rng.randint(1, 3)):
        x, y = (4 * side * (0.5 + part + rng.gauss(0, 0.11)) for part in sprite.top)
        bearing, bend, width = rng.uniform(0, 7), rng.gauss(0, 0.13), side * rng.uniform(0.03, 0.13)
        step, bright = max(width / 5, side * rng.uniform(0.02, 0.07)), rng.uniform(90, 255)
        for along in np.linspace(0.1, 3, 16):
            x, y = x + step * math.cos(bearing), y + step * math.sin(bearing)
            bearing += bend
            cv2.circle(glints, (round(x), round(y)), round(width * math.sin(along)), (bright,), -1)
    small = cv2.resize(glints, (side, side), interpolation=cv2.INTER_AREA)
    light = cv2.GaussianBlur(small, (0, 0), rng.uniform(0.3, 1)) * (sprite.pixels[:, :, 3] / 255)
    sprite.pixels[:, :, :3] = np.minimum(sprite.pixels[:, :, :3] + light[:, :, None], 255)


def random_die(rng: Random) -> Piece:
    kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
    confusable = [face for face in _CONFUSABLE if face in faces(kind) and kind not in ("d4", "d6")]
    face = rng.choice(faces(kind) + confusable)
    style = _style(rng, kind, face)
    tilt = rng.uniform(10, 48 if 4 < SIDES[kind] < 12 else 30) if rng.random() < 0.17 else 0
    about, bearing = rng.uniform(0, 2 * math.pi), rng.uniform(0, 2 * math.pi)
    pose = turn((math.cos(about), math.sin(about), 0), tilt) @ turn((0, 0, 1), rng.uniform(0, 360))
    height, lean = rng.uniform(10, 45), rng.triangular(0, 0.7, 0.3) if not tilt else 0.25
    lean *= rng.random() if tilt or rng.random() < 0.3 else 1
    lean *= 1.3 if SIDES[kind] <= 6 and rng.random() < 0.3 else 1  # these bear a tilted camera
    height *= 2 if kind == "d4" else 1  # whose unit is half as long
    eye = (height * lean * math.cos(bearing), height * lean * math.sin(bearing), height)
    lamp = _lamp(rng)
    if kind == "d4":  # a lamp overhead hardly lights its sides, and black teaches nothing
        lamp = replace(lamp, ambient=rng.uniform(0.5, 1), power=rng.uniform(0.3, 0.7), falloff=1)
    return _drawn(kind, face, style, pose, eye, lamp, rng)


def random_set(rng: Random) -> list[Piece]:
    """Cubes of one make, seen from above and square to the picture, to be packed side by side."""
    kind, lamp = rng.choices(["d6", "fudge"], [6, 1])[0], _lamp(rng)
    style = random_style(rng, fonts(), contrast=65)
    if rng.random() < 0.5:
        ivory = hsv(0.12, rng.uniform(0, 0.25), rng.uniform(0.75, 1))
        style = replace(style, body=ivory, ink=hsv(0, 0, 0.1), pattern="plain", clear=0)
    eye = (rng.gauss(0, 4), rng.gauss(0, 4), rng.uniform(25, 45))
    poses = ((face, turn((0, 0, 1), 90 * rng.randrange(4))) for face in faces(kind))
    return [_drawn(kind, face, style, pose, eye, lamp, rng) for face, pose in poses]


def _drawn(
    kind: str, face: str, style: Style, pose: Floats, eye: Vector, lamp: Lamp, rng: Random
) -> Piece:
    sprite = draw_die(kind, face, style, pose, eye, lamp, _SIDES[SIDES[kind]])
    if rng.random() < (0.4 if kind == "d6" and style.pips else 0.08):
        _mirror_lamps(sprite, rng)
    return Piece(
        sprite.pixels,
        _size(sprite.pixels),
        shape=SHAPES.index("d6" if kind == "fudge" else kind),
        mark=ALL_MARKS.index(shown(kind, face, style)),
        top=sprite.top,
        close=_CLOSE[SIDES[kind]] * solid(SIDES[kind]).face_radius / sprite.extent,
        normals=sprite.normals,
        down=sprite.down,
        across=2 / sprite.extent,
    )


def random_decoy(rng: Random) -> Piece:
    shape = rng.choices(PROPS, [3, 2, 4, 1, 1])[0]
    colour = random_colour(rng)
    if shape in ("hand", "coin"):
        colour = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.05, 0.65), rng.uniform(0.3, 0.95))
    pixels = draw_prop(shape, colour, _lamp(rng), rng.getrandbits(30), 80)
    return Piece(pixels, {"hand": 0.13, "pen": 0.3}.get(shape, 0.93))
