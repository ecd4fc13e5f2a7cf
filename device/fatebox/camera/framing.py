"""Keeps the tray in the frame: crops to it, and follows it when the camera is knocked."""

from collections.abc import Callable

from fatebox.camera.source import Frame
from fatebox_vision.dice.reading import Rect
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Outline, find_tray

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
        report(None)

    def crop(self, frame: Frame) -> Picture:
        if frame.take or not (self._outline and self.set_up):
            return frame.picture
        return self._outline.crop(frame.picture, self.set_up)

    def floor(self, frame: Frame) -> Rect | None:
        """Within the crop; None where the walls are not known."""
        if frame.take or not (self._outline and self.set_up):
            return None
        return self._outline.floor_in_crop(frame.picture, self.set_up)

    def knocked(self, frame: Frame) -> bool:
        """Whether the tray has moved in the picture since the last still frame."""
        if frame.take or not (self._outline and self.set_up):
            return False
        was_lost, outline = self.lost, self._outline
        self.lost = not outline.holds(frame.picture)
        found = outline_in(frame) if self.lost else None
        if found and 0.8 < found.share / self.set_up.share < 1.25:
            self._outline, self.lost = found, False
        if self.lost != was_lost:
            self._report(LOST if self.lost else None)
        return self.lost != was_lost or self._outline is not outline
