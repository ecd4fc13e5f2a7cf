"""The tray, stand and lamp as `hardware/` prints them; a test holds the two together."""

import math

from fatebox.render.scene import Camera, Light, Mast, Scene, Tray

_PIXELS = (1536, 864)  # as the camera's driver delivers them
_LENS_HEIGHT = 300
_VIEW_DEGREES = 66
_VIEW = 2 * _LENS_HEIGHT * math.tan(math.radians(_VIEW_DEGREES / 2))

# The players sit at the foot of the picture, and the mast stands at its head.
BUILT = Scene(
    tray=Tray(300, 200, wall_thickness=4, wall_height=30, mast=Mast(y=-124, side=24)),
    camera=Camera(_PIXELS, _PIXELS[0] / _VIEW, _LENS_HEIGHT),
    light=Light(x=0, y=-250, height=310, bar=(300, 20)),
)
