"""Keeps the tray in the frame: crops to it, and follows it when the camera is knocked."""

from collections.abc import Callable

from fatebox.camera.source import Frame
from fatebox_vision.dice.reading import Rect
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Outline, find_tray
from fatebox_vision.tray.outline import Crop, crop_of, same_rim

LOST = "The tray or the camera was knocked. Centre the tray under it."


def outline_in(frame: Frame) -> Outline | None:
    try:
        return find_tray(frame.picture)
    except VisionError:
        return None


class Framing:
    def __init__(self, set_up: Outline | None, report: Callable[[str | None], None]) -> None:
        self.set_up, self.lost = set_up, False
        self._outline, self._report = set_up, report
        self._checked: Picture | None = None
        report(None)

    def crop(self, frame: Frame) -> Picture:
        if not (placed := self._placed(frame)):
            return frame.picture
        left, top, width, height = placed.window
        return frame.picture[top : top + height, left : left + width]

    def floor(self, frame: Frame) -> Rect | None:
        """Within the crop; None where the walls are not known."""
        return placed.floor if (placed := self._placed(frame)) else None

    def _placed(self, frame: Frame) -> Crop | None:
        if frame.take or not (self._outline and self.set_up):
            return None
        return crop_of(self._outline, self.set_up, frame.picture.shape)

    def knocked(self, frame: Frame, small: Picture) -> bool:
        """Whether the tray has moved in the picture since the last still frame.

        `small` is the crop, reduced. While its rim looks as it did, so do the walls.
        """
        if frame.take or not (self._outline and self.set_up):
            return False
        if not self.lost and self._checked is not None and same_rim(self._checked, small):
            return False
        self._checked = small
        was_lost, outline = self.lost, self._outline
        self.lost = not outline.holds(frame.picture)
        found = outline_in(frame) if self.lost else None
        if found and 0.8 < found.share / self.set_up.share < 1.25:
            self._outline, self.lost = found, False
        if self.lost != was_lost:
            self._report(LOST if self.lost else None)
        return self.lost != was_lost or self._outline is not outline
