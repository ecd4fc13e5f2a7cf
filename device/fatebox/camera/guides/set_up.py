"""Camera set-up: find the tray, and fix focus, exposure and white balance."""

from functools import partial
from typing import TYPE_CHECKING

from fatebox.box.guide import Prompt
from fatebox.camera.guides.steps import Actions, Stepwise
from fatebox.camera.source import Controls, Frame
from fatebox_vision.errors import VisionError
from fatebox_vision.pictures import Picture
from fatebox_vision.tray import Outline, find_tray

if TYPE_CHECKING:
    from fatebox.camera.part import CameraPart

TITLE = "Camera set-up"
SETTLE_S = 3.0
_SMALLEST_TRAY = 700  # pixels along it; below that a 16 mm die is hard to read


class SetUp(Stepwise):
    def __init__(self, camera_part: "CameraPart") -> None:
        super().__init__(camera_part)
        self._settled_at: float | None = None
        self._measuring = False
        text = "Lamp on. Lay one card or a few dice in the middle of the tray."
        self.show(Prompt(TITLE, text=text), {"Start": self._start, "Cancel": self.close})

    def close(self) -> None:
        self.camera_part.searching = self._measuring = False
        super().close()

    def see(self, frame: Frame, still: Picture | None) -> None:
        if not (self._measuring and self.camera_part.searching):
            return
        now = self.camera_part.box.clock()
        if self._settled_at is None:
            self._settled_at = now + SETTLE_S
        if now >= self._settled_at and still is not None:
            self._measuring = False
            self.camera_part.box.post(
                partial(self._found, *_measure(frame), self.camera_part.camera.settled())
            )

    def _start(self) -> None:
        self._settled_at = None
        self.camera_part.searching = self._measuring = True
        self.show(Prompt(TITLE, "Hands off", "Finding focus, light and the tray."), {})

    def _found(self, outline: Outline | None, remark: str, controls: Controls) -> None:
        if self.closed:
            return
        if outline or self.camera_part.camera.overhead:
            self._keep(outline, controls, remark if outline else "The tray fills the picture.")
            return
        whole = partial(self._keep, None, controls, "The whole picture is watched.")
        actions: Actions = {
            "Try again": self._start,
            "Use whole picture": whole,
            "Cancel": self.close,
        }
        self.show(Prompt(TITLE, text=remark), actions)

    def _keep(self, outline: Outline | None, controls: Controls, remark: str) -> None:
        def done() -> None:
            self.camera_part.searching = False
            self.show(Prompt(TITLE, "Ready", remark), {"Done": self.close, "Again": self._start})

        corners = outline.corners if outline else None
        self.work(
            partial(self.camera_part.in_use.store, corners=corners, controls=dict(controls)), done
        )


def _measure(frame: Frame) -> tuple[Outline | None, str]:
    try:
        outline = find_tray(frame.picture)
    except VisionError as error:
        return None, str(error)
    if max(outline.crop(frame.picture, outline).shape) < _SMALLEST_TRAY:
        return outline, "The tray looks small. Lower the camera."
    return outline, f"The tray fills {outline.share:.0%} of the picture."
