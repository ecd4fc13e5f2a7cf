"""A die can lean only on something."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from fatebox.render import Camera, Die, Scene, Style, render
from fatebox_vision.dice import DiceReader, Doubt
from tests.benchmarks import dice_faults
from tests.vision.dice.table import any_lens, faces_of, from_the_side, picture, reader

CLOSE = Camera((500, 400))
TILTED = Die("d6", "4", 0, 0, 0, tilt=26)


@pytest.mark.parametrize(
    "lean", [dice_faults.on_a_card, dice_faults.on_a_token, dice_faults.on_a_die]
)
@pytest.mark.parametrize("read_by", [reader, any_lens])
def test_a_die_that_leans_on_something_is_cocked(lean, read_by):
    frame = render(Scene(**lean(TILTED, Random(0))))
    assert read_by().read(frame, "d6", 1).why == Doubt.COCKED


def test_a_die_that_leans_on_a_wall_is_cocked():
    frame = render(Scene(**dice_faults.on_a_wall(TILTED, Random(0))))
    assert reader().read(frame, "d6", 1).why == Doubt.COCKED


def test_a_lone_cube_under_a_tilted_camera_lies_flat():
    reading = any_lens().read(from_the_side([Die("d6", "4", 10, 5, 20)], 130), "d6", 1)
    assert reading.sure
    assert faces_of(reading.dice) == ["4"]


def test_cubes_that_touch_and_slant_alike_lie_flat():
    dice = [Die("d6", str(face), 0, 18 * face - 45, 3 * face) for face in (1, 2, 3, 4)]
    reading = any_lens().read(from_the_side(dice, 135), "d6", 4)
    assert reading.sure
    assert faces_of(reading.dice) == faces_of(dice)


def test_a_slight_tilt_is_doubted_only_beside_a_prop():
    frame = picture(replace(TILTED, tilt=17))
    assert reader().survey(frame).sure
    assert reader().survey(frame, props=[(0, 0, 560, 800)]).why == Doubt.COCKED


def test_only_a_prop_under_its_raised_side_can_hold_a_die_up():
    frame = picture(replace(TILTED, tilt=17))
    assert reader().survey(frame, props=[(640, 0, 560, 800)]).sure


@pytest.mark.parametrize("beside", [dice_faults.on_a_card, dice_faults.on_a_token])
def test_a_cube_under_a_tilted_camera_may_lie_against_what_is_beyond_it(beside):
    flat = Die("d6", "4", 0, 0, 0)
    things = beside(replace(flat, x=5, towards=180), Random(0)) | {"dice": [flat]}
    reading = any_lens().read(from_the_side(aside=130, **things), "d6", 1)
    assert (reading.sure, faces_of(reading.dice)) == (True, ["4"])


@pytest.mark.parametrize(("quarter_turns", "why"), [(1, ""), (3, Doubt.SLANTED)])
def test_a_steep_slant_is_the_camera_s_only_if_it_is_up_the_picture(quarter_turns, why):
    frame = np.rot90(from_the_side([Die("d12", "5", 0, 0, 20, tilt=5)], 125), quarter_turns).copy()
    assert any_lens().read(frame, "d12", 1).why == why


def test_a_numeral_wholly_in_view_is_not_cut():
    frame = picture(Die("d6", "4", 0, 0, 0, Style(pips=False, mark_size=0)), camera=CLOSE)
    whole, halved = (DiceReader().read(frame[:, :right].copy(), "d6", 1) for right in (275, 256))
    assert (whole.sure, faces_of(whole.dice)) == (True, ["4"])
    assert not halved.sure
