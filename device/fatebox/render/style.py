"""What a die is made of and how it is marked."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

Colour = tuple[float, float, float]  # blue, green, red; 0 to 255


@dataclass(frozen=True)
class Style:
    body: Colour = (225, 232, 236)
    ink: Colour = (25, 22, 22)
    vein: Colour = (225, 232, 236)  # the second colour of a pattern
    pattern: str = "plain"  # or "marbled", "speckled", "pearly", "glitter", "framed", "ornate"
    clear: float = 0.0  # 0 opaque, 1 like glass
    ghost: float = 0.0  # how plainly the far side's marks show through, in the body's own hue
    gloss: float = 0.5
    bevel: float = 0.06  # the width of a rounded edge
    worn: float = 0.25  # 0 sharp corners, 1 ground almost to a ball
    skew: float = 0.0  # how far the faces stray from the regular solid's
    depth: float = 0.6  # of pips and engraving
    pips: bool = True  # on a d6; otherwise numerals
    pip_size: float = 0.19
    pip_spread: float = 0.52
    big_one: float = 1.0  # the single pip, in ordinary pips
    font: str = ""  # a font file; by default the one inside Pillow
    mark_size: float = 0.5  # 0 to 1, over the range that real dice have
    weight: int = 1  # strokes thickened (or, below 0, thinned)
    stretch: float = 1.0
    flag: tuple[int, int] | None = None  # a 1's own stroke, across and down, in 72nds of its height
    underline: bool = False  # 6 and 9 carry a line, not a dot
    bare_six: bool = False  # or neither
    on_their_heads: bool = False  # the numerals, against the maker's habit
    d4_at_base: bool = False  # a d4 is read along its bottom edges, not at its tip
    tens_turn: int = 0  # quarter turns of a percentile die's numerals: most lie along the face
    small_zero: bool = False  # on a percentile die
    stamp: float = 0.0  # the strength of a casino's lettering among the pips
    symbols: tuple[tuple[str, str], ...] = ()  # (face, the symbol drawn in its place)
    seed: int = 0  # the pattern, the order of the other faces and small habits of the maker


SKULLS = Style(body=(30, 28, 28), ink=(230, 235, 235), symbols=(("1", "skull"),))
_CTHULHU_FACES = ["elder-sign", *["tentacle"] * 4, "eye", *["yellow-sign"] * 5, "cthulhu"]
CTHULHU = Style(
    body=(50, 95, 30),
    ink=(90, 220, 235),
    vein=(30, 50, 20),
    pattern="marbled",
    symbols=tuple((str(face), name) for face, name in enumerate(_CTHULHU_FACES, 1)),
)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return 255 * blue, 255 * green, 255 * red


def random_colour(rng: Random) -> Colour:
    """White, black and strong colours, as often as dice and tables have them."""
    saturation, value = rng.choices(
        [((0, 0.25), (0.75, 1)), ((0, 0.4), (0.04, 0.25)), ((0.55, 1), (0.3, 1)), ((0, 1), (0, 1))],
        [2, 1.5, 4, 2.5],
    )[0]
    return hsv(rng.random(), rng.uniform(*saturation), rng.uniform(*value))


def difference(one: Colour, other: Colour) -> float:
    """How well one colour shows on another: mostly by lightness, a little by hue."""
    blue, green, red = (a - b for a, b in zip(one, other, strict=True))
    return abs(0.11 * blue + 0.59 * green + 0.3 * red) + 0.25 * max(map(abs, (blue, green, red)))


def random_style(rng: Random, fonts: Sequence[str] = ("",), contrast: float = 90) -> Style:
    """A die from any maker, its ink differing from its body by at least `contrast`."""
    while True:
        body = random_colour(rng)
        white, black = hsv(0.1, rng.uniform(0, 0.15), rng.uniform(0.8, 1)), hsv(0, 0, 0.08)
        gold = hsv(rng.uniform(0.08, 0.16), rng.uniform(0.5, 0.9), rng.uniform(0.6, 0.95))
        bright = hsv(rng.random(), rng.uniform(0.7, 1), rng.uniform(0.45, 0.9))
        ink = rng.choices([white, black, gold, bright, random_colour(rng)], [3, 3, 1.5, 1.5, 1])[0]
        shade, pale = rng.uniform(0.3, 1.3), rng.choice([0, rng.uniform(0, 90)])
        blue, green, red = (min(255, c * shade + pale) for c in body)
        vein = (blue, green, red) if rng.random() < 0.7 else random_colour(rng)
        least = min(difference(body, ink), difference(vein, ink) / 0.7)
        if least >= max(contrast, difference(body, vein)):  # marks stand out more than the pattern
            break
    patterns = {"plain": 52, "marbled": 28, "speckled": 15, "framed": 5}
    spread = rng.uniform(0.4, 0.64)
    style = Style(
        body=body,
        ink=ink,
        vein=vein,
        pattern=rng.choices(list(patterns), list(patterns.values()))[0],
        clear=rng.uniform(0.3, 1) if rng.random() < 0.2 else 0,
        gloss=rng.random(),
        bevel=rng.choice([0.02, 0.04, 0.06, 0.1]) * rng.uniform(0.7, 1.3),
        worn=rng.choice([rng.uniform(0, 0.3), rng.uniform(0, 1)]),
        depth=rng.uniform(0, 1.2),
        pips=rng.random() < 0.7,
        pip_size=round(spread * rng.uniform(0.27, 0.49), 2),
        pip_spread=round(spread / 2, 2) * 2,
        big_one=rng.choice([1, 1, 1, 1, 1.3, 1.6, 2]),
        font=rng.choice(fonts),
        mark_size=rng.random(),
        weight=rng.choice([-1, 0, 0, 0, 1]),
        stretch=rng.uniform(0.8, 1.15),
        underline=rng.random() < 0.45,
        seed=rng.getrandbits(30),
    )
    habits = Random(style.seed)
    return replace(
        style,
        d4_at_base=habits.random() < 0.45,
        tens_turn=habits.choice([0, 1, 1, 3, 3]),
        small_zero=habits.random() < 0.4,
    )
