"""The Raspberry Pi's camera, through picamera2."""

import logging
import os
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Literal

from fatebox.camera.exposure import choose_exposure
from fatebox.camera.source import HUNG, TIMEOUT_S, Camera, CameraFault, Controls, Frame
from fatebox.errors import FateboxError
from fatebox_vision.pictures import Picture

OUTPUT = (1536, 864)  # of a Module 3; another sensor keeps this width, and its own shape
_FIRST_FRAME_S = 3.0
_FOCUS_MANUAL, _FOCUS_CONTINUOUS = 0, 2  # libcamera's AfModeEnum
_SCANNING, _FOCUSED = 1, 2  # AfStateEnum
_FRAMES_TO_FOCUS = 90
_KEEP_HIGHLIGHTS = 1  # AeConstraintModeEnum
_FRAMES_TO_OBEY = 10  # a control takes effect some frames after it is set
_FAILURES = (RuntimeError, OSError, IndexError, CancelledError)

log = logging.getLogger(__name__)


class PiCamera(Camera):
    pause_s = 0.0

    def __init__(self, mains_hz: int | Literal["auto"]) -> None:
        self._mains_hz = (50, 60) if mains_hz == "auto" else (mains_hz,)
        self._camera: Any = None
        self._metadata: dict[str, Any] = {}

    def open(self, controls: Controls) -> None:
        picamera2 = _library()
        try:
            if not picamera2.global_camera_info():
                text = "No camera is found. Switch off, and check its ribbon."
                raise CameraFault(text, "camera.missing")
            self._camera = camera = _opened(picamera2)
            # Each Pi camera has a mode of half its size that sees the whole view. Any other
            # request may select a cropped mode, and an output of another shape is cropped too.
            width, height = camera.sensor_resolution
            output = (OUTPUT[0], 2 * round(OUTPUT[0] * height / width / 2))
            configuration = camera.create_video_configuration(
                main={"size": output, "format": "RGB888"},  # whose arrays are blue, green, red
                sensor={"output_size": (width // 2, height // 2)},
                controls=self._known(_held(controls) if controls else _SEARCHING),
                buffer_count=4,
            )
            camera.configure(configuration)
            camera.start()
        except _FAILURES as error:
            text = "The camera does not start. Run the doctor."
            raise CameraFault(text, "camera.start") from error
        self._metadata = {}

    def capture(self) -> Frame:
        if not self._camera:
            raise CameraFault(HUNG)
        try:
            wait = TIMEOUT_S if self._metadata else _FIRST_FRAME_S
            (picture,), self._metadata = self._camera.capture_arrays(["main"], wait=wait)
        except _FAILURES as error:  # a timeout is an OSError
            raise CameraFault(HUNG) from error
        return Frame(picture)

    def settled(self) -> Controls:
        self._await_focus()
        seen, found = self._metadata, {}
        if "ColourGains" in seen:
            found["RedGain"], found["BlueGain"] = seen["ColourGains"]
        if "LensPosition" in seen:
            found["LensPosition"] = seen["LensPosition"]
        try:
            return {**found, **choose_exposure(_light(seen), self._mains_hz, self._trial)}
        finally:  # the trials have left it under our control
            self.close()
            self.open({})

    def close(self) -> None:
        camera, self._camera = self._camera, None
        try:
            if camera:
                camera.cancel_all_and_flush()  # or `close` would wait behind a lost capture
                camera.close()
        except _FAILURES as error:
            log.debug("The camera did not close cleanly: %s", error)

    def _await_focus(self) -> None:
        """A lens that found nothing still gives a position, at which every picture is blurred."""
        for _ in range(_FRAMES_TO_FOCUS):
            self.capture()
            if self._metadata.get("AfState") != _SCANNING:
                break
        if "AfMode" in self._camera.camera_controls and self._metadata.get("AfState") != _FOCUSED:
            raise FateboxError("It cannot focus. Lay a card in the middle, and light it well.")

    def _trial(self, exposure: Controls, flicker_us: float) -> tuple[Picture, Picture]:
        wanted, frame_us = _held(exposure), round(4.5 * flicker_us)
        self._camera.set_controls(self._known(wanted | {"FrameDurationLimits": (frame_us,) * 2}))
        for _ in range(_FRAMES_TO_OBEY):
            picture = self.capture().picture
            in_step = abs(self._metadata.get("FrameDuration", 0) / frame_us - 1) < 0.02
            if in_step and abs(_light(self._metadata) / _light(wanted) - 1) < 0.15:
                break
        return picture, self.capture().picture

    def _known(self, controls: dict[str, Any]) -> dict[str, Any]:
        return {name: controls[name] for name in controls if name in self._camera.camera_controls}


def _library() -> Any:
    # The camera is tried again every second, and its fault is logged once, with the cause.
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    logging.getLogger("picamera2").setLevel(logging.CRITICAL)
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # the second is a clash of NumPy versions
        text = "The camera's library does not load. Install python3-picamera2 with apt."
        raise CameraFault(text, "camera.library") from error
    return Picamera2


def _opened(picamera2: Any) -> Any:
    """`Picamera2()`, in two steps: one that fails has already made a pipe, and never closes it."""
    camera = picamera2.__new__(picamera2)
    try:
        camera.__init__()
    except BaseException:
        with suppress(Exception):  # it is half made
            camera.close()
        if (pipe := getattr(camera, "notifymeread", None)) and not pipe.closed:
            pipe.close()
            os.close(camera.notifyme_w)
        raise
    return camera


def _light(controls: dict[str, Any]) -> float:
    return float(controls["ExposureTime"] * controls["AnalogueGain"])


_SEARCHING: dict[str, Any] = {
    "AeEnable": True,
    "AwbEnable": True,
    "AeConstraintMode": _KEEP_HIGHLIGHTS,
    "AfMode": _FOCUS_CONTINUOUS,
}


def _held(controls: Controls) -> dict[str, Any]:
    held: dict[str, Any] = {}
    if {"ExposureTime", "AnalogueGain"} <= controls.keys():
        held |= {"AeEnable": False, "ExposureTime": round(controls["ExposureTime"])}
        held["AnalogueGain"] = controls["AnalogueGain"]
    if {"RedGain", "BlueGain"} <= controls.keys():
        held |= {"AwbEnable": False, "ColourGains": (controls["RedGain"], controls["BlueGain"])}
    if "LensPosition" in controls:
        held |= {"AfMode": _FOCUS_MANUAL, "LensPosition": controls["LensPosition"]}
    return held
