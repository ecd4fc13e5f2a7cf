import gc
import sys
from pathlib import Path

import numpy as np
import pytest

from fatebox.box.parts import HUNG_AFTER_S
from fatebox.camera.pi_camera import OUTPUT, PiCamera
from fatebox.camera.source import FRAME_S, CameraFault
from fatebox.errors import FateboxError
from fatebox.render import Camera, Scene, render
from fatebox.settings.sections import CameraSettings
from fatebox.taught.camera_file import load_camera_file
from tests.device.camera import picamera2_stand_in as stand_in


@pytest.fixture
def hardware(monkeypatch):
    picture = render(Scene(camera=Camera(pixels=OUTPUT, scale=3.6)))
    hardware = stand_in.Hardware(lambda: picture)
    monkeypatch.setitem(sys.modules, "picamera2", stand_in.module(hardware))
    monkeypatch.setattr(PiCamera, "pause_s", 3 * FRAME_S)  # the stand-in takes no time
    return hardware


def test_frames_show_the_whole_view_in_opencvs_colour_order(hardware):
    camera = PiCamera(50)
    camera.open({})
    assert np.array_equal(camera.capture().picture, hardware.see())


@pytest.mark.parametrize(
    ("mains_hz", "found", "exposure"),
    [(50, (27000, 2.0), 20000), (60, (27000, 1.0), 8333), (50, (4000, 1.0), 4000)],
)
def test_exposure_is_fixed_at_whole_flickers_and_equal_brightness(
    hardware, mains_hz, found, exposure
):
    hardware.automatic |= {"ExposureTime": found[0], "AnalogueGain": found[1]}
    camera = PiCamera(mains_hz)
    camera.open({})
    camera.capture()
    settled = camera.settled()
    assert settled["ExposureTime"] == exposure
    assert exposure * settled["AnalogueGain"] == pytest.approx(found[0] * found[1], rel=0.001)


def test_a_camera_with_no_focus_motor_is_not_sent_focus_controls(hardware):
    hardware.controls = stand_in.MODULE_3[:-2]
    camera = PiCamera(50)
    camera.open({"LensPosition": 3.0})
    camera.capture()
    assert "LensPosition" not in camera.settled()


def test_set_up_fixes_the_controls_and_a_restart_restores_them(sit, hardware):
    table = sit(settings=CameraSettings())
    table.start("camera")
    table.choose("Start")
    assert table.run(5, until=lambda: table.prompt.headline == "Ready")
    assert load_camera_file(table.folder).corners

    hardware.automatic["LensPosition"] = 9
    sit(settings=CameraSettings())
    assert hardware.running["controls"] == {
        "AeEnable": False, "ExposureTime": 20000, "AnalogueGain": 2.7, "AwbEnable": False,
        "ColourGains": (1.8, 2.1), "AfMode": 0, "LensPosition": 3.4,
    }  # fmt: skip


def test_a_camera_absent_at_start_or_hung_is_named_and_returns(sit, hardware):
    hardware.attached = False
    table = sit(settings=CameraSettings())
    assert "No camera is found" in table.faults["camera"]
    table.type("check Ann death; dice 2 3 4")
    hardware.attached = True
    assert table.run(2, until=lambda: not table.faults)

    hardware.hung = True
    assert table.run(2, until=lambda: table.faults)
    assert "stopped sending" in table.faults["camera"]
    hardware.hung = False
    assert table.run(2, until=lambda: not table.faults)
    assert max(hardware.waits) < HUNG_AFTER_S


def test_a_camera_in_use_elsewhere_or_with_no_library_says_so(hardware, monkeypatch):
    PiCamera(50).open({})
    with pytest.raises(CameraFault, match="does not start") as refused:
        PiCamera(50).open({})
    assert "Device or resource busy" in refused.value.fault.cause
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraFault, match="python3-picamera2"):
        PiCamera(50).open({})


def test_a_camera_that_will_not_open_leaks_no_descriptor(hardware):
    PiCamera(50).open({})
    gc.collect()
    before = len(list(Path("/dev/fd").iterdir()))
    for _ in range(20):
        with pytest.raises(CameraFault):
            PiCamera(50).open({})
    assert len(list(Path("/dev/fd").iterdir())) <= before


def test_a_module_2_gives_its_whole_view_in_its_own_shape(hardware):
    scene = np.random.default_rng(0).integers(0, 255, (1154, 1536, 3), np.uint8)
    hardware.sensor, hardware.see = (3280, 2464), lambda: scene
    camera = PiCamera(50)
    camera.open({})
    assert np.array_equal(camera.capture().picture, scene)


def held(hardware, dice_brightness, exposure_us):
    """A frame after set-up, with three dice on a dark mat. Returns it and the controls."""
    scene = np.full((432, 768, 3), 80, np.float32)
    scene[200:232, 300:396] = dice_brightness
    hardware.see = lambda: scene
    hardware.automatic |= {"ExposureTime": exposure_us, "AnalogueGain": 1.0}
    camera = PiCamera(CameraSettings().mains_hz)
    camera.open({})
    try:
        controls = camera.settled()
        assert hardware.running["controls"]["AeEnable"]
        camera.close()
        camera.open(controls)
        return camera.capture().picture, controls
    finally:
        camera.close()


def test_set_up_with_only_dice_in_view_does_not_burn_them_out(hardware):
    picture, controls = held(hardware, dice_brightness=600, exposure_us=40_000)
    assert 170 < picture.max() < 250
    assert controls["ExposureTime"] == 10_000


def test_bright_light_gets_a_short_exposure_only_if_it_does_not_flicker(hardware):
    assert held(hardware, 200, exposure_us=3000)[1]["ExposureTime"] == 3000
    hardware.flicker = 0.2
    with pytest.raises(FateboxError, match=r"flickers\. Dim it"):
        held(hardware, 200, exposure_us=3000)
    picture, controls = held(hardware, 200, exposure_us=9000)
    assert controls["ExposureTime"] == 10_000
    assert np.ptp(picture[:, 0]) <= 1


@pytest.mark.parametrize(("mains_hz", "exposure"), [(50, 10_000), (60, 8333)])
def test_the_mains_frequency_is_measured(hardware, mains_hz, exposure):
    hardware.flicker, hardware.mains_hz = 0.2, mains_hz
    picture, controls = held(hardware, 200, exposure_us=15_000)
    assert controls["ExposureTime"] == exposure
    assert np.ptp(picture[:, 0]) <= 1


def test_a_focus_is_waited_for_and_a_failed_one_is_not_kept(hardware):
    hardware.focus = [1, 1, 1, 3]
    with pytest.raises(FateboxError, match="cannot focus"):
        held(hardware, 200, exposure_us=9000)
    hardware.focus = [1, 1, 1, 2]
    assert held(hardware, 200, exposure_us=9000)[1]["LensPosition"] == 3.4
