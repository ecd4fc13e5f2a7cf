"""The camera as a part of the box: it keeps the camera open, and does all that is slow.

OpenCV and the networks load on its own thread, after the first screen is up.
"""

import queue
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import TypeVar

from fatebox.box.guide import Guide, Tool
from fatebox.box.loop import EXPECTED, Box
from fatebox.box.parts import Part
from fatebox.box.scripted import Scripted
from fatebox.camera.source import Camera, CameraFault, Controls, Frame
from fatebox.errors import FateboxError
from fatebox.settings.camera import CameraSettings

T = TypeVar("T")

RETRY_S = 1.0
_REFRESH_S = 2.0
_SAVE_S = 60.0  # between writes of what is learnt in play, to spare the SD card
_TOOLS = {
    "camera": "Set up the camera",
    "teach-die": "Teach a die",
    "teach-deck": "Teach a deck",
    "taught": "Dice and decks",
}


def fit_camera(
    box: Box, settings: CameraSettings, folder: Path, camera: Camera | None = None
) -> list[Part]:
    """`camera` takes the place of the one that the settings name."""
    if camera is None and settings.part == "absent":
        return []
    make_camera = (lambda: camera) if camera else partial(_named_camera, settings)
    camera_part = CameraPart(box, folder, make_camera, settings.mirrored)
    for id, label in _TOOLS.items():
        box.add_tool(Tool(id, label, partial(camera_part.start_guide, id)))
    return [camera_part]


class CameraPart:
    name = "camera"

    def __init__(
        self, box: Box, folder: Path, make_camera: Callable[[], Camera], mirrored: bool = False
    ) -> None:
        self.box, self._folder, self._make_camera = box, folder, make_camera
        self.searching = False  # the camera is to find its own focus and exposure
        self._errands: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._mirrored = mirrored
        self._started = self._thinking = False
        self._frame: Frame | None = None
        self._opened_with: Controls | None = None
        self._refresh_at = self._retry_at = self._save_at = 0.0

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
            self._run_errands()
            self.watch.surveyor.table.save()
            self._opened_with = None
            self.camera.close()

    def send(self, errand: Callable[[], object]) -> None:
        """Have something slow done on the camera's thread; the host is told if it is refused."""
        self._errands.put(errand)

    def submit(self, job: Callable[[], T]) -> "Future[T]":
        """As `send`, but the result or the error goes to the caller."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            self.box.post(lambda: None)  # wakes the guide that waits for it

        self.send(run)
        return future

    def preview(self) -> bytes | None:
        """The tray with what was read drawn on it, as a JPEG, made on the caller's thread."""
        if not self._started or not (seen := self.watch.seen):
            return None
        from fatebox.camera.preview import as_jpeg

        return as_jpeg(seen)

    def start_guide(self, id: str) -> Guide:
        if not self._started:
            raise FateboxError("The camera is still starting. Try again in a moment.")
        from fatebox.camera.guides import GUIDES

        return Scripted(GUIDES[id](self))

    def _start(self) -> None:
        import cv2

        import fatebox.camera.guides  # noqa: F401  (here, so that the referee never waits for it)
        from fatebox.camera.watch import Watch
        from fatebox.taught.in_use import InUse

        cv2.setNumThreads(1)  # the networks are too small to gain from more
        self.camera = self._make_camera()
        self.in_use: InUse = InUse(self._folder, self.box.reporter("taught", "taught.damaged"))
        self.in_use.refresh()
        self.watch: Watch = Watch(self.box, self.in_use, self.send)
        self._started = True

    def _capture(self) -> Frame | None:
        if self.box.clock() < self._retry_at:
            return None
        controls = {} if self.searching else self.in_use.stored.controls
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
            self.watch.see(frame.mirrored() if self._mirrored else frame, self.camera.overhead)
        self._run_errands()
        if self.box.clock() >= self._refresh_at and not self.watch.lesson:
            self._refresh_at = self.box.clock() + _REFRESH_S
            self.in_use.refresh()
        if self.box.clock() >= self._save_at and self.watch.at_rest:
            self._save_at = self.box.clock() + _SAVE_S
            self.watch.surveyor.table.save()

    def _run_errands(self) -> None:
        while not self._errands.empty():
            try:
                self._errands.get()()
            except EXPECTED as error:
                self.box.post(partial(self.box.say, str(error)))


def _named_camera(settings: CameraSettings) -> Camera:
    if settings.webcam:
        from fatebox.camera.stand_ins import Webcam

        return Webcam(settings.webcam)
    from fatebox.camera.pi_camera import PiCamera

    return PiCamera(settings.mains_hz)
