"""Stands in for picamera2 0.3.38, keeping its signatures, colour order and timeouts."""

from concurrent.futures import TimeoutError
from types import SimpleNamespace

import cv2

MODULE_3 = (
    "AeEnable", "AeConstraintMode", "AwbEnable", "ExposureTime", "AnalogueGain", "ColourGains",
    "FrameDurationLimits", "AfMode", "LensPosition",
)  # fmt: skip


class Hardware:
    """What is on the end of the ribbon; `see` gives the scene as blue, green, red."""

    def __init__(self, see):
        self.see, self.controls = see, MODULE_3
        self.attached, self.hung = True, False
        self.running = None  # the configuration of whoever holds the camera
        self.waits = []
        self.automatic = {
            "ExposureTime": 27000, "AnalogueGain": 2.0, "ColourGains": (1.8, 2.1),
            "LensPosition": 3.4,
        }  # fmt: skip


def module(hardware):
    class Picamera2:
        @staticmethod
        def global_camera_info():
            return [{"Model": "imx708", "Id": "/base/imx708@1a", "Num": 0}] * hardware.attached

        def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
            if camera_num >= len(self.global_camera_info()) or hardware.running:
                raise RuntimeError("no such camera, or it is in use")
            self.camera_controls = dict.fromkeys(hardware.controls, (0, 1, 0))
            self.camera_config, self._lost_job = {}, False

        def create_video_configuration(
            self, main=None, lores=None, raw=None, transform=None, colour_space=None,
            buffer_count=6, controls=None, display="main", encode="main", queue=True, sensor=None,
            use_case="video",
        ):  # fmt: skip
            main = {"format": "XBGR8888", "size": (1280, 720)} | (main or {})
            return {"main": main, "controls": controls or {}, "sensor": sensor or {}}

        def configure(self, camera_config=None):
            if unknown := set(camera_config["controls"]) - set(self.camera_controls):
                raise RuntimeError(f"unknown controls: {unknown}")
            self.camera_config = camera_config

        def start(self, config=None, show_preview=False):
            hardware.running = self.camera_config

        def capture_arrays(self, names=("main",), wait=None, signal_function=None):
            assert hardware.running is self.camera_config, "would wait for ever: not started"
            hardware.waits.append(wait)
            if hardware.hung or not hardware.attached:
                assert type(wait) in (int, float), "would wait for ever: no timeout"
                self._lost_job = True
                raise TimeoutError
            config = self.camera_config
            picture = hardware.see()
            if config["sensor"].get("output_size") != (2304, 1296):  # the cropped sensor mode
                height, width = picture.shape[:2]
                picture = picture[height // 6 : -height // 6, width // 6 : -width // 6]
            if picture.shape[1::-1] != config["main"]["size"]:
                picture = cv2.resize(picture, config["main"]["size"])
            order = {"BGR888": cv2.COLOR_BGR2RGB, "XBGR8888": cv2.COLOR_BGR2RGBA}
            if config["main"]["format"] != "RGB888":
                picture = cv2.cvtColor(picture, order[config["main"]["format"]])
            metadata = hardware.automatic | config["controls"]
            known = {
                name: metadata[name] for name in hardware.automatic if name in hardware.controls
            }
            return [picture for _ in names], known

        def cancel_all_and_flush(self):
            self._lost_job = False

        def close(self):
            assert not self._lost_job, "would wait for ever behind the capture that timed out"
            if hardware.running is self.camera_config:
                hardware.running = None

    return SimpleNamespace(Picamera2=Picamera2)
