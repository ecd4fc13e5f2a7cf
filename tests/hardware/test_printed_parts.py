import re
from xml.etree import ElementTree

import numpy as np
import pytest

from fatebox.camera.pi_camera import OUTPUT
from hardware.check import faults, least_margin, read_facts, views
from tests.tools import REPOSITORY, attempt, need, run

HARDWARE = REPOSITORY / "hardware"
MANUAL = (REPOSITORY / "docs/building.md").read_text()


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    need("make", "openscad")
    folder = tmp_path_factory.mktemp("parts")
    run("make", "-C", HARDWARE, f"BUILD={folder}", "export")
    return folder


def test_every_part_prints_and_they_fit_together(build):
    assert list(faults(build, read_facts(build))) == []


def test_the_check_sees_a_small_bed_a_clash_a_blocked_view_and_a_lost_stop(build):
    facts = read_facts(build) | {"bed": 200}
    at = {item[1]: item[3] for item in facts["placed"]}
    at["tray_right"][0] -= 1
    at["panel_shell"][1] = 0
    at["bowl_platform"][2] += 2
    next(item for item in facts["bought"] if item[1] == "stop screw")[5][2] = 20
    found = "\n".join(faults(build, facts))
    assert "tray_left is 208 mm long" in found
    assert "tray_left runs into tray_right" in found
    assert "view runs into panel_shell" in found
    assert "overload stop" in found
    assert "stop screw stands 4 mm below the table" in found


def test_the_check_sees_what_does_not_pack(build):
    facts = read_facts(build)
    facts["packed"] = [each for each in facts["packed"] if each[0][1] != "bowl_cap"]
    for _, (bundle, _, _, at) in facts["packed"]:
        at[0] += {"panel": 50}.get(bundle, 0)
        at[2] += {"mast": -5, "conduit": 70}.get(bundle, 0)
    facts["tethers"][0][3] = 100
    found = "\n".join(faults(build, facts))
    for fault in (
        "the panel sticks out", "mast_lower runs into lamp", "conduit rests on nothing",
        "conduit stands over", "off the first bowl's cell", "too far away for the ribbon",
    ):  # fmt: skip
        assert fault in found


def test_a_mast_on_straight_pegs_would_need_aiming_each_time(build):
    facts = read_facts(build)
    loose = [[height, 0.95, 1.8, comes_apart] for height, _, _, comes_apart in facts["joints"]]
    assert least_margin(facts | {"joints": loose}) < -5


def test_a_second_loose_joint_or_a_poor_aim_loses_the_tray(build):
    facts = read_facts(build)
    apart = [[*joint[:3], True] for joint in facts["joints"]]
    assert least_margin(facts | {"joints": apart}) < 0 < 1 < least_margin(facts)
    assert least_margin(facts | {"aim": [0, 0]}) < 1
    assert least_margin(facts | {"aim_error": [0, 4]}) < 0


@pytest.mark.parametrize(
    ("size", "said"),
    [("camera_height=250", "not in view"), ("lamp_reach=150", "mirror"), ("pip=1", "too small")],
)
def test_sizes_that_break_the_geometry_are_refused(tmp_path, size, said):
    need("make", "openscad")
    done = attempt("make", "-C", HARDWARE, f"BUILD={tmp_path}", f"SET=-D {size}", "export")
    assert done.returncode
    assert said in done.stdout


def test_the_manual_and_the_mat_have_the_models_figures(build):
    facts = read_facts(build)
    for row in (
        "Tray | {tray[0]} × {tray[1]} mm",
        "Lens above the floor | {camera_height} mm",
        "In view | {view[0]:.0f} × {view[1]:.0f} mm",
        "Pixels a millimetre | {pixels_per_mm:.1f}",
        "Pixels across a pip | {pip_pixels:.0f}",
        "Aim | {aim[0]:.1f}° of tilt, {aim[1]}° of twist",
        "Panel's slope | {panel_slope}°",
        "Glare ends | {glare_reach:.0f} mm",
        "Lamp | {lamp_reach} mm",
        "Ribbon | {ribbon} mm",
    ):
        assert f"| {row.format(**facts)} |" in MANUAL
    again = "{:.1f} mm along, {:.1f} mm across, {:.1f}°".format(*most_shift(facts))
    assert f"| Put up again | {again} |" in MANUAL
    assert f"| Margin | {least_margin(facts):.1f} mm |" in MANUAL
    assert facts["pixels_per_mm"] * facts["view"][0] == pytest.approx(OUTPUT[0], abs=0.1)
    half = ElementTree.parse(HARDWARE / "mat.svg").find("*[@id='mat']")
    assert [2 * int(half.get("width")), int(half.get("height"))] == facts["tray"]


def most_shift(facts):
    """How far putting the mast up again can move the tray: mm along, mm across, and degrees."""
    seen = np.array(list(views(facts)))
    places = (seen[..., 0] + 1j * seen[..., 1]) / -seen[..., 2] * facts["camera_height"]
    middles, edges = places.mean(axis=2), places[..., 2] - places[..., 0]
    turns = np.angle(edges / edges[:, :1], deg=True)
    moves = middles - middles[:, :1]
    along, across, turn = (float(np.abs(each).max()) for each in (moves.real, moves.imag, turns))
    return along, across, turn


def test_the_prices_add_up():
    parts = MANUAL.split("## Parts")[1].split("##")[0]
    *prices, total = map(int, re.findall(r"(\d+)\** \|$", parts, re.M))
    assert sum(prices) == total
