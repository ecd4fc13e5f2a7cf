"""What lies in the tray, and how it is lit and filmed.

Places are in millimetres from the tray's centre, x to the right and y down the picture; angles
are in degrees, clockwise.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from cv2.typing import MatLike

from fatebox.render.marks import faces
from fatebox.render.solids import Floats, turn
from fatebox.render.style import Colour, Style

_USUAL_SIZES = {
    "d4": 8,
    "d6": 16,
    "d8": 15,
    "d10": 16,
    "d12": 18,
    "d20": 20,
    "fudge": 16,
    "percentile": 16,
}


@dataclass(frozen=True)
class Mast:
    """It stands outside the middle of a long wall, and is taller than the lamp."""

    y: float
    side: float


@dataclass(frozen=True)
class Tray:
    width: float = 300
    depth: float = 200
    mat: Colour = (70, 95, 40)
    wall: Colour = (48, 46, 45)
    wall_thickness: float = 8
    wall_height: float = 25
    mast: Mast | None = None


@dataclass(frozen=True)
class Camera:
    """Looks straight down. By default the tray's floor just fills the frame."""

    pixels: tuple[int, int] = (1200, 800)
    scale: float = 4.0  # pixels to a millimetre of the floor
    height: float = 300
    x: float = 0
    y: float = 0
    turn: float = 0
    blur: float = 0.5  # in pixels
    noise: float = 1.5  # in grey levels

    def offset(self, x: float, y: float) -> tuple[float, float]:
        """From the point under the camera to a place, along the picture's axes."""
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        x, y = x - self.x, y - self.y
        return cos * x + sin * y, cos * y - sin * x

    def pixel(self, x: float, y: float, z: float = 0) -> tuple[float, float]:
        """Where a point `z` above the floor appears."""
        over, down = self.offset(x, y)
        scale = self.scale * self.height / (self.height - z)
        return (self.pixels[0] - 1) / 2 + over * scale, (self.pixels[1] - 1) / 2 + down * scale

    def place(self, columns: Floats, rows: Floats) -> tuple[Floats, Floats]:
        """The places on the floor that these pixels show."""
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        over = (columns - (self.pixels[0] - 1) / 2) / self.scale
        down = (rows - (self.pixels[1] - 1) / 2) / self.scale
        return self.x + cos * over - sin * down, self.y + sin * over + cos * down


@dataclass(frozen=True)
class Light:
    x: float = -90
    y: float = -120
    height: float = 330
    brightness: float = 1.0
    tint: Colour = (1.0, 1.0, 1.0)  # gains
    hardness: float = 0.3  # 0 a diffuse lamp, 1 a bare bulb
    glare: float = 0.2
    # The length and width of a bar lamp, under which the walls and the mast cast shadows.
    bar: tuple[float, float] | None = None
    room: float = 0.3  # the share of the light that is left in such a shadow


@dataclass(frozen=True)
class Die:
    kind: str  # d4, d6, d8, d10, d12, d20, fudge or percentile
    face: str  # "4"; "+", "-" or "0"
    x: float = 0
    y: float = 0
    spin: float = 0
    style: Style = field(default_factory=Style)
    tilt: float = 0  # about 25 is cocked; anything goes while it tumbles
    towards: float = 0  # the bearing of the tilt
    lift: float = 0  # above the floor: in the air, or on another die
    smear: tuple[float, float] = (0, 0)  # how far it moves while the shutter is open
    size: float = 0  # across the largest ball inside it; by default what is usual for its kind

    @property
    def across(self) -> float:
        return self.size or _USUAL_SIZES[self.kind]

    def pose(self, camera_turn: float = 0) -> Floats:
        """The rotation from lying flat and upright."""
        bearing = math.radians(self.towards - camera_turn)
        tilted = turn((-math.sin(bearing), math.cos(bearing), 0), self.tilt)
        return tilted @ turn((0, 0, 1), self.spin - camera_turn)


@dataclass(frozen=True, eq=False)
class Flat:
    """A picture lying on the floor, such as a card. Later ones cover earlier ones."""

    picture: MatLike  # BGR
    x: float = 0
    y: float = 0
    spin: float = 0
    width: float = 70


@dataclass(frozen=True)
class Token:
    x: float
    y: float
    shape: str = "glass"  # or "coin", "fitting", "pen"
    colour: Colour = (190, 90, 30)
    size: float = 18


@dataclass(frozen=True)
class Hand:
    x: float
    y: float
    spin: float = 0  # at 0 the fingers point up the picture
    lift: float = 60
    skin: Colour = (125, 155, 205)
    shadow_only: bool = False  # it passes the lamp but not the lens


@dataclass(frozen=True)
class Scene:
    dice: Sequence[Die] = ()
    flats: Sequence[Flat] = ()
    tokens: Sequence[Token] = ()
    hand: Hand | None = None
    tray: Tray = field(default_factory=Tray)
    camera: Camera = field(default_factory=Camera)
    light: Light = field(default_factory=Light)


def scatter(
    rng: Random,
    dice: Sequence[tuple[str, Style]],
    around: Sequence[Die | Token] = (),
    tray: Tray | None = None,
) -> list[Die]:
    """A throw of (kind, style) dice, clear of each other, the walls and what is `around`."""
    tray = tray or Tray()
    thrown: list[Die] = []
    for kind, style in dice:
        for _ in range(1000):
            x, y = (rng.uniform(-1, 1) * (side / 2 - 19) for side in (tray.width, tray.depth))
            if all(math.hypot(x - other.x, y - other.y) > 23 for other in (*around, *thrown)):
                break
        else:
            raise ValueError(f"The tray has no room for {len(dice)} more dice.")
        thrown.append(Die(kind, rng.choice(faces(kind)), x, y, rng.uniform(0, 360), style))
    return thrown
