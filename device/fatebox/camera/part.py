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
from fatebox.camera.source import Camera, CameraFault, Controls
from fatebox.errors import FateboxError
from fatebox.settings.camera import CameraSettings

T = TypeVar("T")

RETRY_S = 1.0
_REFRESH_S = 2.0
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
    camera_part = CameraPart(
        box, folder, (lambda: camera) if camera else partial(_named_camera, settings)
    )
    for id, label in _TOOLS.items():
        box.add_tool(Tool(id, label, partial(camera_part.start_guide, id)))
    return [camera_part]


class CameraPart:
    name = "camera"

    def __init__(self, box: Box, folder: Path, make_camera: Callable[[], Camera]) -> None:
        self.box, self._folder, self._make_camera = box, folder, make_camera
        self.searching = False  # the camera is to find its own focus and exposure
        self._errands: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._started = False
        self._opened_with: Controls | None = None
        self._refresh_at = self._retry_at = 0.0

    @property
    def working(self) -> bool:
        return self._started and self.watch.seen is not None

    def step(self) -> float:
        if not self._started:
            self._start()
        self._run_errands()
        if self.box.clock() >= self._refresh_at and not self.watch.lesson:
            self._refresh_at = self.box.clock() + _REFRESH_S
            self.in_use.refresh()
        if self.box.clock() < self._retry_at:
            return RETRY_S / 10
        try:
            self._look()
        except CameraFault as error:
            self.close()
            self.watch.blinded()
            self.box.report(error.fault)
            self._retry_at = self.box.clock() + RETRY_S
        return self.camera.pause_s

    def close(self) -> None:
        if self._started:
            self._run_errands()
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
        self.watch: Watch = Watch(self.box, self.in_use, self.send)
        self._started = True

    def _look(self) -> None:
        controls = {} if self.searching else self.in_use.stored.controls
        if controls != self._opened_with:
            self.camera.close()
            self.camera.open(controls)
            self._opened_with = controls
        if frame := self.camera.capture():
            self.box.mended(self.name)
            self.watch.see(frame, self.camera.overhead)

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
