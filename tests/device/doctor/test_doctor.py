import json
import os
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from typer.testing import CliRunner

import fatebox.cli.doctor  # noqa: F401
from fatebox.app import doctor as doctor_command
from fatebox.app.assembly import assemble
from fatebox.box.parts import Threads
from fatebox.cli.common import app
from fatebox.doctor.part import Doctor
from fatebox.panel.keys import KNOB, LEFT, MIDDLE, RIGHT
from fatebox.referee.referee import Referee
from fatebox.settings.file import PARTS
from fatebox.sim.simulation import Simulation
from tests.device.doctor.prompts import awaited
from tests.device.panel.conftest import KNOB_ONLY, PanelRig


@pytest.fixture
def box(tmp_path):
    with PanelRig(tmp_path, KNOB_ONLY.changed(bowls={"part": "sim"})) as rig:
        rig.wait(5)
        yield rig


def ills(rig):
    found = Doctor(rig.box, rig.settings, rig.box.referee.folder, rig.parts).examine_parts()
    return {f.part: f"{f.text} {f.advice}" for f in found if f.state in ("fault", "warning")}


def doctor(folder, *options):
    done = CliRunner().invoke(app, ["doctor", "--data", str(folder), *options])
    assert isinstance(done.exception, SystemExit | None)
    return done


def states(done):
    return {line["part"]: line["state"] for line in map(json.loads, done.stdout.splitlines())}


def keep_resetting(rig):
    for _ in range(3):
        rig.hardware.bowls.board.reset()
        rig.wait(4)


@pytest.mark.parametrize(
    ("harm", "part", "named"),
    [
        (lambda rig: rig.hardware.bowls.plug(False), "bowls", "USB cable"),
        (lambda rig: rig.hardware.bowls.board.spoil(1, "missing"), "Bowl B", "HX711"),
        (lambda rig: setattr(rig.hardware.bowls.board, "noise", 0.2), "bowls", "damaged"),
        (keep_resetting, "bowls", "restarted 3 times"),
        (lambda rig: setattr(rig.hardware.bowls.board.scales[0], "noise_g", 5), "Bowl A", "wires"),
        (lambda rig: rig.hardware.oled.plug(False), "OLED", "SDA and SCL"),
        (lambda rig: rig.box.reporter("lamp", "lamp.dark")("The tray is dark."), "lamp", "dark"),
    ],
)
def test_each_fault_is_found_and_no_other(box, harm, part, named):
    assert ills(box) == {}
    harm(box)
    box.wait(4)
    assert list(ills(box)) == [part]
    assert named in ills(box)[part]


def test_at_the_panel_it_shows_each_fault_and_then_tries_the_buttons(box):
    box.hardware.bowls.board.spoil(0, "stuck")
    box.wait(4)
    box.box.post(lambda: box.box.start_tool("doctor"))
    assert "held low" in awaited(box).text
    box.turn(9)
    box.press(KNOB)
    assert box.box.state.prompt.headline == "1 to mend"
    box.turn(1)
    box.press(KNOB, LEFT, RIGHT)
    assert "came in as right" in box.box.state.prompt.text
    box.press(KNOB, MIDDLE, KNOB)
    assert "buttons.right" in box.box.state.prompt.text
    box.press(KNOB, RIGHT, "back")
    assert box.box.state.prompt.title == "Knob"
    box.press("back")
    assert box.box.state.prompt is None


def test_it_runs_from_a_folder_that_it_may_not_return_to(tmp_path, monkeypatch):
    def chdir(folder, real=os.chdir):
        if Path(folder) == home:
            raise PermissionError(13, "Permission denied", str(folder))
        real(folder)

    (home := tmp_path.resolve() / "pi").mkdir()
    monkeypatch.chdir(home)
    monkeypatch.setattr(os, "chdir", chdir)
    monkeypatch.setattr(doctor_command, "WATCH_S", 0.1)
    (tmp_path / "settings.toml").write_text("".join(f'{p}.part = "absent"\n' for p in PARTS))
    assert states(doctor(tmp_path, "--json"))["disk"] == "ok"


def test_simulated_hardware_is_well_and_leaves_nothing_behind(tmp_path):
    done = doctor(tmp_path / "data", "--sim", "--json")
    parts = ["OLED", "buttons", "camera", "bowls", "Bowl A", "Bowl B", "disk"]
    assert [states(done)[part] for part in parts] == ["ok"] * len(parts)
    assert done.exit_code == 0
    assert not (tmp_path / "data").exists()


def test_with_no_box_running_it_tries_the_parts_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor_command, "WATCH_S", 0.5)
    (tmp_path / "settings.toml").write_text(
        f'oled.part = "sim"\nbuttons.part = "absent"\ncamera.part = "absent"\n'
        f'bowls.port = "{tmp_path}/no-such-port"\n'
    )
    done = doctor(tmp_path)
    assert done.exit_code == 1
    assert "ok      OLED" in done.stdout
    assert "fault   bowls       The bowls are out of reach" in done.stdout


def test_bad_settings_are_a_finding_and_the_rest_is_still_examined(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor_command, "WATCH_S", 0.1)
    absent = "".join(f'[{part}]\npart = "absent"\n' for part in PARTS)
    (tmp_path / "settings.toml").write_text(f"[page]\nprot = 1\n{absent}")
    done = doctor(tmp_path, "--json")
    assert (states(done)["settings"], states(done)["disk"], done.exit_code) == ("fault", "ok", 1)
    assert done.stdout.count("settings.toml, line 2") == 1


@contextmanager
def running(folder, settings):
    """The referee has its own thread here, as its store wants."""
    ready, made = threading.Event(), []

    def run():
        hardware = Simulation(settings)
        assembly = assemble(folder, settings, hardware)
        made.extend([hardware, assembly.box, Threads(assembly.box, assembly.parts)])
        made[2].run(lambda: hardware.bowls.board.resets and ready.set())
        assembly.box.close()

    thread = threading.Thread(target=run)
    thread.start()
    try:
        assert ready.wait(30)
        yield made[0]
    finally:
        made[2].stopping.set()
        thread.join()


def test_a_running_box_is_asked_and_its_board_is_not_reset(tmp_path):
    settings = KNOB_ONLY.changed(bowls={"part": "sim"}, page={"enabled": True, "port": 0})
    with running(tmp_path, settings) as hardware:
        found = states(doctor(tmp_path, "--json"))
        assert (found["OLED"], found["camera"]) == ("ok", "absent")
        assert hardware.bowls.board.resets == 1


def test_a_referee_with_no_page_is_named(tmp_path):
    with Referee(tmp_path, command="fatebox play"):
        assert "fatebox play" in doctor(tmp_path).stdout
