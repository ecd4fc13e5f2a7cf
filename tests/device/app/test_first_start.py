"""A maker with a new box, whose parts are not quite those of the default settings."""

import pytest

from fatebox.app import rig as rig_module
from fatebox.app.first_start import FirstStart
from fatebox.panel.draw import draw
from fatebox.panel.keys import BACK, KNOB, LEFT, MIDDLE, RIGHT
from fatebox.settings.file import Settings, load_settings
from fatebox.sim.simulation import Simulation
from tests.device.doctor.prompts import awaited, choose
from tests.device.panel.conftest import KNOB_ONLY, PanelRig


@pytest.fixture
def switch_on(tmp_path, monkeypatch):
    rigs = []

    def start(settings=KNOB_ONLY, restart=None, **really):
        """`really` says how the hardware differs from the settings."""
        while rigs:
            rigs.pop().close()
        built = settings.changed(**really)
        monkeypatch.setattr(rig_module, "Simulation", lambda _, *rest: Simulation(built, *rest))
        rigs.append(rig := PanelRig(tmp_path, settings))
        FirstStart(rig.box, settings, tmp_path, rig.parts, restart).offer()
        rig.wait(0.2)
        awaited(rig)
        return rig

    yield start
    rigs.pop().close()


def readable(rig):
    return rig.hardware.oled.picture().tobytes() == draw(rig.screen).tobytes()


def test_it_finds_the_controller_and_the_knob_by_the_panel_alone(switch_on, tmp_path):
    knob = {"knob_step": "half", "knob_reversed": True}
    rig = switch_on(oled={"driver": "sh1106"}, buttons=knob)
    assert not readable(rig)
    rig.press(KNOB)
    assert readable(rig)
    rig.turn(-2)  # two of its clicks are one, backwards, until it has been measured
    rig.press(KNOB)
    assert awaited(rig).headline == "Try each?"
    rig.press(KNOB, LEFT, MIDDLE, RIGHT, BACK)
    assert awaited(rig).headline == "3 clicks right"
    rig.turn(3)
    rig.press(KNOB)
    assert awaited(rig).headline == "Ready to play"
    rig.press(KNOB)
    assert awaited(rig) is None
    assert load_settings(tmp_path) == Settings().changed(oled={"driver": "sh1106"}, buttons=knob)

    rig.press(KNOB)
    rig.turn(1)
    assert rig.screen.cursor == 1
    assert switch_on().box.state.prompt is None


def test_it_sets_up_the_camera_and_the_bowls_and_reads_a_first_throw(switch_on):
    absent = {"part": "absent"}
    settings = Settings().simulated().changed(oled=absent, buttons=absent, page={"enabled": False})
    rig = switch_on(settings)
    choose(rig, "Start")
    assert choose(rig, "Done").headline == "Empty it"
    assert choose(rig, "Skip", "Skip", "Done").headline == "Throw 3d6"
    rig.hardware.tray.throw(["d6"] * 3, ["2", "4", "5"])
    assert awaited(rig, lambda prompt: "That is right" in prompt.options).headline == "2 4 5"
    assert choose(rig, "That is right").headline == "Ready to play"
    assert rig.box.referee.campaigns() == []


def test_a_missing_part_is_left_out_and_the_page_opened_with_one_restart(switch_on, tmp_path):
    restarts = []
    settings = KNOB_ONLY.changed(buttons={"part": "absent"}, page={"enabled": True, "port": 0})
    rig = switch_on(settings, lambda: restarts.append(1), oled={"address": 0x3D})
    assert "The screen does not answer" in awaited(rig).text
    assert choose(rig, "It has none").headline == "Allow phones?"
    rig.box.post(lambda: rig.box.choose_in_guide("Yes"))
    awaited(rig, lambda prompt: prompt.headline == "Restarting")
    stored = load_settings(tmp_path)
    assert (stored.oled.part, stored.page.network, restarts) == ("absent", True, [1])
    assert switch_on(settings).box.state.prompt.title == "6/7 Phone"


def test_skipping_ends_it_for_good_and_back_only_until_the_next_start(switch_on):
    rig = switch_on()
    rig.press(KNOB, BACK)
    assert (awaited(rig), readable(rig)) == (None, True)
    rig = switch_on()
    assert choose(rig, "Skip set-up") is None
    assert switch_on().box.state.prompt is None


def test_it_gives_way_to_another_tool_and_ends_with_the_first_campaign(switch_on):
    rig = switch_on()
    choose(rig, "Yes")
    rig.box.post(lambda: rig.box.start_tool("doctor"))
    choose(rig, "Done")
    assert awaited(rig, lambda prompt: prompt and prompt.options).headline == "Try each?"
    rig.type("game dread-fate")
    assert rig.box.state.prompt is None
    assert switch_on().box.state.prompt is None
