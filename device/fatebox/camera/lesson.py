"""What the camera shows to a guide that has the tray to itself."""

from dataclasses import dataclass

from fatebox.camera.source import Frame
from fatebox_vision.dice.reading import Rect
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Landing


@dataclass(frozen=True, eq=False)
class Rest:
    """The tray between two motions."""

    picture: Picture
    floor: Rect | None = None


@dataclass(frozen=True, eq=False)
class Shot:
    landing: Landing
    picture: Picture


class Lesson:
    """The tray as a guide sees it. While there is one, nothing there answers a question.

    The camera's thread replaces the attributes, and a guide reads them on the referee's.
    """

    def __init__(self, kind: str = "") -> None:
        self.kind = kind  # of die that it expects, if any
        self.aiming = False  # the page is to show all that the camera sees, and not just the tray
        self.searching = False  # the camera is to find its own focus and exposure
        self.frame: Frame | None = None  # the latest, uncropped
        self.rest: Rest | None = None  # None while anything moves
        self.shot: Shot | None = None  # the dice as they last came to rest
