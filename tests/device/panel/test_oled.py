"""luma.oled's real drivers against the simulated controller."""

import pytest

from fatebox.panel.draw import draw
from fatebox.panel.keys import KNOB, MIDDLE
from fatebox.sim.oled import SimulatedOled
from tests.device.panel.conftest import KNOB_ONLY, PanelRig


def in_step(rig):
    return rig.hardware.oled.picture().tobytes() == draw(rig.screen).tobytes()


@pytest.mark.parametrize("driver", ["ssd1306", "sh1106", "ssd1309"])
@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("upside_down", [False, True])
def test_each_controller_shows_the_screen(tmp_path, driver, bus, upside_down):
    oled = {"driver": driver, "bus": bus, "upside_down": upside_down}
    with PanelRig(tmp_path, KNOB_ONLY.changed(oled=oled)) as rig:
        rig.press(KNOB)
        assert rig.hardware.oled.picture().getbbox()
        assert in_step(rig)


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_play_goes_on_with_the_cable_pulled_and_the_picture_returns(tmp_path, bus):
    with PanelRig(tmp_path, KNOB_ONLY.changed(oled={"bus": bus})) as rig:
        rig.type("game dread-fate; seat Ann")
        rig.hardware.oled.plug(False)
        rig.wait(3)
        assert ("OLED" in rig.box.state.faults) == (bus == "i2c")  # SPI cannot tell
        rig.press(MIDDLE)
        assert rig.view.question
        rig.hardware.oled.plug(True)
        assert rig.wait(5, until=lambda: in_step(rig) and not rig.box.state.faults)


def test_a_wiggle_too_short_to_notice_still_brings_the_picture_back(rig):
    rig.hardware.oled.plug(False)
    rig.hardware.oled.plug(True)
    assert not in_step(rig)
    assert rig.wait(5, until=lambda: in_step(rig))


def test_it_dims_shifts_and_blanks_when_idle_and_the_waking_press_does_nothing(tmp_path):
    with PanelRig(tmp_path, KNOB_ONLY.changed(oled={"dim_after_s": 5, "blank_after_s": 30})) as rig:
        rig.type("game dread-fate; seat Ann")
        glass = rig.hardware.oled
        assert glass.contrast == 200
        rig.wait(5)
        assert glass.contrast == 1
        assert in_step(rig)
        rig.wait(15)
        assert glass.lit
        assert not in_step(rig)
        rig.wait(10)
        assert not glass.lit
        rig.press(MIDDLE)
        assert (glass.lit, glass.contrast, rig.view.question) == (True, 200, None)


def test_an_oled_that_is_absent_at_start_is_named_and_taken_up_later(tmp_path, monkeypatch):
    with monkeypatch.context() as absent:
        absent.setattr(SimulatedOled, "plugged", property(lambda _: False, lambda *_: None), False)
        rig = PanelRig(tmp_path, KNOB_ONLY)
    with rig:
        assert "The screen" in rig.box.state.faults["OLED"]
        rig.hardware.oled.plugged = True
        assert rig.wait(5, until=lambda: in_step(rig) and not rig.box.state.faults)


@pytest.mark.parametrize(("back", "wakes"), [(26, True), (25, False)])
def test_a_silent_module_gets_a_reset_pulse_unless_a_button_has_that_pin(tmp_path, back, wakes):
    with PanelRig(tmp_path, KNOB_ONLY.changed(buttons={"back": back})) as rig:
        rig.hardware.oled.awaits_reset = True
        assert rig.wait(3, until=lambda: rig.box.state.faults)
        assert rig.wait(3, until=lambda: not rig.box.state.faults) == wakes
