"""The Raspberry Pi's camera, through picamera2."""

import logging
from concurrent.futures import CancelledError
from typing import Any

from fatebox.camera.source import HUNG, TIMEOUT_S, Camera, CameraFault, Controls, Frame

# A small output alone would select a sensor mode that sees only the middle of the tray.
SENSOR, OUTPUT = (2304, 1296), (1536, 864)
_FIRST_FRAME_S = 3.0
_FOCUS_MANUAL, _FOCUS_CONTINUOUS = 0, 2  # libcamera's AfModeEnum
_KEEP_HIGHLIGHTS = 1  # AeConstraintModeEnum: a dark mat must not burn out white dice
_FAILURES = (RuntimeError, OSError, IndexError, CancelledError)

log = logging.getLogger(__name__)


class PiCamera(Camera):
    pause_s = 0.0

    def __init__(self, mains_hz: int) -> None:
        self._flicker_us = 1e6 / (2 * mains_hz)
        self._camera: Any = None
        self._metadata: dict[str, Any] = {}

    def open(self, controls: Controls) -> None:
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # the second is a clash of NumPy versions
            raise CameraFault(
                "The camera's library does not load. Install python3-picamera2 with apt.",
                "camera.library",
            ) from error
        try:
            if not Picamera2.global_camera_info():
                raise CameraFault(
                    "No camera is found. Switch off, and check its ribbon.", "camera.missing"
                )
            self._camera = camera = Picamera2()
            wanted = _held(controls) if controls else _SEARCHING
            configuration = camera.create_video_configuration(
                main={"size": OUTPUT, "format": "RGB888"},  # whose arrays are blue, green, red
                sensor={"output_size": SENSOR},
                controls={name: wanted[name] for name in wanted if name in camera.camera_controls},
                buffer_count=4,
            )
            camera.configure(configuration)
            camera.start()
        except _FAILURES as error:
            raise CameraFault(
                "The camera does not start. Run the doctor.", "camera.start"
            ) from error
        self._metadata = {}

    def capture(self) -> Frame:
        try:
            wait = TIMEOUT_S if self._metadata else _FIRST_FRAME_S
            (picture,), self._metadata = self._camera.capture_arrays(["main"], wait=wait)
        except _FAILURES as error:  # a timeout is an OSError
            raise CameraFault(HUNG) from error
        return Frame(picture)

    def settled(self) -> Controls:
        """As bright as the camera chose, in the shortest time that hides the lamp's flicker."""
        seen = self._metadata
        light = seen["ExposureTime"] * seen["AnalogueGain"]
        periods = 2 if light > 4 * self._flicker_us else 1
        exposure = min(light, periods * self._flicker_us)
        found = {"ExposureTime": round(exposure), "AnalogueGain": light / exposure}
        if "ColourGains" in seen:
            found["RedGain"], found["BlueGain"] = seen["ColourGains"]
        if "LensPosition" in seen:
            found["LensPosition"] = seen["LensPosition"]
        return found

    def close(self) -> None:
        camera, self._camera = self._camera, None
        try:
            if camera:
                camera.cancel_all_and_flush()  # or `close` would wait behind a lost capture
                camera.close()
        except _FAILURES as error:
            log.warning("The camera did not close cleanly: %s", error)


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
