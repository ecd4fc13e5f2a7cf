"""The simulated tray is the one that `hardware/` prints."""

import math
import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from fatebox.camera.pi_camera import OUTPUT
from fatebox.render import BUILT, Die, Style, render
from fatebox.render.landing import leaning, thrown
from fatebox.render.shade import lamplight
from tests.tools import REPOSITORY

SIZES = (REPOSITORY / "hardware/scad/sizes.scad").read_text()


def size(name):
    """A number, a pair, or a sum of other sizes."""
    written = re.search(rf"^{name} = (.*?);", SIZES, re.MULTILINE)[1]
    written = written.replace("tray.y", "tray[1]")
    return eval(written, {word: size(word) for word in re.findall(r"[a-z_]{2,}", written)})


def test_it_has_the_model_s_sizes_and_the_driver_s_pixels():
    tray, camera, light = BUILT.tray, BUILT.camera, BUILT.light
    assert [tray.width, tray.depth] == size("tray")
    assert (tray.wall_thickness, tray.wall_height) == (size("wall"), size("wall_height"))
    assert (-tray.mast.y, tray.mast.side) == (size("mast_y"), size("mast"))
    assert (-light.y, light.height) == (size("lamp_reach"), size("lamp_height"))
    assert (camera.height, camera.pixels) == (size("camera_height"), OUTPUT)
    assert list(OUTPUT) == size("view_pixels")
    half_view = math.atan(camera.pixels[0] / camera.scale / 2 / camera.height)
    assert 2 * math.degrees(half_view) == pytest.approx(size("view_angle"))


def test_the_near_wall_shades_sixteen_millimetres_and_the_mast_dims_the_middle():
    down = np.arange(-99.5, 100)
    beside, middle = (lamplight(0 * down + x, down, 0, BUILT.tray, BUILT.light) for x in (100, 0))
    assert np.count_nonzero(beside[:50] < 0.75) == 16
    no_mast = lamplight(0 * down, down, 0, replace(BUILT.tray, mast=None), BUILT.light)
    assert (middle[20:] < 0.95 * no_mast[20:]).all()


def test_the_wall_s_shadow_crosses_a_die():
    scene = replace(BUILT, dice=[Die("d6", "1", 60, -92, style=Style(gloss=0))])
    frame = render(scene)
    shaded, lit = (
        frame[round(y), round(x)] for x, y in (BUILT.camera.pixel(60, y, 16) for y in (-97, -87))
    )
    assert shaded.max() < 0.5 * lit.max()


def test_throws_reach_every_wall_and_never_pass_one():
    rng = Random(0)
    dice = [die for _ in range(100) for die in thrown(rng, [("d6", Style())] * 3, [], BUILT.tray)]
    places = np.array([(die.x, die.y) for die in dice])
    for furthest in (places.max(axis=0), -places.min(axis=0)):
        assert (furthest > (140, 90)).all() and (furthest <= (142, 92)).all()


def test_a_cocked_die_leans_on_a_wall():
    die = leaning(Random(0), Die("d6", "1"), [], BUILT.tray)
    assert die.tilt > 20 and min(150 - abs(die.x), 100 - abs(die.y)) < 15
