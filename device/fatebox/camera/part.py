"""The camera as a part of the box: it keeps the camera open, and does all that is slow.

OpenCV and the networks load on its own thread, after the first screen is up.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from fatebox.box.guide import Script, Tool
from fatebox.box.loop import Box
from fatebox.camera.keeper import Keeper
from fatebox.camera.source import Camera, CameraFault, Controls, Frame
from fatebox.errors import FateboxError
from fatebox.settings.sections import CameraSettings

RETRY_S = 1.0
_REFRESH_S = 2.0
_SAVE_S = 60.0  # between writes of what is learnt in play, to spare the SD card
_TOOLS = {
    "camera": "Set up the camera",
    "teach-die": "Teach a die",
    "teach-deck": "Teach a deck",
    "taught": "Dice and decks",
}


class CameraPart:
    name = "camera"

    def __init__(
        self, box: Box, settings: CameraSettings, folder: Path, camera: Camera | None = None
    ) -> None:
        """`camera` takes the place of the one that the settings name."""
        self.box, self._settings, self._folder, self._stand_in = box, settings, folder, camera
        self._started = self._thinking = False
        self._frame: Frame | None = None
        self._opened_with: Controls | None = None
        self._refresh_at = self._retry_at = self._save_at = 0.0
        for id, label in _TOOLS.items():
            box.add_tool(Tool(id, label, partial(self.start_guide, id)))
        self.keeper = Keeper(box, settings, folder)  # a part too, with a thread of its own

    @property
    def working(self) -> bool:
        return self._started and self.watch.seen is not None

    @property
    def slow(self) -> bool:
        """Only a step that waits for the camera can be hung; reading takes as long as it takes."""
        return not self._started or self._thinking

    def step(self) -> float:
        """By turns, it takes a frame and makes sense of it."""
        if not self._started:
            self._start()
            return 0
        self._thinking = not self._thinking
        if self._thinking:
            self._frame = self._capture()
            return 0
        self._think()
        return RETRY_S / 10 if self.box.clock() < self._retry_at else self.camera.pause_s

    def close(self) -> None:
        if self._started:
            self.watch.errands.run()
            self.watch.surveyor.table.save()
            self._opened_with = None
            self.camera.close()

    def preview(self) -> bytes | None:
        """The tray with what was read drawn on it, as a JPEG, made on the caller's thread."""
        return seen.as_jpeg() if self._started and (seen := self.watch.seen) else None

    def start_guide(self, id: str) -> Script:
        if not self._started:
            raise FateboxError("The camera is still starting. Try again in a moment.")
        return self._naming_faults(self._guides[id](self.watch))

    def _naming_faults(self, script: Script) -> Script:
        """A lesson that waits to be shown something says so when the camera cannot see it."""
        choice = None
        with closing(script), suppress(StopIteration):
            while True:
                prompt, faults = script.send(choice), self.box.state.faults
                fault = prompt.wants and (faults.get(self.name) or faults.get("lamp"))
                choice = yield replace(prompt, text=fault) if fault else prompt

    def _start(self) -> None:
        """The guides are imported here too, so that the referee never waits for them."""
        import cv2

        from fatebox.camera.guides import deck, die, set_up, taught
        from fatebox.camera.watch import Watch

        cv2.setNumThreads(1)  # the networks are too small to gain from more
        self.camera = self._stand_in or _named_camera(self._settings)
        self.watch: Watch = Watch(self.box, self._folder, self.camera, self.keeper)
        self._guides: dict[str, Callable[[Watch], Script]] = {
            "camera": set_up.set_up,
            "teach-die": die.teach_die,
            "teach-deck": deck.teach_deck,
            "taught": taught.choose_taught,
        }
        self._started = True

    def _capture(self) -> Frame | None:
        if self.box.clock() < self._retry_at:
            return None
        lesson = self.watch.lesson
        controls = {} if lesson and lesson.searching else self.watch.in_use.stored.controls
        try:
            if controls != self._opened_with:
                self.camera.close()
                self.camera.open(controls)
                self._opened_with = controls
            return self.camera.capture()
        except CameraFault as error:
            self._opened_with, self._retry_at = None, self.box.clock() + RETRY_S
            self.camera.close()
            self.watch.blinded()
            self.box.report(error.fault)
            return None

    def _think(self) -> None:
        frame, self._frame = self._frame, None
        if frame:
            self.box.mended(self.name)
            self.watch.see(frame.mirrored() if self._settings.mirrored else frame)
        self.watch.errands.run()
        if self.box.clock() >= self._refresh_at and not self.watch.lesson:
            self._refresh_at = self.box.clock() + _REFRESH_S
            self.watch.in_use.refresh()
        if self.box.clock() >= self._save_at and self.watch.at_rest:
            self._save_at = self.box.clock() + _SAVE_S
            self.watch.surveyor.table.save()


def _named_camera(settings: CameraSettings) -> Camera:
    if settings.webcam:
        from fatebox.camera.stand_ins import Webcam

        return Webcam(settings.webcam)
    from fatebox.camera.pi_camera import PiCamera

    return PiCamera(settings.mains_hz)
